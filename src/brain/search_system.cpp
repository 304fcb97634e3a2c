// Who takes part in which of the searches of `SearchSystem`.
#include "brain/search_system.hpp"

#include "core/sort.hpp"

#include <fmt/format.h>

namespace wits::brain {
namespace {

/// The rays, or as much other work, that all searches together may take in one step. A search that is due but does not
/// fit waits for the next step.
constexpr int searchBudget = 2'000;
constexpr std::size_t maxSearches = 64;
/// A target that was slower than this when it was lost, in metres per second, is assumed to have sped up.
constexpr float minTargetSpeed = 3;
/// Two perception records that are less than this apart in time are of one incident.
constexpr Duration sameIncident = Duration::seconds(1);

} // namespace

SearchSystem::SearchSystem(BrainServices& services, const SmartObjectSystem& objects)
    : System(services.sim, Subsystem::decisions), services_(services), sim_(services.sim), objects_(objects) {
    services.searches = this;
}

std::optional<SearchGoal> SearchSystem::goalOf(MindImpl& tick) {
    if (tick.brain == nullptr || !tick.brain->resolved->sharesSearch || !tick.mind.squad() || tick.sensor == nullptr ||
        !services_.motion.nav().hasGround())
        return std::nullopt;
    Searcher* searcher = searchers_.find(tick.slot);
    if (searcher == nullptr) {
        if (searches_.size() >= maxSearches) return std::nullopt;
        joiningOutput_.push({tick.mind.self(), tick.leaseEnd()});
        return SearchGoal{tick.mind.position()};
    }
    searcher->until = tick.leaseEnd();
    const auto search = std::ranges::find(searches_, searcher->search, &Search::id);
    const Spot* evidence = searcher->finished ? latestEvidence(tick.slot) : nullptr;
    const bool willRestart =
        evidence != nullptr && search != searches_.end() && evidence->time > search->evidenceAt + sameIncident;
    if (searcher->finished && !willRestart) return std::nullopt;
    return searcher->cell != Map::noCell ? SearchGoal{searcher->position, searcher->hidingPlace}
                                         : SearchGoal{tick.mind.position()};
}

void SearchSystem::run(Phase phase) {
    if (phase != Phase::think || (searchers_.empty() && searches_.empty() && joining_.empty())) return;
    dropAbsentees();
    stableSortBy(joining_, &std::pair<Entity, Duration>::first);
    for (const auto& [entity, until] : std::exchange(joining_, {})) {
        if (const Slot slot = sim_.entities.find(entity); slot != noSlot) join(slot, until);
    }
    std::erase_if(searches_, [&](const Search& search) { return searchersOf(search).empty(); });
    noteCheckedPlaces();
    for (int work = 0; work < searchBudget && !searches_.empty();) {
        Search& search = *std::ranges::min_element(searches_, {}, &Search::nextUpdate);
        if (search.nextUpdate > sim_.now()) break;
        search.nextUpdate = sim_.now() + Duration::seconds(0.2);
        for (const Searcher* searcher : searchersOf(search)) {
            const Spot* evidence = latestEvidence(searcher->slot);
            if (evidence != nullptr && evidence->time > search.evidenceAt + sameIncident)
                restart(search, searcher->slot);
        }
        callOffApproach(search);
        work += update(search);
    }
}

void SearchSystem::dropAbsentees() {
    for (std::size_t row = searchers_.size(); row-- > 0;) {
        const Searcher& searcher = searchers_.row(row);
        const auto search = std::ranges::find(searches_, searcher.search, &Search::id);
        const squad::SquadSystem::Member* member = services_.squads.members.find(searcher.slot);
        // A searcher that has come from another peer or world names a search that does not exist here.
        const bool takesPart = search != searches_.end() && searcher.until > sim_.now() && member != nullptr &&
                               member->squad == search->squad && services_.senses.sensors.has(searcher.slot) &&
                               !services_.senses.sensors.isDormant(searcher.slot) &&
                               (searcher.cell == Map::noCell || searcher.cell < search->map.cells().size());
        if (!takesPart) searchers_.remove(searcher.slot);
    }
}

const Spot* SearchSystem::latestEvidence(Slot slot) const {
    const Spot* latest = nullptr;
    for (const Spot& spot : services_.senses.sensors.find(slot)->spots) {
        // A corpse that is in view is always recent, but says nothing new.
        const bool counts = spot.stance == Stance::attack || (spot.alarming && !spot.dead);
        if (counts && (latest == nullptr || spot.time > latest->time)) latest = &spot;
    }
    return latest;
}

void SearchSystem::join(Slot slot, Duration until) {
    const squad::SquadSystem::Member* member = services_.squads.members.find(slot);
    if (member == nullptr || !services_.senses.sensors.has(slot) || searchers_.has(slot)) return;
    const Spot* evidence = latestEvidence(slot);
    const Vec3 place = evidence != nullptr ? evidence->position : sim_.entities.position(slot);
    auto search = std::ranges::find_if(searches_, [&](const Search& each) {
        return each.squad == member->squad && length(each.map.origin() - place) < Map::maxDistance;
    });
    if (search == searches_.end()) {
        search = searches_.insert(search, {hashCombine(sim_.seedOf(slot), sim_.clock.steps), member->squad});
        restart(*search, slot);
    }
    search->nextUpdate = std::min(search->nextUpdate, sim_.now());
    searchers_.ensure(slot) = {slot, search->id, until};
}

void SearchSystem::restart(Search& search, Slot slot) {
    const Spot* latest = latestEvidence(slot);
    const Spot evidence =
        latest != nullptr ? *latest : Spot{.position = sim_.entities.position(slot), .time = sim_.now()};
    const std::optional<Vec3> origin = services_.motion.nav().snap(evidence.position, services_.motion.paramsOf(slot));
    search.map = Map(origin.value_or(sim_.entities.position(slot)), evidence.velocity);
    search.evidenceAt = evidence.time;
    search.speed = std::clamp(length(evidence.velocity), minTargetSpeed, 1'000.F);
    search.checked.clear();
    for (Searcher* searcher : searchersOf(search)) *searcher = {searcher->slot, search.id, searcher->until};
}

std::vector<SearchSystem::Searcher*> SearchSystem::searchersOf(const Search& search) {
    std::vector<Searcher*> all;
    for (Searcher& searcher : searchers_) {
        if (searcher.search == search.id) all.push_back(&searcher);
    }
    return all;
}

void SearchSystem::callOffApproach(const Search& search) {
    if (search.map.cells().front().probability > 0 || !search.map.cells().front().reached) return;
    for (const squad::SquadSystem::Member& member : services_.squads.members) {
        senses::Sensor* sensor = member.squad == search.squad ? services_.senses.sensors.find(member.slot) : nullptr;
        if (sensor == nullptr ||
            groundDistance(sim_.entities.position(member.slot), search.map.origin()) > Map::maxDistance / 2.F)
            continue;
        for (Spot& spot : sensor->spots) {
            spot.dealtWith |= spot.stance == Stance::attack && !spot.inView &&
                              spot.time <= search.evidenceAt + sameIncident &&
                              length(spot.position - search.map.origin()) < 3;
        }
    }
}

void SearchSystem::noteCheckedPlaces() {
    for (const Event& event : sim_.events) {
        const Searcher* searcher =
            event.type == EventType::useEnded ? searchers_.find(sim_.entities.find(event.entity)) : nullptr;
        if (searcher != nullptr && event.completed())
            std::ranges::find(searches_, searcher->search, &Search::id)->checked.push_back(event.target());
    }
}

const SearchSystem::Search* SearchSystem::searchLedBy(Slot slot) const {
    const Searcher* own = searchers_.find(slot);
    const auto precedes = [&](const Searcher& other) {
        return other.search == own->search && sim_.entities.id(other.slot) < sim_.entities.id(slot);
    };
    if (own == nullptr || std::ranges::any_of(searchers_, precedes)) return nullptr;
    const auto search = std::ranges::find(searches_, own->search, &Search::id);
    return search != searches_.end() ? &*search : nullptr;
}

void SearchSystem::listDebugValues(Slot slot, std::vector<DebugValue>& values) const {
    const Searcher* searcher = searchers_.find(slot);
    const auto search = std::ranges::find(searches_, searcher != nullptr ? searcher->search : 0, &Search::id);
    if (search != searches_.end())
        values.push_back({"search", fmt::format("{:.0f}% left", 100 * search->map.remaining())});
}

void serialize(Columns<SearchSystem::Search>& columns) {
    using Search = SearchSystem::Search;
    columns.add("id", &Search::id);
    columns.add("squad", &Search::squad);
    columns.add("map", &Search::map);
    columns.addTimestamp("evidenceAt", &Search::evidenceAt);
    columns.add("speed", &Search::speed, valid::distance);
    columns.addTimestamp("nextUpdate", &Search::nextUpdate);
    columns.add("checked", &Search::checked);
}

void SearchSystem::listSearcherColumns(Columns<Searcher>& columns) {
    columns.add("search", &Searcher::search);
    columns.addTimestamp("until", &Searcher::until);
    columns.add("cell", &Searcher::cell);
    columns.add("position", &Searcher::position, valid::position);
    columns.add("hidingPlace", &Searcher::hidingPlace);
    columns.addTimestamp("assignedAt", &Searcher::assignedAt);
    columns.add("finished", &Searcher::finished);
    columns.add("cursor", &Searcher::cursor);
}

void SearchSystem::serialize(Archive& archive, SerializeScope scope) {
    if (scope.whole() && (archive.loading() || !searches_.empty())) archive.value("searches", searches_);
}

} // namespace wits::brain
