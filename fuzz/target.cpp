#include "target.hpp"

#include "scene/files.hpp"

#include <fmt/format.h>

#include <cstdlib>

namespace wits::fuzz {

void expect(bool holds, std::string_view promise) {
    if (holds) return;
    fmt::print(stderr, "Broken: {}\n", promise);
    std::abort();
}

std::string sourcePath(const std::string& relative) {
    return WITS_SOURCE "/" + relative;
}

Bytes contentsOf(const std::string& path) {
    const Result<std::string> file = scene::readFile(path);
    expect(static_cast<bool>(file), file.diagnostics().text());
    return bytesOf(*file);
}

} // namespace wits::fuzz
