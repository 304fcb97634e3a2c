#pragma once

#include "motion/routing.hpp"
#include "motion/throng.hpp"

namespace wits {

class Encounter;

/// Bodies: the orders that they take, and how they carry them out.
class Motion final : public System {
public:
    /// `ways` is null on a level with no ground.
    Motion(SimContext& sim, const level::Level& level, nav::NavProvider* nav)
        : System(sim), routing(sim, nav, walkers), sim_(sim), level_(level), nav_(nav) {}

    /// Gives or renews an order. One that differs in its giver starts afresh.
    Progress moveTo(Slot slot, Vec3 goal, const Gait& gait, Giver giver);
    /// Keeps a velocity, with no route; walls and other bodies still turn it aside.
    void steer(Slot slot, Vec3 velocity, Giver giver);
    void stop(Slot slot);
    void face(Slot slot, float yaw, Giver giver);
    /// Ends the move and the facing that `giver` ordered.
    void release(Slot slot, Giver giver);
    void reportUnreachable(Slot slot, Vec3 goal) { routing.reportUnreachable(walkers.ensure(slot), goal); }

    [[nodiscard]] bool isAt(Slot slot, Vec3 goal, float radius) const;
    [[nodiscard]] bool canReach(Slot slot, Vec3 goal) const;
    [[nodiscard]] Build buildOf(Slot slot) const { return walkers.has(slot) ? walkers.find(slot)->build : Build{}; }
    /// Returns the distance between the centres of two bodies when they touch.
    [[nodiscard]] float contactDistance(Slot a, Slot b) const { return buildOf(a).radius + buildOf(b).radius; }
    [[nodiscard]] nav::NavProvider* ways() const { return nav_; }

    /// Puts an entity somewhere else at once, at rest.
    void teleport(Slot slot, Vec3 to);
    /// The same, but at the speed that it must have had to get there.
    void pose(Slot slot, Vec3 to);
    /// Moves a body that is just off walkable ground onto it, unless the game is the one who places it.
    void ground(Slot slot);
    /// Lifts a player that has been put under the ground, as one is whose height was left at 0 on a hill.
    void unbury(Slot slot);
    /// Takes in changes to the level: moves bodies out of new walls, and routes them round.
    void adapt(std::span<const level::Aabb> changed);
    /// The same for a body that comes from a level that may have differed anywhere.
    void recheck(Slot slot);
    /// The same on other ground: it goes to the nearest place where it fits, however far, and is routed again.
    void refit(Slot slot);
    /// Ends the crossing of a link that the host has carried out.
    void finishLeap(Slot slot);

    void run(Phase phase) override;
    void rebuild(EntitySpec& spec) override;
    void onDeath(Slot slot) override;
    void onSleepChanged(Slot slot) override;
    void beforeRowsRemoved(Slot slot) override { routing.withdraw(slot); }
    void serialize(Archive& archive, SerializeScope scope) override { routing.serialize(archive, scope); }

    ComponentPool<Walker> walkers{*this, {.tag = "walkers", .dormant = Dormant::whileAsleep, .simulated = true}};
    Routing routing;

private:
    void begin(Walker& walker);
    void setOff(Walker& walker);
    void relocated(Walker& walker);

    void move();
    void move(float seconds);
    void goBack(Walker& walker);
    void survey();
    /// For up to four rows.
    void intend(std::size_t firstRow, std::size_t count, float seconds);
    void moveQuartet(std::size_t first, std::size_t count, float seconds);
    /// Answers with where the body ends the step.
    Vec3 carryOut(Walker& walker, const CrowdMember& member, const Encounter& encounter, std::size_t lane);
    /// `heading` is the yaw of its step.
    void show(Walker& walker, Vec3 end, float heading, float seconds);
    void prefetchPlace(std::size_t place) const;
    Vec3 followExactly(Walker& walker, Vec3 start, float stride);
    [[nodiscard]] bool seesPastCorner(const Walker& walker, Vec3 position) const;
    void passCorner(Walker& walker, Vec3 position);
    Vec3 leap(Walker& walker, Vec3 start, float stride);
    void land(Walker& walker, Vec3 position);
    void keepToRoute(Walker& walker, Vec3 position, bool crowded);
    void watchForStuck(Walker& walker, Vec3 position, bool goalTaken);
    [[nodiscard]] Claim freshClaim(const Walker& walker) const;
    void arrive(Walker& walker, Vec3 position);

    SimContext& sim_;
    const level::Level& level_;
    nav::NavProvider* nav_;
    Throng throng_;
};

} // namespace wits
