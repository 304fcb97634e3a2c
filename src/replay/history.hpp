#pragma once

#include "replay/recording.hpp"
#include "wits/replay.hpp"
#include "world/world_hooks.hpp"

namespace wits {

/// A world's calls, snapshots taken among them, and where among them the world now is.
class Recorder::History final : public world::RecorderHook {
public:
    /// The world must be as the tape starts.
    History(World& world, replay::Recording tape, std::size_t rewindBytes, std::uint32_t hashEvery = 1);
    History(const History&) = delete;
    History& operator=(const History&) = delete;
    ~History() override;

    void sent(const TimedCommand& command) override;
    void stepped(Duration dt) override;
    void restored() override;

    Result<> seek(std::uint64_t step);
    [[nodiscard]] replay::Recording tape() const;

    [[nodiscard]] const replay::RecordingHeader& label() const { return label_; }
    [[nodiscard]] std::uint64_t firstStep() const { return keyframes_.front().at.step; }
    [[nodiscard]] std::uint64_t lastStep() const { return lastStep_; }
    [[nodiscard]] std::uint64_t step() const { return now_.step; }
    [[nodiscard]] std::optional<std::uint64_t> firstDifference() const { return firstDifference_; }
    [[nodiscard]] std::size_t bytes() const { return callBytes_ + keyframeBytes(); }

private:
    /// A place between two calls.
    struct Point {
        std::size_t call = 0;
        std::uint64_t step = 0;
    };
    struct Keyframe {
        Point at;
        Bytes snapshot;
    };

    void add(replay::RecordedOp call);
    void dropTheFuture();
    Result<> replayUpTo(std::uint64_t step);
    Result<> replayOne();
    void compare();
    void keepKeyframe();
    void thinKeyframes();
    void dropTheOldest();
    [[nodiscard]] std::size_t keyframeBytes() const;

    World& world_;
    std::weak_ptr<const bool> worldsLife_;
    replay::RecordingHeader label_;
    std::size_t cap_;
    std::uint32_t hashEvery_;
    std::vector<replay::RecordedOp> calls_;
    std::size_t callBytes_ = 0;
    /// In order. The first is the start, and is always there.
    std::vector<Keyframe> keyframes_;
    /// Steps between two keyframes.
    std::uint64_t spacing_ = 60;
    Point now_;
    std::uint64_t lastStep_;
    std::optional<std::uint64_t> firstDifference_;
};

} // namespace wits
