#pragma once

#include <list>

#include "core/lazy.hpp"
#include "level/spatial_grid.hpp"
#include "senses/sensor.hpp"

namespace wits::senses {

/// What a look needs to know of someone before it picks whom to examine.
struct Figure {
    Entity who;
    bool player = false;
    /// It can be seen, and not only touched.
    bool showing = false;
};

/// The members of one team that can be sensed.
struct Crowd {
    Crowd(Symbol of, bool areDead, bool areAsleep) : team(of), dead(areDead), asleep(areAsleep) {}

    Symbol team;
    /// Bodies that can be found are a crowd of their own, which all look at.
    bool dead = false;
    /// So are sleepers, who need not be listed again on each step.
    bool asleep = false;
    std::vector<Slot> slots{};

    /// The item of each point is a slot.
    level::SpatialGrid places{};
    /// One for each of `places.points()`.
    std::vector<Figure> figures{};
    LazyFlag sorted{};
};

/// Everyone who can be sensed, by team.
class Lineup {
public:
    Lineup(const SimContext& sim, const SparseSet<StimulusSource>& stimulusSources)
        : sim_(sim), stimulusSources_(stimulusSources) {}

    /// Call once before a step's looks.
    void survey();
    /// Fills in a crowd's places and figures. Most looks want few teams, so that waits until one is asked for.
    void sort(Crowd& crowd) const;

    std::list<Crowd> crowds;

private:
    void enlist(std::span<const StimulusSource> stimulusSources, bool asleep);

    const SimContext& sim_;
    const SparseSet<StimulusSource>& stimulusSources_;
    std::uint64_t sleepersSurveyed_ = 0;
};

} // namespace wits::senses
