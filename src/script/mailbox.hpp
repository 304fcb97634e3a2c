#pragma once

#include "script/hooks.hpp"
#include "script/tile.hpp"

namespace wits::lua {

/// An event that is queued for a hook.
struct ScriptEvent {
    Hook hook = Hook::think;
    /// The other entity involved, if any. `name` and `isPlayer` describe it as it was when the event was queued.
    Entity who;
    std::string name;
    bool isPlayer = false;
    bool hasFrom = false;
    bool hasTo = false;
    Tile from;
    Tile to;
    float amount = 0;
    Symbol speechType;
    std::string text;
};

/// One character's bounded queue of events.
struct Mailbox {
    /// Oldest first.
    std::vector<ScriptEvent> events;
    /// When the queue last became non-empty or was last served. The scheduler serves the longest wait first.
    Duration since;

    /// Queues an event. A move is merged into the same agent's previous move. Above `capacity`, the oldest event of the
    /// lowest priority is dropped, which may be the new one.
    void push(ScriptEvent event, Duration now, int capacity);
    /// Removes and returns the oldest event.
    ScriptEvent pop();
};

void serialize(Columns<ScriptEvent>& columns);
void serialize(Columns<Mailbox>& columns);

} // namespace wits::lua
