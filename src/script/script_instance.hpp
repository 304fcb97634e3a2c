#pragma once

#include "script/entity_grid.hpp"
#include "script/mailbox.hpp"
#include "script/sandbox/plain_data.hpp"
#include "script/script.hpp"

namespace wits::lua {

/// The script state of one character that runs Lua, as its brain or from the `ai.script` leaves of a tree. Its row is
/// dormant while it has no `think` to run and no events to handle.
struct ScriptInstance {
    Slot slot = noSlot;
    /// The id of its Lua brain; empty if it runs only leaves.
    Symbol id;
    /// True from `on_activate` until `on_deactivate` or `on_death`.
    bool awake = false;
    /// The number of consecutive failed calls.
    std::uint32_t failures = 0;
    Duration nextThink = never;
    /// The delay before `nextThink`. Before the first call it is a second, which spreads out a crowd that wakes at
    /// once.
    Duration interval = Duration::seconds(1);
    /// After a failure, no code runs for this character before this time.
    Duration retryAt = distantPast;
    Mailbox mailbox;
    /// The Lua `state` table, created by the first call.
    Ref state;
    RngState rng;
    Entity combatant;
    /// The agents that its range hooks have reported as in range, sorted by id.
    std::vector<EntitySnapshot> inRange;

    // The rest is derived, and not saved.
    /// The code of its brain; null if it runs only leaves.
    std::shared_ptr<Script> script;
    /// The version of the `EntityGrid` that `inRange` was last compared with.
    std::uint64_t comparedAt = 0;
    /// A copy of `state` that exists only during a save or a load.
    PlainData packed;

    /// Returns when it should next run: for `think` or for a queued event, but not during a back-off.
    [[nodiscard]] Duration dueAt() const {
        return std::max(retryAt, mailbox.events.empty() ? nextThink : std::min(nextThink, mailbox.since));
    }
    /// Returns the heap owner that its allocations are charged to.
    [[nodiscard]] Owner owner() const { return slot + 1; }
};

} // namespace wits::lua
