#pragma once

#include "nav/level_nav.hpp"

namespace wits::nav {

/// Spreads the bakes that new sizes of agent and new chunks need over steps, one bake at a time, at the rate that the
/// setting `bakeBudget` gives. The schedule is simulation state, so a cached tile appears no sooner than any other.
class BakeScheduler final : public System {
public:
    /// `nav` is null if the host does the pathfinding.
    BakeScheduler(SimContext& sim, LevelNav* nav) : System(sim, Subsystem::navigation), sim_(sim), nav_(nav) {}

    /// Makes sure that every piece of ground has a navmesh for an agent that is at `position`, or is baking one.
    void require(const AgentProfile& agent, Vec3 position);
    /// Call it after the navigation has been updated. Returns whether any piece is new, so that every agent must be
    /// passed to `require` again.
    bool onLevelChanged();

    /// While this is false, as when a scene is set up or a snapshot is loaded, a navmesh is baked at once.
    bool defers = false;

    void run(Phase phase) override;
    void serialize(Archive& archive, SerializeScope scope) override;

private:
    struct Bake {
        Entity piece;
        std::uint64_t pieceHash = 0;
        float radius = 0;
        float height = 0;
        float fly = 0;
        Vec3 focus;
        /// `BakeProgress::tiles` in each of the last steps, from the latest back.
        std::array<float, bakeStages> started{};
        /// A finished bake stays in the list, so that the next agent of its size does not wait.
        bool finished = false;

        [[nodiscard]] AgentProfile size() const;
    };
    friend void serialize(Columns<Bake>& columns);

    void requireOn(LevelNav::Piece& piece, const AgentProfile& agent, Vec3 position);
    void advance(Bake& bake);

    SimContext& sim_;
    LevelNav* nav_;
    std::vector<Bake> bakes_;
    /// The sizes that have been required since the pieces last changed, and `LevelNav::piecesVersion` at that time.
    std::vector<AgentProfile> required_;
    std::uint64_t piecesVersion_ = 1;
};

} // namespace wits::nav
