#pragma once

#include "wits/world.hpp"

namespace wits::viewer {

enum class Pace : std::uint8_t { sneak, walk, run };

/// A door or a lamp within the player's reach, with the commands that toggle it.
struct Interactable {
    Entity entity;
    /// The verb for the prompt, such as `Open`.
    std::string_view verb;
    std::vector<Command> commands;
};

/// Turns keyboard input into commands for one entity that has a `player` component.
class PlayerController {
public:
    /// Returns the world's first player, or a null entity if it has none.
    static Entity firstPlayerOf(const World& world);
    /// Returns where a joining player spawns: beside the first player, or else at the centre of the level.
    static Vec3 spawnPointIn(const World& world);
    /// Returns the command that spawns a player on walkable ground, near `position` if possible.
    static Spawn spawnCommand(const World& world, Vec3 position);

    /// Returns whether a movement key is down and the player is alive.
    [[nodiscard]] bool wantsToMove(const World& world) const;
    /// Returns the movement command for the next step, if any. Once the user has steered the player, it stands still
    /// instead of following the scene's timeline.
    std::optional<Command> move(const World& world, Duration dt, std::span<const TimedCommand> timeline);
    /// Returns the player to the scene's timeline, unless the user began to steer it before `time`.
    void rewindTo(Duration time);

    [[nodiscard]] std::optional<Interactable> interactable(const World& world) const;
    /// Returns a free place near the player if another body stands where the player does. Peers try the places in
    /// different orders, so that two who join at once choose different ones.
    [[nodiscard]] std::optional<Vec3> freePlaceNearby(const World& world) const;

    Entity player;
    /// The input direction on the ground plane. Zero means standing still.
    Vec3 direction;
    Pace pace = Pace::walk;

private:
    Entity steered_;
    Duration steeredSince_;
};

} // namespace wits::viewer
