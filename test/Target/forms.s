/// Every instruction form, with its word as the public encodings give it. No two
/// operands of a line have the same bits.
// RUN: tile-as --target ipu21 %s -o %t.o
// RUN: llvm-objcopy -O binary -j .text %t.o %t.bin
// RUN: sed -n 's|^[a-z.].* // ||p' %s > %t.words
// RUN: grep -v 00000000 %t.words | count 368
// RUN: od -An -v -tx4 -w4 %t.bin | diff -w %t.words -

/// Each is listed as it is written here, but for a branch's target.
// RUN: tile-objdump -d %t.o | awk -F'\t' '/^ +[0-9a-f]+:/ { print $2 }' | grep -v ' 0x' > %t.listed
// RUN: sed -n 's| *// .*||; /^[a-z]/p' %s | grep -v ' 0x' | diff - %t.listed

.allow_invalid_repeat
.allow_invalid_execution_mode
sendpicp 53, 219855, 6, 1                                   // febad67e
.int 0                                                      // 00000000
abs $m3, $m5                                                // 42507030
add $m3, $m5, $m10                                          // 4450a031
add $m3, $m5, -10575                                        // 2253d6b1
add $m3, $m5, 54961                                         // 2053d6b1
and $m3, $m5, $m10                                          // 4450a033
and $m3, $m5, 3433                                          // 42538d69
and $a3, $a5, $a6                                           // 58506630
and $a3, $a5, 2780823552                                    // 5253ca5c
and $a3, $a5, 3433                                          // 52538d69
and64 $a2:3, $a6:7, $a4:5                                   // 58604622
andc $m3, $m5, $m10                                         // 4450a130
andc $m3, $m5, 3433                                         // 4253bd69
andc $a3, $a5, $a6                                          // 58506631
andc $a3, $a5, 2780823552                                   // 5253fa5c
andc $a3, $a5, 3433                                         // 5253bd69
andc64 $a2:3, $a6:7, $a4:5                                  // 58604623
mov $m3, $a5                                                // 5d030050
bitrev8 $m3, $m5                                            // 42500030
br $m3                                                      // 43300000
bri 0x6b59c                                                 // 4086b59c
brneg $m3, 0x6b59d                                          // 1036b59d
brnz $m3, 0x6b59d                                           // 1136b59d
brnzdec $m3, 0x6b59d                                        // 133eb59d
brpos $m3, 0x6b59d                                          // 1236b59d
brz $m3, 0x6b59d                                            // 1336b59d
call $m3, 0xd6b38                                           // 183d6b38
clz $m3, $m5                                                // 42502030
cmpeq $m3, $m5, $m10                                        // 4450a132
cmpeq $m3, $m5, -10575                                      // 2853d6b1
cmpeq $m3, $m5, 54961                                       // 2653d6b1
cmpne $m3, $m5, $m10                                        // 4450a133
cmpslt $m3, $m5, $m10                                       // 4450a230
cmpslt $m3, $m5, -10575                                     // 2953d6b1
cmpult $m3, $m5, $m10                                       // 4450a231
cmpult $m3, $m5, 54961                                      // 2a53d6b1
cms $m3, $m5                                                // 42501030
exitneg $m3                                                 // 43301000
exitnz $m3                                                  // 43302000
exitpos $m3                                                 // 43303000
exitz $m3                                                   // 43304000
f16tof32 $a3, $a5                                           // 52500430
f16v2absadd $a3, $a5, $a6                                   // 5850633d
f16v2absmax $a3, $a5, $a6                                   // 58605239
f16v2add $a3, $a5:BL, $a6                                   // 58586031
f16v2add $a3, $a5, $a6                                      // 58506031
f16v2add $a3, $a5:BU, $a6                                   // 585c6031
f16v2clamp $a3, $a5, $a6                                    // 5850643d
f16v2class $a3, $a5                                         // 52502a30
f16v2cmac $a3, $a5                                          // 5a305300
f16v2cmpeq $a3, $a5:BL, $a6                                 // 5858603d
f16v2cmpeq $a3, $a5, $a6                                    // 5850603d
f16v2cmpeq $a3, $a5:BU, $a6                                 // 585c603d
f16v2cmpge $a3, $a5:BL, $a6                                 // 58586131
f16v2cmpge $a3, $a5, $a6                                    // 58506131
f16v2cmpge $a3, $a5:BU, $a6                                 // 585c6131
f16v2cmpgt $a3, $a5:BL, $a6                                 // 58586135
f16v2cmpgt $a3, $a5, $a6                                    // 58506135
f16v2cmpgt $a3, $a5:BU, $a6                                 // 585c6135
f16v2cmple $a3, $a5:BL, $a6                                 // 58586139
f16v2cmple $a3, $a5, $a6                                    // 58506139
f16v2cmple $a3, $a5:BU, $a6                                 // 585c6139
f16v2cmplt $a3, $a5:BL, $a6                                 // 5858613d
f16v2cmplt $a3, $a5, $a6                                    // 5850613d
f16v2cmplt $a3, $a5:BU, $a6                                 // 585c613d
f16v2cmpne $a3, $a5:BL, $a6                                 // 58586231
f16v2cmpne $a3, $a5, $a6                                    // 58506231
f16v2cmpne $a3, $a5:BU, $a6                                 // 585c6231
f16v2exp $a3, $a5                                           // 52503230
f16v2exp2 $a3, $a5                                          // 52502230
f16v2gina $a3, $a5, 3433                                    // 59535d69
f16v2grand $a3                                              // 50000230
f16v2ln $a3, $a5                                            // 52501230
f16v2log2 $a3, $a5                                          // 52500230
f16v2max $a3, $a5, $a6                                      // 58506235
f16v2maxc $a3, $a5                                          // 52506a30
f16v2min $a3, $a5, $a6                                      // 5850623d
f16v2mul $a3, $a5:BL, $a6                                   // 58586331
f16v2mul $a3, $a5, $a6                                      // 58506331
f16v2mul $a3, $a5:BU, $a6                                   // 585c6331
f16v2sigm $a3, $a5                                          // 52505a30
f16v2sub $a3, $a5:BL, $a6                                   // 58586335
f16v2sub $a3, $a5, $a6                                      // 58506335
f16v2sub $a3, $a5:BU, $a6                                   // 585c6335
f16v2sufromui $a3, $a5                                      // 52504a30
f16v2sum $a3, $a5                                           // 52504230
f16v2tanh $a3, $a5                                          // 52505230
f16v2tof32 $a2:3, $a5                                       // 52501420
f16v2tof8 $a3, $a5                                          // 52506d30
f16v4absacc $a2:3                                           // 59208400
f16v4absadd $a2:3, $a6:7, $a4:5                             // 5860432e
f16v4absmax $a2:3, $a6:7, $a4:5                             // 5840622a
f16v4acc $a2:3                                              // 59208000
f16v4add $a2:3, $a5:BL, $a4:5                               // 58584022
f16v4add $a2:3, $a6:7, $a4:5                                // 58604022
f16v4add $a2:3, $a5:BU, $a4:5                               // 585c4022
f16v4clamp $a2:3, $a6:7, $a6                                // 5860642e
f16v4class $a3, $a6:7                                       // 52602e30
f16v4cmac $a2:3, $a6:7                                      // 5a206200
f16v4cmpeq $a2:3, $a5:BL, $a4:5                             // 5858402e
f16v4cmpeq $a2:3, $a6:7, $a4:5                              // 5860402e
f16v4cmpeq $a2:3, $a5:BU, $a4:5                             // 585c402e
f16v4cmpge $a2:3, $a5:BL, $a4:5                             // 58584122
f16v4cmpge $a2:3, $a6:7, $a4:5                              // 58604122
f16v4cmpge $a2:3, $a5:BU, $a4:5                             // 585c4122
f16v4cmpgt $a2:3, $a5:BL, $a4:5                             // 58584126
f16v4cmpgt $a2:3, $a6:7, $a4:5                              // 58604126
f16v4cmpgt $a2:3, $a5:BU, $a4:5                             // 585c4126
f16v4cmple $a2:3, $a5:BL, $a4:5                             // 5858412a
f16v4cmple $a2:3, $a6:7, $a4:5                              // 5860412a
f16v4cmple $a2:3, $a5:BU, $a4:5                             // 585c412a
f16v4cmplt $a2:3, $a5:BL, $a4:5                             // 5858412e
f16v4cmplt $a2:3, $a6:7, $a4:5                              // 5860412e
f16v4cmplt $a2:3, $a5:BU, $a4:5                             // 585c412e
f16v4cmpne $a2:3, $a5:BL, $a4:5                             // 58584222
f16v4cmpne $a2:3, $a6:7, $a4:5                              // 58604222
f16v4cmpne $a2:3, $a5:BU, $a4:5                             // 585c4222
f16v4gacc $a2:3                                             // 50000420
f16v4hihoamp $a3, $a6:7, $a6, 54                            // 5b636136
f16v4hihoslic $a3, $a6:7, $a6, 54                           // 5b636036
f16v4hihov4amp $a2:3, $a6:7, $a4:5, 54                      // 5b426776
f16v4hihov4slic $a2:3, $a6:7, $a4:5, 54                     // 5b426676
f16v4istacc $a2:3, $a6:7, $a4:5, 54                         // 5b426836
f16v4max $a2:3, $a6:7, $a4:5                                // 58604226
f16v4maxc $a3, $a6:7                                        // 52606e30
f16v4min $a2:3, $a6:7, $a4:5                                // 5860422e
f16v4mix $a2:3, $a6:7, $a4:5                                // 5860402a
f16v4mul $a2:3, $a5:BL, $a4:5                               // 58584322
f16v4mul $a2:3, $a6:7, $a4:5                                // 58604322
f16v4mul $a2:3, $a5:BU, $a4:5                               // 585c4322
f16v4rmask $a2:3, $a6:7, $a6                                // 5860652a
f16v4sihoamp $a3, $a6:7, $a4:5, 54                          // 5b436536
f16v4sihoslic $a3, $a6:7, $a4:5, 54                         // 5b436436
f16v4sisoamp $a2:3, $a6:7, $a4:5, 54                        // 5b426736
f16v4sisoslic $a2:3, $a6:7, $a4:5, 54                       // 5b426636
f16v4stacc $a2:3, 215                                       // 510209d7
f16v4sub $a2:3, $a5:BL, $a4:5                               // 58584326
f16v4sub $a2:3, $a6:7, $a4:5                                // 58604326
f16v4sub $a2:3, $a5:BU, $a4:5                               // 585c4326
f16v4sufromui $a2:3, $a6:7                                  // 52604e20
f16v4sum $a2:3, $a6:7                                       // 52604620
f16v8absacc $a4:7                                           // 59408500
f16v8acc $a4:7                                              // 59408100
f16v8sqacc $a4:7                                            // 59408900
f16v8tof8 $a2:3, $a0:3                                      // 52006620
f32absadd $a3, $a5, $a6                                     // 58506038
f32absmax $a3, $a5, $a6                                     // 58506238
f32add $a3, $a5, $a6                                        // 58506030
f32clamp $a3, $a5, $a4:5                                    // 5850443c
f32class $a3, $a5                                           // 52502930
f32cmpeq $a3, $a5, $a6                                      // 5850603c
f32cmpge $a3, $a5, $a6                                      // 58506130
f32cmpgt $a3, $a5, $a6                                      // 58506134
f32cmple $a3, $a5, $a6                                      // 58506138
f32cmplt $a3, $a5, $a6                                      // 5850613c
f32cmpne $a3, $a5, $a6                                      // 58506230
f32div $a3, $a5, $a6                                        // 58506530
f32exp $a3, $a5                                             // 52503130
f32exp2 $a3, $a5                                            // 52502130
f32fromi32 $a3, $a5                                         // 52507030
f32fromui32 $a3, $a5                                        // 52500030
f32int $a3, $a5, 15                                         // 5153000f
f32ln $a3, $a5                                              // 52501130
f32log2 $a3, $a5                                            // 52500130
f32mac $a3, $a5                                             // 5a305180
f32max $a3, $a5, $a6                                        // 58506234
f32min $a3, $a5, $a6                                        // 5850623c
f32mul $a3, $a5, $a6                                        // 58506330
f32oorx $a3, $a5                                            // 52500a30
f32oox $a3, $a5                                             // 52500b30
f32sigm $a3, $a5                                            // 52505930
f32sisoamp $a2:3, $a5, $a4:5, 54                            // 5b425f36
f32sisoslic $a2:3, $a5, $a4:5, 54                           // 5b425e36
f32sisov2amp $a2:3, $a5, $a4:5, 54                          // 5b425f76
f32sisov2slic $a2:3, $a5, $a4:5, 54                         // 5b425e76
f32sqrt $a3, $a5                                            // 52506130
f32sub $a3, $a5, $a6                                        // 58506334
f32sufromui $a3, $a5                                        // 52504930
f32tanh $a3, $a5                                            // 52505130
f32tof16 $a3, $a5                                           // 52503530
f32toi32 $a3, $a5                                           // 52504030
f32toui32 $a3, $a5                                          // 52505030
f32v2absadd $a2:3, $a6:7, $a4:5                             // 5860432f
f32v2absmax $a2:3, $a6:7, $a4:5                             // 5840622b
f32v2add $a2:3, $a6:7, $a4:5                                // 58604023
f32v2add $a2:3, $a5:B, $a4:5                                // 58584023
f32v2aop $a2:3, $a6:7, 212                                  // 5a206cd4
f32v2axpy $a2:3, $a6:7, $a4:5                               // 5840602b
f32v2clamp $a2:3, $a6:7, $a4:5                              // 5860442f
f32v2class $a3, $a6:7                                       // 52602f30
f32v2cmpeq $a2:3, $a6:7, $a4:5                              // 5860402f
f32v2cmpeq $a2:3, $a5:B, $a4:5                              // 5858402f
f32v2cmpge $a2:3, $a6:7, $a4:5                              // 58604123
f32v2cmpge $a2:3, $a5:B, $a4:5                              // 58584123
f32v2cmpgt $a2:3, $a6:7, $a4:5                              // 58604127
f32v2cmpgt $a2:3, $a5:B, $a4:5                              // 58584127
f32v2cmple $a2:3, $a6:7, $a4:5                              // 5860412b
f32v2cmple $a2:3, $a5:B, $a4:5                              // 5858412b
f32v2cmplt $a2:3, $a6:7, $a4:5                              // 5860412f
f32v2cmplt $a2:3, $a5:B, $a4:5                              // 5858412f
f32v2cmpne $a2:3, $a6:7, $a4:5                              // 58604223
f32v2cmpne $a2:3, $a5:B, $a4:5                              // 58584223
f32v2gina $a2:3, $a6:7, 3433                                // 59624d69
f32v2grand $a2:3                                            // 50000320
f32v2mac $a2:3, $a6:7                                       // 5a206080
f32v2max $a2:3, $a6:7, $a4:5                                // 58604227
f32v2min $a2:3, $a6:7, $a4:5                                // 5860422f
f32v2mul $a2:3, $a6:7, $a4:5                                // 58604323
f32v2mul $a2:3, $a5:B, $a4:5                                // 58584323
f32v2rmask $a2:3, $a6:7, $a6                                // 5860652b
f32v2sub $a2:3, $a6:7, $a4:5                                // 58604327
f32v2sub $a2:3, $a5:B, $a4:5                                // 58584327
f32v2sufromui $a2:3, $a6:7                                  // 52604b20
f32v2tof16 $a3, $a6:7                                       // 52606730
f32v4absacc $a4:7                                           // 59408600
f32v4acc $a4:7                                              // 59408200
f32v4sqacc $a4:7                                            // 59408a00
f32v4tof16 $a2:3, $a0:3                                     // 52006520
f8v2tof16 $a3, $a5                                          // 52506c30
f8v4class $a3, $a5                                          // 52502b30
f8v4tof16 $a2:3, $a5                                        // 52506820
f8v8hihov4amp $a2:3, $a6:7, $a4:5, 54                       // 5b426976
f8v8hihov4slic $a2:3, $a6:7, $a4:5, 54                      // 5b426a76
get $m3, 215                                                // 410300d7
ld128 $a4:7, $m5, $m10, $m6                                 // 4d56a845
ld128 $a4:7, $m5, $m10, 3432                                // 0b54ad68
ld128putcs 214                                              // 4100d0d6
ld128step $a4:7, $m5, $m10+=, $m6                           // 4756a243
ld128step $a4:7, $m5, $m10+=, -43                           // 1e54aad5
ld2x64pace $a2:3, $a0:1, $m8:9+=, $m6, 9                    // 46628009
ld2xst64pace $a4:7, $a6:7, $m8:9+=, $m6, 49                 // 56648b61
ld32 $m3, $m5, $m10, $m6                                    // 4d56a030
ld32 $m3, $m5, $m10, 3432                                   // 0153ad68
ld32 $a3, $m5, $m10, $m6                                    // 4d56a830
ld32 $a3, $m5, $m10, 3432                                   // 0853ad68
ld32step $m3, $m5, $m10+=, $m6                              // 4756a130
ld32step $m3, $m5, $m10+=, -43                              // 1c53a1d5
ld32step $a3, $m5, $m10+=, $m6                              // 4756a131
ld32step $a3, $m5, $m10+=, -43                              // 1e53a1d5
ld64 $a2:3, $m5, $m10, $m6                                  // 4d56a821
ld64 $a2:3, $m5, $m10, 3432                                 // 0952ad68
ld64a32 $a4:7, $m5++, $m10, $m6                             // 47a65743
ld64a32pace $a2:3, $a0, $m8:9+=, $m6, 9                     // 46628309
ld64b16pace $a2:3, $a0, $m8:9+=, $m6, 9                     // 46628209
ld64putcs 214                                               // 4100c0d6
ld64step $a2:3, $m5, $m10+=, $m6                            // 4756a221
ld64step $a2:3, $m5, $m10+=, -43                            // 1e52a2d5
ldb16 $a3, $m5, $m10, $m6                                   // 4d56a934
ldb16 $a3, $m5, $m10, 3432                                  // 0e53ad68
ldb16b16 $a2:3, $m5, $m10++, $m6>>                          // 455a6920
ldb16step $a3, $m5, $m10+=, $m6                             // 4756a631
ldb16step $a3, $m5, $m10+=, -43                             // 1e53a6d5
ldb8 $a3, $m5, $m10, $m6                                    // 4d56a03c
ldb8 $a3, $m5, $m10, 3432                                   // 0253ad68
ldb8step $a3, $m5, $m10+=, $m6                              // 4756a731
ldb8step $a3, $m5, $m10+=, -43                              // 1e53a7d5
ldd16a32 $a3, $m5++, $m10, $m6@                             // 45a65a30
ldd16a64 $a2:3, $m5++, $m10, $m6@                           // 45a65b20
ldd16b16 $a3, $m5++, $m10, $m6@                             // 45a65c30
ldd16v2a32 $a3, $m5++, $m10, $m6@                           // 45a65830
lds16 $m3, $m5, $m10, $m6                                   // 4d56a130
lds16 $m3, $m5, $m10, 3432                                  // 0453ad68
lds16step $m3, $m5, $m10+=, $m6                             // 4756a430
lds16step $m3, $m5, $m10+=, -43                             // 1c53a4d5
lds8 $m3, $m5, $m10, $m6                                    // 4d56a131
lds8 $m3, $m5, $m10, 3432                                   // 0553ad68
lds8step $m3, $m5, $m10+=, $m6                              // 4756a530
lds8step $m3, $m5, $m10+=, -43                              // 1c53a5d5
ldst64pace $a2:3, $a6:7, $m8:9+=, $m6, 9                    // 56628169
ldz16 $m3, $m5, $m10, $m6                                   // 4d56a134
ldz16 $m3, $m5, $m10, 3432                                  // 0653ad68
ldz16step $m3, $m5, $m10+=, $m6                             // 4756a630
ldz16step $m3, $m5, $m10+=, -43                             // 1c53a6d5
ldz8 $m3, $m5, $m10, $m6                                    // 4d56a135
ldz8 $m3, $m5, $m10, 3432                                   // 0753ad68
ldz8step $m3, $m5, $m10+=, $m6                              // 4756a730
ldz8step $m3, $m5, $m10+=, -43                              // 1c53a7d5
max $m3, $m5, $m10                                          // 4450a232
max $m3, $m5, -10575                                        // 3053d6b1
max $m3, $m5, 54961                                         // 2e53d6b1
min $m3, $m5, $m10                                          // 4450a233
min $m3, $m5, -10575                                        // 3353d6b1
min $m3, $m5, 54961                                         // 3153d6b1
movnz $m3, $m5, $m10                                        // 475a3a00
mul $m3, $m5, $m10                                          // 4450a330
mul $m3, $m5, -10575                                        // 3653d6b1
not $a3, $a5                                                // 52507830
not64 $a2:3, $a6:7                                          // 52607920
or $m3, $m5, $m10                                           // 4450a331
or $m3, $m5, 2780823552                                     // 4253ca5c
or $m3, $m5, 3433                                           // 42539d69
or $a3, $a5, $a6                                            // 58506e30
or $a3, $a5, 2780823552                                     // 5253da5c
or $a3, $a5, 3433                                           // 52539d69
or64 $a2:3, $a6:7, $a4:5                                    // 58604e21
popc $m3, $m5                                               // 42503030
put 214, $m5                                                // 435080d6
roll16 $m3, $m5, $m10                                       // 4450a332
roll16 $a3, $a5, $a6                                        // 58506634
roll32 $a2:3, $a6:7, $a4:5                                  // 58604627
roll8l $m3, $m5, $m10                                       // 4450a333
roll8l $a3, $a5, $a6                                        // 58506635
roll8r $m3, $m5, $m10                                       // 4450a430
roll8r $a3, $a5, $a6                                        // 58506636
rpt $m3, 215                                                // 4330a0d7
rpt 3435, 215                                               // 400d6bd7
run $m3, $m5, 54961                                         // 143d56b1
runall $m3, $m5, 54961                                      // 153d56b1
setzi $m3, 879416                                           // 193d6b38
setzi $a3, 879416                                           // 1a3d6b38
shl $m3, $m5, $m10                                          // 4450a431
shl $m3, $m5, 3433                                          // 4253ad69
shr $m3, $m5, $m10                                          // 4450a432
shr $m3, $m5, 3433                                          // 4253dd69
shrs $m3, $m5, $m10                                         // 4450a433
shrs $m3, $m5, 3433                                         // 4253ed69
shuf8x8hi $m3, $m5, $m10                                    // 4450a530
shuf8x8hi $a3, $a5, $a6                                     // 58506830
shuf8x8lo $m3, $m5, $m10                                    // 4450a531
shuf8x8lo $a3, $a5, $a6                                     // 58506831
sort4x16hi $m3, $m5, $m10                                   // 4450a532
sort4x16hi $a3, $a5:BL, $a6                                 // 58586638
sort4x16hi $a3, $a5, $a6                                    // 58506638
sort4x16lo $m3, $m5, $m10                                   // 4450a533
sort4x16lo $a3, $a5, $a6                                    // 5850663c
sort4x16lo $a3, $a5:BU, $a6                                 // 585c663c
sort4x32hi $a2:3, $a6:7, $a4:5                              // 5860462b
sort4x32lo $a2:3, $a6:7, $a4:5                              // 5860462f
sort8 $m3, $m5                                              // 42504030
sort8 $a3, $a5                                              // 52507b30
sort8x8hi $m3, $m5, $m10                                    // 4450a630
sort8x8hi $a3, $a5, $a6                                     // 58506832
sort8x8lo $m3, $m5, $m10                                    // 4450a631
sort8x8lo $a3, $a5, $a6                                     // 58506833
st32 $m3, $m5, $m10, 3432                                   // 4f53ad68
st32 $a3, $m5, $m10, $m6                                    // 5456a030
st32 $a3, $m5, $m10, 3432                                   // 5e56ad38
st32step $m3, $m5, $m10+=, -43                              // 4e53a0d5
st32step $a3, $m5, $m10+=, $m6                              // 5556a030
st32step $a3, $m5, $m10+=, -43                              // 5c55a03d
st64 $a2:3, $m5, $m10, $m6                                  // 5456a120
st64 $a2:3, $m5, $m10, 3432                                 // 5f56ad28
st64pace $a2:3, $m6:7+=, $m10, 213                          // 5ca5622d
st64step $a2:3, $m5, $m10+=, $m6                            // 5556a120
st64step $a2:3, $m5, $m10+=, -43                            // 5c55a12d
stm32 $m3, $m5, $m10                                        // 4c53a000
stm32step $m3, $m5, $m10                                    // 47a35900
sub $m3, $m5, $m10                                          // 44a05632
sub $m3, -10574, $m10                                       // 39a3d6b2
sub $m3, 54962, $m10                                        // 37a3d6b2
swap8 $m3, $m5                                              // 42505030
swap8 $a3, $a5                                              // 52507c30
tapack $m2:3, $m5, $m10, $m6                                // 4d56a021
trap 13                                                     // 4180100d
get $a3, 215                                                // 510308d7
put 214, $a5                                                // 515080d6
urand32 $a3                                                 // 50000030
urand64 $a2:3                                               // 50000120
xnor $m3, $m5, $m10                                         // 4450a730
xor $m3, $m5, $m10                                          // 4450a731
delay 439708                                                // 40a6b59c
delaypic 107, 1, 219852                                     // 635f5acc
delayxpic 3435, 1, 6868                                     // 675afad4
sans 439708                                                 // 40c6b59c
send 53, 219855, 6                                          // 7ebad67e
sendoff 3435, 1716, 6                                       // 756d75a6
sendpic 53, 3, 219852                                       // 76bf5acc
sync 13                                                     // 4180000d
