#pragma once

#include "viewer/game.hpp"

namespace wits::viewer {

/// A single-player world that the viewer steps and records.
class LocalGame final : public Game {
public:
    LocalGame(std::unique_ptr<World> owned, Scene source);
    /// Its event log fills as `playThrough` replays the recording.
    explicit LocalGame(Replay replay);

    /// Replays a recording to its end, and calls `onStep` after each step.
    Result<> playThrough(const std::function<void()>& onStep);

    [[nodiscard]] Steps steps() const override;
    /// While rewound, it replays the recorded step, unless the user is steering the player.
    Diagnostics advance() override;
    Result<> seek(std::uint64_t step) override;
    /// Moves the later steps to `earlierRuns`. Edits made in those steps are applied again, so that the user can try a
    /// change from an earlier moment.
    void playOn() override;
    /// The command is applied at once if the game is paused or if it spawns the player.
    void command(const Command& command) override;
    /// While rewound, the edit waits, because applying it would discard the later steps.
    Result<> edit(const TimedCommand& change) override;
    [[nodiscard]] std::size_t waitingEdits() const override { return waiting_.size(); }
    [[nodiscard]] const Recorder* recorder() const override { return &recorder_; }
    [[nodiscard]] std::size_t historyBytes() const override { return recorder_.bytes(); }
    void stepped(Duration dt) override;

private:
    /// Applies the queued commands with a step of zero length.
    void applyNow();
    void applyWaitingEdits();

    std::unique_ptr<World> owned_;
    Recorder recorder_;
    std::vector<TimedCommand> waiting_;
    bool logsReplay_ = false;
    /// The last step of the recording that the game was opened from, until the user branches off it.
    std::optional<std::uint64_t> recordingEnd_;
};

} // namespace wits::viewer
