#include "brain/queries/point_search.hpp"

#include "core/limits.hpp"
#include "core/sort.hpp"

namespace wits::brain {
namespace {

constexpr auto isWorse = [](const ScoredPoint& a, const ScoredPoint& b) {
    return a.bound < b.bound || (a.bound == b.bound && a.order > b.order);
};

/// A point that has been through all the stages that it could pass.
struct Verdict {
    ScoredPoint point;
    bool passed = true;
    /// What each test added to the score.
    std::array<float, limits::queryTests> scores{};
};

Verdict judgeFully(PointJudge& judge, const ScoredPoint& point, std::size_t tests) {
    Verdict verdict{point};
    while (verdict.passed && !judge.isFinished(verdict.point)) {
        const float before = verdict.point.score;
        const std::size_t test = verdict.point.stage - PointJudge::firstTestStage;
        verdict.passed = judge.advance(verdict.point);
        if (test < tests) verdict.scores[test] = verdict.point.score - before;
    }
    return verdict;
}

Symbol reasonOf(const Verdict& loser, const Verdict& winner, std::span<const PointTest> tests) {
    if (!loser.passed) {
        if (loser.point.stage == PointJudge::firstTestStage) return "claimed";
        const std::size_t test = loser.point.stage - PointJudge::firstTestStage - 1;
        return test < tests.size() ? tests[test].name : "reachable";
    }
    Symbol reason;
    float deficit = 0;
    for (std::size_t test = 0; test < tests.size(); ++test) {
        if (winner.scores[test] - loser.scores[test] <= deficit) continue;
        deficit = winner.scores[test] - loser.scores[test];
        reason = tests[test].name;
    }
    return reason;
}

} // namespace

void PointSearch::begin(PointJudge& judge) {
    open_.clear();
    judge.generate(open_);
    std::size_t kept = 0;
    for (ScoredPoint& point : open_) {
        if (judge.estimate(point)) open_[kept++] = point;
    }
    open_.resize(kept);
    std::ranges::make_heap(open_, isWorse);
}

QueryResult PointSearch::advance(PointJudge& judge, std::int64_t budget) {
    while (!open_.empty()) {
        if (judge.isFinished(open_.front())) return {Status::success, open_.front().position};
        std::ranges::pop_heap(open_, isWorse);
        ScoredPoint& point = open_.back();
        bool passes = true;
        do {
            passes = judge.advance(point) && judge.estimate(point);
        } while (passes && !judge.isFinished(point) && !isWorse(point, open_.front()));
        if (passes) {
            std::ranges::push_heap(open_, isWorse);
        } else {
            open_.pop_back();
        }
        if (judge.work() >= budget && !open_.empty()) return {Status::running};
    }
    return {};
}

std::optional<Vec3> PointSearch::run(PointJudge& judge) {
    begin(judge);
    const QueryResult result = advance(judge, INT64_MAX);
    return result.status == Status::success ? std::optional(result.position) : std::nullopt;
}

void serialize(Columns<ScoredPoint>& columns) {
    columns.add("position", &ScoredPoint::position);
    columns.add("slack", &ScoredPoint::slack, valid::distance);
    columns.add("score", &ScoredPoint::score, valid::amount);
    columns.add("bound", &ScoredPoint::bound, valid::amount);
    columns.add("order", &ScoredPoint::order);
    columns.add("stage", &ScoredPoint::stage, ValidRange{0, limits::queryTests + PointJudge::firstTestStage + 1});
}

void PointSearch::serialize(Archive& archive) {
    archive.value("open", open_);
    if (archive.loading() && !archive.failed())
        archive.require(std::ranges::is_heap(open_, isWorse), "a position query's points are out of order");
}

std::vector<QueryPoint> explainQuery(const MindImpl& npc, const QueryPlan& plan) {
    PointJudge judge(npc, plan.source, plan.tests);
    std::vector<ScoredPoint> points;
    judge.generate(points);
    std::vector<Verdict> verdicts;
    for (const ScoredPoint& point : points) {
        const Verdict verdict = judgeFully(judge, point, plan.tests.size());
        if (verdict.point.stage > 1) verdicts.push_back(verdict);
    }
    sortBy(verdicts, [](const Verdict& each) {
        return std::tuple(!each.passed, each.passed ? -each.point.score : 0, each.point.order);
    });
    std::vector<QueryPoint> explained;
    explained.reserve(verdicts.size());
    for (const Verdict& each : verdicts) {
        explained.push_back({each.point.position, each.passed, each.passed ? each.point.score : 0,
                             reasonOf(each, verdicts.front(), plan.tests)});
    }
    return explained;
}

} // namespace wits::brain
