#pragma once

#include "core/archive.hpp"
#include "core/field_pass.hpp"

namespace wits {

/// A value as the JSON text of its field table.
template <class T>
std::string spellFields(const T& value) {
    return writeFields(value).dump();
}

/// Reads what `spellFields` wrote, and fails the load if it is not good.
template <class T>
void loadFields(Archive& archive, std::string_view text, T& value) {
    const Result<Json> json = Json::parse(text);
    archive.require(static_cast<bool>(json), "it holds settings that are not JSON");
    Diagnostics problems;
    if (json && !readStoredFields(*json, value, problems))
        archive.lack("it holds settings that cannot be read: " + problems.begin()->message);
}

/// Archives settings through their field table. For the few and the cold: rows have columns.
template <class T>
void visitFields(Archive& archive, std::string_view tag, T& value) {
    std::string text = spellFields(value);
    archive.value(tag, text);
    if (archive.loading()) loadFields(archive, text, value);
}

} // namespace wits
