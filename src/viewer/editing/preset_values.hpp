// A preset as its form shows it, with every inherited value and default, and the way back to what its file must say.
#pragma once

#include "brain/preset_store.hpp"
#include "viewer/editing/json_values.hpp"

namespace wits::viewer {

/// Returns a built-in preset or brain, or JSON null.
Json builtInDocument(std::string_view name, bool isPreset);

/// Returns a preset that can replace any earlier version. One that names itself as its base would instead be merged
/// into that version, so it is merged into the built-in preset here.
Json replacingPreset(const std::string& name, const Json& own);

/// Returns all the values of the preset `name` if it says `own`. If `own` is invalid, its values are shown as written.
Json presetValues(brain::PresetStore presets, const Registry& registry, const std::string& name, const Json& own);

/// One change in a preset's form. Without a `value`, the inherited one applies. A null removes an entry of a map.
struct PresetChange {
    std::span<const Json> path;
    std::optional<Json> value;
};

/// Returns `own` with the change. It states no more than differs from `inherited`. `values` is from `presetValues`.
Json changedPreset(const Json& own, const Json& inherited, const Json& values, const PresetChange& change);

} // namespace wits::viewer
