// Finds the places from which a player would try to fight an NPC without being hit back.
#pragma once

#include "playtest/audit/bot.hpp"

namespace wits::playtest {

struct Vantage {
    /// The positions among which the bot shifts to keep a line of fire.
    std::vector<Vec3> stances;
    /// A place on the NPC's ground, to which the bot leads the NPC if it has no line of fire at the start.
    Vec3 approach;
};

// Each function numbers the places of its kind from the NPC outward, and returns the one numbered `rank`. The numbers
// start again if there are fewer.

/// Finds a place that the NPC cannot get at: the top of a box, a ledge, an island, or a space behind a narrow gap.
std::optional<Vantage> findPerch(const Bot& bot, int rank);
/// Finds a door or a narrow passage.
std::optional<Vantage> findDoorway(const Bot& bot, int rank);
/// Finds a place just beyond the NPC's reach from inside its leash.
std::optional<Vantage> findLeashEdge(const Bot& bot, int rank);

} // namespace wits::playtest
