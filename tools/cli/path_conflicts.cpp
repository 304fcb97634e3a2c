#include "path_conflicts.hpp"

#include "core/text.hpp"
#include "scene/native_path.hpp"

#include <fmt/format.h>

#include <vector>

namespace wits::cli {
namespace {

/// Returns whether two paths name the same regular file, which need not exist yet. Devices such as /dev/null never
/// match, because they accept any number of writers.
bool isSameFile(const std::string& a, const std::string& b) {
    if (a.empty() || b.empty() || a == "-") return false;
    std::error_code ignored;
    if (exists(scene::toNativePath(a), ignored))
        return is_regular_file(scene::toNativePath(a), ignored) &&
               equivalent(scene::toNativePath(a), scene::toNativePath(b), ignored);
    const auto canonicalOf = [&](const std::string& path) {
        std::string name = scene::toUtf8(weakly_canonical(absolute(scene::toNativePath(path), ignored), ignored));
#if defined(_WIN32) || defined(__APPLE__) // Their file systems ignore case.
        name = lowerCase(name);
#endif
        return name;
    };
    return !canonicalOf(a).empty() && canonicalOf(a) == canonicalOf(b);
}

} // namespace

std::string findPathConflict(std::initializer_list<FileArgument> outputs, std::initializer_list<FileArgument> inputs) {
    std::vector<FileArgument> others(inputs);
    for (const FileArgument& file : outputs) {
        for (const FileArgument& other : others) {
            if (isSameFile(file.path, other.path))
                return fmt::format("{} would write over {}, which is also given as {}", file.flag, inQuotes(file.path),
                                   other.flag);
        }
        others.push_back(file);
    }
    return {};
}

std::string findPathConflict(std::initializer_list<FileArgument> outputs, const scene::ReadLog& inputs) {
    for (const FileArgument& file : outputs) {
        for (const std::string& input : inputs.paths()) {
            if (isSameFile(file.path, input))
                return fmt::format("{} would write over {}, which this command reads", file.flag, inQuotes(file.path));
        }
    }
    return {};
}

} // namespace wits::cli
