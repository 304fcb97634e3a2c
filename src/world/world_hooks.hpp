// The interfaces through which the recorder, the viewer and the network layer attach to a world. All run on the
// stepping thread.
#pragma once

#include "world/command_queue.hpp"

namespace wits::world {

/// Observes everything that is done to a world from outside, so that it can be replayed.
class RecorderHook {
public:
    RecorderHook() = default;
    RecorderHook(const RecorderHook&) = delete;
    RecorderHook& operator=(const RecorderHook&) = delete;
    virtual ~RecorderHook() = default;

    /// A command has been sent. Commands sent from inside a step are not reported, since a replay sends them again.
    virtual void sent(const TimedCommand& command) = 0;
    /// A step has finished. `dt` may be 0.
    virtual void stepped(Duration dt) = 0;
    /// The world, or one character, has been restored.
    virtual void restored() = 0;
};

/// Watches a world for the viewer.
class ObserverHook {
public:
    ObserverHook() = default;
    ObserverHook(const ObserverHook&) = delete;
    ObserverHook& operator=(const ObserverHook&) = delete;
    virtual ~ObserverHook() = default;

    /// A step has finished, even one of length 0 or of a replay. The world may be read and sent commands.
    virtual void stepped(Duration dt) = 0;
};

/// Connects a world's step to a network session.
class NetHook {
public:
    NetHook() = default;
    NetHook(const NetHook&) = delete;
    NetHook& operator=(const NetHook&) = delete;
    virtual ~NetHook() = default;

    /// Processes incoming messages. It runs before the step's commands, and before the clock advances by `dt`.
    virtual void open(Duration dt) = 0;
    /// Sends updates to the other peers. It runs after the last phase, even in a step of length 0.
    virtual void close() = 0;

    /// Receives each well-formed command when it is due. `from` is the NPC whose brain issued it, or null. If it
    /// returns true, the world does not apply the command, though the hook may pass it to `applyCommand` itself.
    virtual bool take(const PendingCommand& pending, Entity from) = 0;
    /// Applies a `SetOwner` command to an entity.
    virtual Rejection setOwner(Slot slot, int peer) = 0;
};

/// What is attached to a world. The hooks survive a restore, and are not saved.
struct WorldHooks {
    RecorderHook* recorder = nullptr;
    NetHook* net = nullptr;
    ObserverHook* observer = nullptr;
    /// Is destroyed with the world. A recorder holds a weak pointer to it, in case the recorder outlives the world.
    std::shared_ptr<const bool> lifetime = std::make_shared<const bool>();
    /// A replay or a rewind is in progress, so nothing is written outside the world and the host is not called.
    bool replaying = false;
    /// The results of the host's callbacks in the last step, kept while a recorder is attached. A replay sets them
    /// before each step.
    Bytes hostResults;
};

} // namespace wits::world
