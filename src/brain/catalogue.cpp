// Lists the built-in presets and perception styles.
#include "wits/catalogue.hpp"

#include "brain/preset_store.hpp"
#include "core/text.hpp"
#include "model/field_tables.hpp"

namespace wits {
namespace {

std::string normalizeTag(std::string_view tag) {
    std::string plain = lowerCase(tag);
    std::erase_if(plain, [](char letter) { return letter == ' ' || letter == '_' || letter == '-'; });
    return plain;
}

bool hasAllTags(const std::vector<std::string>& tags, const std::vector<std::string>& wanted) {
    return std::ranges::all_of(
        wanted, [&](const std::string& tag) { return std::ranges::count(tags, normalizeTag(tag), normalizeTag) > 0; });
}

} // namespace

std::vector<CatalogueEntry> builtInPresets(const CatalogueFilter& filter) {
    brain::AssetStore assets({});
    brain::PresetStore presets(assets);
    const auto matches = [](std::string_view wanted, std::string_view value) {
        return wanted.empty() || equalIgnoringCase(wanted, value);
    };
    std::vector<CatalogueEntry> entries;
    for (const std::string_view name : presets.names()) {
        const std::shared_ptr<const brain::ResolvedPreset> resolved = *presets.resolve(name, {});
        CatalogueEntry entry{std::string(name), resolved->behavior->isMachine() ? "fsm" : "bt", resolved->preset,
                             writeFields(resolved->preset)};
        if (matches(filter.family, entry.json["family"].text()) && matches(filter.brainKind, entry.brainKind) &&
            hasAllTags(entry.preset.tags, filter.tags)) {
            entries.push_back(std::move(entry));
        }
    }
    return entries;
}

std::vector<Style> builtInStyles(const std::vector<std::string>& tags) {
    std::vector<Style> styles{{.id = "sight",
                               .label = "By sight",
                               .preset = "sentry",
                               .perceives = {"sight"},
                               .suits = {"stealth", "guard-posts"},
                               .beatenBy = {"hide-behind-walls"}},
                              {.id = "hearing",
                               .label = "By ear",
                               .preset = "listener",
                               .perceives = {"hearing"},
                               .suits = {"stealth", "horror"},
                               .beatenBy = {"stay-quiet"}},
                              {.id = "light",
                               .label = "By light",
                               .preset = "nightwatch",
                               .perceives = {"light", "sight"},
                               .suits = {"stealth", "night-levels"},
                               .beatenBy = {"stay-in-the-dark"}}};
    const std::vector<CatalogueEntry> presets = builtInPresets();
    for (Style& style : styles) {
        const CatalogueEntry& entry = *std::ranges::find(presets, style.preset, &CatalogueEntry::name);
        style.description = entry.preset.description;
        style.senses = entry.json["senses"];
        for (const auto* list : {&style.perceives, &style.suits, &style.beatenBy})
            style.tags.insert(style.tags.end(), list->begin(), list->end());
    }
    std::erase_if(styles, [&](const Style& style) { return !hasAllTags(style.tags, tags); });
    return styles;
}

} // namespace wits
