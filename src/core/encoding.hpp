// Decoding, validating and repairing UTF-8 text.
#pragma once

#include "wits/result.hpp"

#include <algorithm>
#include <string_view>

namespace wits::inline core {

/// Returns a file's text without its byte-order mark, converted to UTF-8 if the mark indicates UTF-16. Other bytes are
/// left unchanged, since a legacy encoding does no harm in a comment.
Result<std::string> decodeText(std::string_view bytes, const std::string& file);
/// Returns false if `decodeText` is sure to return the bytes unchanged.
inline bool needsDecoding(std::string_view bytes) {
    return std::ranges::any_of(bytes.substr(0, 4), [](unsigned char byte) { return byte == 0 || byte >= 0x80; });
}
/// Undoes `decodeText`: returns `text` with the byte-order mark and in the encoding of the file `original`.
std::string encodeLike(std::string_view original, std::string_view text);

/// Returns the offset of the first byte that is not valid UTF-8, or the size if there is none.
std::size_t validUtf8Length(std::string_view bytes);

/// Returns whether `bytes` is valid UTF-8 of at most `characters` code points.
bool isTextWithin(std::string_view bytes, std::size_t characters);

/// Returns `bytes` with U+FFFD in place of each byte that is not valid UTF-8.
std::string sanitizeUtf8(std::string_view bytes);

} // namespace wits::inline core
