#include "interrupts.hpp"

#include <atomic>
#include <csignal>

namespace wits::cli {
namespace {

std::atomic<int> caughtSignal = 0;

extern "C" void noteSignal(int signal) {
    caughtSignal = signal;
}

} // namespace

void catchInterrupts() {
    for (const int signal : {SIGINT, SIGTERM}) static_cast<void>(std::signal(signal, noteSignal));
#ifdef SIGHUP
    if (std::signal(SIGHUP, noteSignal) == SIG_IGN) static_cast<void>(std::signal(SIGHUP, SIG_IGN)); // Under nohup.
#endif
}

bool interrupted() {
    return caughtSignal != 0;
}

void passOnInterrupt() {
    if (!interrupted()) return;
    static_cast<void>(std::signal(caughtSignal, SIG_DFL));
    static_cast<void>(std::raise(caughtSignal));
}

} // namespace wits::cli
