#pragma once

#include "core/delta.hpp"
#include "wits/world.hpp"

namespace wits::replay {

/// A world's past as frequent snapshots and the events between them. Showing it runs none of the game's code, unlike a
/// replay. Most snapshots are stored as a delta from an earlier one, their base.
class SnapshotTrack {
public:
    struct Sample {
        std::uint64_t step = 0;
        bool isBase = false;
        Bytes data;
    };
    struct TimedEvent {
        /// The step after which the event is in the past.
        std::uint64_t step = 0;
        Duration time;
        EventType type{};
        Entity entity;
        detail::EventDetails details;
        Json data;

        [[nodiscard]] Event event() const;
    };

    /// Takes a snapshot if one is due. A large world's are further apart, which bounds the mean cost of a step.
    void sampleIfDue(const World& world, std::uint64_t step);
    /// Takes a snapshot, which replaces any of that step or a later one.
    void sample(const World& world, std::uint64_t step);
    /// Appends the events of the world's last step.
    void addEvents(const World& world, std::uint64_t step);
    void dropAfter(std::uint64_t step);
    /// Drops the oldest snapshots and events until the rest fit.
    void trim(std::size_t maxBytes);

    /// Returns the last sample at or before `step`, or else the first. The track must not be empty.
    [[nodiscard]] const Sample& sampleAt(std::uint64_t step) const;
    /// Returns the snapshot of one of this track's samples. It is empty if the sample is damaged.
    [[nodiscard]] Bytes snapshotOf(const Sample& sample) const;

    [[nodiscard]] bool empty() const { return samples_.empty(); }
    [[nodiscard]] std::size_t bytes() const { return sampleBytes_ + events_.size() * sizeof(TimedEvent); }
    [[nodiscard]] std::span<const TimedEvent> events() const { return events_; }

    void serialize(Archive& archive);

private:
    /// The latest base, indexed for encoding. Copies of a track share it.
    struct Encoder {
        explicit Encoder(Bytes snapshot) : base(std::move(snapshot)) {}

        Bytes base;
        DeltaEncoder deltas{base};
    };

    void dropSamplesFrom(std::uint64_t step);

    std::vector<Sample> samples_;
    std::vector<TimedEvent> events_;
    std::size_t sampleBytes_ = 0;
    std::uint64_t nextDue_ = 0;
    std::shared_ptr<const Encoder> encoder_;
    int deltasSinceBase_ = 0;
};

} // namespace wits::replay
