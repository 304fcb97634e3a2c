#pragma once

#include "run_stats.hpp"
#include "subcommands.hpp"
#include "terminal.hpp"
#include "wits/inspect.hpp"

namespace wits::cli {

/// Everything that `wits run` prints and writes: the event log, summary, trace, picture, statistics and snapshot.
class RunOutputs {
public:
    RunOutputs(const RunArgs& args, const std::string& title, const World& world);

    /// Checks the outputs before a long run starts. Reports the error and returns false if one cannot be written.
    bool open();
    /// Records a step. `progress` runs from 0 to 1. Returns false if the trace can no longer be written.
    bool afterStep(double progress);
    /// Writes the remaining files and prints the summary. Returns whether every output was written.
    bool finish();

private:
    struct CloseFile {
        void operator()(std::FILE* file) const;
    };

    void logEvent(const Event& event);
    void printSummary() const;
    [[nodiscard]] std::size_t characters() const;

    const RunArgs& args_;
    const World& world_;
    Duration startTime_;
    std::uint64_t firstStep_;
    std::unique_ptr<std::FILE, CloseFile> trace_;
    std::optional<Picture> picture_;
    Storyteller storyteller_;
    std::uint64_t logLines_ = 0;
    std::map<EventType, std::uint64_t> eventCounts_;
    RunStats stats_;
    ProgressBar progress_{"Running"};
};

} // namespace wits::cli
