#pragma once

#include "brain/queries/cover_probe.hpp"
#include "brain/queries/query_plan.hpp"
#include "core/limits.hpp"

namespace wits::brain {

/// A point of a query, and how far its tests have got.
struct ScoredPoint {
    Vec3 position;
    /// How far the point may still move, in metres, until it has been put on the ground.
    float slack = 0;
    /// The sum of the scores so far, and the highest that the final sum can be.
    float score = 0;
    float bound = 0;
    /// Its position among the points, which breaks ties.
    std::uint32_t order = 0;
    /// The number of stages that it has passed. The first puts it on the ground, the second checks the claims, each of
    /// the next is a test, and the last checks that it can be reached.
    std::uint8_t stage = 0;
};

/// Returns the nearest point to `point` where the NPC fits, unless that is outside its territory or in a feared area.
std::optional<Vec3> placeNear(const MindImpl& npc, Vec3 point);

/// Generates and tests the points of one query for one NPC, with only what that NPC knows. A job may use it, unless the
/// query has a path test or one of the game's own.
class PointJudge {
public:
    static constexpr std::size_t firstTestStage = 2;

    /// The arguments must outlive the object. `accepts` is one more filter, which runs after the tests.
    PointJudge(const MindImpl& npc, const PointSource& source, std::span<const PointTest> tests,
               std::optional<FunctionRef<bool(Vec3)>> accepts = {});

    /// Appends the points, in their order. point_sources.cpp defines it.
    void generate(std::vector<ScoredPoint>& points);
    /// Runs a point's next stage, and returns whether it passed.
    bool advance(ScoredPoint& point);
    [[nodiscard]] bool isFinished(const ScoredPoint& point) const {
        return point.stage > firstTestStage + tests_.size();
    }
    /// Sets a point's `bound` without any costly work. Returns false if it is bound to fail a filter.
    bool estimate(ScoredPoint& point) const;

    /// Returns the work so far, in the units of `routeBudget`.
    [[nodiscard]] std::int64_t work() const;

private:
    // point_sources.cpp
    using AddPoint = FunctionRef<void(Vec3 position, float slack)>;
    void addRings(AddPoint add) const;
    /// With `regions`, which are in order of their lowest X, it adds only the points that are inside one of them as
    /// seen from above.
    void addLattice(AddPoint add, float slack, const std::optional<std::vector<level::Aabb>>& regions = {}) const;
    void addCover(AddPoint add) const;
    void addObjects(Symbol tag, AddPoint add) const;
    void addEntities(AddPoint add) const;

    bool putOnGround(ScoredPoint& point);
    [[nodiscard]] Interval rangeOf(const PointTest& test, const ScoredPoint& point) const;
    /// Returns the most that `test` could add to the score, or minus infinity if the point cannot pass it.
    [[nodiscard]] float bestScoreOf(const PointTest& test, const ScoredPoint& point) const;

    // point_tests.cpp
    /// Returns nothing if the point has no value, as when there is no path to it.
    std::optional<float> measure(const PointTest& test, Vec3 point);
    std::span<const Ally> allies();
    float allySpacingAt(Vec3 point);
    bool isInLineOfFire(const PointTest& test, Vec3 point);
    [[nodiscard]] bool isInKnownHazard(Vec3 point) const;
    bool canShoot(const PointTest& test, Vec3 point);
    [[nodiscard]] std::optional<float> measureCustom(const PointTest& test, Vec3 point) const;
    /// Returns the corners of the path to a point, from the NPC's position on, or none if there is no path.
    std::span<const Vec3> pathTo(Vec3 point);
    float exposureOf(std::span<const Vec3> path, Vec3 watcher);

    const MindImpl& npc_;
    BrainServices& services_;
    const PointSource& source_;
    std::span<const PointTest> tests_;
    std::optional<FunctionRef<bool(Vec3)>> accepts_;
    Vec3 origin_;
    CoverProbe cover_;
    /// The results of `bestScoreOf` for the tests whose range is the same at every point.
    std::array<float, limits::queryTests> bestScores_{};
    /// The number of rays and ground tests, and the other work.
    int probes_ = 0;
    std::int64_t otherWork_ = 0;

    std::optional<std::vector<Ally>> allies_;
    /// The goal of `path_`, which two tests of one point share.
    std::optional<Vec3> pathGoal_;
    nav::PathResult path_;
};

/// `allySpacing` reads as this many metres if no ally is nearer.
inline constexpr float maxAllySpacing = 10;

} // namespace wits::brain
