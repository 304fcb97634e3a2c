#include "run_outputs.hpp"

#include "core/text.hpp"
#include "interrupts.hpp"
#include "scene/files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <system_error>

namespace wits::cli {
namespace {

constexpr std::uint64_t maxLogLines = 200;

bool reportWriteError(const std::string& path, const std::string& why) {
    return report(makeError(fmt::format("cannot write \"{}\": {}", path, why)));
}

} // namespace

void RunOutputs::CloseFile::operator()(std::FILE* file) const {
    if (file != stdout) static_cast<void>(std::fclose(file)); // `finish` has flushed it.
}

RunOutputs::RunOutputs(const RunArgs& args, const std::string& title, const World& world)
    : args_(args), world_(world), startTime_(world.now()), firstStep_(world.steps()) {
    if (!args.picture.empty()) picture_.emplace(title).record(world);
}

bool RunOutputs::open() {
    for (const std::string& path : {args_.picture, args_.stats, args_.save}) {
        if (!path.empty() && !report(scene::checkWritable(path).diagnostics())) return false;
    }
    if (args_.trace.empty()) return true;
    trace_.reset(args_.trace == "-" ? stdout : std::fopen(args_.trace.c_str(), "wb"));
    return trace_ || reportWriteError(args_.trace, std::generic_category().message(errno));
}

bool RunOutputs::afterStep(double progress) {
    stats_.add(world_.stats());
    if (picture_) picture_->record(world_);
    for (const Event& event : world_.events()) {
        ++eventCounts_[event.type];
        if (trace_) printLine(traceEvent(world_, event), trace_.get());
        if (trace_.get() != stdout) logEvent(event);
    }
    if (trace_ && args_.every > 0 && world_.steps() % args_.every == 0)
        printLine(traceFrame(world_, args_.detail), trace_.get());
    if (trace_.get() != stdout) progress_.show(progress);
    return !trace_ || std::ferror(trace_.get()) == 0;
}

void RunOutputs::logEvent(const Event& event) {
    if (logLines_ > maxLogLines) return;
    const std::string line = storyteller_.tell(world_, event);
    if (line.empty()) return;
    progress_.erase();
    if (++logLines_ > maxLogLines) {
        printLine(fmt::format("     ...  the story is cut after {} lines; --trace has every event", maxLogLines));
    } else {
        printLine(fmt::format("{:6.1f} s  {}", world_.now().inSeconds(), line));
    }
}

std::size_t RunOutputs::characters() const {
    return static_cast<std::size_t>(std::ranges::count_if(world_.entities(), [&](Entity entity) {
        return world_.runner(entity) != nullptr || world_.bearing(entity).team ||
               world_.body(entity).value_or(Body{}).radius > 0;
    }));
}

void RunOutputs::printSummary() const {
    std::string events;
    for (const auto& [type, count] : eventCounts_)
        events += fmt::format("{}{} {}", events.empty() ? "" : ", ", count, nameOf(type));
    printLine(fmt::format("{}{:.1f} s in {}, {}, {:.0f} \u00b5s a step. Hash {:016x}.", logLines_ > 0 ? "\n" : "",
                          (world_.now() - startTime_).inSeconds(), pluralize(world_.steps() - firstStep_, "step"),
                          pluralize(characters(), "character"), stats_.meanMicros(), world_.hash()));
    printLine(fmt::format("Events: {}.", events.empty() ? "none" : events));
    if (picture_) printLine(fmt::format("Picture: {}", printable(args_.picture)));
}

bool RunOutputs::finish() {
    progress_.erase();
    Diagnostics problems;
    if (!args_.save.empty()) {
        const std::vector<std::byte> snapshot = world_.save();
        if (snapshot.empty()) throw std::bad_alloc(); // main reports it, and an earlier save is kept.
        problems.add(scene::writeFile(args_.save, {reinterpret_cast<const char*>(snapshot.data()), snapshot.size()})
                         .diagnostics());
    }
    if (picture_) problems.add(scene::writeFile(args_.picture, picture_->svg(world_)).diagnostics());
    if (!args_.stats.empty())
        problems.add(scene::writeFile(args_.stats, stats_.json(characters()).dump(2) + "\n").diagnostics());
    const bool truncated = trace_ && (std::fflush(trace_.get()) != 0 || std::ferror(trace_.get()) != 0);
    if (truncated && !(trace_.get() == stdout && pipeWasClosed())) {
        problems.add(makeError(fmt::format("cannot write \"{}\": the trace is cut short", args_.trace)));
    }
    if (trace_.get() != stdout && problems.empty()) printSummary();
    return report(problems);
}

} // namespace wits::cli
