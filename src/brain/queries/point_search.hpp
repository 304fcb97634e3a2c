#pragma once

#include "brain/queries/point_judge.hpp"

namespace wits::brain {

/// Finds the best point of a query by branch and bound. Each point has an upper bound on its score, which costs almost
/// nothing to compute: no path, for example, is shorter than the straight line. Only the point with the highest bound
/// is tested further, so the first to pass all its tests is the winner, and most points get no ray or path at all.
class PointSearch {
public:
    void begin(PointJudge& judge);
    /// Continues until the judge's work reaches `budget`. It returns `running` if it has not finished by then.
    QueryResult advance(PointJudge& judge, std::int64_t budget);
    /// Does the whole search in one call.
    std::optional<Vec3> run(PointJudge& judge);
    /// Returns the score of the point that the search has found.
    [[nodiscard]] float bestScore() const { return open_.front().score; }
    void serialize(Archive& archive);

private:
    /// A heap, with the highest bound in front.
    std::vector<ScoredPoint> open_;
};

/// Tests every point of a plan, and returns them from the best to the worst. It leaves out the samples that have no
/// ground or no cover.
std::vector<QueryPoint> explainQuery(const MindImpl& npc, const QueryPlan& plan);

} // namespace wits::brain
