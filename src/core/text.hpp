// Helpers for parsing users' text and for quoting it in messages.
#pragma once

#include "wits/result.hpp"

#include <span>
#include <string_view>

namespace wits::inline core {

/// Converts byte offsets to lines and columns. Queries in ascending order cost one pass over the text in total.
class LineIndex {
public:
    explicit LineIndex(std::string_view text) : text_(text) {}
    Place at(std::size_t offset);

private:
    std::string_view text_;
    std::size_t offset_ = 0;
    Place place_{1, 1};
};

/// Removes the first line from `text`, and returns it without its line ending.
std::string_view takeLine(std::string_view& text);

/// Returns the lines of `text`, without their line endings.
std::vector<std::string_view> splitLines(std::string_view text);

/// Splits `line` at spaces and tabs.
std::vector<std::string_view> splitWords(std::string_view line);

/// Parses all of `word` as a finite number, regardless of the locale. Returns nothing if it is not one or is out of
/// range.
std::optional<double> parseNumber(std::string_view word);

std::string lowerCase(std::string_view text);
bool equalIgnoringCase(std::string_view a, std::string_view b);

/// Returns `text` as valid UTF-8 with control characters escaped, so that it is safe to print to a terminal.
std::string printable(std::string_view text);

/// Returns `text`, truncated if it is too long for a message.
std::string shortened(std::string_view text);

/// Returns `shortened(text)` in double quotes.
std::string inQuotes(std::string_view text);

/// Returns a count with its noun, such as `1 step` or `2 steps`.
std::string pluralize(std::uint64_t count, std::string_view noun);

/// Returns a list such as `"a", "b" or "c"`.
std::string alternatives(std::span<const std::string_view> names);

/// Returns `; did you mean "x"?` for the closest name in `known` within two edits of `word`, or an empty string.
std::string didYouMean(std::string_view word, std::span<const std::string_view> known);

/// Like `didYouMean`, but lists all of `known` if no name is close and the list is short.
std::string suggest(std::string_view word, std::span<const std::string_view> known);

/// Returns diagnostics that hold a single error with no line number.
Diagnostics makeError(std::string message, std::string file = {});

} // namespace wits::inline core
