# What `cmake --install` and CPack deliver. Nothing installed names its prefix,
# so the tree can be moved.

include(CMakePackageConfigHelpers)

get_property(tools GLOBAL PROPERTY TESSERA_TOOLS)
get_property(libraries GLOBAL PROPERTY TESSERA_LIBRARIES)
list(REMOVE_ITEM libraries TesseraDriver)

# A user's linker may be GNU ld, which minds the order of archives unless they
# are in a group. Parts of clang that we never call refer to yet more archives.
get_property(archives GLOBAL PROPERTY TESSERA_ARCHIVES)
list(REMOVE_DUPLICATES archives)
list(JOIN archives , archives)
set(group -Wl,--gc-sections,--start-group,${archives},-lz,-lzstd,--end-group)
target_link_libraries(TesseraSupport INTERFACE $<INSTALL_INTERFACE:${group}>)

install(TARGETS ${tools} ${libraries} EXPORT Tessera
  RUNTIME DESTINATION bin ARCHIVE DESTINATION lib INCLUDES DESTINATION include)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/ DESTINATION include)
install(DIRECTORY ${PROJECT_BINARY_DIR}/include/ DESTINATION include OPTIONAL
  FILES_MATCHING PATTERN *.inc)
install(FILES ${PROJECT_SOURCE_DIR}/lib/Headers/include/tile/Layouts.h
  DESTINATION include/tile)

install(EXPORT Tessera NAMESPACE Tessera:: FILE TesseraTargets.cmake
  DESTINATION lib/cmake/Tessera)
write_basic_package_version_file(TesseraConfigVersion.cmake
  COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(FILES TesseraConfig.cmake TesseraFunctions.cmake
  ${CMAKE_CURRENT_BINARY_DIR}/TesseraConfigVersion.cmake
  DESTINATION lib/cmake/Tessera)

install(DIRECTORY lit template DESTINATION share/tessera)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION share/doc/tessera)
install(FILES ${PROJECT_SOURCE_DIR}/README.md DESTINATION share/doc/tessera
  OPTIONAL)

# The programs are static, so they contain these and must carry their notices.
foreach(package llvm-22-dev libclang-22-dev libc6-dev libfp16-dev
    libzstd-dev zlib1g-dev)
  install(FILES /usr/share/doc/${package}/copyright RENAME ${package}.txt
    DESTINATION share/doc/tessera/notices)
endforeach()
install(FILES /usr/share/common-licenses/Apache-2.0 RENAME Apache-2.0.txt
  DESTINATION share/doc/tessera/notices)

set(generated ${CMAKE_CURRENT_BINARY_DIR}/share)
foreach(tool IN LISTS tools)
  add_custom_command(OUTPUT ${generated}/man/man1/${tool}.1
    COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/describe_tool.py
      $<TARGET_FILE:${tool}> ${generated}
    DEPENDS ${tool} describe_tool.py VERBATIM)
  list(APPEND pages ${generated}/man/man1/${tool}.1)
endforeach()
add_custom_target(man-pages ALL DEPENDS ${pages})
install(DIRECTORY ${generated}/ DESTINATION share)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME tessera)
set(CPACK_PACKAGE_CONTACT "Tessera" CACHE STRING "The .deb's maintainer")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "Assembles .S codelets, links them into tile images with proven stack use,
and lists and runs those images, all without the Poplar SDK.")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, llvm-22-tools, llvm-22-dev")
include(CPack)
