#pragma once

#include "core/function_ref.hpp"
#include "wits/json.hpp"

namespace wits::inline core {

/// Returns every top-level value that could be parsed from a JSON Lines file. A duplicate key is reported and its value
/// dropped, so that the caller can go on to list the document's other problems.
std::vector<Json> parseJsonLines(std::string_view bytes, const std::string& file, Diagnostics& diagnostics);

/// Like `parseJsonLines`, for a file that must hold exactly one value.
std::optional<Json> parseJson(std::string_view bytes, const std::string& file, Diagnostics& diagnostics);

/// The array in a document's top-level member `key`, whose items are to be visited as they are parsed.
struct StreamedList {
    std::string_view key;
    FunctionRef<void(const Json& item)> visit;
};

/// Like `parseJson`, but keeps no item of `list`, so that a long one takes no memory. Its array is empty in the result.
/// Items may be visited before a syntax error is found.
std::optional<Json> parseJson(std::string_view bytes, const std::string& file, Diagnostics& diagnostics,
                              const StreamedList& list);

/// Gives a value, and every key and value in it, one source location. It is for JSON that stands for part of a file in
/// another format.
void setPlace(Json& json, Place place);

} // namespace wits::inline core
