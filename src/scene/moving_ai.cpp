#include "scene/moving_ai.hpp"

#include "scene/line_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace wits::scene {
namespace {

std::optional<int> parseInteger(std::string_view word) {
    const std::optional<double> number = parseNumber(word);
    if (!number || *number != std::floor(*number) || std::abs(*number) > 1e9) return std::nullopt;
    return static_cast<int>(*number);
}

/// A map's size in cells. Each dimension is 0 until it has been read, and -1 if it is invalid.
struct MapSize {
    int width = 0;
    int height = 0;
};

void readMapDimension(LineReader& lines, std::span<const std::string_view> words, int& side) {
    const std::string key = lowerCase(words.front());
    if (side != 0) lines.fail(words.front(), fmt::format("duplicate key {}", inQuotes(key)));
    side = words.size() == 2 ? parseInteger(words[1]).value_or(-1) : -1;
    if (side >= 1 && side <= limits::gridSide) return;
    side = -1;
    lines.fail(words.back(), fmt::format("the {} must be a whole number from 1 to the limit of {} cells a grid side",
                                         key, limits::gridSide));
}

/// Reads the lines before a map's rows. Returns `std::nullopt` if they do not give a valid size.
std::optional<MapSize> readMapHeader(LineReader& lines) {
    constexpr std::array<std::string_view, 4> keys{"type", "height", "width", "map"};
    MapSize size;
    for (std::string_view line = lines.next(); !line.empty(); line = lines.next()) {
        const std::vector<std::string_view> words = splitWords(line);
        const std::string key = lowerCase(words.front());
        if (key == "width" || key == "height") {
            readMapDimension(lines, words, key == "width" ? size.width : size.height);
        } else if (key == "map" && size.width != 0 && size.height != 0) {
            return size.width > 0 && size.height > 0 ? std::optional(size) : std::nullopt;
        } else if (key != "type") {
            lines.fail(line, R"(a Moving AI map starts with "type", "height", "width" and "map" lines)" +
                                 (key != "map" ? didYouMean(key, keys) : ""));
            return std::nullopt;
        }
    }
    lines.failAtLastLine(R"(the file ends before its "map" line)");
    return std::nullopt;
}

/// Converts a Moving AI terrain character to a cell of `rows`, or returns 0 if it is unknown.
char cellOfTerrain(char terrain) {
    switch (terrain) {
    case '.':
    case 'G':
    case 'g':
    case 'S':
    case 's': return '.';
    case '@':
    case 'O':
    case 'o':
    case 'T':
    case 't':
    case 'W':
    case 'w': return '#';
    default: return 0;
    }
}

std::string readMapRow(LineReader& lines, std::string_view line, int width) {
    std::string row(line);
    std::ranges::transform(row, row.begin(), cellOfTerrain);
    if (const std::size_t unknown = row.find('\0'); unknown != std::string::npos) {
        lines.fail(line.substr(unknown), "unknown terrain; the cells of a map are . G S @ O T W");
    } else if (std::ssize(line) != width) {
        lines.fail(line, fmt::format("this row has {} cells, but the width is {}", line.size(), width));
    }
    return row;
}

/// A spreadsheet may put every field in quotes.
std::string_view unquoted(std::string_view word) {
    return word.size() >= 2 && word.starts_with('"') && word.ends_with('"') ? word.substr(1, word.size() - 2) : word;
}

ScenarioRow readScenarioRow(LineReader& lines, std::span<const std::string_view> words, MapSize size) {
    if (words.size() < 9) {
        lines.fail(words.front(), "a row has nine fields between tabs or spaces: bucket, map, width, height, start x "
                                  "and y, goal x and y, length");
        return {};
    }
    words = words.last(7); // The map's name may have spaces in it.
    std::array<int, 6> integers{};
    for (std::size_t index = 0; index < integers.size(); ++index) {
        const std::string_view word = unquoted(words[index]);
        const std::optional<int> number = parseInteger(word);
        const int side = index % 2 == 0 ? size.width : size.height;
        if (!number) {
            lines.fail(word, fmt::format("{} is not a whole number", inQuotes(word)));
        } else if (index < 2 && *number != side) {
            lines.fail(word, fmt::format("this row is for a map of {} x {} cells, but the level has {} x {}",
                                         shortened(words[0]), shortened(words[1]), size.width, size.height));
            return {};
        } else if (index >= 2 && (*number < 0 || *number >= side)) {
            lines.fail(word, fmt::format("the {} lies outside the map", index < 4 ? "start" : "goal"));
        }
        integers[index] = number.value_or(0);
    }
    const std::string_view word = unquoted(words[6]);
    const std::optional<double> optimum = parseNumber(word);
    if (!optimum) lines.fail(word, fmt::format("the length {} is not a number", inQuotes(word)));
    return {integers[2], integers[3], integers[4], integers[5], optimum.value_or(0)};
}

} // namespace

Result<std::vector<std::string>> readMovingAiMap(const std::string& path) {
    constexpr std::size_t largestGridInUtf16 = 2 * limits::documentBytes + (1U << 20U);
    const Result<std::string> text = readWithoutComments(path, largestGridInUtf16);
    if (!text) return text.diagnostics();
    LineReader lines(*text, path);
    const std::optional<MapSize> size = readMapHeader(lines);
    if (!size) return lines.diagnostics();

    std::vector<std::string> rows;
    int count = 0;
    for (std::string_view line = lines.next(); !line.empty(); line = lines.next()) {
        std::string row = readMapRow(lines, line, size->width);
        if (++count <= size->height) rows.push_back(std::move(row));
    }
    if (count != size->height)
        lines.failAtLastLine(fmt::format("the map has {} rows, but its height is {}", count, size->height));
    if (lines.failed()) return lines.diagnostics();
    return rows;
}

Result<std::vector<ScenarioRow>> readScenario(const std::string& path, int width, int height) {
    const Result<std::string> text = readWithoutComments(path, limits::documentBytes);
    if (!text) return text.diagnostics();
    LineReader lines(*text, path);
    std::vector<ScenarioRow> rows;
    std::string_view line = lines.next();
    if (line.empty()) lines.failAtLastLine("this file is empty");
    for (; !line.empty(); line = lines.next()) {
        const std::vector<std::string_view> words = splitWords(line);
        if (!lowerCase(unquoted(line)).starts_with("version"))
            rows.push_back(readScenarioRow(lines, words, {width, height}));
    }
    if (lines.failed()) return lines.diagnostics();
    return rows;
}

} // namespace wits::scene
