// Base64 with the standard alphabet of RFC 4648.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace wits::inline core {

/// The result is padded, and has no line breaks.
std::string toBase64(std::string_view bytes);

/// Skips white space and padding. Returns nothing if `text` has any other character outside the alphabet.
std::optional<std::string> fromBase64(std::string_view text);

} // namespace wits::inline core
