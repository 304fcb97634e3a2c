#include "world/stopwatch.hpp"

#ifdef __EMSCRIPTEN__
#include <emscripten/em_js.h>

// Each reading of the clock leaves garbage in JavaScript, so it stands still until the module's `timePhases` is set.
EM_JS(int, wits_microseconds, (), { return Module.timePhases ? (performance.now() * 1000) & 0x3fffffff : 0; })

namespace wits::world {

Stopwatch::Stopwatch() : start_(wits_microseconds()) {}

double Stopwatch::microseconds() const {
    return static_cast<double>((wits_microseconds() - start_) & 0x3fffffff);
}

} // namespace wits::world
#else
#include <chrono>

namespace wits::world {

using SteadyClock = std::chrono::steady_clock;

Stopwatch::Stopwatch() : start_(SteadyClock::now().time_since_epoch().count()) {}

double Stopwatch::microseconds() const {
    const SteadyClock::duration elapsed = SteadyClock::now().time_since_epoch() - SteadyClock::duration(start_);
    return std::chrono::duration<double, std::micro>(elapsed).count();
}

} // namespace wits::world
#endif
