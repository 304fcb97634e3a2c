#pragma once

#include "brain/preset_store.hpp"

#include <set>

namespace wits::scene {

/// The teams and squads of a scene. Nothing declares them, and a game may bring in more, so a name is doubted only when
/// it is nearly one that the scene has.
class Sides {
public:
    void know(const Component& component, const std::string& node);
    void knowTeam(std::string_view team) { teams_.emplace(team); }

    /// These answer with a warning, or with nothing.
    [[nodiscard]] std::string doubtTeam(const std::string& team, brain::PresetStore& presets);
    [[nodiscard]] std::string doubtSquad(const std::string& squad) const;

private:
    using NameSet = std::set<std::string, std::less<>>;

    NameSet teams_;
    /// Of brains whose teams are yet to be looked up.
    NameSet presets_;
    NameSet joined_;
    NameSet tuned_;
};

} // namespace wits::scene
