# `check` runs the project's own lit suite, and the reference suite too if
# TESSERA_REFERENCE_DIR is set.

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
configure_file(lit.site.cfg.py.in Reference/lit.site.cfg.py @ONLY)

set(suites ${CMAKE_CURRENT_BINARY_DIR})
if(TESSERA_REFERENCE_DIR)
  list(APPEND suites ${CMAKE_CURRENT_BINARY_DIR}/Reference)
endif()

get_property(tools GLOBAL PROPERTY TESSERA_TOOLS)
add_custom_target(check
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/lit -sv ${suites}
  DEPENDS ${tools} man-pages
  USES_TERMINAL)

add_subdirectory(Fuzz)
add_subdirectory(Package)
