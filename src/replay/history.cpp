#include "replay/history.hpp"

#include "core/memory_scope.hpp"
#include "core/out_of_memory.hpp"
#include "core/text.hpp"
#include "world/world_access.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace wits {
namespace {

/// Saves the world, and throws if that fails, because an empty snapshot must not enter the history. The `World` or
/// `Recorder` call that is in progress catches the exception.
std::vector<std::byte> snapshotOrThrow(const World& world) {
    std::vector<std::byte> snapshot = world.save();
    if (snapshot.empty()) throwOutOfMemory();
    return snapshot;
}

} // namespace

Recorder::History::History(World& world, replay::Recording recording, std::size_t rewindBytes, std::uint32_t hashEvery)
    : world_(world), worldLifetime_(world::hooksOf(world).lifetime), header_(std::move(recording.header)),
      maxBytes_(rewindBytes), hashEvery_(std::max(hashEvery, 1U)), ops_(std::move(recording.ops)),
      track_(std::move(recording.track)), cursor_{0, recording.firstStep}, lastStep_(recording.firstStep) {
    keyframes_.push_back({cursor_, std::move(recording.start)});
    for (const replay::RecordedOp& op : ops_) {
        opBytes_ += op.bytes();
        lastStep_ += op.advances() ? 1 : 0;
    }
    if (hasTrack() && track_.empty()) track_.sample(world_, cursor_.step);
    world::hooksOf(world_).recorder = this;
}

Recorder::History::~History() {
    // The world may be gone already, because assigning to a `Replay` replaces its world first.
    if (!worldLifetime_.expired() && world::hooksOf(world_).recorder == this) world::hooksOf(world_).recorder = nullptr;
}

void Recorder::History::sent(const TimedCommand& command) {
    if (!world::hooksOf(world_).replaying) add(replay::RecordedOp::of(command));
}

void Recorder::History::stepped(Duration dt) {
    const world::WorldHooks& hooks = world::hooksOf(world_);
    if (hooks.replaying) return;
    header_.shared |= hooks.net != nullptr;
    const bool hashes = !isShared() && world_.steps() % hashEvery_ == 0;
    add({replay::RecordedOp::Kind::step, dt, hashes ? world_.hash() : 0, hooks.hostResults});
    if (hasTrack()) extendTrack(dt > Duration{});
}

void Recorder::History::extendTrack(bool advanced) {
    constexpr std::size_t maxTrackBytes = std::size_t{64} << 20U;
    const MemoryScope scope(Subsystem::recording);
    track_.addEvents(world_, cursor_.step + (advanced ? 0 : 1));
    if (advanced) track_.sampleIfDue(world_, cursor_.step);
    // Rewinding comes first, so the track has only the memory that is left.
    const std::size_t spare = maxBytes_ - std::min(maxBytes_, opBytes_ + keyframeBytes());
    track_.trim(maxBytes_ == 0 ? maxTrackBytes : std::min(maxTrackBytes, spare));
    if (isShared() && track_.empty()) track_.sample(world_, cursor_.step);
}

void Recorder::History::restored() {
    if (!world::hooksOf(world_).replaying)
        add({.kind = replay::RecordedOp::Kind::restore, .data = snapshotOrThrow(world_)});
}

void Recorder::History::add(replay::RecordedOp op) {
    const MemoryScope scope(Subsystem::recording);
    discardFuture();
    const bool advances = op.advances();
    ops_.push_back(std::move(op));
    opBytes_ += ops_.back().bytes();
    cursor_ = {ops_.size(), lastStep_ += advances ? 1 : 0};
    if (!advances || maxBytes_ == 0) return;
    addKeyframeIfDue();
    if (opBytes_ > maxBytes_ / 4) discardOldest();
}

void Recorder::History::discardFuture() {
    if (hasTrack() && cursor_.op < ops_.size()) track_.dropAfter(cursor_.step);
    for (; ops_.size() > cursor_.op; ops_.pop_back()) opBytes_ -= ops_.back().bytes();
    while (keyframes_.back().at.op > cursor_.op) keyframes_.pop_back();
    lastStep_ = cursor_.step;
    if (firstDifference_ > cursor_.step) firstDifference_.reset();
}

