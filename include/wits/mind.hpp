// All that a brain may know and do. A node finds its character's mind in `Tick::mind`.
#pragma once

#include "wits/commands.hpp"
#include "wits/gait.hpp"
#include "wits/kinds.hpp"
#include "wits/spot.hpp"

#include <span>

namespace wits {

struct Ally {
    Entity entity;
    Vec3 position;
    Vec3 velocity;
    /// From 0 to 1.
    float health = 1;
    bool sameGroup = false;
};

struct MindParts;

/// Good for one think. It shows the character's own body and what it has sensed, and nothing else of the world.
class Mind {
public:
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
    /// The nearest enemy in plain sight or in touch.
    [[nodiscard]] const Spot* enemy() const;
    /// That, or else the enemy that it saw last, for as long as it remembers.
    [[nodiscard]] const Spot* target() const;
    /// The freshest sign of an enemy, or alarm, that it has not dealt with.
    [[nodiscard]] const Spot* lead() const;
    /// Someone that it means to flee from: the nearest in view, or else the freshest.
    [[nodiscard]] const Spot* threat() const;
    /// Whoever hurt it last, for as long as it remembers them.
    [[nodiscard]] const Spot* attacker() const;
    [[nodiscard]] const Spot* spotOf(Entity who) const;
    /// From 0 to 1; 1 if it has no health.
    [[nodiscard]] float health() const;
    /// The nearest eight living friends within `radius`. Lasts until the next call.
    [[nodiscard]] std::span<const Ally> allies(float radius) const;
    [[nodiscard]] std::optional<Vec3> leader() const;
    /// Nothing, if it is to act alone. The place keeps up with the target as this character knows it.
    [[nodiscard]] std::optional<Advice> advice() const;
    [[nodiscard]] Symbol squad() const;
    [[nodiscard]] Symbol role() const;
    /// The stops of its round.
    [[nodiscard]] std::vector<Vec3> route() const;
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
    /// Whether a spot is within its preset's `combat.reach`, or their bodies are within half a metre.
    [[nodiscard]] bool inReach(const Spot& spot, float margin = 0) const;
    /// A place that it can reach. The same `seed` gives the same place.
    [[nodiscard]] std::optional<Vec3> randomPointNear(Vec3 centre, float radius, std::uint64_t seed) const;
    /// A place about `distance` further from `threat`, at most `widest` degrees off straight away.
    [[nodiscard]] std::optional<Vec3> fleePoint(Vec3 threat, float distance, float widest = 90) const;

    /// Whether its `reactionTime` has passed since it took its target.
    [[nodiscard]] bool hasReacted() const;
    /// Whether it has reacted and its last attack is far enough behind it. Shots come at slightly uneven times.
    [[nodiscard]] bool readyToStrike() const;
    [[nodiscard]] bool readyToShoot() const;
    /// Whether nothing that stops `passage` lies between its chest and that of one standing at `feet`.
    [[nodiscard]] bool hasLineTo(Vec3 feet, Passage passage) const;
    /// The nearest place within `radius` that one standing at `threat` cannot see.
    [[nodiscard]] std::optional<Vec3> coverFrom(Vec3 threat, float radius = 12) const;
    /// Where to shoot, leading a moving target by its `aimSkill`.
    [[nodiscard]] Vec3 aimPoint(const Spot& spot) const;

    // What it does. A move or a facing belongs to the node that gave it, and ends when that node does.

    /// Call it on every tick; the goal may move.
    Progress moveTo(Vec3 goal, const Gait& gait);
    /// The same for one who keeps near another: it stands while within `gait.arriveRadius`, and answers `arrived`.
    Progress follow(Vec3 goal, const Gait& gait);
    /// Keeps a velocity, with no route: see `wits/steering.hpp`.
    void steer(Vec3 velocity);
    void stop();
    /// Turns that way, and holds it even while walking.
    void face(float yaw);
    void face(Vec3 point);
    /// Goes back to facing where it walks.
    void faceAhead();
    void dealWith(const Spot& spot);

    /// Ask before an attack. With `actedBy: host` it fires `actionRequested`, and answers running on each tick until
    /// the host finishes it or it times out; otherwise it succeeds at once.
    Status request(Symbol action, Entity target = {});
    /// An action that the game names: `request`, and then `acted`.
    Status perform(Symbol action, Entity target = {});

    // Each of these fires `acted`, and lands once everyone has thought and moved.

    /// Misses one who is out of reach by then.
    void attack(const Spot& spot);
    void shoot(const Spot& spot);
    void heal(Entity ally);
    /// Hurts everyone within `radius` but itself and its friends.
    void slam(float radius, float damage);
    /// The same with a bang, and it dies of it.
    void explode(float radius, float damage);
    void shout();
    void extinguish(const Spot& hazard);

    void say(std::string_view text);
    void resist(Symbol damageType, float multiplier);

    // What it shows. A pose and an aim end with the node that set them.

    void showState(Symbol state);
    void showPhase(int phase);
    void showPose(Symbol pose);
    void showAim(Vec3 point);

    /// Applied once everyone has thought, so a node may despawn its own character or change its brain.
    void send(Command command);

private:
    friend struct MindParts;
    explicit Mind(MindParts& parts) : parts_(&parts) {}

    MindParts* parts_;
};

} // namespace wits
