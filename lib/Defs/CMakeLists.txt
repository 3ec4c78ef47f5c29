tessera_library(Defs
  Check.cpp
  Collect.cpp
  Defs.cpp
  Frontend.cpp
  Guards.cpp
  Names.cpp
  TileTarget.cpp
  USES Object Preprocess Target
  LLVM clangFrontend clangParse clangSerialization clangSema clangAPINotes
    clangAnalysisLifetimeSafety clangAnalysis clangASTMatchers clangEdit clangAST
    clangSupport clangOptions clangLex clangBasic LLVMFrontendOpenMP
    LLVMFrontendHLSL LLVMFrontendDirective LLVMProfileData LLVMObject LLVMCore
    LLVMRemarks LLVMBitstreamReader LLVMMCParser LLVMMC LLVMBinaryFormat LLVMOption
    LLVMTargetParser LLVMSupport LLVMDemangle)

file(GLOB own CONFIGURE_DEPENDS include/*)
tessera_embed(TesseraDefs StandardHeaders.inc BASE include FILES ${own})

# clang's own freestanding headers take every size from the target.
set(resources ${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}/include)
file(GLOB parts ${resources}/__float_* ${resources}/__std*)
list(FILTER parts EXCLUDE REGEX max_align_t)
set(headers float limits stdalign stdarg stdbool stddef stdint)
list(TRANSFORM headers REPLACE "(.+)" "${resources}/\\1.h")
tessera_embed(TesseraDefs ClangHeaders.inc
  BASE ${resources} FILES ${headers} ${parts})

# g++ sees a null `this` in clang's inlined CXXRecordDecl::bases.
set_source_files_properties(Collect.cpp PROPERTIES COMPILE_OPTIONS -Wno-nonnull)
