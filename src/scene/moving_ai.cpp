#include "scene/moving_ai.hpp"

#include "core/text.hpp"
#include "scene/files.hpp"

#include <fmt/core.h>

#include <cmath>

namespace wits {
namespace {

/// A file that is the wrong thing altogether would otherwise give an error a line.
constexpr std::size_t mostErrors = 50;

struct TextLine {
    std::string_view text;
    std::uint32_t number;
};

/// Those that are not blank, without blanks at their ends.
std::vector<TextLine> filledLines(std::string_view text) {
    std::vector<TextLine> lines;
    std::uint32_t number = 0;
    for (const std::string_view line : splitLines(text)) {
        ++number;
        const std::size_t last = line.find_last_not_of(" \t");
        if (last != std::string_view::npos) lines.push_back({line.substr(0, last + 1), number});
    }
    return lines;
}

std::optional<int> wholeNumber(std::string_view word) {
    const std::optional<double> number = parseNumber(word);
    if (!number || *number != std::floor(*number) || std::abs(*number) > 1e9) return std::nullopt;
    return static_cast<int>(*number);
}

struct MapHeading {
    int width = 0;
    int height = 0;
    std::size_t lines = 0;
};

MapHeading readHeading(std::span<const TextLine> lines, const std::string& path, Diagnostics& diagnostics) {
    MapHeading heading;
    for (const TextLine& line : lines) {
        ++heading.lines;
        const std::vector<std::string_view> words = splitWords(line.text);
        const std::string key = lowerCase(words.front());
        if (key == "map" && heading.width > 0 && heading.height > 0) return heading;
        if (key == "type") continue;
        if (key != "width" && key != "height") {
            diagnostics.error(path, {line.number, 1},
                              R"(a Moving AI map starts with "type", "height", "width" and "map" lines)");
            return heading;
        }
        const int size = words.size() == 2 ? wholeNumber(words[1]).value_or(0) : 0;
        if (size < 1 || size > limits::gridSide) {
            diagnostics.error(path, {line.number, 1},
                              fmt::format("the {} must be a whole number from 1 to the limit of {} cells a grid side",
                                          key, limits::gridSide));
            return heading;
        }
        (key == "width" ? heading.width : heading.height) = size;
    }
    diagnostics.error(path, {lines.empty() ? 1 : lines.back().number, 1}, R"(the file ends before its "map" line)");
    return heading;
}

std::string readMapRow(const TextLine& line, int width, const std::string& path, Diagnostics& diagnostics) {
    const std::size_t odd = line.text.find_first_not_of(".GS@OTWgsotw");
    if (odd != std::string_view::npos) {
        diagnostics.error(path, {line.number, static_cast<std::uint32_t>(odd + 1)},
                          "unknown terrain; the cells of a map are . G S @ O T W");
    } else if (std::ssize(line.text) != width) {
        diagnostics.error(path, {line.number, 1},
                          fmt::format("this row has {} cells, but the width is {}", line.text.size(), width));
    }
    std::string row(line.text);
    for (char& cell : row) cell = std::string_view(".GSgs").find(cell) != std::string_view::npos ? '.' : '#';
    return row;
}

/// Or why it cannot be read.
std::string readScenarioRow(std::span<const std::string_view> words, int width, int height, ScenarioRow& row) {
    if (words.size() < 9)
        return "a row has nine fields: bucket, map, width, height, start x and y, goal x and y, length";
    words = words.last(7); // The map's name may have spaces in it.
    std::array<int, 6> whole{};
    for (std::size_t index = 0; index < whole.size(); ++index) {
        const std::optional<int> number = wholeNumber(words[index]);
        if (!number) return fmt::format("{} is not a whole number", inQuotes(words[index]));
        whole[index] = *number;
    }
    const std::optional<double> optimum = parseNumber(words[6]);
    if (!optimum) return fmt::format("the length {} is not a number", inQuotes(words[6]));
    if (whole[0] != width || whole[1] != height) {
        return fmt::format("this row is for a map of {} x {} cells, but the level has {} x {}", whole[0], whole[1],
                           width, height);
    }
    row = {whole[2], whole[3], whole[4], whole[5], *optimum};
    const auto inside = [&](int x, int z) { return x >= 0 && z >= 0 && x < width && z < height; };
    return inside(row.startX, row.startZ) && inside(row.goalX, row.goalZ)
               ? ""
               : "the start or the goal lies outside the map";
}

} // namespace

Result<std::vector<std::string>> readMovingAiMap(const std::string& path) {
    const Result<std::string> text =
        readText(path, 2 * limits::documentBytes + (1U << 20U)); // The largest grid, in UTF-16.
    if (!text) return text.diagnostics();
    const std::vector<TextLine> lines = filledLines(*text);
    Diagnostics diagnostics;
    const MapHeading heading = readHeading(lines, path, diagnostics);
    if (!diagnostics.empty()) return diagnostics;

    std::vector<std::string> rows;
    for (const TextLine& line : std::span(lines).subspan(heading.lines)) {
        if (diagnostics.size() < mostErrors) rows.push_back(readMapRow(line, heading.width, path, diagnostics));
    }
    if (const std::size_t count = lines.size() - heading.lines; count != static_cast<std::size_t>(heading.height)) {
        diagnostics.error(path, {lines.back().number, 1},
                          fmt::format("the map has {} rows, but its height is {}", count, heading.height));
    }
    if (!diagnostics.empty()) return diagnostics;
    return rows;
}

Result<std::vector<ScenarioRow>> readScenario(const std::string& path, int width, int height) {
    const Result<std::string> text = readText(path, limits::documentBytes);
    if (!text) return text.diagnostics();
    Diagnostics diagnostics;
    std::vector<ScenarioRow> rows;
    for (const TextLine& line : filledLines(*text)) {
        const std::vector<std::string_view> words = splitWords(line.text);
        if (equalIgnoringCase(words.front(), "version") || diagnostics.size() >= mostErrors) continue;
        std::string why = readScenarioRow(words, width, height, rows.emplace_back());
        if (!why.empty()) diagnostics.error(path, {line.number, 1}, std::move(why));
    }
    if (!diagnostics.empty()) return diagnostics;
    return rows;
}

} // namespace wits
