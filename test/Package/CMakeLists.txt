# `check-clone` builds and tries a clone of what is committed. The clone gets
# this build's options, and so its ccache entries.

set(same_options)
foreach(name CMAKE_BUILD_TYPE CMAKE_C_COMPILER CMAKE_CXX_COMPILER
    CMAKE_CXX_COMPILER_LAUNCHER TESSERA_WERROR)
  string(APPEND same_options "set(${name} \"${${name}}\" CACHE STRING \"\")\n")
endforeach()
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/same-options.cmake "${same_options}")

add_custom_target(check-clone
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/lit -sv -Dclone
    ${CMAKE_CURRENT_BINARY_DIR}/clone.test
  USES_TERMINAL)

# libraries.test builds this against an installation. Here it only gets an entry
# in compile_commands.json.
add_library(in-memory-example OBJECT EXCLUDE_FROM_ALL
  ${PROJECT_SOURCE_DIR}/docs/examples/in-memory/Generate.cpp)
target_link_libraries(in-memory-example PRIVATE Tessera::Assemble Tessera::Link)
