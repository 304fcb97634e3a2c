#include "viewer/step_profile.hpp"

namespace wits::viewer {

void StepProfile::record(const StepStats& stats) {
    constexpr std::size_t maxSamples = 150;
    samples_.push_back({{stats.phases.begin(), stats.phases.end()}, {stats.looks, stats.thinks, stats.routes}});
    if (samples_.size() > maxSamples) samples_.pop_front();
}

Json StepProfile::report() const {
    constexpr std::array<std::string_view, 3> countNames{"looks", "thinks", "routes"};
    Json steps = Json::array();
    Json phases = Json::object();
    Json counts = Json::object();
    const auto addToMean = [&](Json& means, std::string_view name, double value) {
        means.set(name, means[name].number() + value / static_cast<double>(samples_.size()));
    };
    for (const Sample& sample : samples_) {
        double total = 0;
        for (const auto& [name, micros] : sample.phases) {
            addToMean(phases, name, micros);
            total += micros;
        }
        steps.push(std::round(total));
        for (std::size_t index = 0; index < countNames.size(); ++index)
            addToMean(counts, countNames.at(index), static_cast<double>(sample.counts.at(index)));
    }
    return Json::object({{"steps", steps}, {"phases", phases}, {"counts", counts}});
}

} // namespace wits::viewer
