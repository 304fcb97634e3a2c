// Console output: lines, diagnostics and progress bars.
#pragma once

#include "core/text.hpp"
#include "wits/json.hpp"

#include <chrono>
#include <cstdio>
#include <string_view>

namespace wits::cli {

/// Sets Windows' streams to UTF-8. Elsewhere it occupies descriptors 0, 1 and 2 if they are closed, since the next file
/// to be opened would take one, and receive what is printed. Call it before opening anything.
void prepareStandardStreams();

void printLine(std::string_view line, std::FILE* to = stdout);

/// Prints diagnostics to standard error, in colour on a terminal unless NO_COLOR is set. Returns whether none was an
/// error.
bool report(const Diagnostics& diagnostics);

/// Returns diagnostics in the form in which `--json` prints them.
Json diagnosticsJson(const Diagnostics& diagnostics);

/// Flushes standard output. Returns `status`, or a failure if the output could not be written.
int flushOutput(int status);

/// A progress bar on standard error. It appears only on a terminal, and only after the work has run for a moment.
class ProgressBar {
public:
    explicit ProgressBar(std::string label);
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar() { erase(); }

    void show(double fraction);
    /// Erases the bar. Call it before printing anything else.
    void erase();

private:
    std::string label_;
    bool enabled_;
    bool drawn_ = false;
    std::chrono::steady_clock::time_point next_;
};

} // namespace wits::cli
