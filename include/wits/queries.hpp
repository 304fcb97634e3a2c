// Position queries, which choose the best of many points for an NPC, and cover. The manual's page on tactics describes
// the JSON of a query.
#pragma once

#include "wits/logic.hpp"

namespace wits {

/// A position query that has been read and validated. It is immutable, and cheap to copy. A node type can have one as a
/// parameter, which is then either the query's JSON or the path of a `*.query.json` file.
class PositionQuery {
public:
    struct Definition;

    /// Constructs an empty query, which finds nothing.
    PositionQuery() = default;
    explicit PositionQuery(std::shared_ptr<const Definition> definition) : definition_(std::move(definition)) {}

    /// Reads the text of a query, which may use the tests in `registry.queryTests`. On failure, the result lists every
    /// error. `file` is used only in diagnostics.
    static Result<PositionQuery> parse(std::string_view json, const Registry& registry = {},
                                       const std::string& file = {});

    /// Returns null for an empty query.
    [[nodiscard]] const Definition* definition() const { return definition_.get(); }

private:
    std::shared_ptr<const Definition> definition_;
};

void describe(Fields& fields, PositionQuery& query);

/// What one of `Registry::queryTests` measures.
struct QuerySample {
    Vec3 position;
};

/// The result of `Mind::query`.
struct QueryResult {
    Status status = Status::failure;
    /// The best point, if `status` is success.
    Vec3 position;
};

/// One point of a query, as returned by `World::runQuery`.
struct QueryPoint {
    Vec3 position;
    /// Whether the point passed every filter.
    bool passed = false;
    /// The sum of its weighted scores, if it passed.
    float score = 0;
    /// The test that it failed, or else the one in which it fell furthest behind the winner. Besides the query's own
    /// tests, that may be `claimed` or `reachable`. It is empty for the winner, and for a point that ties with it.
    Symbol lostOn;
};

/// What a place offers as cover from one threat.
struct Cover {
    /// Whether the NPC must crouch to be shielded.
    bool low = false;
    /// The nearest place from which it can fire toward the threat. Behind low cover, that is usually the place itself.
    std::optional<Vec3> peek;
};

} // namespace wits
