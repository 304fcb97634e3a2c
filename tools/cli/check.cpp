#include "calls.hpp"
#include "session.hpp"
#include "terminal.hpp"
#include "wits/scene.hpp"

#include <fmt/format.h>

namespace wits::cli {
namespace {

Json jsonOf(const Diagnostics& diagnostics) {
    Json list = Json::array();
    for (const Diagnostic& each : diagnostics) {
        list.push(Json::object({{"file", each.file},
                                {"line", each.place.line},
                                {"column", each.place.column},
                                {"severity", each.severity == Severity::error ? "error" : "warning"},
                                {"message", each.message}}));
    }
    return list;
}

} // namespace

int check(const CheckCall& call) {
    const Registry registry = *programRegistry();
    Diagnostics all;
    for (const std::string& path : call.paths) {
        for (Diagnostic each : checkPath(path, registry)) {
            if (call.strict) each.severity = Severity::error;
            all.add(std::move(each));
        }
    }
    all.sort();
    if (call.json) {
        printLine(jsonOf(all).dump());
    } else {
        report(all);
        printLine(all.empty() ? "No problems."
                              : fmt::format("{}, {}.", counted(all.errors(), "error"),
                                            counted(all.size() - all.errors(), "warning")));
    }
    return flushed(all.errors() == 0 ? done : badInput);
}

} // namespace wits::cli
