// What the blunder detectors know about one NPC, and the helpers that they share.
#pragma once

#include "core/text.hpp"
#include "world/world_inspector.hpp"

namespace wits::playtest {

/// One NPC as of the last step. If that step removed it, `slot` is `noSlot` and the rest is as it was before.
struct Npc {
    const World* world = nullptr;
    Entity entity;
    Slot slot = noSlot;
    Vec3 position;
    float yaw = 0;
    /// How far it has moved and turned in the last step, in metres and radians.
    Vec3 moved;
    float turned = 0;
    /// Null if it has no `brain` component.
    std::shared_ptr<const brain::ResolvedPreset> resolved;
    float maxHealth = 0;
    /// The events of the last step that happened to it, and the hits that it landed on others.
    std::vector<const Event*> events;
    std::vector<const Event*> hitsDealt;

    [[nodiscard]] world::WorldInspector inspector() const { return world::WorldInspector(*world); }
    [[nodiscard]] Duration now() const { return world->now(); }
    /// Returns its speed over the last step, in metres per second.
    [[nodiscard]] float speed() const {
        return length(flat(moved)) / std::max(toSeconds(inspector().clock().dt), 1e-4F);
    }
    /// Returns null if it has no body.
    [[nodiscard]] const motion::NavAgent* agent() const { return inspector().agent(slot); }
    [[nodiscard]] const Preset& preset() const;
    [[nodiscard]] std::string nameOf(Entity other) const;
    /// Returns its first event of that type in the last step, or null.
    [[nodiscard]] const Event* find(EventType type) const;
    /// Returns whether it is following a path to within `radius` metres of `point`.
    [[nodiscard]] bool headsFor(Vec3 point, float radius) const;
};

/// A blunder as a detector sees it. `what` continues a sentence that starts with the NPC's name.
struct Observation {
    BlunderKind kind;
    std::string what;
    /// By default, the NPC's position.
    std::optional<Vec3> position{};
    /// Where the attacker was, if the blunder is a poor response to one.
    std::optional<Vec3> attackerAt{};
};
using Observations = std::vector<Observation>;

/// Counts recent occurrences of something.
class RateCounter {
public:
    /// Records an occurrence. Returns how many there have been in the last `seconds`.
    std::size_t add(Duration now, double seconds) {
        std::erase_if(times_, [&](Duration time) { return time < now - Duration::seconds(seconds); });
        times_.push_back(now);
        return times_.size();
    }
    void clear() { times_.clear(); }

private:
    std::vector<Duration> times_;
};

combat::BodyShape shapeOf(const world::WorldInspector& inspector, Slot slot);

/// Returns whether a shot from one body's chest could hit a part of another. The bodies stand at the given positions.
bool hasLineOfFire(const world::WorldInspector& inspector, Slot shooter, Vec3 from, Slot target, Vec3 to);

/// Returns why a melee attack or a shot at an entity cannot land, such as "out of range". The result is empty if it
/// can, and for any other `acted` event.
std::string_view obstacleToAttack(const Npc& npc, const Event& action);

/// Returns a position as `(x, y, z)`.
std::string formatPoint(Vec3 point);

} // namespace wits::playtest
