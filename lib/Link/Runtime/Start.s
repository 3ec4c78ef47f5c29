// The entry of an image that has a `main` but no `_start`. It gives each worker
// its base and the supervisor its stack, calls `main`, and halts.

        .supervisor
        .section .text._start, "ax", @progbits
        .p2align 2
        .globl _start
        .type _start, @function
_start:
        setzi $m0, __worker_base
        setzi $m1, __worker_stride
        put $WORKER0_BASE, $m0
        add $m0, $m0, $m1
        put $WORKER1_BASE, $m0
        add $m0, $m0, $m1
        put $WORKER2_BASE, $m0
        add $m0, $m0, $m1
        put $WORKER3_BASE, $m0
        add $m0, $m0, $m1
        put $WORKER4_BASE, $m0
        add $m0, $m0, $m1
        put $WORKER5_BASE, $m0
        setzi $sp, __supervisor_base
        call $lr, main
1:      bri 1b
        .size _start, . - _start
