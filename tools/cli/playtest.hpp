// What `wits test` and `wits audit` share.
#pragma once

#include "terminal.hpp"
#include "wits/playtest.hpp"

namespace wits::cli {

/// Returns options that use `threadCount` threads, or every core for 0, and that show their progress on `bar`. Lua
/// brains get no durable memory and no log, since they run many times.
PlaytestOptions playtestOptions(unsigned threadCount, ProgressBar& bar);

/// Returns the start of `name`, with the characters replaced that may not be safe in a path or a shell.
std::string safeFileName(std::string_view name);

/// Writes `stem.recording` into `folder`, which is made if it is missing, and returns the file's path.
Result<std::string> writeRecordingInto(const std::string& folder, const std::string& stem,
                                       std::span<const std::byte> recording);

} // namespace wits::cli
