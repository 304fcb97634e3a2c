// Behaviour trees and state machines with a `base`, which the editor shows as if they had none.
#pragma once

#include "core/function_ref.hpp"
#include "wits/json.hpp"

#include <optional>

namespace wits::viewer {

/// Returns the document that has a name, or JSON null.
using FindDocument = FunctionRef<Json(const std::string& name)>;

/// Returns a document with its bases written out, as the compiler combines them. Only its own values keep their places.
Json flattened(const Json& document, FindDocument find);

/// Returns `document` changed so that it flattens to `wanted`, given its flattened `base`. Returns nothing if no
/// document with that base can say so.
std::optional<Json> derivedFrom(const Json& base, const Json& document, const Json& wanted);

/// Returns whether a tree replaces a node that is in one of its base's subtrees, which flattening does not show.
bool replacesInSubtree(const Json& base, const Json& document);

} // namespace wits::viewer
