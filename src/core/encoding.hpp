// From bytes to UTF-8.
#pragma once

#include "wits/result.hpp"

#include <string_view>

namespace wits::inline core {

/// A file's bytes with no byte-order mark, and as UTF-8 if the mark says UTF-16. Other bytes are left as they are,
/// since an old encoding does no harm in a comment.
Result<std::string> decodeText(std::string_view bytes, const std::string& file);

/// The offset of the first byte that is not UTF-8, or else the size.
std::size_t endOfUtf8(std::string_view bytes);

/// Whether it is UTF-8, and at most that many characters long.
bool isTextWithin(std::string_view bytes, std::size_t characters);

/// With the replacement character for each byte that is not UTF-8.
std::string sanitizeUtf8(std::string_view bytes);

} // namespace wits::inline core
