// What a recording holds, and how it is stored.
#pragma once

#include "core/archive.hpp"
#include "wits/commands.hpp"

namespace wits::replay {

/// Raise it with any release in which the same commands can give other hashes.
inline constexpr std::uint32_t simulationVersion = 2;

/// One thing that was done to a world.
struct RecordedOp {
    enum class Kind : std::uint8_t { command = 0, step = 1, restore = 2 };

    static RecordedOp of(const TimedCommand& command);
    [[nodiscard]] TimedCommand command() const;
    [[nodiscard]] bool advances() const { return kind == Kind::step && dt > Duration{}; }
    [[nodiscard]] std::size_t bytes() const { return sizeof(RecordedOp) + data.capacity(); }

    Kind kind = Kind::step;
    Duration dt{};
    /// Of the world after a step; 0 if none was taken.
    std::uint64_t hash = 0;
    /// The command, the host's answers in the step, or the snapshot.
    Bytes data{};
};

/// All of a recording but its start and its calls.
struct RecordingHeader {
    std::string name;
    Navigation level;
    std::uint32_t simulation = simulationVersion;
};

struct Recording {
    RecordingHeader header;
    std::uint64_t firstStep = 0;
    /// A snapshot.
    Bytes start;
    std::vector<RecordedOp> ops;
};

Bytes writeRecording(Recording tape);
Result<Recording> readRecording(std::span<const std::byte> file);

} // namespace wits::replay
