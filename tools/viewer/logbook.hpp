// What has happened, by step, so that the story and the effects on screen follow a rewind.
#pragma once

#include "wits/inspect.hpp"

#include <deque>
#include <ranges>

namespace wits::viewer {

class EventLog {
public:
    /// The oldest are forgotten beyond this many.
    static constexpr std::size_t capacity = 50'000;

    struct Entry {
        std::uint64_t step = 0;
        Duration time;
        Event event;
        /// Where its entity stood.
        Vec3 place;
        /// Empty if the story leaves it out.
        std::string text;
        /// Of a change of state.
        std::string reason;
    };

    /// Takes the events of the world's last step.
    void note(const World& world, std::uint64_t step);
    void dropAfter(std::uint64_t step);

    [[nodiscard]] const std::deque<Entry>& entries() const { return entries_; }
    /// From the latest of that step, back to the oldest.
    [[nodiscard]] auto backFrom(std::uint64_t step) const {
        return std::ranges::subrange(std::make_reverse_iterator(endOf(step)), entries_.rend());
    }

private:
    [[nodiscard]] std::deque<Entry>::const_iterator endOf(std::uint64_t step) const;

    std::deque<Entry> entries_;
    Storyteller storyteller_;
};

} // namespace wits::viewer
