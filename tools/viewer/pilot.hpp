// The person at the keyboard, as commands for one `player` node.
#pragma once

#include "wits/world.hpp"

namespace wits::viewer {

enum class Pace : std::uint8_t { sneak, walk, run };

/// A door or a lamp within the player's reach.
struct Usable {
    Entity entity;
    /// Such as `Open`.
    std::string_view verb;
    std::vector<Command> commands;
};

class PlayerController {
public:
    /// The first of the world's players, if it has any.
    static Entity firstPlayerOf(const World& world);
    /// Where one who joins begins: beside that player, or else in the middle of the level.
    static Vec3 startIn(const World& world);
    /// A new one, on walkable ground near `place` if there is any.
    static Spawn newPlayer(const World& world, Vec3 place);

    /// Whether the keys ask for a move that can be made.
    [[nodiscard]] bool wantsToMove(const World& world) const;
    /// For the coming step. Once it has been steered, the player stands still rather than follow the scene's timeline.
    std::optional<Command> move(const World& world, Duration dt, std::span<const TimedCommand> timeline);
    /// Gives the player back to the timeline, if it was first steered after this moment.
    void rewindTo(Duration time);

    [[nodiscard]] std::optional<Usable> usable(const World& world) const;

    Entity player;
    /// Along the ground; zero to stand.
    Vec3 direction;
    Pace pace = Pace::walk;

private:
    Entity steered_;
    Duration steeredSince_;
};

} // namespace wits::viewer
