#include "core/text.hpp"

#include "core/encoding.hpp"

#ifndef WITS_SMALL
#include <fast_float/fast_float.h>
#endif
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace wits::inline core {
namespace {

/// Returns whether `byte` is a UTF-8 continuation byte.
bool isContinuationByte(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

char lowerLetter(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

std::string_view firstCharacter(std::string_view text) {
    std::size_t size = 1;
    while (size < text.size() && isContinuationByte(text[size])) ++size;
    return text.substr(0, size);
}

std::string_view afterFirst(std::string_view text) {
    return text.substr(firstCharacter(text).size());
}

bool sameFirstCharacter(std::string_view a, std::string_view b) {
    return !a.empty() && equalIgnoringCase(firstCharacter(a), firstCharacter(b));
}

/// Returns whether the Damerau-Levenshtein distance between `a` and `b` is at most `edits`, ignoring case. An edit
/// inserts, deletes or changes a character, or swaps two neighbours.
bool withinEdits(std::string_view a, std::string_view b, int edits) {
    for (; sameFirstCharacter(a, b); b = afterFirst(b)) a = afterFirst(a);
    if (a.empty() && b.empty()) return true;
    if (edits == 0) return false;
    const std::string_view restOfA = afterFirst(a);
    const std::string_view restOfB = afterFirst(b);
    return withinEdits(restOfA, restOfB, edits - 1) || withinEdits(restOfA, b, edits - 1) ||
           withinEdits(a, restOfB, edits - 1) ||
           (sameFirstCharacter(a, restOfB) && sameFirstCharacter(restOfA, b) &&
            withinEdits(afterFirst(restOfA), afterFirst(restOfB), edits - 1));
}

/// The length in bytes at which a name in a message is truncated.
constexpr std::size_t maxShownBytes = 120;

} // namespace

Place LineIndex::at(std::size_t offset) {
    if (offset < offset_) *this = LineIndex(text_);
    for (; offset_ < std::min(offset, text_.size()); ++offset_) {
        const char byte = text_[offset_];
        if (byte == '\n' || (byte == '\r' && text_.substr(offset_ + 1, 1) != "\n")) {
            place_ = {place_.line + 1, 1};
        } else if (!isContinuationByte(byte)) {
            ++place_.column;
        }
    }
    return place_;
}

std::string_view takeLine(std::string_view& text) {
    const auto endsLine = [](char byte) { return byte == '\n' || byte == '\r'; };
    const std::string_view line(text.begin(), std::ranges::find_if(text, endsLine));
    text.remove_prefix(std::min(text.size(), line.size() + (text.substr(line.size(), 2) == "\r\n" ? 2 : 1)));
    return line;
}

std::vector<std::string_view> splitLines(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) lines.push_back(takeLine(text));
    return lines;
}

std::vector<std::string_view> splitWords(std::string_view line) {
    std::vector<std::string_view> words;
    for (std::size_t at = line.find_first_not_of(" \t"); at < line.size(); at = line.find_first_not_of(" \t", at)) {
        words.push_back(line.substr(at, line.find_first_of(" \t", at) - at));
        at += words.back().size();
    }
    return words;
}

std::optional<double> parseNumber(std::string_view word) {
    if (word.starts_with('+')) word.remove_prefix(1);
#ifdef WITS_SMALL // WebAssembly has only the C locale, and its C library rounds correctly.
    if (word.empty() || word.starts_with('+') || word.find_first_not_of("0123456789+-.eE") != std::string_view::npos)
        return std::nullopt;
    const std::string text(word);
    char* stop = nullptr;
    const double number = std::strtod(text.c_str(), &stop);
    if (*stop != 0 || !std::isfinite(number)) return std::nullopt;
#else
    double number = 0;
    const auto [stop, error] = fast_float::from_chars(word.data(), word.data() + word.size(), number);
    if (error != std::errc() || stop != word.data() + word.size() || !std::isfinite(number)) return std::nullopt;
#endif
    const bool underflowed = number == 0 && word.find_first_of("123456789") < word.find_first_of("eE");
    return underflowed ? std::nullopt : std::optional(number);
}

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    std::ranges::transform(lower, lower.begin(), lowerLetter);
    return lower;
}

bool equalIgnoringCase(std::string_view a, std::string_view b) {
    return std::ranges::equal(a, b, {}, lowerLetter, lowerLetter);
}

std::string printable(std::string_view text) {
    if (validUtf8Length(text) < text.size()) return printable(sanitizeUtf8(text));
    std::string safe;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const auto byte = static_cast<unsigned char>(text[at]);
        const auto next = static_cast<unsigned char>(at + 1 < text.size() ? text[at + 1] : 0);
        if (byte < 0x20 || byte == 0x7F) {
            safe += fmt::format("\\u{:04x}", byte);
        } else if (byte == 0xC2 && next >= 0x80 && next < 0xA0) { // The C1 control characters, U+0080 to U+009F.
            safe += fmt::format("\\u{:04x}", next);
            ++at;
        } else if (text.substr(at, 3) == "\xEF\xBF\xBE" || text.substr(at, 3) == "\xEF\xBF\xBF") { // XML forbids these.
            at += 2;
            safe += text[at] == '\xBE' ? "\\ufffe" : "\\uffff";
        } else {
            safe += text[at];
        }
    }
    return safe;
}

std::string shortened(std::string_view text) {
    std::size_t keep = maxShownBytes;
    if (text.size() <= keep) return std::string(text);
    while (keep > 0 && isContinuationByte(text[keep])) --keep;
    return std::string(text.substr(0, keep)) + "...";
}

std::string inQuotes(std::string_view text) {
    return '"' + shortened(text) + '"';
}

std::string pluralize(std::uint64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string alternatives(std::span<const std::string_view> names) {
    std::string list;
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (index > 0) list += index + 1 == names.size() ? " or " : ", ";
        list += inQuotes(names[index]);
    }
    return list;
}

std::string didYouMean(std::string_view word, std::span<const std::string_view> known) {
    int minEdits = word.size() <= maxShownBytes ? 3 : 0;
    std::string_view nearest;
    for (const std::string_view name : known) {
        int edits = minEdits;
        while (edits > 0 && withinEdits(word, name, edits - 1)) --edits;
        // Skip a name so short that the edits could replace all of it.
        if (edits == minEdits || withinEdits(name, {}, edits)) continue;
        minEdits = edits;
        nearest = name;
    }
    return nearest.empty() ? "" : fmt::format("; did you mean {}?", inQuotes(nearest));
}

std::string suggest(std::string_view word, std::span<const std::string_view> known) {
    std::string nearest = didYouMean(word, known);
    if (!nearest.empty() || known.empty() || known.size() > 16) return nearest;
    return "; expected " + alternatives(known);
}

Diagnostics makeError(std::string message, std::string file) {
    Diagnostics diagnostics;
    diagnostics.error(std::move(file), {}, std::move(message));
    return diagnostics;
}

} // namespace wits::inline core
