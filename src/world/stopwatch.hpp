#pragma once

#include <cstdint>

namespace wits::world {

/// Measures wall-clock time for statistics, over intervals of less than a quarter of an hour.
class Stopwatch {
public:
    Stopwatch();
    [[nodiscard]] double microseconds() const;

private:
    std::int64_t start_;
};

} // namespace wits::world
