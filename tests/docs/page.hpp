// Reads and regenerates the manual's pages for the tests.
#pragma once

#include "support/files.hpp"

namespace wits::manual {

/// A fenced code block.
struct Block {
    std::string language;
    Texts lines;
    /// The index of the block's first line in `Page::lines`.
    std::size_t start = 0;
};

struct Page {
    /// `from` is relative to the project root.
    explicit Page(std::string from);

    [[nodiscard]] std::vector<Block> blocks() const;
    /// Returns the page's lines, with the contents of code blocks blanked.
    [[nodiscard]] Texts prose() const;

    std::string path;
    Texts lines;
};

/// Returns the README and every page under `docs`.
std::vector<Page> pages();

/// Fails the test unless the project file `path` contains exactly `text`. Under `./dev docs`, writes the file instead.
void expectUpToDate(const std::string& path, const std::string& text);

Texts linesOf(const std::string& text);
/// Joins lines, with a newline after each.
std::string textOf(const Texts& lines);
/// Returns the first capture group of each match of a regular expression.
Texts matchesIn(const std::string& text, const std::string& pattern);

} // namespace wits::manual
