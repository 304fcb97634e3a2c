// A world as the viewer runs it: played, paused, wound back and edited.
#pragma once

#include "viewer/logbook.hpp"
#include "viewer/pilot.hpp"
#include "viewer/problems.hpp"
#include "viewer/profile.hpp"
#include "wits/replay.hpp"
#include "wits/scene.hpp"

namespace wits::viewer {

/// The most that the history of one game takes up.
inline constexpr std::size_t historyBytes = std::size_t{256} << 20U;

/// The other peers of a shared world, which is stepped through this and can be neither paused nor wound.
class NetPeers {
public:
    NetPeers() = default;
    NetPeers(const NetPeers&) = delete;
    NetPeers& operator=(const NetPeers&) = delete;
    virtual ~NetPeers() = default;

    /// An error ends the game.
    virtual Diagnostics step(Duration dt) = 0;
    [[nodiscard]] virtual Entity player() const = 0;
    virtual void setDebugView(bool open) = 0;
};

class Game {
public:
    /// Pauses when `entity`, or anyone if that is nobody, enters `state`.
    struct Breakpoint {
        Entity entity;
        Symbol state;
    };

    /// `others` is null for a world that is not shared.
    Game(std::unique_ptr<World> made, const Scene& scene, const Registry& registry, std::unique_ptr<NetPeers> others);
    explicit Game(Replay replay);

    /// One step on: the recorded one if there is one, unless the player is being steered.
    Diagnostics advance();
    Result<> seek(std::uint64_t step);
    /// Drops the steps after this one. Edits that were made among them are made again, since to try a change on an
    /// earlier moment is what a rewind is for.
    void takeOver();

    /// For the next step, or at once if it is paused.
    void command(Command command);
    /// Changes a definition at once, or says why not.
    Result<> edit(const TimedCommand& change);
    void reloadSavedFiles();

    [[nodiscard]] std::uint64_t step() const { return recorder ? recorder->step() : world->steps(); }
    [[nodiscard]] bool isRewound() const { return recorder && recorder->step() < recorder->lastStep(); }
    /// The last step of the logbook that has happened by now.
    [[nodiscard]] std::uint64_t toldUpTo() const { return isRewound() ? step() : UINT64_MAX; }
    [[nodiscard]] Duration stepLength() const;

    std::string title;
    std::unique_ptr<World> world;
    std::unique_ptr<NetPeers> peers;
    /// Absent if it is shared.
    std::optional<Recorder> recorder;

    PlayerController controller;
    EventLog eventLog;
    Problems problems;
    StepProfile profile;

    bool paused = false;
    /// Why, if it paused by itself.
    std::string pausedFor;
    double speed = 1;
    std::vector<Breakpoint> breakpoints;
    /// Each preset that has been tuned here, with every key as it was before that.
    std::map<std::string, Json> untuned;
    /// These rise with every change that a page could show, and with every change to a definition.
    std::uint64_t version = 1;
    std::uint64_t edition = 0;

private:
    struct Edit {
        std::uint64_t step;
        TimedCommand change;
    };

    void applyNow();
    void takeEvents(std::uint64_t step);
    void checkBreakpoints();

    std::vector<TimedCommand> timeline_;
    std::optional<Watcher> watcher_;
    std::vector<Edit> edits_;
    /// Where the recording that it was opened from ends.
    std::optional<std::uint64_t> recordingEnd_;
};

} // namespace wits::viewer
