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

void printLog(const LogLine& line, const ScriptLog& log) {
    constexpr std::array levels{"debug", "info", "warning", "error"};
    const std::string place = line.line > 0 ? fmt::format("{}:{}", line.file, line.line) : line.file;
    const std::string prefix = place.empty() ? "" : place + ": ";
    const char* level = levels.at(static_cast<std::size_t>(line.level));
    if (log) log(level, prefix + line.text);
    if (!log) printLine(printable(fmt::format("{}{}: {}", prefix, level, line.text)), stderr);
}

} // namespace

Result<Registry> makeRegistry(const std::string& memory, const ScriptLog& log) {
    Registry registry;
    const auto onLine = [memory, log](const LogLine& line) {
        // The store logs an error when a write fails, and an info line when it has caught up.
        if (!memory.empty() && line.file == memory) memoryIsUnsaved = line.level == LogLine::Level::error;
        printLog(line, log);
    };
    const Result<> added = addScripts(registry, {.memoryFile = memory, .log = onLine});
    if (!added) return added.diagnostics();
    if (!added.diagnostics().empty()) memoryIsUnsaved = true; // The file could not be read, so it will not be written.
    return {std::move(registry), added.diagnostics()};
}

#else

Result<Registry> makeRegistry(const std::string& memory, const ScriptLog& /*log*/) {
    if (!memory.empty()) return makeError("--memory is for Lua brains, and this build has none");
    return Registry{};
}

#endif

} // namespace wits::cli
