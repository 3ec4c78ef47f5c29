cmake_minimum_required(VERSION 3.25)
project(Tessera VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "Assembler, linker and simulator for the IPU tile processor")

option(TESSERA_WERROR "Treat compiler warnings as errors" OFF)
option(TESSERA_SANITIZE "Build with ASan and UBSan; with clang, fuzzers too" OFF)
set(TESSERA_REFERENCE_DIR "" CACHE PATH
  "Folder of reference tables and vectors; enables the test/Reference suite")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22/lib/cmake/llvm)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
include(utils/cmake/AddTessera.cmake)
include(utils/cmake/Embed.cmake)

add_subdirectory(lib)
add_subdirectory(tools)
add_subdirectory(utils/package)
add_subdirectory(test)
