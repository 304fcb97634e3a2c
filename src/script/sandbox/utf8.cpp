#include "script/sandbox/utf8.hpp"

#include <array>
#include <bit>
#include <cstdint>

namespace wits::lua {
namespace {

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

} // namespace wits::lua
