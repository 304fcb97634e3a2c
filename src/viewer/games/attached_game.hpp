#pragma once

#include "viewer/games/snapshot_game.hpp"

namespace wits::viewer {

/// A world that a game owns and steps. Its history is kept only while a page is open. If the game does not honour a
/// pause, the page stays at the step at which it was paused.
class AttachedGame final : public SnapshotGame {
public:
    /// `afterStep` is called after each of the world's steps.
    AttachedGame(World& live, std::optional<Scene> source, std::function<void()> afterStep);
    AttachedGame(const AttachedGame&) = delete;
    AttachedGame& operator=(const AttachedGame&) = delete;
    ~AttachedGame() override;

    /// Starts keeping a history, or discards it and ends any pause.
    void setWatched(bool watched);
    [[nodiscard]] bool isWatched() const { return watched_; }
    [[nodiscard]] bool wantsPause() const { return watched_ && (past_ || (paused && !allowsOneStep_)); }
    /// Returns false once the world has been destroyed.
    [[nodiscard]] bool hasWorld() const { return !lifetime_.expired(); }

    [[nodiscard]] Steps steps() const override;
    Diagnostics advance() override;
    [[nodiscard]] bool isPlaying() const override { return !paused && past_; }
    void setPaused(bool pause) override;
    Result<> seek(std::uint64_t step) override;
    void playOn() override;
    Result<> edit(const TimedCommand& change) override;
    [[nodiscard]] const World& liveWorld() const override { return live_; }
    void stepped(Duration dt) override;

private:
    void observe(bool advanced);
    Result<> show(std::uint64_t step);

    World& live_;
    std::weak_ptr<const bool> lifetime_;
    std::function<void()> afterStep_;
    /// Counts as `World::steps` does, except that restoring a snapshot does not set it back.
    std::uint64_t lastStep_;
    /// The step that is shown, unless that is the live world.
    std::optional<std::uint64_t> past_;
    bool watched_ = false;
    bool allowsOneStep_ = false;
};

} // namespace wits::viewer
