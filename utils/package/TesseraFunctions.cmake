# Build rules for codelets. Relative paths start from the current source folder,
# and outputs go in the current binary folder.

# Parses a function's arguments into ARG_*, and refuses any that are left over.
macro(_tessera_parse single multiple)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "${single}" "${multiple}")
  if(DEFINED ARG_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR
      "${CMAKE_CURRENT_FUNCTION}: unknown arguments: ${ARG_UNPARSED_ARGUMENTS}")
  endif()
endmacro()

# Appends to flags a flag for value, or for each item that it gives if it is a
# generator expression.
function(_tessera_add_flag flag value)
  if(value MATCHES "^\\$<")
    set(items "$<JOIN:${value},$<SEMICOLON>${flag}>")
    list(APPEND flags "$<$<NOT:$<STREQUAL:${value},>>:${flag}${items}>")
  else()
    list(APPEND flags "${flag}${value}")
  endif()
  set(flags ${flags} PARENT_SCOPE)
endfunction()

# Sets flags from the caller's INCLUDES, DEFINES and OPTIONS.
function(_tessera_source_flags)
  set(flags)
  foreach(folder IN LISTS ARG_INCLUDES)
    if(NOT folder MATCHES "^\\$<")
      cmake_path(ABSOLUTE_PATH folder NORMALIZE)
    endif()
    _tessera_add_flag(-I "${folder}")
  endforeach()
  foreach(macro IN LISTS ARG_DEFINES)
    _tessera_add_flag(-D "${macro}")
  endforeach()
  set(flags ${flags} ${ARG_OPTIONS} PARENT_SCOPE)
endfunction()

# tessera_add_defs(name HEADER file [TYPES type[=prefix]...] [TARGET ipu]
#                  [INCLUDES folder...] [DEFINES macro...] [OPTIONS flag...])
#
# Writes name.h, the constants of a C or C++ header.
function(tessera_add_defs name)
  _tessera_parse("HEADER;TARGET" "TYPES;INCLUDES;DEFINES;OPTIONS")
  if(NOT ARG_HEADER)
    message(FATAL_ERROR "tessera_add_defs: ${name} needs a HEADER")
  endif()
  _tessera_source_flags()
  list(TRANSFORM ARG_TYPES PREPEND --type=)
  list(TRANSFORM ARG_TARGET PREPEND --target=)
  cmake_path(ABSOLUTE_PATH ARG_HEADER NORMALIZE)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${name}.h)
  add_custom_command(OUTPUT ${output}
    COMMAND Tessera::tile-defs ${ARG_HEADER} ${ARG_TARGET} ${ARG_TYPES} ${flags}
      -o ${output} -MD -MF ${output}.d
    DEPENDS ${ARG_HEADER} Tessera::tile-defs DEPFILE ${output}.d
    COMMENT "Generating ${name}.h" COMMAND_EXPAND_LISTS VERBATIM)
  add_custom_target(${name} ALL DEPENDS ${output})
endfunction()

