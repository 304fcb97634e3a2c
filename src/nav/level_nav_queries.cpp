// The queries of `LevelNav` on several pieces. The walkable area is the union of the pieces' own and of their gates.
#include "nav/level_nav.hpp"

namespace wits::nav {
namespace {

/// Ranks the places that a point may snap to. A point at head height belongs to the floor below it.
float snapScoreOf(Vec3 place, Vec3 point, float fly) {
    const float over = point.y - place.y;
    return lengthSquared(flat(place - point)) + squared(over < 0 ? std::max(0.F, -over - fly) : over / 4);
}

/// Returns whether a piece's ground at `point` is on the storey of that point. A navmesh tests this by itself.
bool isOnStorey(GroundNav& nav, Vec3 point, const AgentProfile& agent) {
    return nav.kind == GroundNav::Kind::mesh ||
           std::abs(nav.projectToGround(point, agent).y - point.y) < 1.5F + agent.fly;
}

} // namespace

LevelNav::PieceList LevelNav::piecesNear(Vec3 from, Vec3 to, const AgentProfile& agent) const {
    const float reach = agent.radius + snapDistance;
    const Vec3 margin{reach, 0, reach};
    PieceList near;
    hierarchy_.within(level::Aabb{componentMin(from, to), componentMax(from, to)}.flattened().grown(margin),
                      [&](std::uint32_t index) {
                          if (overlapOf(outlines_[index].grown(margin), from, to))
                              near.insertSorted(index, std::less());
                      });
    return near;
}

void LevelNav::forEachGate(const PieceList& near, Vec3 from, Vec3 to, const AgentProfile& agent,
                           FunctionRef<void(const Gate&)> visit) {
    for (const std::uint32_t index : near) {
        for (const auto& [joint, side] : pieces_[index].exits) {
            if (side != 0 || joint->link || !overlapOf(joint->boundsFor(agent), from, to)) continue;
            for (const Gate& gate : joint->outlinesFor(agent)) visit(gate);
        }
    }
}

std::optional<LevelNav::Location> LevelNav::locateAmong(const PieceList& near, Vec3 point, const AgentProfile& agent) {
    std::optional<Location> best;
    float bestScore = INFINITY;
    // The pieces under the point come first, since one of them usually holds it.
    for (const bool isUnder : {true, false}) {
        for (const std::uint32_t index : near) {
            if (outlines_[index].contains(flat(point)) != isUnder) continue;
            const std::optional<Vec3> place = pieces_[index].nav->snap(point, agent);
            if (!place || snapScoreOf(*place, point, agent.fly) >= bestScore) continue;
            best = {&pieces_[index], *place};
            bestScore = snapScoreOf(*place, point, agent.fly);
        }
        if (best && flat(best->point) == flat(point)) break;
    }
    return best;
}

std::optional<LevelNav::Location> LevelNav::locate(Vec3 point, const AgentProfile& agent) {
    if (only_ == nullptr) return locateAmong(piecesNear(point, point, agent), point, agent);
    const std::optional<Vec3> place = only_->snap(point, agent);
    return place ? std::optional(Location{pieces_.data(), *place}) : std::nullopt;
}

std::optional<Vec3> LevelNav::snap(Vec3 point, const AgentProfile& agent) {
    if (only_ != nullptr) return only_->snap(point, agent);
    const PieceList near = piecesNear(point, point, agent);
    const std::optional<Location> found = locateAmong(near, point, agent);
    if (!found || near.size() == 1 || flat(found->point) == flat(point))
        return found ? std::optional(found->point) : std::nullopt;
    const Vec3 level = raised(flat(point), found->point.y);
    bool isInGate = false;
    forEachGate(near, point, point, agent, [&](const Gate& gate) { isInGate |= gate.contains(level, agent.radius); });
    return isInGate ? projectToNearestPiece(level, agent) : found->point;
}

Vec3 LevelNav::projectToNearestPiece(Vec3 point, const AgentProfile& agent) {
    const PieceList near = piecesNear(point, point, agent);
    if (near.size() == 1) return pieces_[near[0]].nav->projectToGround(point, agent);
    const std::optional<Location> found = locateAmong(near, point, agent);
    if (!found) return point;
    if (flat(found->point) == flat(point)) return found->point;
    point.y = found->point.y;
    for (const std::uint32_t index : near) {
        if (const auto floor =
                agent.fly == 0 ? pieces_[index].nav->ground->geometry.floorNear(point, 0.8F) : std::nullopt)
            return raised(flat(point), *floor);
    }
    return point;
}

bool LevelNav::canWalkWithinPiece(const PieceList& near, Vec3 from, Vec3 to, const AgentProfile& agent) {
    return std::ranges::any_of(near, [&](std::uint32_t index) {
        GroundNav& nav = *pieces_[index].nav;
        return outlines_[index].contains(flat(from)) && outlines_[index].contains(flat(to)) &&
               isOnStorey(nav, from, agent) && isOnStorey(nav, to, agent) && nav.canWalkStraight(from, to, agent);
    });
}

bool LevelNav::canWalkAcrossSeams(Vec3 from, Vec3 to, const AgentProfile& agent) {
    const PieceList near = piecesNear(from, to, agent);
    if (near.size() == 1) return pieces_[near[0]].nav->canWalkStraight(from, to, agent);
    if (canWalkWithinPiece(near, from, to, agent)) return true;

    using Passage = std::pair<Gate::Overlap, const Gate*>;
    FixedVector<Passage, 48> passages;
    forEachGate(near, from, to, agent, [&](const Gate& gate) {
        if (const auto overlap = gate.overlapWith(from, to, agent.radius))
            passages.insertSorted({*overlap, &gate},
                                  [](const Passage& a, const Passage& b) { return a.first.begin < b.first.begin; });
    });
    // Follow the line from gate to gate. Between two of them it must stay on one piece.
    Vec3 at = from;
    float reached = 0;
    for (const auto& [overlap, gate] : passages) {
        if (overlap.end <= reached && at != from) continue;
        const auto pointAt = [&, inside = gate](float fraction) {
            const Vec3 point = lerp(from, to, fraction);
            return raised(flat(point), inside->nearestTo(point, agent.radius).y);
        };
        if (!gate->contains(at, agent.radius) && !canWalkWithinPiece(near, at, pointAt(overlap.begin), agent)) continue;
        at = pointAt(overlap.end);
        reached = overlap.end;
        if (reached == 1) return gate->contains(to, agent.radius);
    }
    return at != from && canWalkWithinPiece(near, at, to, agent);
}

namespace {

/// Returns where a move over one piece of ground ends, or nothing if `from` is not on it.
std::optional<Vec3> moveOn(GroundNav& ground, Vec3 from, Vec3 to, const AgentProfile& agent) {
    const std::optional<Vec3> place = ground.snap(from, agent);
    if (!place || groundDistance(*place, from) >= 0.05F || std::abs(place->y - from.y) >= 1.5F) return std::nullopt;
    return ground.moveAlongSurface(*place, to, agent);
}

std::optional<Vec3> nearerTo(Vec3 goal, std::optional<Vec3> first, std::optional<Vec3> second) {
    return !first || (second && groundDistance(*second, goal) < groundDistance(*first, goal)) ? second : first;
}

} // namespace

Vec3 LevelNav::moveAcrossSeams(Vec3 from, Vec3 to, const AgentProfile& agent) {
    const PieceList near = piecesNear(from, to, agent);
    if (near.size() == 1) return pieces_[near[0]].nav->moveAlongSurface(from, to, agent);
    // Move within whichever piece or gate gets nearest. A move across a seam takes three rounds.
    Vec3 at = from;
    for (int round = 0; round < 3 && flat(at) != flat(to); ++round) {
        std::optional<Vec3> best;
        const auto consider = [&](std::optional<Vec3> end) { best = nearerTo(to, best, end); };
        for (const std::uint32_t index : near) {
            if (outlines_[index].contains(flat(at))) consider(moveOn(*pieces_[index].nav, at, to, agent));
        }
        if (best && flat(*best) == flat(to)) return *best;
        forEachGate(near, at, at, agent, [&](const Gate& gate) {
            if (gate.contains(at, agent.radius)) consider(gate.nearestTo(to, agent.radius));
        });
        if (!best && round == 0) best = snap(from, agent);
        if (!best || (round > 0 && groundDistance(*best, to) >= groundDistance(at, to))) break;
        at = *best;
    }
    return projectToNearestPiece(at, agent);
}

bool LevelNav::connects(const Location& from, const Location& to, const AgentProfile& agent) {
    const std::optional<GroundNav::Region> start = from.piece->nav->regionAt(from.point, agent);
    const std::optional<GroundNav::Region> goal = to.piece->nav->regionAt(to.point, agent);
    if (!start || !goal) return false;
    auto& reached = reached_[JobScheduler::current()];
    const auto reachesGoal = [&](Piece* piece, GroundNav::Region region) {
        if (piece == to.piece && piece->nav->leadsTo(region, *goal, agent)) return true;
        if (std::ranges::count(reached, std::pair(piece, region)) == 0) reached.emplace_back(piece, region);
        return false;
    };
    reached.clear();
    if (reachesGoal(from.piece, *start)) return true;
    for (std::size_t next = 0; next < reached.size(); ++next) { // NOLINT(modernize-loop-convert): it grows.
        const auto [piece, region] = reached[next];
        for (const auto& [joint, side] : piece->exits) {
            if (!joint->admits(agent, side)) continue;
            Piece* other = findPiece(joint->pieces[1 - side]->ground->chunk);
            for (const Gate& gate : joint->gatesFor(agent)) {
                const auto& [here, there] = std::tie(gate.regions[side], gate.regions[1 - side]);
                if (here && there && piece->nav->leadsTo(region, *here, agent) && reachesGoal(other, *there))
                    return true;
            }
        }
    }
    return false;
}

bool LevelNav::isReachable(Vec3 from, Vec3 to, const AgentProfile& agent) {
    if (isBaking(agent)) return snap(from, agent) && snap(to, agent);
    if (GroundNav* ground = isolatedGround()) {
        const std::optional<GroundNav::Region> start = ground->regionAt(from, agent);
        const std::optional<GroundNav::Region> goal = ground->regionAt(to, agent);
        return start && goal && ground->leadsTo(*start, *goal, agent);
    }
    const std::optional<Location> start = locate(from, agent);
    const std::optional<Location> goal = locate(to, agent);
    return start && goal && connects(*start, *goal, agent);
}

std::optional<LinkTraits> LevelNav::linkBetween(Vec3 start, Vec3 end, const AgentProfile& agent) {
    const PieceList near = piecesNear(start, start, agent);
    float reach = 0;
    for (const std::uint32_t index : near) reach = std::max(reach, pieces_[index].linkReach(agent));
    std::size_t first = links_.size();
    linkEnds_.within(start, reach, [&](const level::SpatialGrid::Point& point, float /*squaredDistance*/) {
        Joint& joint = *links_[point.item];
        for (const Gate& gate : joint.outlinesFor(agent)) {
            for (const std::size_t side : {0U, 1U}) {
                if (joint.admits(agent, side) && isSameCorner(gate.starts[side], start) &&
                    isSameCorner(gate.starts[1 - side], end))
                    first = std::min<std::size_t>(first, point.item);
            }
        }
    });
    if (first < links_.size()) return links_[first]->traits;
    for (const std::uint32_t index : near) {
        if (const std::optional<Symbol> tag = pieces_[index].nav->linkTagBetween(start, end, agent))
            return LinkTraits{{}, *tag};
    }
    return std::nullopt;
}

std::optional<Vec3> LevelNav::randomPoint(Random& random, const AgentProfile& agent) {
    if (only_ != nullptr) return only_->randomPoint(random, agent);
    // A piece is picked by the area of its bounds, so the distribution is uniform only within each piece.
    const auto areaOf = [](const level::Aabb& outline) { return double{outline.size().x} * outline.size().z; };
    double total = 0;
    for (const level::Aabb& outline : outlines_) total += areaOf(outline);
    for (int attempt = 0; attempt < 16 && !pieces_.empty(); ++attempt) {
        std::size_t index = 0;
        for (double left = random.unit() * total; index + 1 < pieces_.size() && left >= areaOf(outlines_[index]);)
            left -= areaOf(outlines_[index++]);
        if (const std::optional<Vec3> point = pieces_[index].nav->randomPoint(random, agent)) return point;
    }
    return std::nullopt;
}

} // namespace wits::nav
