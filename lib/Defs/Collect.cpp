//===- Collect.cpp - From clang's declarations to named constants ---------===//

#include "Frontend.h"
#include "tessera/Support/Limits.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/RecordLayout.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Sema/Lookup.h"
#include "clang/Sema/Sema.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;
using namespace tessera;
using namespace tessera::defs;

/// The stem of the names that declareNamedTypes declares.
static constexpr llvm::StringLiteral Marker = "__tile_defs_type";

std::string defs::declareNamedTypes(const Options &Opts) {
  if (Opts.Types.empty())
    return "";
  // The header may be included again by something that it includes.
  std::string Text = "\n\n#if __INCLUDE_LEVEL__ == 0\n";
  // An explicit instantiation may name a private type.
  const char *Format = Opts.IsC ? "typedef __typeof__(\n#line {2} \"--type\"\n"
                                  "{1}\n) {0}{2};\n"
                                : "template <class> struct {0}{2} {{};\n"
                                  "template struct {0}{2}<\n"
                                  "#line {2} \"--type\"\n{1}\n>;\n";
  for (const auto &[I, Type] : llvm::enumerate(Opts.Types))
    Text += llvm::formatv(Format, Marker, Type.Spelling, I + 1);
  return Text + "#endif\n";
}

static std::string prefixed(StringRef Prefix, StringRef Name) {
  return Prefix.empty() ? Name.str() : (Prefix + "_" + Name).str();
}

namespace {

class Collector {
public:
  explicit Collector(Sema &S)
      : S(S), AST(S.getASTContext()), SM(S.getSourceManager()) {}

  /// Adds what the header itself declares in \p Scope.
  void addScope(const DeclContext &Scope);
  void addNamedType(unsigned Number, const NamedType &Named);

  std::vector<Group> Groups;

private:
  void addDecl(Decl &D);
  void addAlias(const TypedefNameDecl &Alias);
  void addInstance(TagDecl &Tag, StringRef Prefix);
  void addType(QualType T, StringRef Prefix, const NamedDecl &Origin);
  void addFields(const RecordDecl &Record, uint64_t Base, StringRef Prefix);
  void addInherited(const CXXRecordDecl &Whole, const CXXRecordDecl &Part,
                    uint64_t Base, StringRef Prefix);
  void addField(const FieldDecl &Field, uint64_t Bit, StringRef Prefix);
  void addValues(const DeclContext &Scope, StringRef Prefix);
  void addValue(Decl &D, StringRef Prefix);
  void addInteger(const NamedDecl &Origin, StringRef Prefix,
                  const llvm::APSInt &Value);
  void add(std::string Name, Constant::KindType Kind, uint64_t Bits,
           const NamedDecl &Origin, bool IsNegative = false);

  void beginGroup(const NamedDecl &Origin);
  bool isVisibleIn(const CXXRecordDecl &Whole, const FieldDecl &Field);
  bool withinLimit(const NamedDecl &Origin);
  std::string describe(const NamedDecl &D) const { return qualifiedName(S, D); }

  template <unsigned N>
  DiagnosticBuilder report(DiagnosticsEngine::Level Level, SourceLocation Where,
                           const char (&Format)[N]) {
    DiagnosticsEngine &Diags = S.getDiagnostics();
    return Diags.Report(Where, Diags.getCustomDiagID(Level, Format));
  }

  Sema &S;
  ASTContext &AST;
  const SourceManager &SM;
  llvm::StringMap<const NamedDecl *, llvm::BumpPtrAllocator> Owners;
  llvm::DenseSet<std::pair<const NamedDecl *, const NamedDecl *>> Clashes;
  /// The alignment of the type being described, which bounds a load from it.
  uint64_t WholeAlignBits = 8;
  uint64_t Steps = 0;
};

} // namespace

/// Bases and unnamed members can double the constants with each declaration.
bool Collector::withinLimit(const NamedDecl &Origin) {
  if (++Steps == limits::HeaderConstants + 1)
    report(DiagnosticsEngine::Fatal, Origin.getLocation(), "%0") << pastLimit(
        "too many constants and base classes", limits::HeaderConstants);
  return Steps <= limits::HeaderConstants &&
         !S.getDiagnostics().hasFatalErrorOccurred();
}

void Collector::beginGroup(const NamedDecl &Origin) {
  const PresumedLoc Where = SM.getPresumedLoc(Origin.getLocation());
  Groups.push_back({Origin.getDeclName() ? describe(Origin) : "enum"});
  if (Where.isValid())
    Groups.back().Where = {Where.getFilename(), Where.getLine(),
                           Where.getColumn()};
}

