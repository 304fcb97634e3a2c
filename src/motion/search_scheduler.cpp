#include "motion/search_scheduler.hpp"

namespace wits::motion {
namespace {

constexpr std::uint8_t maxRestarts = 2;
/// The archive tags of the suspended searches. Their number limits how many are suspended at once.
constexpr std::array<std::string_view, 8> searchTags{"0", "1", "2", "3", "4", "5", "6", "7"};

/// Returns whether the agent's request has changed so much that the search's result would be of little use.
bool isOutdated(const SearchScheduler::Search& search, const NavAgent& agent, Vec3 start) {
    const float tolerance = std::max(2.5F, length(search.to - search.from) / 4);
    return search.radius != agent.params.radius || length(agent.goal - search.to) > tolerance ||
           length(start - search.from) > tolerance;
}

} // namespace

SearchScheduler::SearchScheduler(Client& client, nav::NavProvider& nav) : client_(client), nav_(nav) {
    suspended_.reserve(searchTags.size());
    spare_.reserve(searchTags.size() + 1);
    path_.points.reserve(256);
}

std::size_t SearchScheduler::run(std::int64_t total, std::int64_t perSearch) {
    const std::int64_t slice = sliceOf(perSearch);
    for (Search& search : suspended_) search.workThisStep = 0;
    finished_ = 0;
    std::int64_t workOnNew = 0;
    std::int64_t workOnLong = 0;
    while (debt_ + workOnNew + workOnLong + slice <= total) {
        promoteDeferred();
        const bool canResume = !suspended_.empty() && suspended_.front().workThisStep + slice <= perSearch;
        if (NavAgent* agent = canResume && workOnLong <= workOnNew ? nullptr : client_.takeRequest()) {
            workOnNew += runSlice(makeSearch(*agent), *agent, slice);
        } else if (canResume) {
            workOnLong += resumeNext(slice);
        } else {
            break;
        }
    }
    debt_ = std::max<std::int64_t>(0, debt_ + workOnNew + workOnLong - total);
    return finished_;
}

SearchScheduler::Search SearchScheduler::makeSearch(const NavAgent& agent) {
    Search search{.slot = agent.slot, .state = makeState()};
    restart(search, agent);
    return search;
}

std::unique_ptr<nav::PathSearch> SearchScheduler::makeState() {
    if (spare_.empty()) return nav_.makeSearch();
    std::unique_ptr<nav::PathSearch> state = std::move(spare_.back());
    spare_.pop_back();
    return state;
}

void SearchScheduler::restart(Search& search, const NavAgent& agent) {
    search.from = client_.startOf(agent);
    search.to = agent.goal;
    search.radius = agent.params.radius;
    search.levelChanged = false;
    search.state->reset();
}

void SearchScheduler::promoteDeferred() {
    auto next = deferred_.begin();
    for (; next != deferred_.end() && suspended_.size() < searchTags.size(); ++next) {
        if (const NavAgent* agent = client_.waitingAgent(*next)) suspended_.push_back(makeSearch(*agent));
    }
    deferred_.erase(deferred_.begin(), next);
}

std::int64_t SearchScheduler::resumeNext(std::int64_t slice) {
    Search search = std::move(suspended_.front());
    suspended_.erase(suspended_.begin());
    NavAgent* agent = client_.waitingAgent(search.slot);
    if (agent == nullptr) {
        recycle(search);
        return 0;
    }
    if (search.restarts < maxRestarts && isOutdated(search, *agent, client_.startOf(*agent))) {
        ++search.restarts;
        restart(search, *agent);
    }
    return runSlice(std::move(search), *agent, slice);
}

std::int64_t SearchScheduler::runSlice(Search search, NavAgent& agent, std::int64_t slice) {
    nav::PathQuery query{search.from, search.to, agent.params};
    query.agent.radius = search.radius;
    bool finished = chargedTo(Subsystem::navigation, [&] { return search.state->advance(query, slice, path_); });
    std::int64_t work = path_.work;
    search.workThisStep += work;
    // A door may have opened behind the search's frontier.
    if (finished && path_.status == nav::PathStatus::unreachable && search.levelChanged &&
        search.restarts < maxRestarts) {
        ++search.restarts;
        restart(search, agent);
        finished = false;
    }
    if (!finished && suspended_.size() < searchTags.size()) {
        suspended_.push_back(std::move(search));
        return work;
    }
    if (finished) {
        ++finished_;
        work += client_.deliver(agent, search, path_);
    } else {
        deferred_.push_back(search.slot);
    }
    recycle(search);
    return work;
}

void SearchScheduler::noteLevelChanged() {
    for (Search& search : suspended_) search.levelChanged = true;
}

void serialize(Columns<SearchScheduler::Search>& columns) {
    using Search = SearchScheduler::Search;
    columns.add("slot", &Search::slot);
    columns.add("from", &Search::from);
    columns.add("to", &Search::to);
    columns.add("radius", &Search::radius, ValidRange{0, 1'000});
    columns.add("levelChanged", &Search::levelChanged);
    columns.add("restarts", &Search::restarts);
}

void SearchScheduler::serialize(Archive& archive, std::string_view tag, std::string_view debtTag) {
    archive.value(debtTag, debt_, ValidRange{0, 1e15});
    archive.section(tag, [&] {
        archive.value("deferred", deferred_);
        archive.value("suspended", suspended_);
        archive.require(suspended_.size() <= searchTags.size(), "it holds too many searches");
        for (std::size_t index = 0; index < suspended_.size() && !archive.failed(); ++index) {
            std::unique_ptr<nav::PathSearch>& state = suspended_[index].state;
            if (archive.loading()) state = makeState();
            // A save that is being adapted may be of another level, so its searches start again.
            if (!archive.adapting) archive.section(searchTags[index], [&] { state->serialize(archive); });
        }
    });
}

} // namespace wits::motion
