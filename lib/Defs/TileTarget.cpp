//===- TileTarget.cpp - The tile's C ABI, for clang -----------------------===//

#include "Frontend.h"
#include "tessera/Headers/Headers.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/MacroBuilder.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Basic/TargetOptions.h"
#include "clang/Sema/Lookup.h"
#include "clang/Sema/Sema.h"

using namespace clang;
using namespace tessera;
using namespace tessera::defs;

namespace {

class TileTarget final : public TargetInfo {
public:
  TileTarget(Arch Target, DisputedAlignments Alignments, const TargetInfo &Base)
      : TargetInfo(Base), Target(Target) {
    MinGlobalAlign = 0;
    BigEndian = false;
    NoAsmVariants = true;
    HasFloat16 = true;
    HalfArgsAndReturns = true;
    SizeType = UnsignedInt;
    PtrDiffType = IntPtrType = SignedInt;
    SuitableAlign = DefaultAlignForAttributeAligned = MaxVectorAlign = 64;
    setAlignments(Alignments);
    resetDataLayout("e-m:e-p:32:32-i1:8:32-i8:8:32-i16:16:32-i64:32-i128:64-"
                    "f64:32-f128:64-v128:64-a:0:32-n32");
  }

  void setAlignments(DisputedAlignments Bytes) {
    DoubleAlign = LongDoubleAlign = Bytes.Double * 8;
    LongLongAlign = Bytes.LongLong * 8;
  }

  void getTargetDefines(const LangOptions &, MacroBuilder &B) const override {
    B.append(targetMacros(Target));
    // TileTypes gives these their own names.
    B.append("typedef _Float16 __tile_half;\n"
             "typedef _Float16 __tile_half2 __attribute__((vector_size(4)));\n"
             "typedef _Float16 __tile_half4 __attribute__((vector_size(8)));\n"
             "typedef _Float16 __tile_half8 __attribute__((vector_size(16)));\n"
             "typedef float __tile_float2 __attribute__((vector_size(8)));\n"
             "typedef float __tile_float4 __attribute__((vector_size(16)));");
  }
  bool allowsLargerPreferedTypeAlignment() const override { return false; }
  BuiltinVaListKind getBuiltinVaListKind() const override {
    return VoidPtrBuiltinVaList;
  }

  // Inline assembly has no bearing on a layout, so any constraint or register
  // will do.
  bool validateAsmConstraint(const char *&, ConstraintInfo &C) const override {
    C.setAllowsRegister();
    return true;
  }
  bool isValidGCCRegisterName(StringRef) const override { return true; }
  std::string_view getClobbers() const override { return ""; }
  ArrayRef<const char *> getGCCRegNames() const override { return {}; }
  ArrayRef<GCCRegAlias> getGCCRegAliases() const override { return {}; }
  SmallVector<Builtin::InfosShard> getTargetBuiltins() const override {
    return {};
  }

private:
  Arch Target;
};

/// Headers that also serve the host often bring a `half` of their own, so ours
/// is found only where the name would otherwise be unknown.
class TileTypes final : public ExternalSemaSource {
  bool LookupUnqualified(LookupResult &R, Scope *) override {
    const IdentifierInfo *Name = R.getLookupName().getAsIdentifierInfo();
    if (!Name || R.isForRedeclaration() ||
        R.getLookupKind() != Sema::LookupOrdinaryName)
      return false;
    ASTContext &AST = R.getSema().getASTContext();
    const auto Ours = AST.Idents.find(("__tile_" + Name->getName()).str());
    if (Ours != AST.Idents.end())
      for (NamedDecl *Type : AST.getTranslationUnitDecl()->lookup(Ours->second))
        R.addDecl(Type);
    R.resolveKind();
    return !R.empty();
  }
};

} // namespace

void defs::addTileTypes(Sema &S) {
  S.addExternalSource(llvm::makeIntrusiveRefCnt<TileTypes>());
}

TargetInfo *defs::createTileTarget(Arch Target, DisputedAlignments Alignments,
                                   TargetOptions &Opts,
                                   DiagnosticsEngine &Diags) {
  const IntrusiveRefCntPtr<TargetInfo> Base =
      TargetInfo::CreateTargetInfo(Diags, Opts);
  return new TileTarget(Target, Alignments, *Base);
}

// ASTContext asks the target about a type once and remembers the answer. So a
// type that does not follow the target to an alignment of 1 has been measured.
void defs::findMeasuredTypes(Sema &S, Reading &R) {
  const ASTContext &AST = S.getASTContext();
  const_cast<TileTarget &>(static_cast<const TileTarget &>(AST.getTargetInfo()))
      .setAlignments({1, 1});
  const auto Measured = [&](QualType T) { return AST.getTypeAlign(T) != 8; };
  R.MeasuredDouble = Measured(AST.DoubleTy) || Measured(AST.LongDoubleTy);
  R.MeasuredLongLong =
      Measured(AST.LongLongTy) || Measured(AST.UnsignedLongLongTy);
}
