#pragma once

#include "core/archive.hpp"
#include "nav/agent_profile.hpp"

#include <optional>
#include <span>
#include <vector>

namespace wits::nav {

enum class PathStatus : std::uint8_t { found = 0, partial = 1, unreachable = 2 };
enum class SearchStatus : std::uint8_t { suspended, succeeded, failed };

struct PathQuery {
    Vec3 from;
    Vec3 to;
    AgentProfile agent{};
    /// Whether the caller wants the whole path and its `gridLength`. Otherwise a clear straight line needs no search,
    /// and a path with very many turns is cut short and reported as partial.
    bool wholePath = false;
    /// Whether the search runs to its end and its work counts against no budget. It may then use caches that earlier
    /// searches have filled, which change its work but not its result.
    bool unbudgeted = false;
};

/// The result of a search. Callers reuse one, so that a search allocates nothing.
struct PathResult {
    PathStatus status = PathStatus::unreachable;
    /// The corners from the start to the goal, both of which are snapped to walkable ground.
    std::vector<Vec3> points;
    /// The indices of the points that are reached over an off-mesh link, such as a jump or a ladder.
    std::vector<std::size_t> linkEnds;
    /// On a grid, the length in metres of the shortest 8-way path, before string pulling.
    std::optional<double> gridLength;
    /// The work that the last call did, in the units of `routeBudget`.
    std::int64_t work = 0;

    void clear() {
        status = PathStatus::unreachable;
        points.clear();
        linkEnds.clear();
        gridLength.reset();
        work = 0;
    }
};

/// A time-sliced path search: it can stop when its budget is spent, be saved, and continue in a later step.
///
/// The level may change while a search is suspended. The search then continues safely, but its result may be blocked or
/// wrongly unreachable, so the caller must check it.
class PathSearch {
public:
    PathSearch() = default;
    PathSearch(const PathSearch&) = delete;
    PathSearch& operator=(const PathSearch&) = delete;
    virtual ~PathSearch() = default;

    /// Starts or continues the search, and returns whether it has finished and filled in `path`. Pass the same query
    /// until it has; the call after that starts a new search. A call stops once its work reaches `budget`, which it
    /// passes by at most the work of one node or of smoothing the result.
    virtual bool advance(const PathQuery& query, std::int64_t budget, PathResult& path) = 0;
    /// Abandons a suspended search.
    virtual void reset() = 0;
    virtual void serialize(Archive& archive) = 0;
};

/// Reports every goal as unreachable.
class FailingSearch final : public PathSearch {
public:
    bool advance(const PathQuery& /*query*/, std::int64_t /*budget*/, PathResult& path) override {
        path.clear();
        path.work = 1;
        return true;
    }
    void reset() override {}
    void serialize(Archive& /*archive*/) override {}
};

} // namespace wits::nav
