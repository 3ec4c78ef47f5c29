# How Tessera's libraries, programs and generated tables are built.

set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
add_compile_options(-Wall -Wextra -Wno-unused-parameter
  -Wno-missing-field-initializers -fno-exceptions
  -ffunction-sections -fdata-sections)
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  # libstdc++ 12's stable_sort uses what it has itself deprecated.
  add_compile_options(-Wno-deprecated-declarations)
endif()
if(TESSERA_WERROR)
  add_compile_options(-Werror)
endif()
if(TESSERA_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize=vptr
    -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -O1 -g1 -UNDEBUG
    $<$<CXX_COMPILER_ID:Clang>:-fsanitize=fuzzer-no-link>)
  add_link_options(${sanitizers})
endif()
add_link_options(-fuse-ld=mold LINKER:--gc-sections)

# tessera_llvm_archives(var name...)
#
# LLVM's and clang's imported targets drag in shared libraries, which cost 18 ms
# at every start, so their archives are named by path.
function(tessera_llvm_archives var)
  list(TRANSFORM ARGN REPLACE "(.+)" "${LLVM_LIBRARY_DIR}/lib\\1.a")
  set(${var} ${ARGN} PARENT_SCOPE)
endfunction()

# tessera_tablegen(target source output flag [output flag]...)
#
# Generates each output, a path below the current binary folder, before target
# is compiled.
function(tessera_tablegen target source)
  while(ARGN)
    list(POP_FRONT ARGN output flag)
    cmake_path(ABSOLUTE_PATH output BASE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    cmake_path(GET output PARENT_PATH folder)
    file(MAKE_DIRECTORY ${folder})
    add_custom_command(OUTPUT ${output}
      COMMAND ${LLVM_TOOLS_BINARY_DIR}/llvm-tblgen ${flag} --write-if-changed
        -I ${LLVM_INCLUDE_DIR} -I ${CMAKE_CURRENT_SOURCE_DIR}
        -I ${PROJECT_SOURCE_DIR}/tools ${CMAKE_CURRENT_SOURCE_DIR}/${source}
        -o ${output} -d ${output}.d
      DEPENDS ${source} DEPFILE ${output}.d VERBATIM)
    target_sources(${target} PRIVATE ${output})
  endwhile()
  target_include_directories(${target} SYSTEM PRIVATE
    ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

# tessera_library(name source... [USES library...] [LLVM archive...])
#
# Defines Tessera<name>, also known as Tessera::<name>.
function(tessera_library name)
  cmake_parse_arguments(ARG "" "" "USES;LLVM" ${ARGN})
  add_library(Tessera${name} STATIC ${ARG_UNPARSED_ARGUMENTS})
  add_library(Tessera::${name} ALIAS Tessera${name})
  list(TRANSFORM ARG_USES PREPEND Tessera)
  tessera_llvm_archives(archives ${ARG_LLVM})
  target_link_libraries(Tessera${name} PUBLIC ${ARG_USES} ${archives})
  target_compile_features(Tessera${name} PUBLIC cxx_std_20)
  set_target_properties(Tessera${name} PROPERTIES EXPORT_NAME ${name})
  set_property(GLOBAL APPEND PROPERTY TESSERA_LIBRARIES Tessera${name})
  set_property(GLOBAL APPEND PROPERTY TESSERA_ARCHIVES ${archives})
endfunction()

# tessera_tool(name source... [USES library...])
#
# Defines a static program whose options are in the folder's Options.td.
function(tessera_tool name)
  cmake_parse_arguments(ARG "" "" "USES" ${ARGN})
  add_executable(${name} ${ARG_UNPARSED_ARGUMENTS})
  list(TRANSFORM ARG_USES PREPEND Tessera)
  target_link_libraries(${name} PRIVATE ${ARG_USES} TesseraDriver)
  tessera_tablegen(${name} Options.td Options.inc -gen-opt-parser-defs)
  if(TESSERA_SANITIZE)
    target_link_libraries(${name} PRIVATE TesseraSanitizers)
  else()
    # Keeping LLVM's initialisers together saves a page fault for each.
    target_link_options(${name} PRIVATE -static LINKER:-z,keep-text-section-prefix)
  endif()
  set_property(GLOBAL APPEND PROPERTY TESSERA_TOOLS ${name})
endfunction()
