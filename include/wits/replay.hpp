// Recording a world, winding it back, and playing a recording again.
#pragma once

#include "wits/world.hpp"

namespace wits {

struct RecorderOptions {
    /// What a viewer calls the recording.
    std::string name;
    /// With 0 it keeps everything, and a seek backwards replays from the start. Otherwise it also takes snapshots to
    /// seek from, and stays within this many bytes: first by spacing those out, and then by forgetting its oldest
    /// steps. It always keeps one snapshot, however large.
    std::size_t rewindBytes = 0;
    /// Steps between two hashes. With a crowd, a hash costs about as much as a step.
    std::uint32_t hashEvery = 1;
};

struct Replay;

/// Notes every command, step and restore of a world from now on. The world must outlive it and must not be moved, and
/// has one recorder at a time.
class Recorder {
public:
    /// `level` is what the world was made from.
    Recorder(World& world, const Navigation& level, RecorderOptions options = {});
    Recorder(Recorder&& other) noexcept;
    Recorder& operator=(Recorder&& other) noexcept;
    ~Recorder();

    /// A file that needs nothing else to be replayed, except a game's own registered code. Empty if memory runs out.
    [[nodiscard]] std::vector<std::byte> save() const;

    // Steps are counted as `World::steps` counts them, except that a restore does not set them back.

    [[nodiscard]] std::uint64_t firstStep() const;
    [[nodiscard]] std::uint64_t lastStep() const;
    /// Where the world is now.
    [[nodiscard]] std::uint64_t step() const;

    /// Makes the world as it was after that step. The later steps are kept until the world is next sent a command,
    /// stepped or restored. Seeking the very next step replays just that one, with its events. The last step comes with
    /// all that was done after it.
    Result<> seek(std::uint64_t step);
    /// The earliest step that was sought and whose hash was not the recorded one.
    [[nodiscard]] std::optional<std::uint64_t> firstDifference() const;

    [[nodiscard]] const std::string& name() const;
    /// What its steps and snapshots take up.
    [[nodiscard]] std::size_t bytes() const;

private:
    friend Result<Replay> openRecording(std::span<const std::byte> file, WorldOptions options, std::size_t rewindBytes);
    class History;
    explicit Recorder(std::unique_ptr<History> history);

    std::unique_ptr<History> history_;
};

/// A world at the start of a recording, and a recorder that holds the rest.
struct Replay {
    std::unique_ptr<World> world;
    Recorder recorder;
    /// False if another version of the simulation made it. It then plays, but no hash is compared.
    bool comparable = true;
};

/// The recording gives the seed.
Result<Replay> openRecording(std::span<const std::byte> file, WorldOptions options = {}, std::size_t rewindBytes = 0);

} // namespace wits
