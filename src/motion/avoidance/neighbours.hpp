#pragma once

#include "motion/avoidance/agent_batch.hpp"

namespace wits::motion::WITS_AVOIDANCE_VERSION {

/// One neighbour for each agent of a batch. In a lane that has none, `present` is false and the member is the agent
/// itself.
struct Neighbour8 {
    AgentBatch members;
    Mask present;
};

/// The nearest neighbours of each agent of a batch, nearest first.
struct Neighbours {
    static constexpr std::size_t maxCount = 6;

    std::array<Neighbour8, maxCount> nearest;
    /// The largest number of neighbours that any of the agents has.
    std::size_t count = 0;
};

/// Finds the neighbours whose gap to each agent is under `reach` metres, which must not exceed `lookAheadMetres`.
void findNeighbours(const CrowdGrid& crowd, const AgentBatch& batch, const CrowdMember8& self, Float8 reach,
                    Neighbours& found);

/// The gap within which a moving agent considers its neighbours, in metres.
inline constexpr float lookAheadMetres = 1.2F;

} // namespace wits::motion::WITS_AVOIDANCE_VERSION
