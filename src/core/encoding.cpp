#include "core/encoding.hpp"

#include "core/text.hpp"

#include <utf8/unchecked.h> // The checked half of the library needs exceptions.

#include <algorithm>
#include <iterator>
#include <utility>

namespace wits::inline core {
namespace {

bool hasLoneSurrogate(std::u16string_view units) {
    bool afterLead = false;
    for (const char16_t unit : units) {
        if (std::exchange(afterLead, unit >> 10U == 0x36) != (unit >> 10U == 0x37)) return true;
    }
    return afterLead;
}

Result<std::string> decodeUtf16(std::string_view bytes, bool bigEndian, const std::string& file) {
    if (bytes.size() % 2 != 0) return makeError("the UTF-16 text is cut in the middle of a character", file);
    std::u16string units;
    for (std::size_t at = 0; at < bytes.size(); at += 2) {
        const auto first = static_cast<unsigned char>(bytes[at]);
        const auto second = static_cast<unsigned char>(bytes[at + 1]);
        units += static_cast<char16_t>(bigEndian ? first * 256U + second : second * 256U + first);
    }
    if (hasLoneSurrogate(units)) return makeError("the UTF-16 text holds half of a surrogate pair", file);
    std::string text;
    utf8::unchecked::utf16to8(units.begin(), units.end(), std::back_inserter(text));
    return text;
}

} // namespace

Result<std::string> decodeText(std::string_view bytes, const std::string& file) {
    if (bytes.starts_with("\xFF\xFE")) return decodeUtf16(bytes.substr(2), false, file);
    if (bytes.starts_with("\xFE\xFF")) return decodeUtf16(bytes.substr(2), true, file);
    if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
    if (std::ranges::count(bytes.substr(0, 4), '\0') >= 2)
        return makeError("this is not text, or is UTF-16 with no byte-order mark; save it as UTF-8", file);
    return std::string(bytes);
}

std::string encodeLike(std::string_view original, std::string_view text) {
    const bool bigEndian = original.starts_with("\xFE\xFF");
    if (!bigEndian && !original.starts_with("\xFF\xFE"))
        return std::string(original.starts_with("\xEF\xBB\xBF") ? original.substr(0, 3) : "").append(text);
    std::u16string units;
    const std::string valid = sanitizeUtf8(text);
    utf8::unchecked::utf8to16(valid.begin(), valid.end(), std::back_inserter(units));
    std::string bytes(original.substr(0, 2));
    for (const char16_t unit : units) {
        bytes += static_cast<char>(bigEndian ? unit >> 8U : unit);
        bytes += static_cast<char>(bigEndian ? unit : unit >> 8U);
    }
    return bytes;
}

std::size_t validUtf8Length(std::string_view bytes) {
    return static_cast<std::size_t>(utf8::find_invalid(bytes.begin(), bytes.end()) - bytes.begin());
}

bool isTextWithin(std::string_view bytes, std::size_t characters) {
    return utf8::is_valid(bytes.begin(), bytes.end()) &&
           std::cmp_less_equal(utf8::unchecked::distance(bytes.begin(), bytes.end()), characters);
}

std::string sanitizeUtf8(std::string_view bytes) {
    // utf8::replace_invalid would put one replacement character for a whole run of bad bytes.
    std::string text;
    for (std::size_t end = validUtf8Length(bytes); end < bytes.size(); end = validUtf8Length(bytes)) {
        text.append(bytes.substr(0, end)).append("\xEF\xBF\xBD");
        bytes.remove_prefix(end + 1);
    }
    return text.append(bytes);
}

} // namespace wits::inline core
