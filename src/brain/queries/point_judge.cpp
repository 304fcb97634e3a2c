// The stages that a point goes through, and the bounds on its score.
#include "brain/queries/point_judge.hpp"

#include "brain/queries/query_system.hpp"

namespace wits::brain {

std::optional<Vec3> placeNear(const MindImpl& npc, Vec3 point) {
    const motion::AgentParams params = npc.services.motion.paramsOf(npc.slot);
    const std::optional<Vec3> place = npc.services.motion.nav().snap(point, params);
    if (!place || (npc.sensor != nullptr && groundDistance(npc.sensor->territory.nearest(*place), *place) > 0.1F))
        return std::nullopt;
    const level::AreaMap& areas = npc.services.combat.level().areaMap();
    const bool feared =
        !params.costs.empty() &&
        level::CostSampler(areas, params.radius, params.costs, params.fly).at(*place) >= level::fearedCost;
    return feared ? std::nullopt : place;
}

PointJudge::PointJudge(const MindImpl& npc, const PointSource& source, std::span<const PointTest> tests,
                       std::optional<FunctionRef<bool(Vec3)>> accepts)
    : npc_(npc), services_(npc.services), source_(source), tests_(tests), accepts_(accepts),
      origin_(npc.mind.position()), cover_(npc, source.threat) {
    for (std::size_t test = 0; test < tests.size(); ++test) bestScores_[test] = bestScoreOf(tests[test], {});
}

std::int64_t PointJudge::work() const {
    const std::int64_t workPerProbe = services_.combat.level().grounds().hasMesh() ? 25 : 5;
    return otherWork_ + workPerProbe * (probes_ + cover_.rays);
}

bool PointJudge::putOnGround(ScoredPoint& point) {
    // Most samples for cover lie in the open. On a grid, one ray shows that sooner than finding room for the body.
    if (source_.shape == PointSource::Shape::cover && !cover_.mayShield(point.position)) return false;
    ++probes_;
    std::optional<Vec3> place = placeNear(npc_, point.position);
    if (place && source_.shape == PointSource::Shape::cover) place = cover_.shieldedPlaceNear(*place);
    if (!place || groundDistance(*place, point.position) > point.slack) return false;
    point.position = *place;
    point.slack = 0;
    return true;
}

bool PointJudge::advance(ScoredPoint& point) {
    const std::size_t stage = point.stage++;
    otherWork_ += 2;
    if (stage == 0) return putOnGround(point);
    if (stage == 1) return !services_.queries->claims().isTaken(npc_.slot, point.position);
    if (stage == firstTestStage + tests_.size()) {
        probes_ += 2;
        return (!accepts_ || (*accepts_)(point.position)) && npc_.mind.canReach(point.position);
    }
    const PointTest& test = tests_[stage - firstTestStage];
    const std::optional<float> measured = measure(test, point.position);
    const float value = std::clamp(measured.value_or(0), -PointTest::limit, PointTest::limit);
    point.score += test.weight * test.curve.at(value);
    return measured && value >= test.min && value <= test.max;
}

Interval PointJudge::rangeOf(const PointTest& test, const ScoredPoint& point) const {
    using Kind = PointTest::Kind;
    // The tolerance covers rounding.
    const float slack = point.slack > 0 ? point.slack + 0.01F : 0;
    switch (test.kind) {
    case Kind::distance: {
        const float distance = groundDistance(point.position, test.of);
        return {distance - slack, distance + slack};
    }
    case Kind::pathLength: return {groundDistance(point.position, origin_) - slack, PointTest::limit};
    case Kind::angle: return {0, 180};
    case Kind::allySpacing: return {0, maxAllySpacing};
    case Kind::pathExposure: return {0, PointTest::limit};
    case Kind::height:
    case Kind::custom: return {-PointTest::limit, PointTest::limit};
    default: return {0, 1};
    }
}

float PointJudge::bestScoreOf(const PointTest& test, const ScoredPoint& point) const {
    Interval values = rangeOf(test, point);
    values = {std::max(values.low, test.min), std::min(values.high, test.max)};
    if (values.low > values.high) return -INFINITY;
    if (test.weight == 0) return 0;
    if (!test.curve.points.empty()) values = test.curve.over(values);
    return test.weight * (test.weight > 0 ? values.high : values.low);
}

bool PointJudge::estimate(ScoredPoint& point) const {
    float bound = point.score;
    for (std::size_t next = std::max<std::size_t>(point.stage, firstTestStage) - firstTestStage; next < tests_.size();
         ++next) {
        const PointTest& test = tests_[next];
        const bool varies = test.kind == PointTest::Kind::distance || test.kind == PointTest::Kind::pathLength;
        bound += varies ? bestScoreOf(test, point) : bestScores_[next];
    }
    point.bound = bound;
    return bound > -INFINITY;
}

} // namespace wits::brain
