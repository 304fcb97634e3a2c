// The manual's pages, as its tests read and refresh them.
#pragma once

#include "support/files.hpp"

namespace wits::manual {

/// A fenced example.
struct Block {
    std::string language;
    Texts lines;
    /// The index in its page of the first of `lines`.
    std::size_t start = 0;
};

struct Page {
    /// `from` is relative to the top of the project.
    explicit Page(std::string from);

    [[nodiscard]] std::vector<Block> blocks() const;
    /// The lines outside those.
    [[nodiscard]] Texts prose() const;

    std::string path;
    Texts lines;
};

/// The README, and all under `docs`.
std::vector<Page> pages();

/// Fails the test unless a file of the project holds `text`. Under `./dev docs` it writes the file instead.
void expectUpToDate(const std::string& path, const std::string& text);

Texts linesOf(const std::string& text);
/// Each line with its end.
std::string textOf(const Texts& lines);
/// The first group of each match of a regular expression.
Texts matchesIn(const std::string& text, const std::string& pattern);

} // namespace wits::manual
