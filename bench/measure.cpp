#include "measure.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace wits::bench {

double Samples::quantile(double fraction) const {
    std::vector<double> sorted = values_;
    std::ranges::sort(sorted);
    return sorted.empty() ? 0 : sorted[static_cast<std::size_t>(fraction * static_cast<double>(sorted.size() - 1))];
}

double Samples::mean() const {
    return std::accumulate(values_.begin(), values_.end(), 0.0) / static_cast<double>(values_.size());
}

std::string Samples::spread(int decimals) const {
    return fmt::format("{0:.{3}f}x ({1:.{3}f} to {2:.{3}f})", median(), quantile(0), quantile(1), decimals);
}

void printHeading(std::string_view title) {
    fmt::print("\n{}\n", title);
}

void printFigure(std::string_view what, const std::string& value) {
    fmt::print("  {:<34}{}\n", what, value);
}

void printTarget(std::string_view what, const std::string& value, std::string_view target, bool met) {
    fmt::print("  {:<34}{:<29} target {}: {}\n", what, value, target, met ? "met" : "MISSED");
}

} // namespace wits::bench
