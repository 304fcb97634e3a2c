// Recordings as files.
#pragma once

#include "wits/replay.hpp"

namespace wits::cli {

Result<Replay> readRecording(const std::string& path, const Registry& registry, std::size_t rewindBytes = 0);

Diagnostics writeRecording(const std::string& path, const Recorder& recorder);

/// Plays it to its end, or until `afterStep` answers false, with a progress bar.
Diagnostics playThrough(Recorder& recorder, const std::function<bool()>& afterStep);

} // namespace wits::cli
