#include "session.hpp"

#include "core/text.hpp"
#include "terminal.hpp"
#include "wits/scripts.hpp"

#include <fmt/format.h>

namespace wits::cli {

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

Result<Registry> programRegistry(const std::string& memory) {
    Registry registry;
    const Result<> added = addScripts(registry, {.memoryFile = memory, .log = printLog});
    if (!added) return added.diagnostics();
    return {std::move(registry), added.diagnostics()};
}

#else

Result<Registry> programRegistry(const std::string& memory) {
    if (!memory.empty()) return problem("--memory is for Lua brains, and this build has none");
    return Registry{};
}

#endif

} // namespace wits::cli
