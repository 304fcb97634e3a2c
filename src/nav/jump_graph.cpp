#include "nav/jump_graph.hpp"

#include "nav/frontier.hpp"

namespace wits::nav {

JumpGraph::JumpGraph(const JumpGrid& grid)
    : grid_(grid), indices_(positionOf({0, grid.open().height()})), nodes_(1), successors_(1), reaches_(1), jumps_(1) {}

void JumpGraph::invalidate(level::CellRect nodes) {
    // Each change visits every node, so a grid that changes much more often than it is searched starts afresh.
    constexpr int maxChanges = 32;
    if (landmarks_.update(grid_.open(), nodes)) copyLandmarks();
    if (nodes_.size() == 1) return;
    if (++changesSinceSearch_ > maxChanges) forgetJumps();
    for (std::size_t index = 0; index < reaches_.size(); ++index) {
        const auto& [low, high] = reaches_[index];
        if (allOf(low.x <= nodes.high.x + 1, high.x >= nodes.low.x - 1, low.z <= nodes.high.z + 1,
                  high.z >= nodes.low.z - 1))
            successors_[index] = {};
    }
}

void JumpGraph::forgetJumps() {
    for (const Node& node : nodes_) indices_[positionOf(node.cell)] = 0;
    nodes_.resize(1);
    successors_.resize(1);
    reaches_.resize(1);
    jumps_.resize(1);
    search_ = 0;
}

void JumpGraph::copyLandmarks() {
    for (Node& node : nodes_) node.landmarks = landmarks_.at(node.cell);
}

std::uint32_t JumpGraph::nodeAt(level::Cell cell) {
    std::uint32_t& index = indices_[positionOf(cell)];
    if (index != 0) return index;
    index = static_cast<std::uint32_t>(nodes_.size());
    nodes_.push_back({landmarks_.at(cell), cell});
    successors_.emplace_back();
    reaches_.push_back({cell, cell});
    return index;
}

void JumpGraph::scan(std::uint32_t index, Heading heading) {
    const level::Cell from = nodes_[index].cell;
    const auto add = [&](level::Cell to, Heading arrival) {
        jumps_.push_back({nodeAt(to) & (maxArea - 1U), static_cast<std::uint32_t>(arrival) & 3U,
                          static_cast<std::uint32_t>(octileCost(from, to))});
    };
    JumpScan scan(grid_, from, add);
    scan.run(heading);
    auto& [low, high] = reaches_[index];
    low = {std::min(low.x, scan.reach().low.x), std::min(low.z, scan.reach().low.z)};
    high = {std::max(high.x, scan.reach().high.x), std::max(high.z, scan.reach().high.z)};
}

bool JumpGraph::canJump(level::Cell from, level::Cell to) const {
    const level::BitGrid& open = grid_.open();
    const level::Cell turn = turnBetween(from, to);
    const bool isStraightOpen = turn.z == to.z
                                    ? open.allSet(to.z, std::min(turn.x, to.x), std::max(turn.x, to.x))
                                    : grid_.columns().open.allSet(to.x, std::min(turn.z, to.z), std::max(turn.z, to.z));
    if (!isStraightOpen) return false;
    const level::Cell step{to.x > from.x ? 1 : -1, to.z > from.z ? 1 : -1};
    for (level::Cell at = from; at.x != turn.x; at = {at.x + step.x, at.z + step.z}) {
        if (!allOf(open.get(at.x + step.x, at.z), open.get(at.x, at.z + step.z),
                   open.get(at.x + step.x, at.z + step.z)))
            return false;
    }
    return true;
}

inline void JumpGraph::offerJumps(std::uint32_t begin, std::uint32_t end, std::uint64_t way) {
    for (const Jump jump : std::span(jumps_).subspan(begin, end - begin)) {
        Node& node = nodes_[jump.to];
        const std::uint64_t offered = way + (std::uint64_t{jump.cost} << indexBits);
        if (node.search != search_) {
            const auto onOpenGround = static_cast<std::uint32_t>(octileCost(node.cell, goal_));
            const std::uint32_t bound = Landmarks::lowerBound(node.landmarks, goalLandmarks_);
            node.search = search_;
            node.estimate = std::max(bound, onOpenGround - onOpenGround / 2'048);
            node.maySeeGoal = bound <= onOpenGround;
        } else if (offered >= node.way) {
            continue;
        }
        node.way = offered;
        node.heading = static_cast<Heading>(jump.heading);
        open_.push((((offered >> indexBits) + node.estimate) << indexBits) | jump.to);
    }
}

inline void JumpGraph::expand(std::uint32_t index) {
    Node& node = nodes_[index];
    const Heading heading = std::exchange(node.heading, Heading::everywhere);
    if (heading == Heading::everywhere) return; // It has been expanded already.
    ++expansionsSinceLandmark_;
    const std::uint64_t way = (node.way >> indexBits << indexBits) | positionOf(node.cell);
    if (node.maySeeGoal && canJump(node.cell, goal_)) {
        wayToGoal_ = std::min(wayToGoal_, way + (octileCost(node.cell, goal_) << indexBits));
        return;
    }
    const auto side = static_cast<std::size_t>(heading);
    if (successors_[index].end[side] == 0) {
        successors_[index].begin[side] = static_cast<std::uint32_t>(jumps_.size());
        scan(index, heading);
        successors_[index].end[side] = static_cast<std::uint32_t>(jumps_.size());
    }
    offerJumps(successors_[index].begin[side], successors_[index].end[side], way);
}

std::uint64_t JumpGraph::search(level::Cell from) {
    ++search_;
    goalLandmarks_ = landmarks_.at(goal_);
    wayToGoal_ = UINT64_MAX;
    open_.clear();
    nodes_[startNode].cell = from;
    const auto known = static_cast<std::uint32_t>(jumps_.size());
    scan(startNode, Heading::everywhere);
    offerJumps(known, static_cast<std::uint32_t>(jumps_.size()), positionOf(from));
    jumps_.resize(known);
    while (!open_.empty()) {
        const std::uint64_t key = open_.pop();
        if (key >> indexBits >= wayToGoal_ >> indexBits) break;
        expand(key & (maxArea - 1U));
    }
    return wayToGoal_;
}

void JumpGraph::findPath(level::Cell from, level::Cell goal, std::vector<level::Cell>& turns) {
    constexpr std::size_t cellsPerExpansion = 16;
    constexpr std::size_t maxJumpsPerNode = 64;
    if (canJump(from, goal)) {
        turns.assign({from, turnBetween(from, goal), goal});
        return;
    }
    // Jumps that a change has made stale are only reclaimed all at once.
    if (jumps_.size() > maxJumpsPerNode * nodes_.size() + indices_.size() || search_ == UINT32_MAX) forgetJumps();
    if (!landmarks_.isFull() && expansionsSinceLandmark_ * cellsPerExpansion >= indices_.size()) {
        landmarks_.add(grid_.open(), from);
        copyLandmarks();
        expansionsSinceLandmark_ = 0;
    }
    changesSinceSearch_ = 0;
    goal_ = goal;
    turns.assign(1, goal);
    for (std::uint64_t way = search(from); turns.back() != from;) {
        const std::uint32_t position = way & (maxArea - 1U);
        const Node& node = nodes_[position == positionOf(from) ? startNode : indices_[position]];
        turns.push_back(turnBetween(node.cell, turns.back()));
        turns.push_back(node.cell);
        way = node.way;
    }
    std::ranges::reverse(turns);
}

} // namespace wits::nav
