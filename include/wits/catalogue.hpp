// The built-in presets and perception styles, for menus and editors. In a tag, case, spaces and underscores do not
// matter; several tags must all match.
#pragma once

#include "wits/json.hpp"
#include "wits/preset.hpp"

namespace wits {

struct CatalogueEntry {
    std::string name;
    /// `fsm` or `bt`.
    std::string brainKind;
    Preset preset;
    /// The same, with every key.
    Json json;
};

/// What is empty matches all.
struct CatalogueFilter {
    std::string family;
    std::vector<std::string> tags;
    std::string brainKind;
};

std::vector<CatalogueEntry> builtInPresets(const CatalogueFilter& filter = {});

/// A way of perceiving.
struct Style {
    std::string id;
    std::string label;
    std::string description;
    /// The preset that shows it off.
    std::string preset;
    /// To put on any preset, as its `senses`.
    Json senses;
    std::vector<std::string> perceives;
    std::vector<std::string> suits;
    std::vector<std::string> beatenBy;
    /// All three of those.
    std::vector<std::string> tags;
};

std::vector<Style> builtInStyles(const std::vector<std::string>& tags = {});

} // namespace wits
