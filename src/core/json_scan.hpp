#pragma once

#include "wits/result.hpp"

#include <string_view>

namespace wits::inline core {

/// A document made ready for a strict parser.
struct ScannedJson {
    /// The text with comments and trailing commas blanked, so that every offset still holds.
    std::string strict;
    /// Where each key and value starts, in order.
    std::vector<std::uint32_t> starts;
    /// Where each outermost value starts: one for a document, one a line for JSON Lines.
    std::vector<std::uint32_t> roots;
};

Result<ScannedJson> scanJson(std::string_view text, const std::string& file);

} // namespace wits::inline core
