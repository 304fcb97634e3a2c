// What api/commands.js declares about each command, beyond its struct.
#pragma once

#include "model/tagged.hpp"
#include "wits/commands.hpp"

namespace wits::inline model {

/// How a command travels in a multiplayer session. api/commands.js explains the flags.
struct NetworkPolicy {
    bool local = false;
    bool transient = false;
    bool keepsRevision = false;
    bool forOwnPlayer = false;
};

/// The `do` of each alternative of `Command`. The last, the custom command, has none.
extern const Tags<Command> commandTags;

NetworkPolicy policyOf(const Command& command);
/// Adds every key of the command except `do` and `at`.
void addCommandKeys(Fields& fields, Command& command);

} // namespace wits::inline model
