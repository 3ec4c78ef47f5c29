# tessera_embed(target output [BASE folder] FILES file...)
#
# Generates output, a file in the current binary folder that target's sources
# can include. It has a row `{"name", {"contents", size}},` for each file, text
# or binary, source or build output. A NUL follows the contents. A name is the
# file's path from BASE; both start from the current source folder.
#
#   constexpr std::pair<const char *, StringRef> Files[] = {
#   #include "Files.inc"
#   };

if(CMAKE_SCRIPT_MODE_FILE STREQUAL CMAKE_CURRENT_LIST_FILE)
  foreach(file IN LISTS FILES)
    file(READ ${BASE}/${file} bytes HEX)
    file(SIZE ${BASE}/${file} size)
    string(REGEX REPLACE ".." "\\\\x\\0" bytes "${bytes}")
    string(APPEND rows "{\"${file}\", {\"${bytes}\", ${size}}},\n")
  endforeach()
  file(WRITE ${OUTPUT} "${rows}")
  return()
endif()

function(tessera_embed target output)
  cmake_parse_arguments(ARG "" "BASE" "FILES" ${ARGN})
  cmake_path(APPEND CMAKE_CURRENT_SOURCE_DIR "${ARG_BASE}" OUTPUT_VARIABLE base)
  cmake_path(NORMAL_PATH base)
  foreach(file IN LISTS ARG_FILES)
    cmake_path(ABSOLUTE_PATH file NORMALIZE)
    cmake_path(RELATIVE_PATH file BASE_DIRECTORY ${base} OUTPUT_VARIABLE name)
    list(APPEND paths ${file})
    list(APPEND names ${name})
  endforeach()
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${output})
  add_custom_command(OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${output} -DBASE=${base} "-DFILES=${names}"
      -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${paths} ${CMAKE_CURRENT_FUNCTION_LIST_FILE} VERBATIM)
  target_sources(${target} PRIVATE ${output})
  target_include_directories(${target} SYSTEM PRIVATE
    ${CMAKE_CURRENT_BINARY_DIR})
endfunction()
