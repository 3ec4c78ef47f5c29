//===- JSON.h - Reading and writing JSON as a stream ----------------------===//
//
// llvm::json parses by recursion, so deep nesting overflows the stack, and into
// a tree that has no positions and is many times the size of a pod's tiles
// file. Here the caller's schema drives the parse, and LLVM only handles
// escapes.
//
//===----------------------------------------------------------------------===//

#ifndef TESSERA_SUPPORT_JSON_H
#define TESSERA_SUPPORT_JSON_H

#include "tessera/Support/Diagnostics.h"

namespace tessera {

/// After the first fault, every read does nothing and gives an empty value.
class JSONReader {
public:
  explicit JSONReader(StringRef Text) : Text(Text), Rest(Text) {}

  /// Calls \p ReadValue with each key, to read its value. A key that is not in
  /// \p Keys, unless that is empty, is a fault. So is one given twice, and the
  /// lack of any of the first \p NumRequired.
  void object(ArrayRef<StringRef> Keys, size_t NumRequired,
              function_ref<void(StringRef)> ReadValue);
  void array(function_ref<void()> ReadElement);
  /// The result lasts until the next read.
  StringRef string();
  int64_t integer(int64_t Min, int64_t Max);
  /// Reads `null`, if that is next.
  bool null();
  bool nextIsString() { return peek() == '"'; }
  /// Checks that nothing follows.
  void end();

  /// The offset of the next value.
  size_t position();
  void fail(size_t Position, const Twine &Message);
  bool failed() const { return !Fault.empty(); }
  Diagnostic fault(StringRef File) const {
    return {Severity::Error, SourcePos::inText(File, Text, FaultPosition),
            Fault};
  }

private:
  char peek();
  bool accept(char C);
  bool expect(char C, StringRef What);
  void failExpecting(StringRef What);

  StringRef Text, Rest;
  std::string Unescaped;
  std::string Fault;
  size_t FaultPosition = 0;
};

/// Appends \p Text as a JSON string. Bytes that are not UTF-8 become U+FFFD.
void appendJSONString(std::string &Out, StringRef Text);

} // namespace tessera

#endif
