#pragma once

#include "wits/inspect.hpp"

#include <deque>
#include <ranges>

namespace wits::viewer {

/// The events of a game by step, so that the log panel and the visual effects can follow a rewind.
class EventLog {
public:
    /// Beyond this many entries, the oldest are dropped.
    static constexpr std::size_t capacity = 50'000;

    struct Entry {
        std::uint64_t step = 0;
        Duration time;
        Event event;
        /// Where the event's entity stood at the time.
        Vec3 position;
        /// The sentence for the log panel. Empty for an event that only has a visual effect.
        std::string text;
        /// The reason for a state change. Empty for other events.
        std::string reason;
    };

    /// Appends an event, unless it has neither a sentence nor a visual effect.
    void add(const World& world, const Event& event, std::uint64_t step, Duration time);
    /// Appends the state changes of the NPCs that other peers simulate, for which this peer gets no events.
    void addStatesOfReplicas(const World& world, std::uint64_t step);
    void dropAfter(std::uint64_t step);

    [[nodiscard]] const std::deque<Entry>& entries() const { return entries_; }
    /// Returns the entries up to and including `step`, newest first.
    [[nodiscard]] auto newestFirst(std::uint64_t step) const {
        return std::ranges::subrange(std::make_reverse_iterator(endOf(step)), entries_.rend());
    }

private:
    [[nodiscard]] std::deque<Entry>::const_iterator endOf(std::uint64_t step) const;

    std::deque<Entry> entries_;
    Storyteller storyteller_;
    std::map<Entity, Symbol> replicaStates_;
};

} // namespace wits::viewer
