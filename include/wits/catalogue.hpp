// Lists of the built-in NPC presets and perception styles, for menus and editors. Tag comparison ignores letter case,
// spaces, hyphens and underscores. If several tags are given, all must match.
#pragma once

#include "wits/json.hpp"
#include "wits/preset.hpp"

namespace wits {

/// One built-in preset.
struct CatalogueEntry {
    /// The name that a `brain` component uses, such as `guard`.
    std::string name;
    /// `fsm` if the preset's brain is a state machine, or `bt` if it is a behaviour tree.
    std::string brainKind;
    /// The preset's settings, merged with those of its base.
    Preset preset;
    /// The same settings as JSON, including those that have default values.
    Json json;
};

/// Selects built-in presets. An empty member matches every preset.
struct CatalogueFilter {
    /// `behaviour`, `perception` or `training`.
    std::string family;
    /// Tags that must all be in `Preset::tags`.
    std::vector<std::string> tags;
    /// `fsm` or `bt`.
    std::string brainKind;
};

/// Returns the built-in presets that match `filter`. Each call compiles their brains, so keep the result.
std::vector<CatalogueEntry> builtInPresets(const CatalogueFilter& filter = {});

/// A perception style (sense preset): ready-made sense settings that can be applied to any NPC preset.
struct Style {
    /// `sight`, `hearing` or `light`.
    std::string id;
    /// The display name.
    std::string label;
    /// A one-sentence summary for display.
    std::string description;
    /// The name of the built-in preset that demonstrates the style.
    std::string preset;
    /// The value to use as a preset's `senses`.
    Json senses;
    /// Tags for what the style detects, such as `hearing`.
    std::vector<std::string> perceives;
    /// Tags for the games and levels that the style suits, such as `stealth`.
    std::vector<std::string> suits;
    /// Tags for how a player avoids detection, such as `stay-quiet`.
    std::vector<std::string> beatenBy;
    /// The concatenation of `perceives`, `suits` and `beatenBy`.
    std::vector<std::string> tags;
};

/// Returns the built-in perception styles that have all of `tags`.
std::vector<Style> builtInStyles(const std::vector<std::string>& tags = {});

} // namespace wits
