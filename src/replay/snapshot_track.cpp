#include "replay/snapshot_track.hpp"

namespace wits::detail {

void serialize(Columns<EventDetails>& columns) {
    columns.add("other", &EventDetails::other);
    columns.add("position", &EventDetails::position);
    columns.add("amount", &EventDetails::amount, valid::amount);
    columns.add("name", &EventDetails::name);
    columns.add("from", &EventDetails::from);
    columns.add("to", &EventDetails::to);
    columns.add("ticket", &EventDetails::ticket);
}

} // namespace wits::detail

namespace wits::replay {
namespace {

/// The mean size of the state that is saved for each step.
constexpr std::size_t snapshotBytesPerStep = std::size_t{128} << 10U;
constexpr int deltasPerBase = 60;

} // namespace

void serialize(Columns<SnapshotTrack::Sample>& columns) {
    columns.add("step", &SnapshotTrack::Sample::step);
    columns.add("isBase", &SnapshotTrack::Sample::isBase);
    columns.add("data", &SnapshotTrack::Sample::data);
}

void serialize(Columns<SnapshotTrack::TimedEvent>& columns) {
    using TimedEvent = SnapshotTrack::TimedEvent;
    columns.add("step", &TimedEvent::step);
    columns.add("time", &TimedEvent::time, valid::timestamp);
    columns.add("type", &TimedEvent::type, ValidRange{0, 255}); // A later release may have more types.
    columns.add("entity", &TimedEvent::entity);
    columns.add("details", &TimedEvent::details);
    columns.add("data", &TimedEvent::data);
}

Event SnapshotTrack::TimedEvent::event() const {
    detail::EventDetails whole = details;
    whole.data = std::make_shared<const Json>(data);
    return {type, entity, std::move(whole)};
}

void SnapshotTrack::sampleIfDue(const World& world, std::uint64_t step) {
    if (step >= nextDue_) sample(world, step);
}

void SnapshotTrack::sample(const World& world, std::uint64_t step) {
    Bytes snapshot = world.save();
    if (snapshot.empty()) return;
    dropSamplesFrom(step);
    nextDue_ = step + 1 + snapshot.size() / snapshotBytesPerStep;
    const bool isBase = !encoder_ || ++deltasSinceBase_ > deltasPerBase;
    if (isBase) {
        encoder_ = std::make_shared<const Encoder>(snapshot);
        deltasSinceBase_ = 0;
    }
    samples_.push_back({step, isBase, isBase ? std::move(snapshot) : encoder_->deltas.encode(snapshot)});
    samples_.back().data.shrink_to_fit();
    sampleBytes_ += sizeof(Sample) + samples_.back().data.size();
}

void SnapshotTrack::addEvents(const World& world, std::uint64_t step) {
    for (const Event& each : world.events()) {
        events_.push_back(
            {step,
             world.now(),
             each.type,
             each.entity,
             {each.who(), each.position(), each.amount(), each.kind(), each.from(), each.to(), each.ticket()},
             each.payload()});
    }
}

void SnapshotTrack::dropSamplesFrom(std::uint64_t step) {
    for (; !samples_.empty() && samples_.back().step >= step; samples_.pop_back()) {
        if (samples_.back().isBase) encoder_.reset();
        sampleBytes_ -= sizeof(Sample) + samples_.back().data.size();
        nextDue_ = 0;
    }
}

void SnapshotTrack::dropAfter(std::uint64_t step) {
    dropSamplesFrom(step + 1);
    while (!events_.empty() && events_.back().step > step) events_.pop_back();
}

void SnapshotTrack::trim(std::size_t maxBytes) {
    while (bytes() > maxBytes) {
        const auto next = std::find_if(samples_.begin() + (empty() ? 0 : 1), samples_.end(),
                                       [](const Sample& each) { return each.isBase; });
        const std::uint64_t firstKept = next != samples_.end() ? next->step : UINT64_MAX;
        if (next == samples_.end()) encoder_.reset();
        for (const Sample& each : std::span(samples_.begin(), next)) sampleBytes_ -= sizeof(Sample) + each.data.size();
        samples_.erase(samples_.begin(), next);
        std::erase_if(events_, [&](const TimedEvent& each) { return each.step <= firstKept; });
    }
}

const SnapshotTrack::Sample& SnapshotTrack::sampleAt(std::uint64_t step) const {
    return *(std::ranges::upper_bound(samples_.begin() + 1, samples_.end(), step, {}, &Sample::step) - 1);
}

Bytes SnapshotTrack::snapshotOf(const Sample& sample) const {
    if (sample.isBase) return sample.data;
    const Sample* base = &sample;
    while (!base->isBase && base != samples_.data()) --base;
    // A world may grow a lot between two samples, but not by copies of what it was.
    const std::size_t maxSize = std::max(std::size_t{256} << 20U, 2 * (base->data.size() + sample.data.size()));
    return decodeDelta(base->data, sample.data, maxSize).value_or(Bytes());
}

void SnapshotTrack::serialize(Archive& archive) {
    archive.value("samples", samples_);
    archive.value("events", events_);
    if (!archive.loading()) return;
    archive.require((empty() || samples_.front().isBase) && std::ranges::is_sorted(samples_, {}, &Sample::step) &&
                        std::ranges::is_sorted(events_, {}, &TimedEvent::step),
                    "its snapshots or events are out of order");
    for (const Sample& each : samples_) sampleBytes_ += sizeof(Sample) + each.data.size();
}

} // namespace wits::replay
