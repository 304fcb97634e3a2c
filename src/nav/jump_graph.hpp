#pragma once

#include "nav/jump_scan.hpp"
#include "nav/key_heap.hpp"
#include "nav/landmarks.hpp"

namespace wits::nav {

/// Jump point search that gets faster with use. It remembers the successors of each jump point until the grid changes
/// near them, and adds a landmark to its heuristic each time that its searches have cost about as much as one does.
///
/// None of that is saved, so it must not affect a path. The estimate falls by less than each jump costs, so a node is
/// expanded only after every node that leads to it at its lowest cost. Of those, it takes the first in the grid as its
/// parent.
class JumpGraph {
public:
    /// Returns whether a grid is small enough, given that the graph's memory grows with its area.
    static bool suits(const JumpGrid& grid) { return grid.open().width() * grid.open().height() <= maxArea; }

    explicit JumpGraph(const JumpGrid& grid);

    /// Applies a change to `nodes` of the grid.
    void invalidate(level::CellRect nodes);
    /// Fills `turns` with a shortest path. Both nodes must be on one island.
    void findPath(level::Cell from, level::Cell goal, std::vector<level::Cell>& turns);

private:
    static constexpr unsigned indexBits = 19;
    static constexpr int maxArea = 1 << indexBits;
    /// The index of the node that stands for the start. No jump leads to it.
    static constexpr std::uint32_t startNode = 0;

    struct alignas(64) Node {
        Landmarks::Distances landmarks{};
        level::Cell cell;
        /// The members below belong to the search with this number.
        std::uint32_t search = 0;
        std::uint32_t estimate = 0;
        /// The cost from the start, above the position of the parent in the grid.
        std::uint64_t way = 0;
        Heading heading = Heading::everywhere;
        /// Whether the landmarks allow a path to the goal that is as short as on open ground.
        bool maySeeGoal = false;
    };
    struct Jump {
        std::uint32_t to : indexBits;
        std::uint32_t heading : 2;
        std::uint32_t cost;
    };
    /// The jumps from one node, for each of the four straight headings. An `end` of 0 marks a heading that has not been
    /// scanned.
    struct Successors {
        std::array<std::uint32_t, 4> begin{};
        std::array<std::uint32_t, 4> end{};
    };

    [[nodiscard]] std::uint32_t positionOf(level::Cell cell) const {
        return static_cast<std::uint32_t>(cell.z * grid_.open().width() + cell.x);
    }
    std::uint32_t nodeAt(level::Cell cell);
    /// Appends the jumps from a node to `jumps_`.
    void scan(std::uint32_t index, Heading heading);
    void forgetJumps();
    void copyLandmarks();

    /// Returns whether the diagonal from one node, and then the straight line to the other, are open.
    [[nodiscard]] bool canJump(level::Cell from, level::Cell to) const;
    /// Returns the last jump point of the path, and its cost as in `Node::way`.
    std::uint64_t search(level::Cell from);
    void offerJumps(std::uint32_t begin, std::uint32_t end, std::uint64_t way);
    void expand(std::uint32_t index);

    const JumpGrid& grid_;
    /// The index of the node at each position of the grid, or 0 if it has none.
    std::vector<std::uint32_t> indices_;
    std::vector<Node> nodes_;
    /// For each node, its successors and the bounds of the scans that found them.
    std::vector<Successors> successors_;
    std::vector<level::CellRect> reaches_;
    std::vector<Jump> jumps_;
    int changesSinceSearch_ = 0;

    Landmarks landmarks_;
    std::size_t expansionsSinceLandmark_ = 0;

    // The current search.
    std::uint32_t search_ = 0;
    level::Cell goal_;
    Landmarks::Distances goalLandmarks_{};
    std::uint64_t wayToGoal_ = 0;
    KeyHeap open_;
};

} // namespace wits::nav
