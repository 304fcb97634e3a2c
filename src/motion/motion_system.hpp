#pragma once

#include "core/function_ref.hpp"
#include "level/spatial_grid.hpp"
#include "motion/avoidance.hpp"
#include "motion/inertia.hpp"
#include "motion/link_use.hpp"
#include "motion/path_request_queue.hpp"
#include "nav/bake_scheduler.hpp"

#include <bitset>

namespace wits::motion {

/// Moves agents: it takes move requests, finds paths for them, and follows those paths with local avoidance (see
/// avoidance.hpp).
class MotionSystem final : public System {
public:
    MotionSystem(SimContext& sim, const level::Level& level, nav::NavProvider& nav, nav::BakeScheduler& bakes)
        : System(sim, Subsystem::movement), pathRequests(sim, nav, agents), sim_(sim), level_(level), nav_(nav),
          bakes_(bakes) {}

    /// Starts or updates a move request. A request from a different owner starts a new move.
    Progress moveTo(Slot slot, Vec3 goal, const Gait& gait, RequestOwner owner);
    /// Moves at a constant velocity, without a path. Walls and other agents still deflect the agent.
    void steer(Slot slot, Vec3 velocity, RequestOwner owner);
    void stop(Slot slot);
    void face(Slot slot, float yaw, RequestOwner owner);
    /// Ends the move and the facing that `owner` requested.
    void release(Slot slot, RequestOwner owner);
    /// Restarts the moves of agents that had stopped short of a goal behind one of `dead`.
    void closeRanks(std::span<const Entity> dead);
    void reportUnreachable(Slot slot, Vec3 goal) { pathRequests.reportUnreachable(agents.ensure(slot), goal); }

    /// Returns whether the agent is within `radius` of `goal`, on the same storey and with no wall between them.
    [[nodiscard]] bool isAt(Slot slot, Vec3 goal, float radius) const;
    [[nodiscard]] bool canReach(Slot slot, Vec3 goal) const;
    [[nodiscard]] AgentParams paramsOf(Slot slot) const {
        return agents.has(slot) ? agents.find(slot)->params : AgentParams{};
    }
    /// Returns the distance between the centres of two agents when they touch.
    [[nodiscard]] float contactDistance(Slot a, Slot b) const { return paramsOf(a).radius + paramsOf(b).radius; }
    /// Returns the radius of an entity's body, or the default radius if it has none.
    [[nodiscard]] float radiusOf(Entity entity) const;
    [[nodiscard]] nav::NavProvider& nav() const { return nav_; }

    /// Moves an entity at once, and sets its velocity to zero.
    void teleport(Slot slot, Vec3 to);
    /// Moves an entity at once, and derives its velocity from the time since its previous pose.
    void setPose(Slot slot, Vec3 to);
    /// Moves an agent onto walkable ground if it is just off it or inside a wall, unless the game positions that agent.
    void snapToGround(Slot slot);
    /// Lifts an agent that is below the terrain, such as a player whose height was left at 0 on a hill.
    void liftAboveTerrain(Slot slot);
    /// Moves agents out of new walls, and requests new paths where the changes affect the old ones.
    void onLevelChanged(std::span<const level::Aabb> changed);
    /// Does the same for one agent whose level may have changed anywhere.
    void revalidatePath(Slot slot);
    /// Moves an agent to the nearest place where it fits, however far away, and restarts its move. Use it when the
    /// ground has been replaced.
    void relocateToGround(Slot slot);
    /// Completes the crossing of an off-mesh link that the host has carried out.
    void finishLink(Slot slot);
    /// While an agent queues for a link it is not stuck, and it gives way to everyone.
    void setQueuing(NavAgent& agent, bool queuing);
    /// Has navmeshes baked for every agent, after the level's ground has changed.
    void requireNavmeshes();

    void run(Phase phase) override;
    void rebuild(EntitySpec& spec) override;
    void onDeath(Slot slot) override;
    void onSleepChanged(Slot slot) override;
    void beforeRowsRemoved(Slot slot) override { pathRequests.withdraw(slot); }
    void serialize(Archive& archive, SerializeScope scope) override { pathRequests.serialize(archive, scope); }

    decltype(NavAgent::corners)::PoolLease cornerBlocks;
    ComponentPool<NavAgent> agents{*this, {.tag = "walkers", .dormant = Dormant::whileAsleep, .simulated = true}};
    PathRequestQueue pathRequests;
    ComponentPool<LinkUse> linkUses{*this, {"linkUses"}};

    /// An agent that has stalled against a body that it cannot push.
    struct Blockage {
        Slot agent;
        Slot blocker;
    };
    /// The blockages of this step's move phase. `DetourSystem` takes and clears them.
    std::vector<Blockage> blockages;

private:
    void begin(NavAgent& agent);
    void startWalking(NavAgent& agent);
    void onRelocated(NavAgent& agent);
    /// Returns a place where the agent fits, from the nearest of `rings` rings around `centre` that has one.
    [[nodiscard]] std::optional<Vec3> findGroundAround(Vec3 centre, const NavAgent& agent, int rings) const;

