// The contents of a recording, and its file format.
#pragma once

#include "replay/snapshot_track.hpp"
#include "wits/replay.hpp"

namespace wits::replay {

/// The version of the simulation's results. Increase it in any release in which the same commands can give other
/// hashes.
inline constexpr std::uint32_t simulationVersion = 6;

/// Whether recordings have a `track`. The smallest build leaves it out.
#ifdef WITS_SMALL
inline constexpr bool recordsSnapshots = false;
#else
inline constexpr bool recordsSnapshots = true;
#endif

/// One operation that was done to a world: a command, a step or a restore.
struct RecordedOp {
    enum class Kind : std::uint8_t { command = 0, step = 1, restore = 2 };

    static RecordedOp of(const TimedCommand& command);
    [[nodiscard]] TimedCommand command() const;
    /// Returns whether this is a step that advances time.
    [[nodiscard]] bool advances() const { return kind == Kind::step && dt > Duration{}; }
    [[nodiscard]] std::size_t bytes() const { return sizeof(RecordedOp) + data.capacity(); }

    Kind kind = Kind::step;
    Duration dt{};
    /// The world's hash after a step, or 0 if none was taken.
    std::uint64_t hash = 0;
    /// The command as JSON, the results of the host's callbacks during the step, or the restored snapshot.
    Bytes data{};
};

/// The parts of a recording that the world's operations do not change.
struct RecordingHeader {
    std::string name;
    Navigation level;
    std::uint32_t simulation = simulationVersion;
    Bookmark bookmark{};
    /// The result of `describeGameCode`.
    Json gameCode{};
    /// Whether other peers took part. What they did is not among the operations, so only the track shows the past.
    bool shared = false;
};

struct Recording {
    RecordingHeader header;
    std::uint64_t firstStep = 0;
    /// A snapshot of the world at `firstStep`.
    Bytes start;
    std::vector<RecordedOp> ops;
    /// What the viewer shows if `ops` cannot be replayed, or not without the game's code. Otherwise it is empty.
    SnapshotTrack track{};
};

Bytes writeRecording(Recording recording);
Result<Recording> readRecording(std::span<const std::byte> file);

} // namespace wits::replay
