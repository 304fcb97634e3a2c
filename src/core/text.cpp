#include "core/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace wits {
namespace {

bool continuesCharacter(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

char lowerLetter(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

void appendUtf8(std::string& text, std::uint32_t code) {
    if (code < 0x80) {
        text += static_cast<char>(code);
        return;
    }
    const unsigned more = 1U + static_cast<unsigned>(code >= 0x800) + static_cast<unsigned>(code >= 0x10000);
    text += static_cast<char>((0xFF80U >> more) | (code >> (6 * more)));
    for (unsigned left = more; left-- > 0;) text += static_cast<char>(0x80U | ((code >> (6 * left)) & 0x3FU));
}

Result<std::string> decodeUtf16(std::string_view bytes, bool bigEndian, const std::string& file) {
    if (bytes.size() % 2 != 0) return problem("the UTF-16 text is cut in the middle of a character", file);
    const auto unitAt = [&](std::size_t at) -> std::uint32_t {
        const auto first = static_cast<unsigned char>(bytes[at]);
        const auto second = static_cast<unsigned char>(bytes[at + 1]);
        return bigEndian ? first * 256U + second : second * 256U + first;
    };
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); at += 2) {
        std::uint32_t code = unitAt(at);
        if ((code & 0xF800U) == 0xD800U) {
            at += 2;
            if (code >= 0xDC00 || at == bytes.size() || (unitAt(at) & 0xFC00U) != 0xDC00U) {
                return problem("the UTF-16 text holds half of a surrogate pair", file);
            }
            code = 0x10000 + ((code & 0x3FFU) << 10U) + (unitAt(at) & 0x3FFU);
        }
        appendUtf8(text, code);
    }
    return text;
}

/// Insertions, deletions, changes and swaps of neighbours, ignoring case.
std::size_t editsBetween(std::string_view a, std::string_view b) {
    const std::size_t width = b.size() + 1;
    std::vector<std::size_t> edits((a.size() + 1) * width);
    const auto same = [&](std::size_t i, std::size_t j) { return lowerLetter(a[i - 1]) == lowerLetter(b[j - 1]); };
    for (std::size_t i = 0; i <= a.size(); ++i) {
        for (std::size_t j = 0; j <= b.size(); ++j) {
            std::size_t& best = edits[i * width + j];
            best = i + j;
            if (i == 0 || j == 0) continue;
            best = std::min({edits[(i - 1) * width + j] + 1, edits[i * width + j - 1] + 1,
                             edits[(i - 1) * width + j - 1] + (same(i, j) ? 0 : 1)});
            if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) {
                best = std::min(best, edits[(i - 2) * width + j - 2] + 1);
            }
        }
    }
    return edits.back();
}

} // namespace

Result<std::string> decodeText(std::string_view bytes, const std::string& file) {
    if (bytes.starts_with("\xFF\xFE")) return decodeUtf16(bytes.substr(2), false, file);
    if (bytes.starts_with("\xFE\xFF")) return decodeUtf16(bytes.substr(2), true, file);
    if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
    if (bytes.substr(0, 2).find('\0') != std::string_view::npos) {
        return problem("this is not text, or is UTF-16 with no byte-order mark; save it as UTF-8", file);
    }
    return std::string(bytes);
}

Place PlaceFinder::at(std::size_t offset) {
    if (offset < offset_) *this = PlaceFinder(text_);
    for (; offset_ < std::min(offset, text_.size()); ++offset_) {
        const char byte = text_[offset_];
        if (byte == '\n' || (byte == '\r' && text_.substr(offset_ + 1, 1) != "\n")) {
            place_ = {place_.line + 1, 1};
        } else if (!continuesCharacter(byte)) {
            ++place_.column;
        }
    }
    return place_;
}

std::vector<std::string_view> splitLines(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
        lines.push_back(text.substr(0, end));
        text.remove_prefix(std::min(text.size(), end + (text.substr(end, 2) == "\r\n" ? 2 : 1)));
    }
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
    double number = 0;
    const char* end = word.data() + word.size();
    const auto [stop, error] = std::from_chars(end - word.size(), end, number);
    if (error != std::errc() || stop != end || !std::isfinite(number)) return std::nullopt;
    return number;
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
    std::string safe;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const auto byte = static_cast<unsigned char>(text[at]);
        const auto next = static_cast<unsigned char>(at + 1 < text.size() ? text[at + 1] : 0);
        if (byte < 0x20 || byte == 0x7F) {
            safe += fmt::format("\\u{:04x}", byte);
        } else if (byte == 0xC2 && next >= 0x80 && next < 0xA0) { // The second block of control characters.
            safe += fmt::format("\\u{:04x}", next);
            ++at;
        } else {
            safe += text[at];
        }
    }
    return safe;
}

std::string inQuotes(std::string_view text) {
    std::size_t keep = 120;
    if (text.size() <= keep) return fmt::format("\"{}\"", text);
    while (keep > 0 && continuesCharacter(text[keep])) --keep;
    return fmt::format("\"{}...\"", text.substr(0, keep));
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
    std::size_t fewest = 3;
    std::string_view nearest;
    for (const std::string_view name : known) {
        if (word.size() > 120 || name.size() > word.size() + 2 || word.size() > name.size() + 2) continue;
        const std::size_t edits = editsBetween(word, name);
        if (edits >= fewest || edits >= name.size()) continue;
        fewest = edits;
        nearest = name;
    }
    return nearest.empty() ? "" : fmt::format("; did you mean {}?", inQuotes(nearest));
}

std::string suggest(std::string_view word, std::span<const std::string_view> known) {
    std::string nearest = didYouMean(word, known);
    if (!nearest.empty() || known.empty() || known.size() > 16) return nearest;
    return "; expected " + alternatives(known);
}

Diagnostics problem(std::string message, std::string file) {
    Diagnostics diagnostics;
    diagnostics.error(std::move(file), {}, std::move(message));
    return diagnostics;
}

} // namespace wits
