// Writes recording files.
#pragma once

#include "wits/replay.hpp"

namespace wits::cli {

Diagnostics writeRecording(const std::string& path, const Recorder& recorder);

} // namespace wits::cli
