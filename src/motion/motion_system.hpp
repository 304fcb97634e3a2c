#pragma once

#include "motion/path_request_queue.hpp"
#include "motion/throng.hpp"

namespace wits::motion {

class Encounter;

/// Bodies: the orders that they take, and how they carry them out.
class MotionSystem final : public System {
public:
    /// `ways` is null on a level with no ground.
    MotionSystem(SimContext& sim, const level::Level& level, nav::NavProvider* nav)
        : System(sim), pathRequests(sim, nav, agents), sim_(sim), level_(level), nav_(nav) {}

    /// Gives or renews an order. One that differs in its giver starts afresh.
    Progress moveTo(Slot slot, Vec3 goal, const Gait& gait, RequestOwner owner);
    /// Keeps a velocity, with no route; walls and other bodies still turn it aside.
    void steer(Slot slot, Vec3 velocity, RequestOwner owner);
    void stop(Slot slot);
    void face(Slot slot, float yaw, RequestOwner owner);
    /// Ends the move and the facing that `giver` ordered.
    void release(Slot slot, RequestOwner owner);
    void reportUnreachable(Slot slot, Vec3 goal) { pathRequests.reportUnreachable(agents.ensure(slot), goal); }

    [[nodiscard]] bool isAt(Slot slot, Vec3 goal, float radius) const;
    [[nodiscard]] bool canReach(Slot slot, Vec3 goal) const;
    [[nodiscard]] AgentParams paramsOf(Slot slot) const {
        return agents.has(slot) ? agents.find(slot)->params : AgentParams{};
    }
    /// Returns the distance between the centres of two bodies when they touch.
    [[nodiscard]] float contactDistance(Slot a, Slot b) const { return paramsOf(a).radius + paramsOf(b).radius; }
    [[nodiscard]] nav::NavProvider* nav() const { return nav_; }

    /// Puts an entity somewhere else at once, at rest.
    void teleport(Slot slot, Vec3 to);
    /// The same, but at the speed that it must have had to get there.
    void setPose(Slot slot, Vec3 to);
    /// Moves a body that is just off walkable ground onto it, unless the game is the one who places it.
    void snapToGround(Slot slot);
    /// Lifts a player that has been put under the ground, as one is whose height was left at 0 on a hill.
    void liftAboveTerrain(Slot slot);
    /// Takes in changes to the level: moves bodies out of new walls, and routes them round.
    void onLevelChanged(std::span<const level::Aabb> changed);
    /// The same for a body that comes from a level that may have differed anywhere.
    void revalidatePath(Slot slot);
    /// The same on other ground: it goes to the nearest place where it fits, however far, and is routed again.
    void relocateToGround(Slot slot);
    /// Ends the crossing of a link that the host has carried out.
    void finishLink(Slot slot);

    void run(Phase phase) override;
    void rebuild(EntitySpec& spec) override;
    void onDeath(Slot slot) override;
    void onSleepChanged(Slot slot) override;
    void beforeRowsRemoved(Slot slot) override { pathRequests.withdraw(slot); }
    void serialize(Archive& archive, SerializeScope scope) override { pathRequests.serialize(archive, scope); }

    ComponentPool<NavAgent> agents{*this, {.tag = "walkers", .dormant = Dormant::whileAsleep, .simulated = true}};
    PathRequestQueue pathRequests;

private:
    void begin(NavAgent& agent);
    void setOff(NavAgent& agent);
    void relocated(NavAgent& agent);

    void move();
    void move(float seconds);
    void goBack(NavAgent& agent);
    void survey();
    /// For up to four rows.
    void intend(std::size_t firstRow, std::size_t count, float seconds);
    void moveQuartet(std::size_t first, std::size_t count, float seconds);
    /// Answers with where the body ends the step.
    Vec3 carryOut(NavAgent& agent, const CrowdMember& member, const Encounter& encounter, std::size_t lane);
    /// `heading` is the yaw of its step.
    void show(NavAgent& agent, Vec3 end, float heading, float seconds);
    void prefetchPlace(std::size_t place) const;
    Vec3 followExactly(NavAgent& agent, Vec3 start, float stride);
    [[nodiscard]] bool seesPastCorner(const NavAgent& agent, Vec3 position) const;
    void passCorner(NavAgent& agent, Vec3 position);
    Vec3 leap(NavAgent& agent, Vec3 start, float stride);
    void land(NavAgent& agent, Vec3 position);
    void keepToRoute(NavAgent& agent, Vec3 position, bool crowded);
    void watchForStuck(NavAgent& agent, Vec3 position, bool goalTaken);
    [[nodiscard]] Claim freshClaim(const NavAgent& agent) const;
    void arrive(NavAgent& agent, Vec3 position);

    SimContext& sim_;
    const level::Level& level_;
    nav::NavProvider* nav_;
    Throng throng_;
};

} // namespace wits::motion
