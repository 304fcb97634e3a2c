#include "core/base64.hpp"

namespace wits::inline core {
namespace {

constexpr std::string_view base64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

} // namespace

std::string toBase64(std::string_view bytes) {
    const auto byteAt = [&](std::size_t at) { return at < bytes.size() ? static_cast<unsigned char>(bytes[at]) : 0U; };
    std::string text((bytes.size() + 2) / 3 * 4, '=');
    for (std::size_t bit = 0; bit < 8 * bytes.size(); bit += 6)
        text[bit / 6] = base64Digits[(byteAt(bit / 8) << 8U | byteAt(bit / 8 + 1)) >> (10 - bit % 8) & 63U];
    return text;
}

std::optional<std::string> fromBase64(std::string_view text) {
    std::string bytes;
    unsigned buffer = 0;
    unsigned bits = 0;
    for (const char letter : text) {
        const std::size_t digit = base64Digits.find(letter);
        if (digit == std::string_view::npos) {
            if (std::string_view("= \t\r\n").find(letter) != std::string_view::npos) continue;
            return std::nullopt;
        }
        buffer = (buffer << 6U) | static_cast<unsigned>(digit);
        bits += 6;
        if (bits < 8) continue;
        bits -= 8;
        bytes.push_back(static_cast<char>(buffer >> bits));
    }
    return bytes;
}

} // namespace wits::inline core
