// Reads, writes and plays recording files.
#pragma once

#include "wits/replay.hpp"

namespace wits::cli {

Result<Replay> readRecording(const std::string& path, const Registry& registry, std::size_t rewindBytes = 0);

Diagnostics writeRecording(const std::string& path, const Recorder& recorder);

/// Plays a recording to its end, or until `afterStep` returns false, and shows a progress bar.
Diagnostics playThrough(Recorder& recorder, const std::function<bool()>& afterStep);

} // namespace wits::cli
