#pragma once

#include "replay/snapshot_track.hpp"
#include "viewer/game.hpp"

namespace wits::viewer {

/// A game whose past is shown by loading snapshots into a world of the viewer's own, which is never stepped.
class SnapshotGame : public Game {
public:
    using Game::Game;

    [[nodiscard]] std::size_t historyBytes() const override { return track_.bytes(); }

protected:
    /// Loads the last snapshot at or before `step` into `mirror_`, and shows that world.
    Result<> showSnapshot(std::uint64_t step);
    /// Pauses if the event log has a state change at `step` that a breakpoint names.
    void checkBreakpointsAt(std::uint64_t step);

    replay::SnapshotTrack track_;
    std::optional<World> mirror_;
    /// The step of the snapshot in `mirror_`.
    std::optional<std::uint64_t> loadedStep_;
};

} // namespace wits::viewer
