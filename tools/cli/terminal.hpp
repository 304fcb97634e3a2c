#pragma once

#include "wits/result.hpp"

#include <chrono>
#include <cstdio>
#include <string_view>

namespace wits::cli {

/// Occupies descriptors 0, 1 and 2 if they are closed. Otherwise the next file to be opened would take one, and receive
/// what is printed. Call it before opening anything.
void reserveStandardDescriptors();

void printLine(std::string_view line, std::FILE* to = stdout);

/// Prints on standard error, in colour on a terminal unless NO_COLOR is set. Answers whether none was an error.
bool report(const Diagnostics& diagnostics);

/// `1 step`, `2 steps`.
std::string counted(std::uint64_t count, std::string_view noun);

/// The status to end with, once standard output has been written out.
int flushed(int status);

/// Drawn on standard error, only on a terminal, and only once the work has taken long enough to notice.
class ProgressBar {
public:
    explicit ProgressBar(std::string label);
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar() { erase(); }

    void show(double share);
    /// Call before printing anything else.
    void erase();

private:
    std::string label_;
    bool enabled_;
    bool drawn_ = false;
    std::chrono::steady_clock::time_point next_;
};

} // namespace wits::cli
