#include "docs/page.hpp"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <regex>
#include <sstream>

namespace wits::manual {

Page::Page(std::string from) : path(std::move(from)), lines(linesOf(contentsOf(sourcePath(path)))) {}

std::vector<Block> Page::blocks() const {
    std::vector<Block> found;
    bool inside = false;
    for (std::size_t index = 0; index < lines.size(); ++index) {
        if (lines[index].starts_with("```")) {
            inside = !inside;
            if (inside) found.push_back({lines[index].substr(3), {}, index + 1});
        } else if (inside) {
            found.back().lines.push_back(lines[index]);
        }
    }
    return found;
}

Texts Page::prose() const {
    Texts outside = lines;
    for (const Block& block : blocks()) std::fill_n(&outside[block.start], block.lines.size(), "");
    return outside;
}

std::vector<Page> pages() {
    std::vector<Page> all{Page("README.md")};
    for (const auto& file : std::filesystem::recursive_directory_iterator(sourcePath("docs"))) {
        if (file.path().extension() == ".md") all.emplace_back(file.path().string().substr(sourcePath("").size()));
    }
    return all;
}

void expectUpToDate(const std::string& path, const std::string& text) {
    const std::string committed = contentsOf(sourcePath(path));
    if (committed == text) return;
    if (std::getenv("WITS_REFRESH_DOCS") != nullptr) {
        std::ofstream(sourcePath(path), std::ios::binary) << text;
        return;
    }
    const auto line = 1 + std::count(text.begin(), std::ranges::mismatch(text, committed).in1, '\n');
    ADD_FAILURE() << path << ":" << line << " is stale; run ./dev docs";
}

Texts linesOf(const std::string& text) {
    Texts lines;
    std::istringstream in(text);
    for (std::string line; std::getline(in, line);) lines.push_back(line);
    return lines;
}

std::string textOf(const Texts& lines) {
    std::string text;
    for (const std::string& line : lines) text.append(line).push_back('\n');
    return text;
}

Texts matchesIn(const std::string& text, const std::string& pattern) {
    const std::regex expression(pattern);
    return {std::sregex_token_iterator(text.begin(), text.end(), expression, 1), std::sregex_token_iterator()};
}

} // namespace wits::manual
