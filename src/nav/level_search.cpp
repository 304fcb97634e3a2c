#include "nav/level_search.hpp"

#include "core/file_header.hpp"

namespace wits::nav {

void LevelSearch::reset() {
    for (const std::unique_ptr<GroundSearch>& search : groundSearches_) {
        if (search) search->reset();
    }
    suspendedOn_.reset();
    hops_.clear();
    searching_ = none;
}

GroundSearch& LevelSearch::searchOn(GroundNav& ground) {
    std::unique_ptr<GroundSearch>& search = groundSearches_[static_cast<std::size_t>(ground.kind)];
    if (!search) search = ground.makeSearch();
    search->use(ground);
    return *search;
}

bool LevelSearch::advance(const PathQuery& query, std::int64_t budget, PathResult& path) {
    GroundNav* isolated = nav_.isolatedGround();
    // A suspended search refers to the cells or polygons of its piece, so it starts again if that has been replaced.
    if (suspendedOn_) {
        const LevelNav::Piece* piece = nav_.findPiece(*suspendedOn_);
        if (piece == nullptr || suspendedHash_ != piece->nav->ground->geometry.hash() ||
            (hops_.empty() && isolated == nullptr))
            reset();
    }
    const bool finished = isolated != nullptr && hops_.empty() ? searchGround(*isolated, query, budget, path)
                                                               : advanceAcrossJoints(query, budget, path);
    if (!finished) return false;
    hops_.clear();
    if (path.status != PathStatus::unreachable || !nav_.isBaking(query.agent)) return true;
    path.work = std::max(path.work, std::min<std::int64_t>(budget, 1'000'000)); // It waits for more tiles.
    return false;
}

bool LevelSearch::searchGround(GroundNav& ground, const PathQuery& query, std::int64_t budget, PathResult& path) {
    const bool finished = searchOn(ground).advance(query, budget, path);
    suspendedOn_ = finished ? std::nullopt : std::optional(ground.ground->chunk);
    suspendedHash_ = ground.ground->geometry.hash();
    return finished;
}

bool LevelSearch::advanceAcrossJoints(const PathQuery& query, std::int64_t budget, PathResult& path) {
    path.clear();
    if (hops_.empty() && !begin(query, path)) return true;
    do {
        if (searching_ != none) {
            if (!searchWalk(query, budget, path)) return false;
            continue;
        }
        const std::uint32_t index = popBest();
        if (index == none) return true;
        Hop& hop = hops_[index];
        if (!hop.searched) {
            searching_ = index;
        } else if (hop.gate == 0) {
            readPath(index, query, path);
            return true;
        } else {
            hop.done = hop.closed = true;
            closedGates_.push_back(hop.gate);
            expand(index, query.agent, path.work);
        }
    } while (path.work < budget);
    return false;
}

/// Returns whether a search is needed. Otherwise `path` is complete.
bool LevelSearch::begin(const PathQuery& query, PathResult& path) {
    path.work = 150;
    const AgentProfile& agent = query.agent;
    const std::optional<LevelNav::Location> start = nav_.locate(query.from, agent);
    const std::optional<LevelNav::Location> goal = nav_.locate(query.to, agent);
    if (!start || !goal || !nav_.connects(*start, *goal, agent)) return false;
    goal_ = goal->point;
    goalPiece_ = goal->piece->id();
    lowestCost_ = nav_.level().areaMap().lowestCost(agent.costs);
    shortcutBound_ = INFINITY;
    for (Joint* joint : nav_.links()) {
        const level::Link& link = *joint->link;
        if (joint->costOf(link.from, link.to, agent) >= lowestCost_ * length(link.to - link.from)) continue;
        for (const std::size_t side : {0U, 1U}) {
            for (const Gate& gate : joint->admits(agent, side) ? joint->outlinesFor(agent) : std::span<const Gate>()) {
                const float cost = joint->costOf(gate.starts[0], gate.starts[1], agent);
                if (cost < lowestCost_ * length(gate.starts[1] - gate.starts[0]))
                    shortcutBound_ =
                        std::min(shortcutBound_, cost + lowestCost_ * length(goal_ - gate.starts[1 - side]));
            }
        }
    }
    if (start->piece != goal->piece && std::isinf(shortcutBound_) && !nav_.level().areaMap().affects(agent.costs)) {
        path.points.assign(
            {nav_.snap(query.from, agent).value_or(start->point), nav_.snap(query.to, agent).value_or(goal_)});
        if (nav_.canWalkStraight(path.points[0], path.points[1], agent)) path.status = PathStatus::found;
        if (path.status == PathStatus::found) return false;
        path.points.clear();
    }
    open_.clear();
    closedGates_.clear();
    push({.entry = start->point, .piece = start->piece->id(), .gate = 1, .total = 1e-6F, .searched = true});
    // The walk straight to the goal is searched first, since its cost rules out most joints.
    push({.previous = startHop,
          .exit = goal_,
          .entry = goal_,
          .piece = goalPiece_,
          .done = start->piece != goal->piece});
    return true;
}

void LevelSearch::push(Hop hop) {
    hops_.push_back(std::move(hop));
    reopen(static_cast<std::uint32_t>(hops_.size() - 1));
}

void LevelSearch::reopen(std::uint32_t index) {
    if (hops_[index].done) return;
    open_.emplace_back(hops_[index].total, index);
    std::ranges::push_heap(open_, std::greater());
}

std::uint32_t LevelSearch::popBest() {
    while (!open_.empty()) {
        std::ranges::pop_heap(open_, std::greater());
        const std::uint32_t index = open_.back().second;
        open_.pop_back();
        if (std::ranges::count(closedGates_, hops_[index].gate) == 0) return index;
        hops_[index].done = true;
    }
    return none;
}

bool LevelSearch::searchWalk(const PathQuery& query, std::int64_t budget, PathResult& path) {
    Hop& hop = hops_[searching_];
    const Hop& previous = hops_[hop.previous];
    LevelNav::Piece* piece = nav_.findPiece(previous.piece);
    const bool isPlain = !nav_.level().areaMap().affects(query.agent.costs);
    // A path on one grid reports its length before smoothing, which only a real search knows.
    const bool wantsGridLength = query.wholePath && searching_ == directHop;
    walk_.clear();
    bool finished = true;
    if (piece != nullptr && !suspendedOn_ && isPlain && !wantsGridLength &&
        piece->nav->canWalkStraight(previous.entry, hop.exit, query.agent)) {
        walk_.status = PathStatus::found;
        walk_.points.assign({previous.entry, hop.exit});
    } else if (piece != nullptr) {
        finished = searchGround(*piece->nav, {previous.entry, hop.exit, query.agent, true, query.unbudgeted},
                                budget - path.work, walk_);
    }
    path.work += 40 + walk_.work;
    if (!finished) return false;
    hop.searched = true;
    hop.done = walk_.status != PathStatus::found;
    if (!hop.done) {
        hop.cost = previous.cost + costOfWalk(query.agent, path.work) + hop.crossingCost;
        hop.total = hop.cost + estimateFrom(hop.entry);
        hop.corners.assign(walk_.points.begin() + 1, walk_.points.end());
        for (const std::size_t end : walk_.linkEnds) hop.linkEnds.push_back(static_cast<std::uint32_t>(end - 1));
        hop.gridLength = walk_.gridLength.value_or(0);
    }
    reopen(std::exchange(searching_, none));
    return true;
}

float LevelSearch::costOfWalk(const AgentProfile& agent, std::int64_t& work) const {
    const level::AreaMap& areas = nav_.level().areaMap();
    const bool isPlain = !areas.affects(agent.costs);
    level::CostSampler costs(areas, agent.radius, agent.costs, agent.fly);
    float total = 0;
    for (std::size_t end = 1; end < walk_.points.size(); ++end) {
        const Vec3 from = walk_.points[end - 1];
        const float metres = length(walk_.points[end] - from);
        const int samples = isPlain ? 1 : std::clamp(ceilToInt(metres), 1, 64);
        for (int sample = 0; sample < samples; ++sample) {
            const Vec3 point =
                lerp(from, walk_.points[end], (static_cast<float>(sample) + 0.5F) / static_cast<float>(samples));
            total +=
                metres / static_cast<float>(samples) * (isPlain ? 1 : std::min(costs.at(point), level::trespassCost));
        }
    }
    work += costs.takeWork();
    return total;
}

void LevelSearch::expand(std::uint32_t index, const AgentProfile& agent, std::int64_t& work) {
    const Vec3 entry = hops_[index].entry;
    const float cost = hops_[index].cost;
    LevelNav::Piece* piece = nav_.findPiece(hops_[index].piece);
    const auto region = piece != nullptr ? piece->nav->regionAt(entry, agent) : std::nullopt;
    if (!region) return;
    if (index != startHop && piece->id() == goalPiece_) {
        push({.previous = index,
              .exit = goal_,
              .entry = goal_,
              .piece = goalPiece_,
              .total = cost + lowestCost_ * length(goal_ - entry)});
    }
    const float toBeat = hops_[directHop].searched && !hops_[directHop].done ? hops_[directHop].cost : INFINITY;
    const float reach = piece->linkReach(agent);
    for (const auto& [joint, side] : piece->exits) {
        const Vec3 end = joint->link ? flat(side == 0 ? joint->link->from : joint->link->to) : Vec3{};
        const level::Aabb bounds =
            joint->link ? level::Aabb{end, end}.grown({reach, 0, reach}) : joint->boundsFor(agent);
        const float detour =
            groundDistance(bounds.nearestTo(entry), entry) + groundDistance(bounds.nearestTo(goal_), goal_);
        const bool cannotWin = cost + std::min(lowestCost_ * detour, shortcutBound_) >= toBeat;
        if (cannotWin || !joint->admits(agent, side)) continue;
        for (const Gate& gate : joint->gatesFor(agent)) {
            work += 4;
            const std::optional<GroundNav::Region>& gateRegion = gate.regions[side];
            if (gateRegion && piece->nav->leadsTo(*region, *gateRegion, agent)) offer(index, *joint, side, gate, agent);
        }
    }
}

void LevelSearch::offer(std::uint32_t previous, Joint& joint, std::size_t side, const Gate& gate,
                        const AgentProfile& agent) {
    const std::array ends{gate.starts[side], gate.starts[1 - side]};
    const std::uint64_t id = hashCombine(hashBytes(std::as_bytes(std::span(ends))), joint.traits.entity.id) | 2U;
    if (std::ranges::count(closedGates_, id) > 0) return;
    const Hop& from = hops_[previous];
    const float fraction = gate.crossingBetween(from.entry, goal_);
    Hop hop{previous, gate.pointOn(side, fraction), gate.pointOn(1 - side, fraction),
            joint.pieces[1 - side]->ground->chunk, id};
    hop.byLink = joint.link.has_value();
    hop.crossingCost = joint.costOf(hop.exit, hop.entry, agent);
    hop.total = from.cost + lowestCost_ * length(hop.exit - from.entry) + hop.crossingCost + estimateFrom(hop.entry);
    push(std::move(hop));
}

void LevelSearch::readPath(std::uint32_t last, const PathQuery& query, PathResult& path) {
    std::vector<std::uint32_t> chain;
    for (std::uint32_t index = last; index != startHop; index = hops_[index].previous) chain.push_back(index);
    std::vector<Vec3>& points = path.points;
    // Walks end at the sides of gates, and a start or goal may lie in one. Such corners are dropped where they can be.
    const bool maySmooth = !nav_.level().areaMap().affects(query.agent.costs);
    std::size_t firstMovable = 1;
    std::size_t optional = 0;
    const auto add = [&](Vec3 point, bool byLink, bool isOptional) {
        while (!byLink && optional > 0 && points.size() > firstMovable && maySmooth &&
               nav_.canWalkStraight(points[points.size() - 2], point, query.agent)) {
            points.pop_back();
            --optional;
            path.work += 60;
        }
        if (byLink) path.linkEnds.push_back(points.size());
        if (byLink || points.back() != point) points.push_back(point);
        if (byLink) firstMovable = points.size();
        optional = isOptional ? optional + 1 : 0;
    };
    points.push_back(nav_.snap(query.from, query.agent).value_or(hops_[startHop].entry));
    if (points.back() != hops_[startHop].entry) add(hops_[startHop].entry, false, true);
    for (std::size_t link = chain.size(); link-- > 0;) {
        const Hop& hop = hops_[chain[link]];
        for (std::uint32_t corner = 0; corner < hop.corners.size(); ++corner)
            add(hop.corners[corner], std::ranges::count(hop.linkEnds, corner) > 0, corner + 1 == hop.corners.size());
        if (hop.byLink) add(hop.exit, false, false);
        if (hop.gate != 0) add(hop.entry, hop.byLink, !hop.byLink);
    }
    add(nav_.snap(query.to, query.agent).value_or(goal_), false, false);
    if (points.size() == 1) points.push_back(points.front());
    path.status = PathStatus::found;
    if (last == directHop && hops_[last].gridLength > 0) path.gridLength = hops_[last].gridLength;
}

void serialize(Columns<LevelSearch::Hop>& columns) {
    using Hop = LevelSearch::Hop;
    constexpr ValidRange cost{0, HUGE_VAL};
    columns.add("previous", &Hop::previous);
    columns.add("exit", &Hop::exit);
    columns.add("entry", &Hop::entry);
    columns.add("piece", &Hop::piece);
    columns.add("gate", &Hop::gate);
    columns.add("crossingCost", &Hop::crossingCost, cost);
    columns.add("cost", &Hop::cost, cost);
    columns.add("total", &Hop::total, cost);
    columns.add("byLink", &Hop::byLink);
    columns.add("searched", &Hop::searched);
    columns.add("done", &Hop::done);
    columns.add("closed", &Hop::closed);
    columns.add("corners", &Hop::corners);
    columns.add("linkEnds", &Hop::linkEnds);
}

void LevelSearch::serializeHops(Archive& archive) {
    archive.value("hops", hops_);
    if (hops_.empty()) return;
    archive.value("searching", searching_);
    archive.value("goal", goal_);
    archive.value("goalPiece", goalPiece_);
    archive.value("lowestCost", lowestCost_, valid::fraction);
    archive.value("shortcutBound", shortcutBound_, ValidRange{0, HUGE_VAL});
    if (!archive.loading()) return;
    archive.require(hops_.size() > directHop && hops_[startHop].searched && hops_[startHop].gate != 0 &&
                        (searching_ == none || (searching_ != startHop && searching_ < hops_.size())),
                    "a search is impossible");
    open_.clear();
    closedGates_.clear();
    for (std::uint32_t index = 0; index < hops_.size(); ++index) {
        archive.require(index == startHop || hops_[index].previous < index, "a search is impossible");
        if (hops_[index].closed) closedGates_.push_back(hops_[index].gate);
        if (index != searching_) reopen(index);
    }
}

void LevelSearch::serialize(Archive& archive) {
    serializeHops(archive);
    bool isSuspended = suspendedOn_.has_value();
    Entity piece = suspendedOn_.value_or(Entity{});
    archive.value("isSuspended", isSuspended);
    archive.value("piece", piece);
    archive.value("pieceHash", suspendedHash_);
    suspendedOn_ = isSuspended ? std::optional(piece) : std::nullopt;
    LevelNav::Piece* ground = isSuspended ? nav_.findPiece(piece) : nullptr;
    if (ground != nullptr && ground->nav->ground->geometry.hash() == suspendedHash_)
        archive.section("ground", [&] { searchOn(*ground->nav).serialize(archive); });
}

} // namespace wits::nav