    void move();
    void move(float seconds);
    void startReturn(NavAgent& agent);
    /// Fills in the `CrowdMember` of each row in a range.
    void takeSnapshots(std::size_t firstRow, std::size_t endRow, float seconds);
    /// Returns whether an agent stands still and has no reason to move, so that it can skip avoidance on this step.
    [[nodiscard]] bool canRest(const NavAgent& agent, const CrowdMember& member, float seconds) const;
    void rest(NavAgent& agent, float seconds);
    void moveBatches(std::size_t first, std::size_t end, float seconds);
    void moveBatch(const Batch& batch, float seconds);
    [[nodiscard]] AvoidanceResult avoid(const Batch& batch, float seconds) const;
    void receivePush(NavAgent& agent, const AvoidanceResult& result, std::size_t lane);
    // These two return where an agent ends the step, with and without a neighbour in its way.
    Vec3 stepInCrowd(NavAgent& agent, const CrowdMember& member, const AvoidanceResult& avoidance, std::size_t lane);
    Vec3 stepAlone(NavAgent& agent, const CrowdMember& member, float seconds);
    /// Returns whether a check that an agent in a crowd makes once in `periods` of `checkPeriod_` is due.
    [[nodiscard]] bool isDue(const NavAgent& agent, unsigned periods) const {
        return ((sim_.clock.steps + agent.slot) & (periods * checkPeriod_ - 1)) == 0;
    }
    [[nodiscard]] bool isStalled(const NavAgent& agent) const;
    [[nodiscard]] bool isTrackingDue(const NavAgent& agent, const CrowdMember& member) const;
    /// Updates the path and the progress of an agent that may have left its path.
    void trackPath(NavAgent& agent, Vec3 position, bool crowded, bool goalTaken);
    void writePoses(const Batch& batch, const Lanes<Vec3>& ends, const Lanes<float>& headings, unsigned pushed,
                    float seconds);
    // These two write the pose, or the wanted velocity and yaw if the host moves the agent.
    void writePosition(NavAgent& agent, Vec3 end, float seconds);
    /// Turns toward the requested facing, or else toward `heading`.
    void turn(NavAgent& agent, float heading, float seconds);
    void limitByInertia(const NavAgent& agent, CrowdMember& member, float seconds) const;

    void forEachAgentNearMovingBox(FunctionRef<void(const level::Obb&, NavAgent&, CrowdMember&)> visit);
    void steerAroundMovingBoxes();
    void pushOutOfMovingBoxes();
    Vec3 followExactly(NavAgent& agent, Vec3 start, float maxDisplacement);
    [[nodiscard]] bool canSkipCorner(const NavAgent& agent, Vec3 position) const;
    void passCorner(NavAgent& agent, Vec3 position);
    Vec3 crossLink(NavAgent& agent, Vec3 start, float maxDisplacement, float seconds);
    void leaveLink(NavAgent& agent, Vec3 position);
    void correctPath(NavAgent& agent, Vec3 position, bool crowded);
    void detectStuck(NavAgent& agent, Vec3 position, bool goalTaken);
    /// Returns a standing body that the agent cannot push, and that it would come within `gap` metres of at `point`.
    [[nodiscard]] const CrowdMember* findImmovableNear(const NavAgent& agent, Vec3 point, float gap) const;
    /// Returns whether the agent stands beside a body that occupies its goal.
    [[nodiscard]] bool isBesideOccupiedGoal(const NavAgent& agent, Vec3 position) const;
    /// Acts on an agent that has made no progress for a second.
    void handleStall(NavAgent& agent, Vec3 position);
    [[nodiscard]] Priority newPriority(const NavAgent& agent) const;
    void arrive(NavAgent& agent, Vec3 position);

    SimContext& sim_;
    const level::Level& level_;
    nav::NavProvider& nav_;
    nav::BakeScheduler& bakes_;
    ComponentPool<Inertia> inertia_{*this, {}, nullptr};
    /// A Bloom filter of the ids that have had a radius other than the default. It spares `radiusOf` most look-ups.
    std::bitset<256> mayHaveOwnRadius_;
    CrowdGrid crowd_;
    /// `NavProvider::hasGround` and `flatGrid`, during the move phase.
    bool hasGround_ = false;
    const nav::WalkableGrid* flatGrid_ = nullptr;
    /// The number of steps in about a seventh of a second. It is a power of two.
    unsigned checkPeriod_ = 1;
    /// Scratch space of `closeRanks`.
    level::SpatialGrid fallen_;
    JobOutput<Blockage> blockageOutput_{sim_.jobs, blockages};
};

} // namespace wits::motion