void Collector::add(std::string Name, Constant::KindType Kind, uint64_t Bits,
                    const NamedDecl &Origin, bool IsNegative) {
  if (!withinLimit(Origin))
    return;
  const auto [Owner, IsNew] = Owners.try_emplace(Name, &Origin);
  if (IsNew)
    return Groups.back().Constants.push_back(
        {std::move(Name), Kind, IsNegative, Bits});
  const NamedDecl &Other = *Owner->second;
  if (!Clashes.insert({&Origin, &Other}).second)
    return;
  report(DiagnosticsEngine::Error, Origin.getLocation(),
         "'%0' and '%1' would both be named '%2'; choose types and prefixes "
         "with --type")
      << describe(Origin) << describe(Other) << Name;
  report(DiagnosticsEngine::Note, Other.getLocation(), "'%0' is declared here")
      << describe(Other);
}

void Collector::addInteger(const NamedDecl &Origin, StringRef Prefix,
                           const llvm::APSInt &Value) {
  if (Value.isNegative() ? !Value.isSignedIntN(64) : !Value.isIntN(64)) {
    report(DiagnosticsEngine::Error, Origin.getLocation(),
           "'%0' does not fit the assembler's 64 bits")
        << describe(Origin);
    return;
  }
  add(prefixed(Prefix, Origin.getName()), Constant::Value,
      Value.extOrTrunc(64).getZExtValue(), Origin, Value.isNegative());
}

/// Adds \p D if it is an integer constant, or an unnamed enum of them.
void Collector::addValue(Decl &D, StringRef Prefix) {
  if (const auto *Enumerator = dyn_cast<EnumConstantDecl>(&D))
    return addInteger(*Enumerator, Prefix, Enumerator->getInitVal());
  if (const auto *Enum = dyn_cast<EnumDecl>(&D);
      Enum && !Enum->hasNameForLinkage())
    return addValues(*Enum, Prefix);

  auto *Var = dyn_cast<VarDecl>(&D);
  if (!Var || !Var->getIdentifier() || Var->isOutOfLine() ||
      isa<VarTemplateSpecializationDecl>(Var) ||
      !Var->getType().isConstQualified() ||
      !Var->getType()->isIntegralOrEnumerationType())
    return;
  if (Var->getInstantiatedFromStaticDataMember() && !Var->getAnyInitializer())
    S.InstantiateVariableDefinition(Var->getLocation(), Var);
  const VarDecl *Defined = nullptr;
  const Expr *Init = Var->getAnyInitializer(Defined);
  if (!Init || Init->isValueDependent() || !Var->isFirstDecl())
    return;
  if (const APValue *Value = Defined->evaluateValue(); Value && Value->isInt())
    addInteger(*Var, Prefix, Value->getInt());
}

void Collector::addValues(const DeclContext &Scope, StringRef Prefix) {
  for (Decl *D : Scope.decls())
    addValue(*D, Prefix);
}

void Collector::addField(const FieldDecl &Field, uint64_t Bit,
                         StringRef Prefix) {
  if (Steps > limits::HeaderConstants)
    return;
  if (Field.isAnonymousStructOrUnion())
    return addFields(*Field.getType()->getAsRecordDecl(), Bit, Prefix);
  // The standard library's own members are not for users to name.
  if (!Field.getIdentifier() || (Field.getName().starts_with("__") &&
                                 SM.isInSystemHeader(Field.getLocation())))
    return;

  const std::string Name = prefixed(Prefix, Field.getName());
  if (Field.isBitField()) {
    // The offset is that of the widest aligned load that the type allows.
    const uint64_t Unit = std::min(
        {AST.getTypeSize(Field.getType()), WholeAlignBits, uint64_t(32)});
    add(Name, Constant::Offset, llvm::alignDown(Bit, Unit) / 8, Field);
    add(Name + "_shift", Constant::Shift, Bit % Unit, Field);
    add(Name + "_width", Constant::Width, Field.getBitWidthValue(), Field);
    return;
  }
  add(Name, Constant::Offset, Bit / 8, Field);
  // A type without a name can be described only through its field.
  const RecordDecl *Inner =
      Field.getType()->getBaseElementTypeUnsafe()->getAsRecordDecl();
  if (Inner && !Inner->hasNameForLinkage())
    addFields(*Inner, Bit, Name);
}

