#pragma once

#include "replay/recording.hpp"
#include "viewer/games/snapshot_game.hpp"

namespace wits::viewer {

/// A recording of a game with code of its own, which is shown from its snapshots and cannot be played on.
class RecordedGame final : public SnapshotGame {
public:
    /// `recording` must have a track. `registry` gets stubs for the game's code.
    static Result<std::unique_ptr<Game>> open(replay::Recording recording, const Registry& registry);

    explicit RecordedGame(std::string name) : SnapshotGame(Mode::recorded, std::move(name), std::nullopt) {}

    [[nodiscard]] Steps steps() const override { return steps_; }
    Diagnostics advance() override;
    Result<> seek(std::uint64_t step) override;
    Result<> edit(const TimedCommand& change) override;
    void stepped(Duration /*dt*/) override {}

private:
    Result<> fillEventLog();

    Steps steps_;
};

} // namespace wits::viewer
