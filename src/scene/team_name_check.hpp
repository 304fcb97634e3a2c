#pragma once

#include "brain/preset_store.hpp"

#include <set>

namespace wits::scene {

/// Finds likely typos in the names of teams and squads. A scene does not declare these names, and a game may add more,
/// so a name gets a warning only if it is close to one that the scene uses.
class TeamNameCheck {
public:
    /// Records the team and squad that a component of the named node gives.
    void declare(const Component& component, const std::string& node);
    void declareTeam(std::string_view team) { teams_.emplace(team); }

    /// Each of these returns a warning, or an empty string if the name looks right.
    [[nodiscard]] std::string checkTeam(const std::string& team, brain::PresetStore& presets);
    [[nodiscard]] std::string checkSquad(const std::string& squad) const;

private:
    using NameSet = std::set<std::string, std::less<>>;

    NameSet teams_;
    /// The presets of brains that name no team. `checkTeam` looks up their teams.
    NameSet unresolvedPresets_;
    /// The squads that brains join.
    NameSet joinedSquads_;
    /// The squads that have a `squad` component.
    NameSet configuredSquads_;
};

} // namespace wits::scene
