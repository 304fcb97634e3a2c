// A Lua string is any bytes, and what leaves a script must be text.
#pragma once

#include <string>

namespace wits::lua {

/// Whether it is UTF-8, and at most that many characters long.
bool isTextWithin(std::string_view bytes, std::size_t characters);

/// With the replacement character for each byte that is not UTF-8.
std::string mendedText(std::string_view bytes);

} // namespace wits::lua
