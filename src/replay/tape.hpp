// What a recording holds, and how it is stored.
#pragma once

#include "core/archive.hpp"
#include "wits/commands.hpp"

namespace wits {

/// Raise it with any release in which the same commands can give other hashes.
inline constexpr std::uint32_t simulationVersion = 2;

/// One thing that was done to a world.
struct Call {
    enum class Kind : std::uint8_t { command = 0, step = 1, restore = 2 };

    static Call of(const TimedCommand& command);
    [[nodiscard]] TimedCommand command() const;
    [[nodiscard]] bool advances() const { return kind == Kind::step && dt > Duration{}; }
    [[nodiscard]] std::size_t bytes() const { return sizeof(Call) + data.capacity(); }

    Kind kind = Kind::step;
    Duration dt{};
    /// Of the world after a step; 0 if none was taken.
    std::uint64_t hash = 0;
    /// The command, the host's answers in the step, or the snapshot.
    Bytes data{};
};

/// All of a recording but its start and its calls.
struct TapeLabel {
    std::string name;
    Navigation level;
    std::uint32_t simulation = simulationVersion;
};

struct Tape {
    TapeLabel label;
    std::uint64_t firstStep = 0;
    /// A snapshot.
    Bytes start;
    std::vector<Call> calls;
};

Bytes writeTape(Tape tape);
Result<Tape> readTape(std::span<const std::byte> file);

} // namespace wits
