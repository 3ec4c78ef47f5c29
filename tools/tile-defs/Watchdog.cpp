//===- Watchdog.cpp - The last bound on what a header may cost ------------===//

#include "Watchdog.h"
#include "tessera/Support/Diagnostics.h"
#include "tessera/Support/Limits.h"
#include <csignal>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

using namespace tessera;

// A signal handler may not allocate, so its messages are made beforehand.
static std::string TooSlow, TooLarge;
static uint64_t MostBytes;

static rusage used() {
  rusage Used{};
  getrusage(RUSAGE_THREAD, &Used);
  return Used;
}

[[noreturn]] static void stop(const std::string &Message) {
  std::ignore = write(STDERR_FILENO, Message.data(), Message.size());
  _exit(1);
}

/// Linux runs this on a thread that is using the processor.
static void look(int) {
  const rusage Used = used();
  if (uint64_t(Used.ru_utime.tv_sec) >= limits::HeaderSeconds)
    stop(TooSlow);
  if (uint64_t(Used.ru_maxrss) * 1024 > MostBytes)
    stop(TooLarge);
}

static void lookEvery(suseconds_t Microseconds) {
  const itimerval Timer{{0, Microseconds}, {0, Microseconds}};
  setitimer(ITIMER_PROF, &Timer, nullptr);
}

Watchdog::Watchdog(StringRef Header) {
  const std::string Start = Header.str() + ": error: compiling this takes too ";
  TooSlow = pastLimit(Start + "long", limits::HeaderSeconds, "seconds") + '\n';
  TooLarge =
      pastLimit(Start + "much memory", limits::HeaderMemoryBytes, "bytes") +
      '\n';
  // A process starts with its parent's peak.
  MostBytes = uint64_t(used().ru_maxrss) * 1024 + limits::HeaderMemoryBytes;
  std::signal(SIGPROF, look);
  lookEvery(10'000);
}

Watchdog::~Watchdog() { lookEvery(0); }