# tessera_add_codelets(name SOURCES file... [TARGET ipu...] [DEFS name...]
#                      [INCLUDES folder...] [DEFINES macro...] [OPTIONS flag...])
#
# Assembles each source for each target. The sources can include the headers of
# the tessera_add_defs calls that DEFS names.
function(tessera_add_codelets name)
  _tessera_parse("" "SOURCES;TARGET;DEFS;INCLUDES;DEFINES;OPTIONS")
  if(NOT ARG_SOURCES)
    message(FATAL_ERROR "tessera_add_codelets: ${name} needs SOURCES")
  endif()
  if(NOT ARG_TARGET)
    set(ARG_TARGET ipu2)
  endif()
  _tessera_source_flags()
  foreach(defs IN LISTS ARG_DEFS)
    list(APPEND flags -I$<TARGET_PROPERTY:${defs},BINARY_DIR>)
  endforeach()

  set(launcher ${TESSERA_AS_LAUNCHER})
  if(launcher)
    # Only in this mode does ccache see the files that `.include` reads.
    list(PREPEND launcher ${CMAKE_COMMAND} -E env CCACHE_DEPEND=1)
  endif()

  set(all)
  foreach(target IN LISTS ARG_TARGET)
    set(objects_${target})
    foreach(source IN LISTS ARG_SOURCES)
      cmake_path(ABSOLUTE_PATH source NORMALIZE)
      cmake_path(RELATIVE_PATH source OUTPUT_VARIABLE relative)
      string(REPLACE ../ __/ stem ${relative})
      set(object ${CMAKE_CURRENT_BINARY_DIR}/${name}.objects/${target}/${stem}.o)
      cmake_path(GET object PARENT_PATH folder)
      file(MAKE_DIRECTORY ${folder})
      add_custom_command(OUTPUT ${object}
        COMMAND ${launcher} $<TARGET_FILE:Tessera::tile-as>
          -march=${target} ${flags} -c ${source} -o ${object} -MD -MF ${object}.d
        DEPENDS ${source} Tessera::tile-as DEPFILE ${object}.d
        COMMENT "Assembling ${relative} for ${target}" COMMAND_EXPAND_LISTS VERBATIM)
      list(APPEND objects_${target} ${object})
    endforeach()
    list(APPEND all ${objects_${target}})
  endforeach()

  add_custom_target(${name} ALL DEPENDS ${all})
  foreach(target IN LISTS ARG_TARGET)
    set_property(TARGET ${name} PROPERTY
      TESSERA_OBJECTS_${target} ${objects_${target}})
  endforeach()
  set_property(TARGET ${name} PROPERTY TESSERA_TARGETS ${ARG_TARGET})
  if(ARG_DEFS)
    add_dependencies(${name} ${ARG_DEFS})
  endif()
endfunction()

# Sets inputs and built from the caller's LIBRARIES, each a file or a target.
function(_tessera_link_inputs)
  set(inputs)
  set(built)
  foreach(library IN LISTS ARG_LIBRARIES)
    if(NOT TARGET ${library})
      cmake_path(ABSOLUTE_PATH library NORMALIZE)
      list(APPEND inputs ${library})
      continue()
    endif()
    get_property(targets TARGET ${library} PROPERTY TESSERA_TARGETS)
    if(targets AND NOT ARG_TARGET)
      list(GET targets 0 ARG_TARGET)
    endif()
    if(NOT ARG_TARGET IN_LIST targets)
      message(FATAL_ERROR
        "tessera_add_image: ${library} has no codelets for ${ARG_TARGET}")
    endif()
    get_property(objects TARGET ${library} PROPERTY
      TESSERA_OBJECTS_${ARG_TARGET})
    list(APPEND inputs ${objects})
    list(APPEND built ${library})
  endforeach()
  set(inputs ${inputs} PARENT_SCOPE)
  set(built ${built} PARENT_SCOPE)
endfunction()

# tessera_add_image(name LIBRARIES library... [CODELETS name... | TILES file]
#                   [TARGET ipu] [OPTIONS flag...] [DEPENDS file...])
#
# Writes name.elf, or with TILES, name.images/t_<n>.elf for each tile.
function(tessera_add_image name)
  _tessera_parse("TILES;TARGET" "LIBRARIES;CODELETS;OPTIONS;DEPENDS")
  _tessera_link_inputs()
  list(TRANSFORM ARG_CODELETS PREPEND --codelet=)
  set(link Tessera::tile-ld ${inputs} ${ARG_CODELETS} ${ARG_OPTIONS})
  if(ARG_TILES)
    cmake_path(ABSOLUTE_PATH ARG_TILES NORMALIZE)
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/${name}.images)
    set(output ${folder}.stamp)
    # Tiles that the file no longer names must not keep their images.
    set(commands
      COMMAND ${CMAKE_COMMAND} -E rm -rf ${folder}.new
      COMMAND ${link} --tiles=${ARG_TILES} --out-dir=${folder}.new
      COMMAND ${CMAKE_COMMAND} -E rm -rf ${folder}
      COMMAND ${CMAKE_COMMAND} -E rename ${folder}.new ${folder}
      COMMAND ${CMAKE_COMMAND} -E touch ${output})
  else()
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${name}.elf)
    set(commands COMMAND ${link} -o ${output})
  endif()
  add_custom_command(OUTPUT ${output} ${commands}
    DEPENDS ${inputs} ${ARG_TILES} ${ARG_DEPENDS} Tessera::tile-ld
    COMMENT "Linking ${name}" COMMAND_EXPAND_LISTS VERBATIM)
  add_custom_target(${name} ALL DEPENDS ${output})
  if(built)
    add_dependencies(${name} ${built})
  endif()
endfunction()
