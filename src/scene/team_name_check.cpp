#include "scene/sides.hpp"

#include "core/text.hpp"

#include <fmt/format.h>

namespace wits::scene {

void Sides::know(const Component& component, const std::string& node) {
    if (const auto* brain = std::get_if<component::Brain>(&component.kind)) {
        const std::string_view team = brain->team ? brain->team.text() : brain->settings["team"].text();
        if (team.empty()) presets_.emplace(brain->preset ? brain->preset.text() : "guard");
        knowTeam(team);
        joined_.emplace(brain->squad.text());
    } else if (const auto* player = std::get_if<component::Player>(&component.kind)) {
        knowTeam(player->team.text());
    } else if (const auto* perceiver = std::get_if<component::Perceiver>(&component.kind)) {
        knowTeam(perceiver->faction.text());
    } else if (const auto* perceivable = std::get_if<component::Perceivable>(&component.kind)) {
        knowTeam(perceivable->faction.text());
    } else if (const auto* spawner = std::get_if<component::Spawner>(&component.kind)) {
        for (const Component& each : spawner->components) know(each, {});
    } else if (std::holds_alternative<component::Squad>(component.kind)) {
        tuned_.insert(node);
    }
}

std::string Sides::doubtTeam(const std::string& team, brain::PresetStore& presets) {
    for (const std::string& preset : std::exchange(presets_, {})) {
        if (const auto profile = presets.resolve(preset, {})) knowTeam((*profile)->preset.team.text());
    }
    if (teams_.contains(team)) return {};
    const std::string nearest = didYouMean(team, std::vector<std::string_view>(teams_.begin(), teams_.end()));
    return nearest.empty() ? "" : fmt::format("nobody is on a team called {}{}", inQuotes(team), nearest);
}

std::string Sides::doubtSquad(const std::string& squad) const {
    if (tuned_.contains(squad)) return {};
    std::vector<std::string_view> deserted;
    std::ranges::set_difference(tuned_, joined_, std::back_inserter(deserted));
    const std::string nearest = didYouMean(squad, deserted);
    return nearest.empty() ? "" : fmt::format("no node tunes a squad called {}{}", inQuotes(squad), nearest);
}

} // namespace wits::scene
