// A position query as a designer writes it.
#pragma once

#include "brain/nodes/params.hpp"
#include "brain/queries/query_plan.hpp"

namespace wits {

struct PositionQuery::Definition {
    struct Points : brain::PointSource {
        brain::Target around{{.known = brain::Target::Known::self}};
        /// The threat of `cover`.
        brain::Target from{{.known = brain::Target::Known::target}};
    };
    struct Test {
        brain::PointTest test;
        brain::Target of{{.known = brain::Target::Known::self}};
        brain::Target from{{.known = brain::Target::Known::self}};
    };

    Points points;
    /// In the order in which they run.
    std::vector<Test> tests;

    /// Looks up the targets in what an NPC knows. Returns nothing if the points or a filter need a missing one. A score
    /// of a missing target is left out.
    [[nodiscard]] std::optional<brain::QueryPlan> planFor(const Mind& mind) const;
    /// Returns a hash that tells this query from the others that one node may ask.
    [[nodiscard]] std::uint64_t key() const;
};

void describe(Fields& fields, PositionQuery::Definition& definition);

} // namespace wits
