#include "clashes.hpp"

#include "core/text.hpp"
#include "scene/native_path.hpp"

#include <fmt/format.h>

#include <vector>

namespace wits::cli {
namespace {

/// Devices such as /dev/null can take any number of writers.
bool areOneFile(const std::string& a, const std::string& b) {
    if (a.empty() || b.empty() || a == "-") return false;
    std::error_code ignored;
    if (exists(scene::pathOf(a), ignored))
        return is_regular_file(scene::pathOf(a), ignored) && equivalent(scene::pathOf(a), scene::pathOf(b), ignored);
    const auto wholeOf = [&](const std::string& path) {
        return weakly_canonical(absolute(scene::pathOf(path), ignored), ignored);
    };
    return !wholeOf(a).empty() && wholeOf(a) == wholeOf(b);
}

} // namespace

std::string clashIn(std::initializer_list<NamedFile> written, std::initializer_list<NamedFile> read) {
    std::vector<NamedFile> others(read);
    for (const NamedFile& file : written) {
        for (const NamedFile& other : others) {
            if (areOneFile(file.path, other.path))
                return fmt::format("{} would write over {}, which is also given as {}", file.flag, inQuotes(file.path),
                                   other.flag);
        }
        others.push_back(file);
    }
    return {};
}

std::string clashIn(std::initializer_list<NamedFile> written, const scene::ReadLog& inputs) {
    for (const NamedFile& file : written) {
        for (const std::string& input : inputs.paths()) {
            if (areOneFile(file.path, input))
                return fmt::format("{} would write over {}, which this command reads", file.flag, inQuotes(file.path));
        }
    }
    return {};
}

} // namespace wits::cli
