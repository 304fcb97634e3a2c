#pragma once

#include "wits/json.hpp"

namespace wits::viewer {

/// Where a value stands in a JSON text, as byte offsets.
struct JsonSpan {
    const Json* value = nullptr;
    /// The start of the value's key, or of the value if it has no key.
    std::size_t entry = 0;
    std::size_t begin = 0;
    std::size_t end = 0;
    /// The comma after the value, if there is one.
    std::size_t comma = std::string_view::npos;
    /// The members or items, in order.
    std::vector<JsonSpan> children;
};

/// Returns the spans of a document. `root` must be what `text` parses to.
JsonSpan spansOf(std::string_view text, const Json& root);

/// Returns the end of the comment that starts at `at`, without its line break, or `at` if none starts there.
std::size_t commentEnd(std::string_view text, std::size_t at);

} // namespace wits::viewer