Result<> Recorder::History::seek(std::uint64_t step) {
    if (step < firstStep() || step > lastStep_)
        return makeError(fmt::format("step {} is not among those recorded, {} to {}", step, firstStep(), lastStep_));
    if (world::isStepping(world_)) return makeError("a world cannot be wound from inside its own step");
    if (world::hooksOf(world_).net != nullptr) return makeError("a shared world cannot be wound");
    world::hooksOf(world_).replaying = true;
    const auto replay = [&] {
        if (isShared()) return showSample(step);
        Result<> result = replayUpTo(step);
        if (result) compareHash();
        while (result && step == lastStep_ && cursor_.op < ops_.size()) {
            result = replayOne();
            if (result) compareHash();
        }
        return result;
    };
    Result<> result = orElse(replay, outOfMemoryIfPossible);
    world::hooksOf(world_).replaying = false;
    return result;
}

Result<> Recorder::History::replayUpTo(std::uint64_t step) {
    // Start from a keyframe strictly before the step, so that the step is replayed and its events can be read.
    const auto before = [&](const Keyframe& each) { return each.at.step < step; };
    const Keyframe& nearest = *(std::ranges::partition_point(keyframes_.begin() + 1, keyframes_.end(), before) - 1);
    if (world_.damaged() || step < cursor_.step || nearest.at.step > cursor_.step) {
        if (Result<> restored = world_.restore(nearest.snapshot); !restored) return restored;
        cursor_ = nearest.at;
    }
    while (cursor_.step < step) {
        if (Result<> replayed = replayOne(); !replayed) return replayed;
    }
    return Done{};
}

Result<> Recorder::History::showSample(std::uint64_t step) {
    if (Result<> restored = world_.restore(track_.snapshotOf(track_.sampleAt(step))); !restored) return restored;
    if (step < cursor_.step) cursor_ = keyframes_.front().at;
    while (cursor_.step < step) cursor_.step += ops_[cursor_.op++].advances() ? 1 : 0;
    return Done{};
}

Result<> Recorder::History::replayOne() {
    const replay::RecordedOp& op = ops_[cursor_.op];
    if (op.kind == replay::RecordedOp::Kind::command) {
        world_.schedule(op.command());
    } else if (op.kind == replay::RecordedOp::Kind::restore) {
        if (Result<> restored = world_.restore(op.data); !restored) return restored;
    } else {
        world::hooksOf(world_).hostResults = op.data;
        if (!world_.step(op.dt) && !world_.damaged())
            return makeError(fmt::format("step {} has an impossible length", cursor_.step + 1));
    }
    if (world_.damaged()) return outOfMemory({});
    ++cursor_.op;
    if (!op.advances()) return Done{};
    ++cursor_.step;
    if (maxBytes_ > 0) addKeyframeIfDue();
    return Done{};
}

void Recorder::History::compareHash() {
    if (header_.simulation != replay::simulationVersion || cursor_.op == 0) return;
    const replay::RecordedOp& last = ops_[cursor_.op - 1];
    if (last.hash == 0) return;
    const std::uint64_t hash = world_.hash();
    if (hash == 0) throwOutOfMemory();
    if (hash != last.hash) firstDifference_ = std::min(firstDifference_.value_or(cursor_.step), cursor_.step);
}

void Recorder::History::addKeyframeIfDue() {
    const MemoryScope scope(Subsystem::recording);
    if (cursor_.step < keyframes_.back().at.step + keyframeInterval_) return;
    keyframes_.push_back({cursor_, snapshotOrThrow(world_)});
    while (keyframes_.size() > 1 && keyframeBytes() > maxBytes_ / 4 * 3) thinKeyframes();
}

void Recorder::History::thinKeyframes() {
    std::erase_if(keyframes_, [index = 0](const Keyframe&) mutable { return index++ % 2 == 1; });
    keyframeInterval_ *= 2;
}

void Recorder::History::discardOldest() {
    // If there is no later keyframe, the present becomes the start.
    if (keyframes_.size() == 1) keyframes_.push_back({cursor_, snapshotOrThrow(world_)});
    keyframes_.erase(keyframes_.begin());
    const std::size_t dropped = keyframes_.front().at.op;
    for (const replay::RecordedOp& op : std::span(ops_).first(dropped)) opBytes_ -= op.bytes();
    ops_.erase(ops_.begin(), ops_.begin() + static_cast<std::ptrdiff_t>(dropped));
    for (Keyframe& keyframe : keyframes_) keyframe.at.op -= dropped;
    cursor_.op -= dropped;
    if (opBytes_ > maxBytes_ / 4) discardOldest();
}

std::size_t Recorder::History::keyframeBytes() const {
    std::size_t total = 0;
    for (const Keyframe& keyframe : keyframes_) total += keyframe.snapshot.capacity();
    return total;
}

replay::Recording Recorder::History::recording() const {
    return {header_, firstStep(), keyframes_.front().snapshot, ops_, hasTrack() ? track_ : replay::SnapshotTrack()};
}

} // namespace wits