/// \p Base, like every offset on the way down, counts bits.
void Collector::addFields(const RecordDecl &Record, uint64_t Base,
                          StringRef Prefix) {
  const ASTRecordLayout &Layout = AST.getASTRecordLayout(&Record);
  for (const FieldDecl *Field : Record.fields())
    addField(*Field, Base + Layout.getFieldOffset(Field->getFieldIndex()),
             Prefix);
}

/// True if `Whole::field` means \p Field, and not one that hides or rivals it.
bool Collector::isVisibleIn(const CXXRecordDecl &Whole,
                            const FieldDecl &Field) {
  if (!Field.getIdentifier())
    return true;
  LookupResult Found(S, Field.getDeclName(), {}, Sema::LookupMemberName);
  Found.suppressDiagnostics();
  S.LookupQualifiedName(Found, const_cast<CXXRecordDecl *>(&Whole));
  return Found.getAsSingle<FieldDecl>() == &Field;
}

/// Adds the fields of \p Part, a base of \p Whole or \p Whole itself, and those
/// of its bases that are not virtual.
void Collector::addInherited(const CXXRecordDecl &Whole,
                             const CXXRecordDecl &Part, uint64_t Base,
                             StringRef Prefix) {
  if (!withinLimit(Whole) || Part.isEmpty())
    return;
  const ASTRecordLayout &Layout = AST.getASTRecordLayout(&Part);
  for (const CXXBaseSpecifier &Specifier : Part.bases()) {
    const CXXRecordDecl *Parent = Specifier.getType()->getAsCXXRecordDecl();
    if (!Specifier.isVirtual())
      addInherited(Whole, *Parent,
                   Base + AST.toBits(Layout.getBaseClassOffset(Parent)),
                   Prefix);
  }
  for (const FieldDecl *Field : Part.fields()) {
    const uint64_t Bit = Base + Layout.getFieldOffset(Field->getFieldIndex());
    if (&Part == &Whole || isVisibleIn(Whole, *Field))
      addField(*Field, Bit, Prefix);
    else
      addField(*Field, Bit, prefixed(Prefix, ownName(describe(Part))));
  }
}

void Collector::addType(QualType T, StringRef Prefix, const NamedDecl &Origin) {
  beginGroup(Origin);
  const TypeInfo Info = AST.getTypeInfo(T);
  if (Info.Width / 8 > UINT32_MAX) {
    report(DiagnosticsEngine::Error, Origin.getLocation(),
           "'%0' is larger than a 32-bit address space")
        << describe(Origin);
    return;
  }
  add(prefixed("sizeof", Prefix), Constant::Size, Info.Width / 8, Origin);
  add(prefixed("alignof", Prefix), Constant::Alignment, Info.Align / 8, Origin);
  WholeAlignBits = Info.Align;

  if (const CXXRecordDecl *Class = T->getAsCXXRecordDecl()) {
    addInherited(*Class, *Class, 0, Prefix);
    const ASTRecordLayout &Layout = AST.getASTRecordLayout(Class);
    for (const CXXBaseSpecifier &Specifier : Class->vbases()) {
      const CXXRecordDecl *Parent = Specifier.getType()->getAsCXXRecordDecl();
      addInherited(*Class, *Parent,
                   AST.toBits(Layout.getVBaseClassOffset(Parent)), Prefix);
    }
  } else if (const RecordDecl *Record = T->getAsRecordDecl()) {
    addFields(*Record, 0, Prefix);
  }
  // A template's scoped enum gets its enumerators only on demand.
  if (EnumDecl *Enum = T->getAsEnumDecl();
      Enum && Enum->getInstantiatedFromMemberEnum() &&
      Enum->getInstantiatedFromMemberEnum()->getDefinition())
    S.RequireCompleteEnumDecl(Enum, Enum->getLocation());
  if (const TagDecl *Tag = T->getAsTagDecl())
    addValues(*Tag->getDefinitionOrSelf(), Prefix);
}

/// Adds a template instance. The types inside every instance have the same own
/// names, so theirs begin with \p Prefix.
void Collector::addInstance(TagDecl &Tag, StringRef Prefix) {
  const QualType T = AST.getCanonicalTagType(&Tag);
  // A header may name an instance that it never needs, and that cannot be made.
  DiagnosticsEngine &Diags = S.getDiagnostics();
  Diags.setSuppressAllDiagnostics(true);
  const bool IsComplete = S.isCompleteType(Tag.getLocation(), T);
  Diags.setSuppressAllDiagnostics(false);
  const TagDecl &Defined = *Tag.getDefinitionOrSelf();
  if (!IsComplete || Defined.isInvalidDecl())
    return;
  addType(T, Prefix, Defined);
  for (Decl *D : Defined.decls())
    if (auto *Inner = dyn_cast<TagDecl>(D); Inner && Inner->getIdentifier() &&
                                            !Inner->isImplicit() &&
                                            Inner->isFirstDecl())
      addInstance(*Inner, prefixed(Prefix, Inner->getName()));
}

