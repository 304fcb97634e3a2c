#include "replay/history.hpp"

#include "core/out_of_memory.hpp"
#include "core/text.hpp"
#include "world/world_access.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace wits {
namespace {

/// An empty snapshot must not enter the history. The `World` or `Recorder` call that is under way catches this.
std::vector<std::byte> snapshotOrThrow(const World& world) {
    std::vector<std::byte> snapshot = world.save();
    if (snapshot.empty()) throw std::bad_alloc();
    return snapshot;
}

} // namespace

Recorder::History::History(World& world, replay::Recording tape, std::size_t rewindBytes, std::uint32_t hashEvery)
    : world_(world), worldsLife_(world::hooksOf(world).lifetime), label_(std::move(tape.header)), cap_(rewindBytes),
      hashEvery_(std::max(hashEvery, 1U)), calls_(std::move(tape.ops)), now_{0, tape.firstStep},
      lastStep_(tape.firstStep) {
    keyframes_.push_back({now_, std::move(tape.start)});
    for (const replay::RecordedOp& call : calls_) {
        callBytes_ += call.bytes();
        lastStep_ += call.advances() ? 1 : 0;
    }
    world::hooksOf(world_).recorder = this;
}

Recorder::History::~History() {
    // Assigning to a `Replay` replaces its world first.
    if (!worldsLife_.expired() && world::hooksOf(world_).recorder == this) world::hooksOf(world_).recorder = nullptr;
}

void Recorder::History::sent(const TimedCommand& command) {
    if (!world::hooksOf(world_).replaying) add(replay::RecordedOp::of(command));
}

void Recorder::History::stepped(Duration dt) {
    const world::WorldHooks& hooks = world::hooksOf(world_);
    if (hooks.replaying) return;
    add({replay::RecordedOp::Kind::step, dt, world_.steps() % hashEvery_ == 0 ? world_.hash() : 0, hooks.hostResults});
}

void Recorder::History::restored() {
    if (!world::hooksOf(world_).replaying)
        add({.kind = replay::RecordedOp::Kind::restore, .data = snapshotOrThrow(world_)});
}

void Recorder::History::add(replay::RecordedOp call) {
    dropTheFuture();
    const bool advances = call.advances();
    calls_.push_back(std::move(call));
    callBytes_ += calls_.back().bytes();
    now_ = {calls_.size(), lastStep_ += advances ? 1 : 0};
    if (!advances || cap_ == 0) return;
    keepKeyframe();
    if (callBytes_ > cap_ / 4) dropTheOldest();
}

void Recorder::History::dropTheFuture() {
    for (; calls_.size() > now_.call; calls_.pop_back()) callBytes_ -= calls_.back().bytes();
    while (keyframes_.back().at.call > now_.call) keyframes_.pop_back();
    lastStep_ = now_.step;
    if (firstDifference_ > now_.step) firstDifference_.reset();
}

Result<> Recorder::History::seek(std::uint64_t step) {
    if (step < firstStep() || step > lastStep_)
        return makeError(fmt::format("step {} is not among those recorded, {} to {}", step, firstStep(), lastStep_));
    if (world::isStepping(world_)) return makeError("a world cannot be wound from inside its own step");
    if (world::hooksOf(world_).net != nullptr) return makeError("a shared world cannot be wound");
    world::hooksOf(world_).replaying = true;
    const auto replay = [&] {
        Result<> result = replayUpTo(step);
        if (result) compare();
        while (result && step == lastStep_ && now_.call < calls_.size()) {
            result = replayOne();
            if (result) compare();
        }
        return result;
    };
    Result<> result = orElse(replay, outOfMemoryIfPossible);
    world::hooksOf(world_).replaying = false;
    return result;
}

Result<> Recorder::History::replayUpTo(std::uint64_t step) {
    // From a keyframe before the step, and not at it, so that the step's events are there to be read.
    const auto before = [&](const Keyframe& each) { return each.at.step < step; };
    const Keyframe& nearest = *(std::ranges::partition_point(keyframes_.begin() + 1, keyframes_.end(), before) - 1);
    if (world_.damaged() || step < now_.step || nearest.at.step > now_.step) {
        if (Result<> restored = world_.restore(nearest.snapshot); !restored) return restored;
        now_ = nearest.at;
    }
    while (now_.step < step) {
        if (Result<> replayed = replayOne(); !replayed) return replayed;
    }
    return Done{};
}

Result<> Recorder::History::replayOne() {
    const replay::RecordedOp& call = calls_[now_.call];
    if (call.kind == replay::RecordedOp::Kind::command) {
        world_.schedule(call.command());
    } else if (call.kind == replay::RecordedOp::Kind::restore) {
        if (Result<> restored = world_.restore(call.data); !restored) return restored;
    } else {
        world::hooksOf(world_).hostResults = call.data;
        if (!world_.step(call.dt) && !world_.damaged())
            return makeError(fmt::format("step {} has an impossible length", now_.step + 1));
    }
    if (world_.damaged()) return outOfMemory({});
    ++now_.call;
    if (!call.advances()) return Done{};
    ++now_.step;
    if (cap_ > 0) keepKeyframe();
    return Done{};
}

void Recorder::History::compare() {
    if (label_.simulation != replay::simulationVersion || now_.call == 0) return;
    const replay::RecordedOp& last = calls_[now_.call - 1];
    if (last.hash == 0) return;
    const std::uint64_t hash = world_.hash();
    if (hash == 0) throw std::bad_alloc();
    if (hash != last.hash) firstDifference_ = std::min(firstDifference_.value_or(now_.step), now_.step);
}

void Recorder::History::keepKeyframe() {
    if (now_.step < keyframes_.back().at.step + spacing_) return;
    keyframes_.push_back({now_, snapshotOrThrow(world_)});
    while (keyframes_.size() > 1 && keyframeBytes() > cap_ / 4 * 3) thinKeyframes();
}

void Recorder::History::thinKeyframes() {
    std::erase_if(keyframes_, [index = 0](const Keyframe&) mutable { return index++ % 2 == 1; });
    spacing_ *= 2;
}

void Recorder::History::dropTheOldest() {
    // The present becomes the start if no keyframe lies between.
    if (keyframes_.size() == 1) keyframes_.push_back({now_, snapshotOrThrow(world_)});
    keyframes_.erase(keyframes_.begin());
    const std::size_t dropped = keyframes_.front().at.call;
    for (const replay::RecordedOp& call : std::span(calls_).first(dropped)) callBytes_ -= call.bytes();
    calls_.erase(calls_.begin(), calls_.begin() + static_cast<std::ptrdiff_t>(dropped));
    for (Keyframe& keyframe : keyframes_) keyframe.at.call -= dropped;
    now_.call -= dropped;
    if (callBytes_ > cap_ / 4) dropTheOldest();
}

std::size_t Recorder::History::keyframeBytes() const {
    std::size_t total = 0;
    for (const Keyframe& keyframe : keyframes_) total += keyframe.snapshot.capacity();
    return total;
}

replay::Recording Recorder::History::tape() const {
    return {label_, firstStep(), keyframes_.front().snapshot, calls_};
}

} // namespace wits
