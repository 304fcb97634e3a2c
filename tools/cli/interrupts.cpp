#include "interrupts.hpp"

#include <atomic>
#include <chrono>
#include <csignal>

namespace wits::cli {
namespace {

using SignalClock = std::chrono::steady_clock;

/// Wrappers such as `timeout` send one interrupt twice: to the process, and to its group.
constexpr std::chrono::milliseconds duplicateInterruptWindow{50};

std::atomic<int> caughtSignal = 0;
std::atomic<bool> caughtPipeSignal = false;
/// When the first Ctrl+C came, in ticks of the clock, or 0 before that.
std::atomic<SignalClock::rep> firstInterruptAt = 0;

void endBySignal(int signal) {
    static_cast<void>(std::signal(signal, SIG_DFL));
    static_cast<void>(std::raise(signal));
}

extern "C" void handleSignal(int signal) {
    int none = 0;
    caughtSignal.compare_exchange_strong(none, signal);
#ifdef SIGPIPE
    if (signal == SIGPIPE) caughtPipeSignal = true;
#endif
    if (signal != SIGINT) return;
    const SignalClock::rep now = SignalClock::now().time_since_epoch().count();
    SignalClock::rep first = 0;
    if (!firstInterruptAt.compare_exchange_strong(first, now) &&
        SignalClock::duration(now - first) > duplicateInterruptWindow)
        endBySignal(signal);
}

} // namespace

void catchInterrupts() {
    for (const int signal : {SIGINT, SIGTERM}) static_cast<void>(std::signal(signal, handleSignal));
#ifndef _WIN32
    // These stay ignored if they already are: SIGHUP under nohup, and SIGPIPE by the viewer's web server.
    for (const int signal : {SIGHUP, SIGPIPE}) {
        if (std::signal(signal, SIG_IGN) != SIG_IGN) static_cast<void>(std::signal(signal, handleSignal));
    }
#endif
}

bool interrupted() {
    return caughtSignal != 0;
}

bool pipeWasClosed() {
    return caughtPipeSignal;
}

void reraiseInterrupt() {
    if (interrupted()) endBySignal(caughtSignal);
}

} // namespace wits::cli
