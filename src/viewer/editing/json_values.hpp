// Comparing, changing and merging JSON documents as values, whatever their layout.
#pragma once

#include "wits/json.hpp"

#include <optional>

namespace wits::viewer {

/// The keys and indices that lead from a document's root to one of its values.
using JsonPath = std::vector<Json>;

/// Ignores the order of keys, and the difference between `3` and `3.0`, which the page cannot express.
bool sameValue(const Json& a, const Json& b);
/// Like the above, for values that may be absent.
bool sameValue(const Json* a, const Json* b);

/// Returns null if there is no such value.
const Json* valueAt(const Json& root, std::span<const Json> path);

/// Returns `root` with the value at `path` replaced, added or, without `value`, removed. It creates missing objects on
/// the way. An index past the end of a list appends.
Json withValue(const Json& root, std::span<const Json> path, const std::optional<Json>& value);
Json withKey(const Json& object, std::string_view key, const std::optional<Json>& value);

/// Returns the path of the value or key that was parsed at `place`, or else of the first on that line.
std::optional<JsonPath> pathAt(const Json& root, Place place);

} // namespace wits::viewer