/// An alias is the only name that an unnamed type or a template instance has.
void Collector::addAlias(const TypedefNameDecl &Alias) {
  TagDecl *Tag = Alias.getUnderlyingType()->getAsTagDecl();
  if (!Tag || !Alias.isFirstDecl())
    return;
  if (Tag->getTypedefNameForAnonDecl() == &Alias)
    return addType(AST.getTypeDeclType(cast<TypeDecl>(&Alias)), Alias.getName(),
                   Alias);
  if (Alias.getDeclContext()->isRecord() ||
      SM.isInSystemHeader(Tag->getLocation()))
    return;
  for (const DeclContext *In = Tag; In; In = In->getParent())
    if (isa<ClassTemplateSpecializationDecl>(In))
      return addInstance(*Tag, Alias.getName());
}

void Collector::addDecl(Decl &D) {
  if (D.isImplicit() || D.isTemplated() ||
      SM.getFileID(SM.getExpansionLoc(D.getLocation())) != SM.getMainFileID())
    return;
  if (const auto *Alias = dyn_cast<TypedefNameDecl>(&D))
    return addAlias(*Alias);
  if (auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(&D)) {
    if (Instance == Instance->getDefinition())
      addInstance(*Instance, ownName(describe(*Instance)));
    return;
  }

  const auto *Tag = dyn_cast<TagDecl>(&D);
  if (Tag && Tag->getIdentifier()) {
    // An enum with a fixed type is complete without its enumerators.
    const TagDecl *Defined = Tag->getDefinition();
    const QualType T = AST.getCanonicalTagType(Tag);
    if (Defined ? Tag == Defined : Tag->isFirstDecl() && !T->isIncompleteType())
      addType(T, Tag->getName(), *Tag);
  } else if (isa<VarDecl, EnumDecl>(D) &&
             !D.getLexicalDeclContext()->isRecord()) {
    beginGroup(cast<NamedDecl>(D));
    addValue(D, "");
  }
  if (const auto *Record = dyn_cast<RecordDecl>(&D))
    addScope(*Record);
}

void Collector::addScope(const DeclContext &Scope) {
  for (Decl *D : Scope.decls()) {
    if (isa<NamespaceDecl, LinkageSpecDecl>(D))
      addScope(*cast<DeclContext>(D));
    else
      addDecl(*D);
  }
}

void Collector::addNamedType(unsigned Number, const NamedType &Named) {
  const DeclContextLookupResult Found = AST.getTranslationUnitDecl()->lookup(
      &AST.Idents.get((Marker + Twine(Number)).str()));
  if (Found.empty()) {
    report(DiagnosticsEngine::Error, {}, "'%0' is not a type")
        << Named.Spelling;
    return;
  }
  QualType T;
  SourceLocation Where;
  if (const auto *Template = dyn_cast<ClassTemplateDecl>(Found.front())) {
    const TemplateArgumentLoc &Argument =
        Template->spec_begin()->getTemplateArgsAsWritten()->arguments().front();
    T = Argument.getArgument().getAsType();
    Where = Argument.getLocation();
  } else {
    T = cast<TypedefNameDecl>(Found.front())->getUnderlyingType();
    Where = Found.front()->getLocation();
  }
  if (S.RequireCompleteType(Where, T, diag::err_incomplete_type))
    return;
  const TagDecl *Tag = T->getAsTagDecl();
  addType(T, Named.Prefix.empty() ? ownName(Named.Spelling) : Named.Prefix,
          Tag && Tag->getIdentifier() ? *cast<NamedDecl>(Tag) : *Found.front());
  Groups.back().Title = Named.Spelling;
}

std::vector<Group> defs::collectGroups(Sema &S, const Options &Opts) {
  Collector C(S);
  if (Opts.Types.empty())
    C.addScope(*S.getASTContext().getTranslationUnitDecl());
  for (const auto &[I, Type] : llvm::enumerate(Opts.Types))
    C.addNamedType(I + 1, Type);
  llvm::erase_if(C.Groups, [](const Group &G) { return G.Constants.empty(); });
  return std::move(C.Groups);
}
