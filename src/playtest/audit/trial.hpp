#pragma once

#include "playtest/audit/audit_scene.hpp"
#include "playtest/audit/bot.hpp"

namespace wits::playtest {

/// One run of an audit.
struct Trial {
    std::uint64_t seed = 1;
    /// Null for a run of the scene as it is written.
    const BotTactic* tactic = nullptr;
    Entity npc;
    int variation = 0;
};

struct TrialResult {
    /// False if the tactic does not apply to the NPC or the level.
    bool played = false;
    /// The first blunder of each kind by each NPC, without recordings.
    std::vector<Finding> findings;
    /// A warning for each script that failed.
    Diagnostics warnings;
};

/// Returns the trials of an audit, and warns if they leave NPCs out.
std::vector<Trial> planTrials(const AuditScene& scene, const AuditSettings& settings, Diagnostics& warnings);

TrialResult runTrial(const AuditScene& scene, const Trial& trial, Duration length);

/// Runs a trial again, and returns a recording of one of its blunders.
std::vector<std::byte> recordTrial(const AuditScene& scene, const Trial& trial, Duration length,
                                   const Blunder& blunder);

} // namespace wits::playtest
