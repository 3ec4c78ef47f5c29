//===- Sanitizers.cpp - Defaults for every sanitized program --------------===//

// LLVM's bump allocator poisons its slabs where it is inlined in our code, and
// does not unpoison them where it is inlined in LLVM's, which has no sanitizer.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" const char *__asan_default_options() {
  return "allow_user_poisoning=0";
}
