#pragma once

#include "script/hooks.hpp"
#include "script/tile.hpp"

namespace wits::lua {

/// One event on its way to a hook.
struct Letter {
    Hook hook = Hook::think;
    /// The other party, if any, as it was when this was posted.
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

struct Mailbox {
    /// From the oldest.
    std::vector<Letter> letters;
    /// When it began to wait for a wake.
    Duration since;

    /// A move joins the same mobile's last. Past `capacity`, the oldest of the lowest priority goes, which may be this.
    void post(Letter letter, Duration now, int capacity);
    Letter take();
};

void serialize(Columns<Letter>& columns);
void serialize(Columns<Mailbox>& columns);

} // namespace wits::lua
