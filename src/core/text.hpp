// Text as people save and type it.
#pragma once

#include "wits/result.hpp"

#include <span>
#include <string_view>

namespace wits::inline core {

/// Turns offsets into places. Asking in rising order costs one pass over the text in all.
class LineIndex {
public:
    explicit LineIndex(std::string_view text) : text_(text) {}
    Place at(std::size_t offset);

private:
    std::string_view text_;
    std::size_t offset_ = 0;
    Place place_{1, 1};
};

/// Removes the first line of `text`, and answers with it, without its ending.
std::string_view takeLine(std::string_view& text);

/// The lines of `text`, without their endings.
std::vector<std::string_view> splitLines(std::string_view text);

/// The parts of `line` between blanks.
std::vector<std::string_view> splitWords(std::string_view line);

/// The number that all of `word` spells.
std::optional<double> parseNumber(std::string_view word);

std::string lowerCase(std::string_view text);
bool equalIgnoringCase(std::string_view a, std::string_view b);

/// `text` as UTF-8 with control characters written out, so that it cannot steer a terminal.
std::string printable(std::string_view text);

/// `text`, cut off if it is too long for a message.
std::string shortened(std::string_view text);

/// The same, in double quotes.
std::string inQuotes(std::string_view text);

/// `a, b or c`, each in quotes.
std::string alternatives(std::span<const std::string_view> names);

/// `; did you mean "x"?` for the nearest of `known` within two edits of `word`, or nothing.
std::string didYouMean(std::string_view word, std::span<const std::string_view> known);

/// `didYouMean`, or else the whole list if it is short.
std::string suggest(std::string_view word, std::span<const std::string_view> known);

/// A lone error that belongs to no line.
Diagnostics makeError(std::string message, std::string file = {});

} // namespace wits::inline core
