#pragma once

#include "playtest/audit/audit_scene.hpp"

namespace wits::playtest {

/// Where a scene's guards walk and look while nothing disturbs them. A guard is an NPC that does not ignore the player.
/// The lists have one item for each sample of the ground survey.
struct Coverage {
    /// A span of world time, in seconds.
    struct Interval {
        float from = 0;
        float to = 0;
    };

    float seconds = 0;
    /// The number of guards, and how many of them were followed.
    std::size_t guards = 0;
    std::size_t followed = 0;
    /// Whether a player or an NPC can walk to the sample, with all doors open.
    std::vector<bool> accessible;
    /// The seconds that guards have spent there.
    std::vector<float> walked;
    /// When a guard would see or touch a player who stood there. The intervals are in order and apart.
    std::vector<std::vector<Interval>> exposed;

    /// Returns the fraction of the time for which a sample is exposed.
    [[nodiscard]] float exposure(std::size_t sample) const;
};

/// Runs the scene's first seed for `length`. The scene must have ground.
Coverage measureCoverage(const AuditScene& scene, Duration length);

} // namespace wits::playtest
