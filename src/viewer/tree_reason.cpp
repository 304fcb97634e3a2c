#include "viewer/tree_reason.hpp"

#include <algorithm>

namespace wits::viewer {
namespace {

using Nodes = std::span<const NodeReport>;

/// Describes the leaf that decided the status of a finished node, such as "in-reach succeeded".
std::string decidingLeaf(Nodes nodes, std::size_t index) {
    // A sequence stops at its first failure and a selector at its first success. Later statuses are from older ticks.
    const Answer stopsAt = nodes[index].kind == "ai.selector" ? Answer::success : Answer::failure;
    std::size_t decider = index;
    for (std::size_t child = index + 1; child < nodes.size() && nodes[child].parent >= index; ++child) {
        if (nodes[child].parent != index) continue;
        decider = child;
        if (nodes[child].answer == stopsAt) break;
    }
    if (decider != index) return decidingLeaf(nodes, decider);
    const NodeReport& leaf = nodes[index];
    const std::string_view kind = leaf.kind.substr(leaf.kind.starts_with("ai.") ? 3 : 0);
    return std::string(leaf.id.empty() ? kind : leaf.id) + (leaf.answer == Answer::success ? " succeeded" : " failed");
}

} // namespace

std::string explainTreeState(const Runner& runner) {
    constexpr std::size_t maxLeaves = 3;
    const std::vector<NodeReport> nodes = runner.report();
    for (const Answer wanted : {Answer::success, Answer::failure}) {
        std::vector<std::size_t> found;
        std::size_t running = 0;
        for (std::size_t index = 1; index < nodes.size(); ++index) {
            if (nodes[index].parent != running) continue;
            if (nodes[index].answer == Answer::running) running = index;
            if (nodes[index].answer == wanted) found.push_back(index);
        }
        std::string reason;
        for (const std::size_t index : std::span(found).last(std::min(found.size(), maxLeaves)))
            reason += (reason.empty() ? "" : ", ") + decidingLeaf(nodes, index);
        if (!reason.empty()) return reason;
    }
    return {};
}

} // namespace wits::viewer
