# A sanitized build with clang has a target <name>-fuzzer for each
# <Name>Fuzzer.cpp. In any other, they are only compiled, for the linters.

file(GLOB sources CONFIGURE_DEPENDS *Fuzzer.cpp)
foreach(source IN LISTS sources)
  string(REGEX REPLACE ".*/(.+)Fuzzer.cpp" "\\1-fuzzer" name ${source})
  string(TOLOWER ${name} name)
  if(TESSERA_SANITIZE AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE TesseraSanitizers)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${name} OBJECT EXCLUDE_FROM_ALL ${source})
  endif()
  target_link_libraries(${name} PRIVATE TesseraAssemble TesseraDump TesseraLink
    TesseraRun)
endforeach()
