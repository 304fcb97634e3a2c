#pragma once

#include "script/census.hpp"
#include "script/mailbox.hpp"
#include "script/sandbox/plain_data.hpp"
#include "script/script.hpp"

namespace wits::lua {

/// A character that runs Lua: as its brain, or from the leaves of a tree. Its row rests while it has nothing to wake
/// for.
struct Actor {
    Slot slot = noSlot;
    /// Of its brain; nothing if it has only leaves.
    Symbol id;
    /// Between `on_activate` and `on_deactivate` or `on_death`.
    bool awake = false;
    /// In a row.
    std::uint32_t failures = 0;
    Duration nextThink = never;
    /// It backs off until then.
    Duration retryAt = distantPast;
    Mailbox mailbox;
    /// Made when a hook first needs it.
    Ref state;
    Dice dice;
    Entity combatant;
    /// Those whom its range hooks have been told of, in the order of their ids.
    std::vector<Mobile> inRange;

    // Derived.
    /// Of its brain.
    std::shared_ptr<Script> script;
    /// The version of the census that `inRange` was last compared with.
    std::uint64_t comparedAt = 0;
    /// `state`, while it is being saved or loaded.
    PlainData packed;

    [[nodiscard]] Duration dueAt() const {
        return std::max(retryAt, mailbox.letters.empty() ? nextThink : std::min(nextThink, mailbox.since));
    }
    /// Who pays for its `state`.
    [[nodiscard]] Owner owner() const { return slot + 1; }
};

} // namespace wits::lua
