// Recording, rewinding and deterministic replay of a world.
#pragma once

#include "wits/world.hpp"

namespace wits {

/// Options for a `Recorder`.
struct RecorderOptions {
    /// The recording's display name.
    std::string name;
    /// The memory limit for rewinding. With 0, every step is kept, and seeking backwards replays from the start.
    /// Otherwise the recorder also takes snapshots to seek from, and stays within the limit by thinning those out and
    /// by discarding its oldest steps. It always keeps one snapshot, whatever its size.
    std::size_t rewindBytes = 0;
    /// The number of steps between two state hashes. In a world with many NPCs, a hash costs about as much as a step.
    std::uint32_t hashEvery = 1;
};

/// The moment of interest in a recording. The viewer opens the recording there.
struct Bookmark {
    std::uint64_t step = 0;
    /// The entity to select, if any.
    Entity entity;
    /// What happens at that step.
    std::string note;
};

struct Replay;

/// Records every command, step and restore of a world, from its construction on. The world must outlive the recorder
/// and must not be moved. A world can have one recorder at a time.
///
/// A multiplayer world cannot be replayed, so its recording holds up to 64 MiB of the latest snapshots, and `seek`
/// restores those. Call `Room::setDebugView`, or they lack what the NPCs of other peers think and perceive.
class Recorder {
public:
    /// Starts recording `world` from its current state. `level` must be the `Navigation` that the world was created
    /// from.
    Recorder(World& world, const Navigation& level, RecorderOptions options = {});
    Recorder(Recorder&& other) noexcept;
    Recorder& operator=(Recorder&& other) noexcept;
    ~Recorder();

    /// Returns the contents of a recording file, for `openRecording`. The file is self-contained, except for the code
    /// that the game has registered. If there is such code, the file also has up to 64 MiB of the latest snapshots,
    /// which the viewer shows without it. The result is empty if memory runs out.
    [[nodiscard]] std::vector<std::byte> save() const;

    // Step numbers match `World::steps`, except that restoring a snapshot does not set them back.

    /// Returns the earliest step that `seek` can reach.
    [[nodiscard]] std::uint64_t firstStep() const;
    /// Returns the latest step that `seek` can reach.
    [[nodiscard]] std::uint64_t lastStep() const;
    /// Returns the step that the world is currently at.
    [[nodiscard]] std::uint64_t step() const;

    /// Puts the world into its state after `step`. The later steps are kept until the world is next sent a command,
    /// stepped or restored. Seeking to the next step replays only that step, with its events. Seeking to the last step
    /// also replays the commands and restores that followed it.
    ///
    /// Fails if `step` is outside the recorded range, if the world is being stepped, or if it is in a multiplayer
    /// session.
    Result<> seek(std::uint64_t step);
    /// Returns the earliest step passed to `seek` at which the world's hash differed from the recorded one (a desync),
    /// or `std::nullopt` if there has been none.
    [[nodiscard]] std::optional<std::uint64_t> firstDifference() const;

    /// Sets the bookmark that `save` stores.
    void setBookmark(Bookmark bookmark);
    /// Returns the bookmark. Its step is 0 if there is none.
    [[nodiscard]] const Bookmark& bookmark() const;

    /// Returns the recording's display name.
    [[nodiscard]] const std::string& name() const;
    /// Returns the memory that the recorded steps and snapshots use.
    [[nodiscard]] std::size_t bytes() const;

private:
    friend Result<Replay> openRecording(std::span<const std::byte> file, WorldOptions options, std::size_t rewindBytes);
    class History;
    explicit Recorder(std::unique_ptr<History> history);

    std::unique_ptr<History> history_;
};

/// An opened recording: a world in its initial state, and a recorder whose `seek` plays it.
struct Replay {
    std::unique_ptr<World> world;
    Recorder recorder;
    /// False if a different version of the simulation made the recording, or if it is of a multiplayer world. It still
    /// plays, but hashes are not compared.
    bool comparable = true;
};

/// Opens a file from `Recorder::save`. `options` must register the same game code as the recorded world. Its seed is
/// ignored, because the recording stores one. `rewindBytes` is as in `RecorderOptions`. Fails if the file is damaged or
/// has a newer format.
Result<Replay> openRecording(std::span<const std::byte> file, WorldOptions options = {}, std::size_t rewindBytes = 0);

} // namespace wits
