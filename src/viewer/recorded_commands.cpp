#include "viewer/recorded_commands.hpp"

#include "core/exceptions.hpp"
#include "replay/recording.hpp"

namespace wits::viewer {

std::vector<RecordedCommand> recordedCommands(std::span<const std::byte> file) {
    const Result<replay::Recording> recording = replay::readRecording(file);
    if (!recording) throwOutOfMemory(); // Nothing else makes a recorder's own file unreadable.
    std::vector<RecordedCommand> commands;
    std::uint64_t step = recording->firstStep;
    Duration elapsed;
    for (const replay::RecordedOp& op : recording->ops) {
        if (op.kind == replay::RecordedOp::Kind::command) commands.push_back({op.command(), step, elapsed});
        if (!op.advances()) continue;
        ++step;
        elapsed += op.dt;
    }
    return commands;
}

} // namespace wits::viewer
