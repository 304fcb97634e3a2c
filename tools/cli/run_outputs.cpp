#include "run_outputs.hpp"

#include "core/text.hpp"
#include "interrupts.hpp"
#include "scene/files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <system_error>

namespace wits::cli {
namespace {

constexpr std::uint64_t longestStory = 200;

bool cannotWrite(const std::string& path, const std::string& why) {
    return report(makeError(fmt::format("cannot write \"{}\": {}", path, why)));
}

} // namespace

void RunOutputs::CloseFile::operator()(std::FILE* file) const {
    if (file != stdout) static_cast<void>(std::fclose(file)); // `finish` has flushed it.
}

RunOutputs::RunOutputs(const RunCall& call, const std::string& title, const World& world)
    : call_(call), world_(world), began_(world.now()), firstStep_(world.steps()) {
    if (!call.picture.empty()) picture_.emplace(title).record(world);
}

bool RunOutputs::open() {
    for (const std::string& path : {call_.picture, call_.stats, call_.save}) {
        if (!path.empty() && !report(scene::checkWritable(path).diagnostics())) return false;
    }
    if (call_.trace.empty()) return true;
    trace_.reset(call_.trace == "-" ? stdout : std::fopen(call_.trace.c_str(), "wb"));
    return trace_ || cannotWrite(call_.trace, std::generic_category().message(errno));
}

bool RunOutputs::afterStep(double share) {
    stats_.add(world_.stats());
    if (picture_) picture_->record(world_);
    for (const Event& event : world_.events()) {
        ++eventCounts_[event.type];
        if (trace_) printLine(traceEvent(world_, event), trace_.get());
        if (trace_.get() != stdout) tell(event);
    }
    if (trace_ && call_.every > 0 && world_.steps() % call_.every == 0)
        printLine(traceFrame(world_, call_.detail), trace_.get());
    if (trace_.get() != stdout) progress_.show(share);
    return !trace_ || std::ferror(trace_.get()) == 0;
}

void RunOutputs::tell(const Event& event) {
    if (told_ > longestStory) return;
    const std::string line = storyteller_.tell(world_, event);
    if (line.empty()) return;
    progress_.erase();
    if (++told_ > longestStory) {
        printLine(fmt::format("     ...  the story is cut after {} lines; --trace has every event", longestStory));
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

void RunOutputs::summarise() const {
    std::string events;
    for (const auto& [type, count] : eventCounts_)
        events += fmt::format("{}{} {}", events.empty() ? "" : ", ", count, nameOf(type));
    printLine(fmt::format("{}{:.1f} s in {}, {}, {:.0f} \u00b5s a step. Hash {:016x}.", told_ > 0 ? "\n" : "",
                          (world_.now() - began_).inSeconds(), counted(world_.steps() - firstStep_, "step"),
                          counted(characters(), "character"), stats_.meanMicros(), world_.hash()));
    printLine(fmt::format("Events: {}.", events.empty() ? "none" : events));
    if (picture_) printLine(fmt::format("Picture: {}", printable(call_.picture)));
}

bool RunOutputs::finish() {
    progress_.erase();
    Diagnostics problems;
    if (!call_.save.empty()) {
        const std::vector<std::byte> snapshot = world_.save();
        if (snapshot.empty()) throw std::bad_alloc(); // main reports it, and an earlier save is kept.
        problems.add(scene::writeFile(call_.save, {reinterpret_cast<const char*>(snapshot.data()), snapshot.size()})
                         .diagnostics());
    }
    if (picture_) problems.add(scene::writeFile(call_.picture, picture_->svg(world_)).diagnostics());
    if (!call_.stats.empty())
        problems.add(scene::writeFile(call_.stats, stats_.json(characters()).dump(2) + "\n").diagnostics());
    const bool cutShort = trace_ && (std::fflush(trace_.get()) != 0 || std::ferror(trace_.get()) != 0);
    if (cutShort && !(trace_.get() == stdout && pipeWasClosed())) {
        problems.add(makeError(fmt::format("cannot write \"{}\": the trace is cut short", call_.trace)));
    }
    if (trace_.get() != stdout && problems.empty()) summarise();
    return report(problems);
}

} // namespace wits::cli
