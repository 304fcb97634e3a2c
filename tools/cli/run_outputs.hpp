#pragma once

#include "calls.hpp"
#include "run_stats.hpp"
#include "terminal.hpp"
#include "wits/inspect.hpp"

namespace wits::cli {

/// Everything that `wits run` prints and writes.
class RunOutputs {
public:
    RunOutputs(const RunCall& call, const std::string& title, const World& world);

    /// Answers false, having said why, if an output cannot be written: better before a long run than after it.
    bool open();
    /// Answers false if the trace can no longer be written.
    bool afterStep(double share);
    bool finish();

private:
    struct CloseFile {
        void operator()(std::FILE* file) const;
    };

    void tell(const Event& event);
    void summarise() const;
    [[nodiscard]] std::size_t characters() const;

    const RunCall& call_;
    const World& world_;
    Duration began_;
    std::uint64_t firstStep_;
    std::unique_ptr<std::FILE, CloseFile> trace_;
    std::optional<Picture> picture_;
    Storyteller storyteller_;
    std::uint64_t told_ = 0;
    std::map<EventType, std::uint64_t> eventCounts_;
    RunStats stats_;
    ProgressBar progress_{"Running"};
};

} // namespace wits::cli
