// The nodes that have several children.
#include "core/random.hpp"
#include "logic/interpreter.hpp"

#include <numeric>

namespace wits {

Status Interpreter::runChain(NodeIndex index) {
    const ProgramNode& node = nodes_[index];
    const NodeIndex resumed = runningChild(index);
    for (NodeIndex child = resumed != noNode ? resumed : index + 1; child < node.end; child = nodes_[child].end) {
        const Status status = run(child);
        if (status != node.carryOn) return status;
    }
    return node.carryOn;
}

Status Interpreter::runReactiveChain(NodeIndex index) {
    const ProgramNode& node = nodes_[index];
    const Displaced previous{runningChild(index), displaced_};
    if (previous.index != noNode) displaced_ = &previous;
    Status status = node.carryOn;
    NodeIndex child = index + 1;
    for (; child < node.end; child = nodes_[child].end) {
        if (child == previous.index) displaced_ = previous.outer;
        status = run(child);
        if (status != node.carryOn) break;
    }
    displaced_ = previous.outer;
    if (previous.index != noNode && child < previous.index) abort(previous.index);
    return status;
}

Status Interpreter::runParallel(NodeIndex index) {
    const ProgramNode& node = nodes_[index];
    const bool remembers = node.remember && isRunning(index);
    Status verdict = node.carryOn;
    bool waiting = false;
    for (NodeIndex child = index + 1; child < node.end; child = nodes_[child].end) {
        if (remembers && answer(child) == static_cast<Answer>(node.carryOn)) continue;
        const Status status = run(child);
        waiting |= status == Status::running;
        if (status != Status::running && status != node.carryOn) verdict = status;
    }
    if (waiting && verdict == node.carryOn) return Status::running;
    abortChildren(index);
    return verdict;
}

Status Interpreter::runRandom(NodeIndex index) {
    if (const NodeIndex kept = runningChild(index); kept != noNode) return run(kept);

    const std::vector<float>& weights = program_.choices[static_cast<std::size_t>(nodes_[index].amount)].weights;
    auto& draws = stateOf<std::uint32_t>(index);
    double roll = unitOf(mix(mix(tick_.seed, index), draws++)) * std::accumulate(weights.begin(), weights.end(), 0.0);
    std::size_t picked = 0;
    for (std::size_t place = 0; place < weights.size() && roll >= 0; ++place) {
        if (weights[place] > 0) picked = place;
        roll -= weights[place];
    }
    return run(childAt(index, picked));
}

Status Interpreter::runUtility(NodeIndex index) {
    const Choice& choice = program_.choices[static_cast<std::size_t>(nodes_[index].amount)];
    const auto score = [&](std::size_t place) {
        const Value* value = tick_.blackboard.find(choice.scores[place]);
        return value != nullptr ? value->number() : 0;
    };
    std::size_t best = 0;
    for (std::size_t place = 1; place < choice.scores.size(); ++place) {
        if (score(place) > score(best)) best = place;
    }
    auto& chosen = stateOf<std::uint32_t>(index); // Counted from 1; 0 before the first choice.
    const bool keeps = chosen > 0 && chosen <= choice.scores.size() && score(best) <= score(chosen - 1) + choice.margin;
    if (!keeps) {
        abortChildren(index);
        chosen = static_cast<std::uint32_t>(best + 1);
    }
    return run(childAt(index, chosen - 1));
}

} // namespace wits
