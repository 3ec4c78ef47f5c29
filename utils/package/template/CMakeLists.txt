# A project to start from: copy this folder, then
#   cmake -S . -B build && cmake --build build && ctest --test-dir build
cmake_minimum_required(VERSION 3.21)
project(Codelets LANGUAGES NONE)

find_package(Tessera REQUIRED)
set(IPU ipu2 CACHE STRING "ipu1, ipu2 or ipu21")

tessera_add_defs(ScaleState HEADER ScaleState.hpp TARGET ${IPU})
tessera_add_codelets(kernels SOURCES scale.S DEFS ScaleState TARGET ${IPU})
tessera_add_image(scale LIBRARIES kernels CODELETS "Scale<float>")

enable_testing()
find_program(LIT lit REQUIRED HINTS /usr/lib/llvm-22/bin)
add_test(NAME lit COMMAND ${LIT} -v ${Tessera_LIT_SUITE} -Dtarget=${IPU}
  -Dtests=${PROJECT_SOURCE_DIR}/test -Doutput=${PROJECT_BINARY_DIR}/test)
