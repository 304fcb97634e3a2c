#pragma once

#include "brain/smart_objects/smart_object_system.hpp"
#include "squad/occupancy_map.hpp"

namespace wits::brain {

/// Runs the searches of squads. The members that are searching share an occupancy map, rule out what they see of it,
/// and are sent to different parts of what is left. A search uses only what its members have perceived.
class SearchSystem final : public System {
public:
    using Map = squad::OccupancyMap;

    struct Search {
        /// It is unique among the searches of a world.
        std::uint64_t id = 0;
        Symbol squad;
        Map map;
        /// When the target was at the map's origin, and how fast it is taken to move, in metres per second.
        Duration evidenceAt;
        float speed = 0;
        Duration nextUpdate;
        /// The smart objects that have been checked, or that could not be.
        std::vector<Entity> checked;
    };

    SearchSystem(BrainServices& services, const SmartObjectSystem& objects);

    /// Implements `Mind::searchGoal`.
    std::optional<SearchGoal> goalOf(MindImpl& tick);
    /// Returns the search whose searcher with the lowest id is this entity, or null.
    [[nodiscard]] const Search* searchLedBy(Slot slot) const;

    void run(Phase phase) override;
    void onDeath(Slot slot) override { searchers_.remove(slot); }
    void serialize(Archive& archive, SerializeScope scope) override;
    void listDebugValues(Slot slot, std::vector<DebugValue>& values) const override;

private:
    struct Searcher {
        Slot slot = noSlot;
        std::uint64_t search = 0;
        /// The NPC has left the search if it has not asked for its goal again by this time.
        Duration until;
        Map::Index cell = Map::noCell;
        Vec3 position;
        Entity hidingPlace;
        Duration assignedAt = distantPast;
        bool finished = false;
        /// The cell at which its next look resumes, if the last one ran out of rays.
        Map::Index cursor = 0;
    };

    /// A smart object that is worth checking, and the cell at it.
    struct HidingPlace {
        Entity object;
        Vec3 position;
        Map::Index cell;
    };

    static void listSearcherColumns(Columns<Searcher>& columns);

    // Membership: search_system.cpp
    void join(Slot slot, Duration until);
    void dropAbsentees();
    void noteCheckedPlaces();
    [[nodiscard]] const Spot* latestEvidence(Slot slot) const;
    void restart(Search& search, Slot slot);
    [[nodiscard]] std::vector<Searcher*> searchersOf(const Search& search);
    /// Spares the members that are still on their way to the origin the rest of that trip.
    void callOffApproach(const Search& search);

    // Looking and splitting up: search_plan.cpp. These return their work, in rays.
    int update(Search& search);
    int look(Search& search, Searcher& searcher);
    [[nodiscard]] bool needsGoal(Search& search, const Searcher& searcher);
    [[nodiscard]] std::vector<HidingPlace> hidingPlacesOf(const Search& search) const;
    int assign(Search& search, Searcher& searcher, std::span<Searcher* const> all);

    BrainServices& services_;
    SimContext& sim_;
    const SmartObjectSystem& objects_;
    ComponentPool<Searcher> searchers_{*this, {"searchers"}, listSearcherColumns};
    std::vector<Search> searches_;
    std::vector<std::pair<Entity, Duration>> joining_;
    JobOutput<std::pair<Entity, Duration>> joiningOutput_{sim_.jobs, joining_};
};

void serialize(Columns<SearchSystem::Search>& columns);

} // namespace wits::brain
