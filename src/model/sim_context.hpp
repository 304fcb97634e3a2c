#pragma once

#include "core/clock.hpp"
#include "core/jobs.hpp"
#include "core/random.hpp"
#include "model/day_clock.hpp"
#include "model/entities.hpp"
#include "model/host_bridge.hpp"
#include "model/point_index.hpp"
#include "model/relations.hpp"
#include "model/system_list.hpp"
#include "wits/events.hpp"

namespace wits::inline model {

/// The simulation data that all the systems of one world share.
struct SimContext {
    /// How many sight updates, AI ticks and path searches the current step has run.
    struct Counts {
        std::size_t sightUpdates = 0;
        std::size_t aiTicks = 0;
        std::size_t pathSearches = 0;
    };

    SimContext(std::uint64_t worldSeed, const detail::Extensions& registered)
        : seed(worldSeed), extensions(registered) {}

    std::uint64_t seed;
    const detail::Extensions& extensions;
    Clock clock;
    DayClock dayClock;
    component::Settings settings;
    Entities entities;
    Relations relations;
    SystemList systems{entities};
    Counts counts;
    /// The events of the current step.
    std::vector<Event> events;
    /// Whether AI LOD applies now: it is enabled, and the current step is past its schedule phase.
    bool lodActive = false;
    /// The players' positions, while `lodActive` is true.
    PointIndex viewpoints;
    HostBridge hostBridge;
    JobScheduler jobs;
    JobOutput<Event> reports{jobs, events};

    [[nodiscard]] Duration now() const { return clock.now; }
    /// Returns whether this step has passed a multiple of `interval`, for work that need not be done in every step.
    [[nodiscard]] bool hasPassed(Duration interval) const {
        return clock.now.flicks / interval.flicks != (clock.now - clock.dt).flicks / interval.flicks;
    }

    /// Returns the seed of an entity's own random stream, derived from `given` or else from the entity's id.
    [[nodiscard]] std::uint64_t seedOf(Slot slot, std::optional<std::int64_t> given = {}) const {
        return hashCombine(seed, given ? ~static_cast<std::uint64_t>(*given) : entities.id(slot).id);
    }

    [[nodiscard]] Relations::Key relationKey(Slot slot) const { return {entities.id(slot), entities.team(slot)}; }
    [[nodiscard]] Relation relation(Slot from, Slot to) const {
        return relations.between(relationKey(from), relationKey(to));
    }

    /// Returns the time between two sight updates or AI ticks. AI LOD lengthens it for an entity far from every player.
    [[nodiscard]] Duration lodInterval(Duration interval, Slot slot) const {
        return lodActive ? Duration{interval.flicks * slowdownAt(entities.position(slot))} : interval;
    }
    /// Returns the factor by which AI LOD lengthens intervals at `position`, which is a power of two.
    [[nodiscard]] int slowdownAt(Vec3 position) const;

    /// Reports an event about an entity. A job may call it.
    void report(EventType type, Slot slot, detail::EventDetails details) {
        reports.push({type, entities.id(slot), std::move(details)});
    }

    /// Reports a `rejected` or `reloaded` event. Only the stepping thread may call it.
    void reportMessage(EventType type, Entity entity, Ticket ticket, const std::string& message,
                       const std::string& file, std::uint32_t line);

    void serialize(Archive& archive, SerializeScope scope);
};

} // namespace wits::inline model
