#pragma once

#include "core/archive.hpp"
#include "core/field_pass.hpp"

namespace wits::inline core {

/// Returns `value` as JSON text, written through its field table.
template <class T>
std::string fieldsToText(const T& value) {
    return writeFields(value).dump();
}

/// Reads what `fieldsToText` wrote, and reports to the archive if the text is invalid.
template <class T>
void fieldsFromText(Archive& archive, std::string_view text, T& value) {
    const Result<Json> json = Json::parse(text);
    archive.require(static_cast<bool>(json), "it holds settings that are not JSON");
    Diagnostics problems;
    if (json && !readStoredFields(*json, value, problems))
        archive.reportMissing("it holds settings that cannot be read: " + problems.begin()->message);
}

/// Serializes settings as JSON, through their field table. This is slow, so use columns for anything stored per entity.
template <class T>
void serializeFields(Archive& archive, std::string_view tag, T& value) {
    std::string text = fieldsToText(value);
    archive.value(tag, text);
    if (archive.loading()) fieldsFromText(archive, text, value);
}

} // namespace wits::inline core
