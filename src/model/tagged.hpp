// Reads and writes a tagged union: a variant whose alternative is named by one JSON key.
#pragma once

#include "core/schema.hpp"
#include "core/text.hpp"

#include <algorithm>
#include <array>
#include <variant>

namespace wits::inline model {

template <class Variant>
using Tags = std::array<std::string_view, std::variant_size_v<Variant>>;

/// Sets `variant` to the default value of the alternative that `tag` names. Returns false if there is none.
template <class Variant>
bool emplaceByTag(Variant& variant, const Tags<Variant>& tags, std::string_view tag) {
    const auto emplaceIfNamed = [&]<std::size_t Index>(std::integral_constant<std::size_t, Index>) {
        if (tag.empty() || !equalIgnoringCase(tags[Index], tag)) return false;
        variant.template emplace<Index>();
        return true;
    };
    return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        return (emplaceIfNamed(std::integral_constant<std::size_t, Index>{}) || ...);
    }(std::make_index_sequence<std::variant_size_v<Variant>>{});
}

/// Reads or writes the tag. Returns the tag if it names no alternative, and an empty string if it is missing.
template <class Variant>
std::optional<std::string> describeTag(Fields& fields, std::string_view key, Variant& variant,
                                       const Tags<Variant>& tags) {
    if (fields.input() == nullptr && fields.output() == nullptr) return std::nullopt;
    std::string tag(fields.input() != nullptr ? "" : tags[variant.index()]);
    if (SchemaWriter* schema = FieldPass::of(fields).schemaWriter();
        schema != nullptr && fields.input()->is(Json::Type::object)) {
        tag = schema->chooseTag(key, tags);
    } else {
        fields.need(key, tag, "What kind it is");
    }
    if (fields.input() == nullptr || emplaceByTag(variant, tags, tag)) return std::nullopt;
    fields.require(!tag.empty() || fields.failed(), key, "must not be empty");
    return tag;
}

} // namespace wits::inline model
