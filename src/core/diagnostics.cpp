#include "core/limits.hpp"
#include "core/sort.hpp"
#include "core/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>

namespace wits {

std::string Diagnostic::text() const {
    std::string where = file;
    if (place.line > 0) where += fmt::format("{}{}:{}", file.empty() ? "" : ":", place.line, place.column);
    if (!where.empty()) where += ": ";
    return printable(fmt::format("{}{}: {}", where, severity == Severity::error ? "error" : "warning", message));
}

void Diagnostics::add(Diagnostic diagnostic) {
    // Each severity has its own limit, so that warnings never crowd out an error.
    const bool isError = diagnostic.severity == Severity::error;
    const std::size_t before = isError ? errors_++ : list_.size() - std::min(errors_, limits::problems + 1);
    if (before == limits::problems) {
        diagnostic.message = fmt::format("the list is past the limit of {} {}, and the rest are left out",
                                         limits::problems, isError ? "errors" : "warnings");
    }
    if (before <= limits::problems) list_.push_back(std::move(diagnostic));
}

void Diagnostics::add(const Diagnostics& others) {
    for (const Diagnostic& other : others) add(other);
}

void Diagnostics::error(std::string file, Place place, std::string message) {
    add({Severity::error, std::move(file), place, std::move(message)});
}

void Diagnostics::warning(std::string file, Place place, std::string message) {
    add({Severity::warning, std::move(file), place, std::move(message)});
}

Diagnostics Diagnostics::placed(const std::string& file, Place place, const std::string& path) const {
    Diagnostics all;
    for (Diagnostic each : list_) {
        if (each.file.empty() && !each.message.empty()) {
            each = {each.severity, file, place,
                    path.empty() ? each.message : fmt::format("{} (in {})", each.message, path)};
        }
        all.add(std::move(each));
    }
    return all;
}

void Diagnostics::sort() {
    std::map<std::string, std::size_t> fileOrder;
    for (const Diagnostic& each : list_) fileOrder.try_emplace(each.file, fileOrder.size());
    const auto sortKey = [&](const Diagnostic& each) {
        return std::tie(fileOrder[each.file], each.place.line, each.place.column, each.message);
    };
    sortBy(list_, sortKey);
    list_.erase(std::ranges::unique(list_, {}, sortKey).begin(), list_.end());
    errors_ = static_cast<std::size_t>(std::ranges::count(list_, Severity::error, &Diagnostic::severity));
}

std::string Diagnostics::text() const {
    std::string lines;
    for (const Diagnostic& each : list_) lines += each.text() + '\n';
    return lines;
}

} // namespace wits
