tessera_library(Support
  Characters.cpp
  Depfile.cpp
  Diagnostics.cpp
  Files.cpp
  JSON.cpp
  OutputFolder.cpp
  Parallel.cpp
  SourceMap.cpp
  Warnings.cpp
  LLVM LLVMSupport LLVMDemangle)
target_include_directories(TesseraSupport PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_include_directories(TesseraSupport SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS}
  $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>)
target_link_libraries(TesseraSupport PUBLIC z zstd)
set_source_files_properties(JSON.cpp PROPERTIES COMPILE_OPTIONS -O3)
