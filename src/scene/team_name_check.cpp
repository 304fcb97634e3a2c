#include "scene/team_name_check.hpp"

#include "core/text.hpp"

#include <fmt/format.h>

namespace wits::scene {

void TeamNameCheck::declare(const Component& component, const std::string& node) {
    if (const auto* brain = std::get_if<component::Brain>(&component.kind)) {
        const std::string_view team = brain->team ? brain->team.text() : brain->settings["team"].text();
        if (team.empty()) unresolvedPresets_.emplace(brain->preset ? brain->preset.text() : "guard");
        declareTeam(team);
        joinedSquads_.emplace(brain->squad.text());
    } else if (const auto* player = std::get_if<component::Player>(&component.kind)) {
        declareTeam(player->team.text());
    } else if (const auto* perceiver = std::get_if<component::Perceiver>(&component.kind)) {
        declareTeam(perceiver->faction.text());
    } else if (const auto* perceivable = std::get_if<component::Perceivable>(&component.kind)) {
        declareTeam(perceivable->faction.text());
    } else if (const auto* spawner = std::get_if<component::Spawner>(&component.kind)) {
        for (const Component& each : spawner->components) declare(each, {});
    } else if (std::holds_alternative<component::Squad>(component.kind)) {
        configuredSquads_.insert(node);
    }
}

std::string TeamNameCheck::checkTeam(const std::string& team, brain::PresetStore& presets) {
    for (const std::string& preset : std::exchange(unresolvedPresets_, {})) {
        if (const auto resolved = presets.resolve(preset, {})) declareTeam((*resolved)->preset.team.text());
    }
    if (teams_.contains(team)) return {};
    const std::string nearest = didYouMean(team, std::vector<std::string_view>(teams_.begin(), teams_.end()));
    return nearest.empty() ? "" : fmt::format("nobody is on a team called {}{}", inQuotes(team), nearest);
}

std::string TeamNameCheck::checkSquad(const std::string& squad) const {
    if (configuredSquads_.contains(squad)) return {};
    std::vector<std::string_view> emptySquads;
    std::ranges::set_difference(configuredSquads_, joinedSquads_, std::back_inserter(emptySquads));
    const std::string nearest = didYouMean(squad, emptySquads);
    return nearest.empty() ? "" : fmt::format("no node tunes a squad called {}{}", inQuotes(squad), nearest);
}

} // namespace wits::scene
