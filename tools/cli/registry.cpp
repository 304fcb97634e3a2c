#include "registry.hpp"

#include "core/text.hpp"
#include "subcommands.hpp"
#include "terminal.hpp"
#include "wits/scripts.hpp"

#include <fmt/format.h>

#include <atomic>

namespace wits::cli {
namespace {

/// Whether the `--memory` file lacks changes that the run has made, or is not in use at all.
std::atomic<bool> memoryIsUnsaved = false;

} // namespace

int withMemoryStatus(int status) {
    return status == exitSuccess && memoryIsUnsaved ? exitBadInput : status;
}

#ifdef WITS_WITH_SCRIPTS

namespace {

void printLog(const LogLine& line) {
    constexpr std::array levels{"debug", "info", "warning", "error"};
    const std::string place = line.line > 0 ? fmt::format("{}:{}", line.file, line.line) : line.file;
    printLine(printable(fmt::format("{}{}{}: {}", place, place.empty() ? "" : ": ",
                                    levels.at(static_cast<std::size_t>(line.level)), line.text)),
              stderr);
}

} // namespace

Result<Registry> makeRegistry(const std::string& memory) {
    Registry registry;
    const auto log = [memory](const LogLine& line) {
        // The store logs an error when a write fails, and an info line when it has caught up.
        if (!memory.empty() && line.file == memory) memoryIsUnsaved = line.level == LogLine::Level::error;
        printLog(line);
    };
    const Result<> added = addScripts(registry, {.memoryFile = memory, .log = log});
    if (!added) return added.diagnostics();
    if (!added.diagnostics().empty()) memoryIsUnsaved = true; // The file could not be read, so it will not be written.
    return {std::move(registry), added.diagnostics()};
}

#else

Result<Registry> makeRegistry(const std::string& memory) {
    if (!memory.empty()) return makeError("--memory is for Lua brains, and this build has none");
    return Registry{};
}

#endif

} // namespace wits::cli
