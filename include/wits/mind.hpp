// All that a brain may know and do. A node finds its character's mind in `Tick::mind`.
#pragma once

#include "wits/blackboard.hpp"
#include "wits/commands.hpp"
#include "wits/gait.hpp"
#include "wits/spot.hpp"

#include <span>

namespace wits {

struct MindParts;

/// Good for one think. It shows the character's own body and what it has sensed, and nothing else of the world.
class Mind {
public:
    explicit Mind(MindParts& parts) : parts_(&parts) {}

    // What it knows.

    [[nodiscard]] Entity self() const;
    [[nodiscard]] Duration now() const;
    [[nodiscard]] Vec3 position() const;
    [[nodiscard]] float yaw() const;
    /// Where it first stood, and which way it faced.
    [[nodiscard]] Vec3 home() const;
    [[nodiscard]] float homeYaw() const;
    /// The guard's values, for a character that has no `brain`.
    [[nodiscard]] const Preset& preset() const;
    [[nodiscard]] Blackboard& blackboard() const;
    [[nodiscard]] std::span<const Spot> spots() const;
    /// The nearest enemy in plain sight.
    [[nodiscard]] const Spot* enemy() const;
    /// That, or else the enemy that it saw last, for as long as it remembers.
    [[nodiscard]] const Spot* target() const;
    /// The freshest sign of an enemy, or alarm, that it has not dealt with.
    [[nodiscard]] const Spot* lead() const;
    /// The time since it last heard a noise, while it remembers one.
    [[nodiscard]] std::optional<Duration> sinceNoise() const;
    /// Where a blackboard value is: a position, the spot of a sensed entity, or an entity that the game named.
    [[nodiscard]] std::optional<Vec3> locate(const Value& value) const;

    // What it can ask.

    [[nodiscard]] bool canReach(Vec3 goal) const;
    [[nodiscard]] bool isAt(Vec3 goal, float radius) const;
    /// Whether it is at the goal, or at the nearest place to it where its body fits.
    [[nodiscard]] bool hasReached(Vec3 goal, float radius) const;
    [[nodiscard]] bool faces(float yaw) const;
    /// Whether a spot is within its preset's `combat.reach`.
    [[nodiscard]] bool inReach(const Spot& spot, float margin = 0) const;
    /// A place that it can reach. The same `seed` gives the same place.
    [[nodiscard]] std::optional<Vec3> randomPointNear(Vec3 centre, float radius, std::uint64_t seed) const;
    /// A place about `distance` further from `threat`, at most `widest` degrees off straight away.
    [[nodiscard]] std::optional<Vec3> fleePoint(Vec3 threat, float distance, float widest = 90) const;

    // What it does. A move or a facing belongs to the node that gave it, and ends when that node does.

    /// Call it on every tick; the goal may move.
    Progress moveTo(Vec3 goal, const Gait& gait);
    /// Keeps a velocity, with no route: see `wits/steering.hpp`.
    void steer(Vec3 velocity);
    void stop();
    /// Turns that way, and holds it even while walking.
    void face(float yaw);
    void face(Vec3 point);
    /// Goes back to facing where it walks.
    void faceAhead();
    void dealWith(const Spot& spot);
    /// Applied once everyone has thought, so a node may despawn its own character or change its brain.
    void send(Command command);

    /// For the library's own kinds.
    [[nodiscard]] MindParts& parts() const { return *parts_; }

private:
    MindParts* parts_;
};

} // namespace wits
