tessera_library(Driver Driver.cpp USES Support LLVM LLVMOption)
target_include_directories(TesseraDriver PUBLIC ${PROJECT_SOURCE_DIR}/tools)
target_compile_definitions(TesseraDriver PRIVATE
  TESSERA_VERSION="${PROJECT_VERSION}")

add_library(TesseraSanitizers OBJECT Sanitizers.cpp)
