#pragma once

#include "wits/result.hpp"

#include <string_view>

namespace wits::inline core {

/// A JSON document that has been preprocessed for a strict parser.
struct ScannedJson {
    std::string_view text;
    /// A copy of `text` with its comments and trailing commas replaced by spaces, so that offsets are unchanged. It is
    /// empty if there are none.
    std::string blanked;
    /// The offset of each key and value, in order.
    std::vector<std::uint32_t> starts;
    /// The offset of each top-level value: one for a document, and one per line for JSON Lines.
    std::vector<std::uint32_t> roots;

    [[nodiscard]] std::string_view strict() const { return blanked.empty() ? text : blanked; }
};

Result<ScannedJson> scanJson(std::string_view text, const std::string& file);

} // namespace wits::inline core
