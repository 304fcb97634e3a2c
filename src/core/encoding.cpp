#include "core/encoding.hpp"

#include "core/text.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace wits {
namespace {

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

/// In bytes; 0 if it is not well formed.
std::size_t sizeOfFirstCharacter(std::string_view bytes) {
    constexpr std::array<std::uint32_t, 5> leastOfSize{0, 0, 0x80, 0x800, 0x10000};
    const auto first = static_cast<std::uint8_t>(bytes.front());
    const auto size = static_cast<std::size_t>(std::countl_one(first));
    if (size == 0) return 1;
    if (size == 1 || size > 4 || size > bytes.size()) return 0;
    std::uint32_t code = first & (0x7FU >> size);
    for (const char each : bytes.substr(1, size - 1)) {
        const auto next = static_cast<std::uint8_t>(each);
        if (std::countl_one(next) != 1) return 0;
        code = (code << 6U) | (next & 0x3FU);
    }
    const bool isSurrogate = code >= 0xD800 && code <= 0xDFFF;
    return code >= leastOfSize[size] && code <= 0x10FFFF && !isSurrogate ? size : 0;
}

} // namespace

Result<std::string> decodeText(std::string_view bytes, const std::string& file) {
    if (bytes.starts_with("\xFF\xFE")) return decodeUtf16(bytes.substr(2), false, file);
    if (bytes.starts_with("\xFE\xFF")) return decodeUtf16(bytes.substr(2), true, file);
    if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
    if (std::ranges::count(bytes.substr(0, 4), '\0') >= 2)
        return problem("this is not text, or is UTF-16 with no byte-order mark; save it as UTF-8", file);
    return std::string(bytes);
}

std::size_t endOfUtf8(std::string_view bytes) {
    std::size_t at = 0;
    for (std::size_t size = 1; size > 0 && at < bytes.size(); at += size) size = sizeOfFirstCharacter(bytes.substr(at));
    return at;
}

bool isTextWithin(std::string_view bytes, std::size_t characters) {
    for (; !bytes.empty() && characters > 0; --characters) {
        const std::size_t size = sizeOfFirstCharacter(bytes);
        if (size == 0) return false;
        bytes.remove_prefix(size);
    }
    return bytes.empty();
}

std::string mendedText(std::string_view bytes) {
    std::string text;
    while (!bytes.empty()) {
        const std::size_t size = sizeOfFirstCharacter(bytes);
        text += size > 0 ? bytes.substr(0, size) : "\xEF\xBF\xBD";
        bytes.remove_prefix(size > 0 ? size : 1);
    }
    return text;
}

} // namespace wits
