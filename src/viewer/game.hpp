#pragma once

#include "viewer/event_log.hpp"
#include "viewer/file_errors.hpp"
#include "viewer/player_controller.hpp"
#include "viewer/step_profile.hpp"
#include "wits/replay.hpp"
#include "wits/scene.hpp"
#include "world/world_hooks.hpp"

namespace wits::viewer {

/// The memory limit of one game's rewind history.
inline constexpr std::size_t maxHistoryBytes = std::size_t{256} << 20U;
/// The length of a step of a game that the viewer runs itself.
inline constexpr Duration liveStep = Duration::hz(30);

/// A world as the viewer shows it, with its history, playback control and breakpoints. The classes in `games/` differ
/// in who steps the world and in how its past is kept.
class Game : public world::ObserverHook {
public:
    enum class Mode : std::uint8_t {
        local,    ///< The viewer steps the world, and rewinds it by replaying.
        shared,   ///< The viewer steps the world together with other peers. It has no history.
        attached, ///< A game steps the world.
        recorded, ///< There are only the snapshots of a recording.
    };
    /// The earliest step that can be shown, the one that is shown, and the latest.
    struct Steps {
        std::uint64_t first = 0;
        std::uint64_t shown = 0;
        std::uint64_t last = 0;
    };
    /// Pauses the game when `entity` enters `state`. A null entity matches every entity.
    struct Breakpoint {
        Entity entity;
        Symbol state;
    };
    /// The recording of a run that a restart ended, or of steps that were discarded after a rewind.
    struct EarlierRun {
        std::uint64_t number = 0;
        bool restarted = false;
        double seconds = 0;
        std::vector<std::byte> recording;
    };

    Game(Mode kind, std::string name, std::optional<Scene> source);

    [[nodiscard]] virtual Steps steps() const = 0;
    /// Shows the next step. An error ends the game.
    virtual Diagnostics advance() = 0;
    /// Returns whether the main loop should call `advance` in real time while a page is open.
    [[nodiscard]] virtual bool isPlaying() const { return !paused; }
    virtual void setPaused(bool pause);
    /// Pauses, and shows a step of the history.
    virtual Result<> seek(std::uint64_t step) = 0;
    /// Leaves the past: a local game continues from the step that is shown, and any other shows the present.
    virtual void playOn() {}

    /// Sends one of the player's commands.
    virtual void command(const Command& /*command*/) {}
    /// Sends a change of a definition or of the scene. Returns the error if the world rejects it at once.
    virtual Result<> edit(const TimedCommand& change) = 0;
    /// Returns how many edits wait for the game to leave the past.
    [[nodiscard]] virtual std::size_t waitingEdits() const { return 0; }
    /// Returns the world that edits go to. While the past is shown, it may differ from `world`.
    [[nodiscard]] virtual const World& liveWorld() const { return *world; }

    /// Returns the recorder, if the viewer records the game.
    [[nodiscard]] virtual const Recorder* recorder() const { return nullptr; }
    [[nodiscard]] virtual std::size_t historyBytes() const { return 0; }
    /// Reports whether the page shows what NPCs perceive.
    virtual void setDebugView(bool /*open*/) {}

    [[nodiscard]] std::uint64_t step() const { return steps().shown; }
    [[nodiscard]] bool isRewound() const { return steps().shown < steps().last; }
    /// Returns the last step whose log entries are visible. While rewound, later ones are still in the future.
    [[nodiscard]] std::uint64_t lastVisibleStep() const { return isRewound() ? step() : UINT64_MAX; }
    [[nodiscard]] Duration stepLength() const;
    [[nodiscard]] bool hasKeyboardPlayer() const { return mode == Mode::local || mode == Mode::shared; }

    /// Shows a message in the page for a few seconds.
    void notify(std::string text);
    /// Adds the recording so far to `earlierRuns`, if there is one.
    void keepRun(bool restarted);
    /// Pauses at a recording's bookmark, or else at its start.
    Result<> openAt(const Bookmark& where, bool pause);

    const Mode mode;
    std::string title;
    /// The scene that the world was made from, if that is known.
    std::optional<Scene> scene;
    /// The world that is shown.
    World* world = nullptr;
    /// The entity that the page selects when it opens.
    Entity bookmarked;

    PlayerController controller;
    EventLog eventLog;
    FileErrors fileErrors;
    StepProfile profile;

    bool paused = false;
    /// Why the game paused by itself, such as a breakpoint. Empty if the user paused it.
    std::string pauseReason;
    double speed = 1;
    std::vector<Breakpoint> breakpoints;
    /// The latest notices, each with a number that is higher than that of any before it.
    std::deque<std::pair<std::uint64_t, std::string>> notices;
    std::deque<EarlierRun> earlierRuns;
    /// Incremented on every change that the page could show.
    std::uint64_t version = 1;
    /// Incremented on every change to a definition.
    std::uint64_t definitionsVersion = 0;

protected:
    /// Logs the events of a step that `stepped` has just taken. They are in the past after step `step`.
    void logStep(const World& stepped, std::uint64_t step);
    void pauseFor(std::string reason);
    void checkBreakpoint(const Event& event);

private:
    std::uint64_t definitionsGeneration_ = 0;
};

} // namespace wits::viewer
