#pragma once

#include "replay/recording.hpp"
#include "wits/replay.hpp"
#include "world/world_hooks.hpp"

namespace wits {

/// A recorder's timeline: the operations done to a world, periodic snapshots (keyframes), and the world's position
/// among them. Seeking restores a keyframe and replays the operations that follow it.
class Recorder::History final : public world::RecorderHook {
public:
    /// `world` must be in the state in which `recording` starts. `rewindBytes` limits the memory: a quarter for
    /// operations and the rest for keyframes. With 0, every operation is kept and no keyframes are added.
    History(World& world, replay::Recording recording, std::size_t rewindBytes, std::uint32_t hashEvery = 1);
    History(const History&) = delete;
    History& operator=(const History&) = delete;
    ~History() override;

    void sent(const TimedCommand& command) override;
    void stepped(Duration dt) override;
    void restored() override;

    Result<> seek(std::uint64_t step);
    [[nodiscard]] replay::Recording recording() const;

    [[nodiscard]] replay::RecordingHeader& header() { return header_; }
    [[nodiscard]] std::uint64_t firstStep() const { return keyframes_.front().at.step; }
    [[nodiscard]] std::uint64_t lastStep() const { return lastStep_; }
    [[nodiscard]] std::uint64_t step() const { return cursor_.step; }
    [[nodiscard]] std::optional<std::uint64_t> firstDifference() const { return firstDifference_; }
    [[nodiscard]] std::size_t bytes() const { return opBytes_ + keyframeBytes() + track_.bytes(); }

private:
    /// A position in the timeline: the index of the next operation, and the number of steps so far.
    struct Position {
        std::size_t op = 0;
        std::uint64_t step = 0;
    };
    struct Keyframe {
        Position at;
        Bytes snapshot;
    };

    void add(replay::RecordedOp op);
    [[nodiscard]] bool hasTrack() const {
        return isShared() || (replay::recordsSnapshots && !header_.gameCode.is(Json::Type::null));
    }
    [[nodiscard]] bool isShared() const { return replay::recordsSnapshots && header_.shared; }
    void extendTrack(bool advanced);
    /// Discards everything after the cursor. A new operation after a rewind starts a new future.
    void discardFuture();
    Result<> replayUpTo(std::uint64_t step);
    Result<> replayOne();
    /// Restores the last snapshot of the track at or before `step`.
    Result<> showSample(std::uint64_t step);
    /// Compares the world's hash with the one recorded for the last operation, and notes the first desync.
    void compareHash();
    void addKeyframeIfDue();
    /// Discards every second keyframe, and doubles the interval.
    void thinKeyframes();
    /// Moves the start to later keyframes until the operations fit their budget.
    void discardOldest();
    [[nodiscard]] std::size_t keyframeBytes() const;

    World& world_;
    std::weak_ptr<const bool> worldLifetime_;
    replay::RecordingHeader header_;
    std::size_t maxBytes_;
    std::uint32_t hashEvery_;
    std::vector<replay::RecordedOp> ops_;
    std::size_t opBytes_ = 0;
    replay::SnapshotTrack track_;
    /// The keyframes in order. The first is the start of the recording, and always exists.
    std::vector<Keyframe> keyframes_;
    /// The number of steps between keyframes.
    std::uint64_t keyframeInterval_ = 60;
    Position cursor_;
    std::uint64_t lastStep_;
    std::optional<std::uint64_t> firstDifference_;
};

} // namespace wits
