// What the rooms above the world attach to it. Both are called on the stepping thread.
#pragma once

#include "world/command_queue.hpp"

namespace wits::world {

/// Told of all that is done to a world from outside.
class RecorderHook {
public:
    RecorderHook() = default;
    RecorderHook(const RecorderHook&) = delete;
    RecorderHook& operator=(const RecorderHook&) = delete;
    virtual ~RecorderHook() = default;

    /// Not of one that a game's node sends from inside a step, since a replay runs that node too.
    virtual void sent(const TimedCommand& command) = 0;
    /// After each step, even one by 0.
    virtual void stepped(Duration dt) = 0;
    /// The world, or one character, has been restored.
    virtual void restored() = 0;
};

/// A world's side of a network.
class NetHook {
public:
    NetHook() = default;
    NetHook(const NetHook&) = delete;
    NetHook& operator=(const NetHook&) = delete;
    virtual ~NetHook() = default;

    /// At the start of a step's commands, before the clock advances by `dt`: takes in what has arrived.
    virtual void open(Duration dt) = 0;
    /// After the last phase, even of a step by 0: tells the others.
    virtual void close() = 0;

    /// Offered each well-formed command as it falls due. `from` is the character whose brain gave it, if one did. One
    /// that it takes is not applied; it may pass that to `apply` itself.
    virtual bool take(const PendingCommand& pending, Entity from) = 0;
    virtual Rejection setOwner(Slot slot, int peer) = 0;
};

/// It outlasts a restore, and is not saved.
struct WorldHooks {
    RecorderHook* recorder = nullptr;
    NetHook* net = nullptr;
    /// Expires with the world, for a journal that outlives it.
    std::shared_ptr<const bool> lifetime = std::make_shared<const bool>();
    /// A replay or a rewind is under way: nothing is written outside the world, and the host is asked nothing.
    bool replaying = false;
    /// What the host's providers answered in the last step, while there is a journal. A replay puts them back first.
    Bytes hostResults;
};

} // namespace wits::world
