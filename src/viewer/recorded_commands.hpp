#pragma once

#include "wits/commands.hpp"

#include <span>

namespace wits::viewer {

/// A command, with the number of steps and the time that the recording had reached when it was sent.
struct RecordedCommand {
    TimedCommand timed;
    std::uint64_t step = 0;
    Duration elapsed;
};

/// Returns the commands of a file from `Recorder::save`, in order.
std::vector<RecordedCommand> recordedCommands(std::span<const std::byte> file);

} // namespace wits::viewer
