#pragma once

#include "viewer/editing/editor.hpp"

namespace wits::viewer {

bool isEditorRequest(std::string_view name);
/// Runs the request called `name` with the arguments in `body`, and returns its response.
Result<Json> handleEditorRequest(Editor& editor, std::string_view name, const Json& body);

} // namespace wits::viewer
