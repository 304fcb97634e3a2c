// `wits check`.
#include "registry.hpp"
#include "subcommands.hpp"
#include "terminal.hpp"
#include "wits/scene.hpp"

#include <fmt/format.h>

namespace wits::cli {
int check(const CheckArgs& args) {
    const Registry registry = *makeRegistry();
    Diagnostics all;
    for (const std::string& path : args.paths) {
        for (Diagnostic each : checkPath(path, registry)) {
            if (args.strict) each.severity = Severity::error;
            all.add(std::move(each));
        }
    }
    all.sort();
    if (args.json) {
        printLine(diagnosticsJson(all).dump());
    } else {
        report(all);
        printLine(all.empty() ? "No problems."
                              : fmt::format("{}, {}.", pluralize(all.errors(), "error"),
                                            pluralize(all.size() - all.errors(), "warning")));
    }
    return flushOutput(all.errors() == 0 ? exitSuccess : exitBadInput);
}

} // namespace wits::cli
