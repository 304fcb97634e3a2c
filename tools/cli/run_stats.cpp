#include "run_stats.hpp"

#include <algorithm>

namespace wits::cli {

void RunStats::add(const StepStats& step) {
    double micros = 0;
    phases_.resize(std::max(phases_.size(), step.phases.size()));
    for (std::size_t index = 0; index < step.phases.size(); ++index) {
        phases_[index] = {step.phases[index].name, phases_[index].micros + step.phases[index].micros};
        micros += step.phases[index].micros;
    }
    totalMicros_ += micros;
    maxMicros_ = std::max(maxMicros_, micros);
    if (steps_++ % stride_ == 0) samples_.push_back(micros);
    if (samples_.size() >= 1U << 20U) {
        std::erase_if(samples_, [index = 0](double) mutable { return index++ % 2 == 1; });
        stride_ *= 2;
    }
    counts_.looks += step.looks;
    counts_.thinks += step.thinks;
    counts_.routes += step.routes;
}

double RunStats::meanMicros() const {
    return steps_ > 0 ? totalMicros_ / static_cast<double>(steps_) : 0;
}

Json RunStats::json(std::size_t characters) const {
    std::vector<double> sorted = samples_;
    std::ranges::sort(sorted);
    const auto rounded = [](double micros) { return std::round(micros * 100) / 100; };
    const auto percentile = [&](std::size_t percent) {
        return sorted.empty() ? 0 : rounded(sorted[(sorted.size() - 1) * percent / 100]);
    };
    Json phases = Json::object();
    for (const StepStats::Phase& phase : phases_)
        phases.set(phase.name, rounded(phase.micros / static_cast<double>(steps_)));
    return Json::object({{"steps", steps_},
                         {"characters", characters},
                         {"stepMicros", Json::object({{"mean", rounded(meanMicros())},
                                                      {"p50", percentile(50)},
                                                      {"p99", percentile(99)},
                                                      {"max", rounded(maxMicros_)}})},
                         {"phaseMicros", phases},
                         {"looks", counts_.looks},
                         {"thinks", counts_.thinks},
                         {"routes", counts_.routes}});
}

} // namespace wits::cli
