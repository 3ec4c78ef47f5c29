# What find_package(Tessera) provides, with or without a language enabled:
#
#   Tessera::tile-as, ...    the programs
#   Tessera::Assemble, ...   the C++ libraries, which need LLVM 22's
#   tessera_add_*            see TesseraFunctions.cmake
#   Tessera_LIT_SUITE        the folder of the lit configuration

cmake_policy(VERSION 3.21...3.25)
include(${CMAKE_CURRENT_LIST_DIR}/TesseraTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/TesseraFunctions.cmake)
get_filename_component(Tessera_LIT_SUITE
  ${CMAKE_CURRENT_LIST_DIR}/../../../share/tessera/lit ABSOLUTE)
