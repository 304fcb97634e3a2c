#pragma once

#include "core/clock.hpp"
#include "core/random.hpp"
#include "model/entities.hpp"
#include "model/relations.hpp"
#include "wits/events.hpp"

namespace wits {

/// What every room of one world shares.
struct Stage {
    std::uint64_t seed = 1;
    Clock clock;
    component::Settings settings;
    Entities entities;
    Relations relations;
    /// Of the step under way.
    std::vector<Event> events;

    [[nodiscard]] Duration now() const { return clock.now; }

    /// A character's own stream of randomness: from the seed that it was given, or else from its handle.
    [[nodiscard]] std::uint64_t seedOf(Slot slot, std::optional<std::int64_t> given = {}) const {
        return mix(seed, given ? ~static_cast<std::uint64_t>(*given) : entities.id(slot).id);
    }

    [[nodiscard]] Relations::Party party(Slot slot) const { return {entities.id(slot), entities.team(slot)}; }
    [[nodiscard]] Relation relation(Slot from, Slot to) const { return relations.between(party(from), party(to)); }

    void report(EventType type, Slot slot, Event::Details details) {
        events.emplace_back(type, entities.id(slot), std::move(details));
    }

    void visit(Archive& archive, Scope scope);
};

} // namespace wits
