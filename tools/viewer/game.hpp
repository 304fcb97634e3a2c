#pragma once

#include "viewer/event_log.hpp"
#include "viewer/file_errors.hpp"
#include "viewer/player_controller.hpp"
#include "viewer/step_profile.hpp"
#include "wits/replay.hpp"
#include "wits/scene.hpp"

namespace wits::viewer {

/// The memory limit of one game's rewind history.
inline constexpr std::size_t maxHistoryBytes = std::size_t{256} << 20U;

/// The network session of a multiplayer world. Such a world is stepped through this interface, and cannot be paused or
/// rewound.
class NetPeers {
public:
    NetPeers() = default;
    NetPeers(const NetPeers&) = delete;
    NetPeers& operator=(const NetPeers&) = delete;
    virtual ~NetPeers() = default;

    /// Steps the world and exchanges updates with the peers. An error ends the game.
    virtual Diagnostics step(Duration dt) = 0;
    [[nodiscard]] virtual Entity player() const = 0;
    virtual void setDebugView(bool open) = 0;
};

/// A world as the viewer runs it, with playback control, rewind history, breakpoints and live edits.
class Game {
public:
    /// Pauses the game when `entity` enters `state`. A null entity matches every entity.
    struct Breakpoint {
        Entity entity;
        Symbol state;
    };

    /// `netPeers` is null for a single-player world.
    Game(std::unique_ptr<World> ownedWorld, const Scene& scene, const Registry& registry,
         std::unique_ptr<NetPeers> netPeers);
    explicit Game(Replay replay);

    /// Advances by one step. While rewound, it replays the recorded step, unless the user is steering the player.
    Diagnostics advance();
    Result<> seek(std::uint64_t step);
    /// While rewound, discards the later steps and resumes live simulation. Edits made in those steps are applied
    /// again, so that the user can try a change from an earlier moment.
    void branchHistory();

    /// Sends a command for the next step. It is applied at once if the game is paused or if it spawns the player.
    void command(Command command);
    /// Changes a definition at once. Returns the error if the world rejects the change.
    Result<> edit(const TimedCommand& change);
    /// Hot-reloads the files that have been saved since the last call.
    void reloadSavedFiles();

    [[nodiscard]] std::uint64_t step() const { return recorder ? recorder->step() : world->steps(); }
    [[nodiscard]] bool isRewound() const { return recorder && recorder->step() < recorder->lastStep(); }
    /// Returns the last step whose log entries are visible. While rewound, later ones are still in the future.
    [[nodiscard]] std::uint64_t lastVisibleStep() const { return isRewound() ? step() : UINT64_MAX; }
    [[nodiscard]] Duration stepLength() const;

    std::string title;
    std::unique_ptr<World> world;
    std::unique_ptr<NetPeers> peers;
    /// Empty in a multiplayer world.
    std::optional<Recorder> recorder;

    PlayerController controller;
    EventLog eventLog;
    FileErrors fileErrors;
    StepProfile profile;

    bool paused = false;
    /// Why the game paused by itself, such as a breakpoint. Empty if the user paused it.
    std::string pauseReason;
    double speed = 1;
    std::vector<Breakpoint> breakpoints;
    /// The original values of each preset that has been tuned in the viewer, by name and with every key.
    std::map<std::string, Json> originalPresets;
    /// Incremented on every change that the page could show.
    std::uint64_t version = 1;
    /// Incremented on every change to a definition.
    std::uint64_t definitionsVersion = 0;

private:
    struct Edit {
        std::uint64_t step;
        TimedCommand change;
    };

    /// Applies the queued commands with a step of zero length.
    void applyNow();
    void recordEvents(std::uint64_t step);
    void checkBreakpoints();

    std::vector<TimedCommand> timeline_;
    std::optional<Watcher> watcher_;
    std::vector<Edit> edits_;
    /// The last step of the recording that the game was opened from, until the user branches off it.
    std::optional<std::uint64_t> recordingEnd_;
};

} // namespace wits::viewer
