#include "core/text.hpp"
#include "logic/basic_nodes.hpp"
#include "logic/compiler.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace wits::logic {
namespace {

constexpr std::string_view subtreeKind = "ai.subtree";
constexpr std::string_view machineKind = "ai.machine";

std::vector<std::string_view> kindNames(const Registry& registry, bool forState) {
    std::vector<std::string_view> names{"ai.state"};
    if (!forState) names = {subtreeKind, machineKind};
    for (const BranchType& kind : forState ? std::span<const BranchType>() : branchTypes()) names.push_back(kind.name);
    for (const Registry* kinds : {&basicNodeTypes(), &registry}) {
        for (const auto& [name, leaf] : kinds->kinds) {
            if ((leaf->traits.role == Leaf::Role::state) == forState) names.emplace_back(name);
        }
    }
    return names;
}

} // namespace

NodeIndex Compiler::addNode(const TreeNode& node, const Site& outer) {
    if (!hasRoomForNode(node.place, outer)) return noNode;

    Site site = outer;
    if (!node.label.empty() || !node.id.empty()) site.label = node.label.empty() ? node.id : node.label;
    const std::string kind = node.code ? node.kind : spellingOf(node.kind, false);
    const NodeIndex index = open(kind, node.id, site);
    site.parent = index;
    ++site.depth;

    const auto branch = std::ranges::find(branchTypes(), kind, &BranchType::name);
    bool childless = true;
    if (node.code) {
        addLeaf(index, node.code, node.params, node.place, site);
    } else if (branch != branchTypes().end()) {
        addBranch(index, *branch, node, site);
        childless = false;
    } else if (kind == subtreeKind || kind == machineKind) {
        addInclusion(index, kind == subtreeKind, node, site);
    } else if (const auto leaf = findLeaf(kind, false, node.place, site)) {
        addLeaf(index, leaf, node.params, node.place, site);
    } else {
        childless = false;
    }
    if (childless && !node.children.empty()) {
        error(node.place, site,
              fmt::format("{} takes no children, but has {}", inQuotes(node.kind), node.children.size()));
    }
    for (std::size_t place = 0; place < node.children.size() && !tooLarge_; ++place) {
        site.path = fmt::format("{}.{}", outer.path, place);
        addNode(node.children[place], site);
    }
    close(index);
    return index;
}

void Compiler::addBranch(NodeIndex index, const BranchType& kind, const TreeNode& node, const Site& site) {
    const std::size_t children = node.children.size();
    if (children == 0 || (kind.oneChild && children > 1)) {
        error(node.place, site,
              fmt::format("{} needs {} one child, but has {}", inQuotes(kind.name),
                          kind.oneChild ? "exactly" : "at least", children));
    }
    Branch branch{.children = children};
    readParams(node.params, node.place, site, [&](Fields& fields) { kind.describe(fields, branch); });
    if (branch.node.op == Op::random || branch.node.op == Op::utility) {
        branch.node.amount = static_cast<std::int64_t>(program_.choices.size());
        program_.choices.push_back(std::move(branch.choice));
    }
    program_.nodes[index] = branch.node;
    reserveState(index, kind.stateSize, kind.stateSize);
}

void Compiler::addInclusion(NodeIndex index, bool wantsTree, const TreeNode& node, const Site& site) {
    Inclusion inner{.outer = site.inclusion};
    Entries<std::string> keys;
    readParams(node.params, node.place, site, [&](Fields& f) {
        f.need("asset", inner.name, "The behaviour tree or state machine to run as a subtree", naming(Names::logic));
        f.add("keys", keys, "Maps the subtree's blackboard keys to those of the enclosing behaviour");
        f.require(!inner.name.empty() || f.failed(), "asset", "must not be empty");
    });
    if (inner.name.empty()) return;
    inner.keys.insert(keys.begin(), keys.end());

    const Place place = node.params["asset"].place();
    const Asset asset = findAsset_(inner.name);
    if (!asset.problem.empty()) error(place, site, asset.problem);
    if (asset.source == nullptr) return;
    inner.file = asset.file;
    if (const std::string cycle = inner.cycle(); !cycle.empty()) {
        error(place, site, "a cycle of subtrees: " + cycle);
        return;
    }
    if (const bool isTree = std::holds_alternative<Tree>(*asset.source); isTree != wantsTree) {
        error(place, site,
              fmt::format("{} is a {}, so use {}", inQuotes(inner.name), isTree ? "tree" : "machine",
                          inQuotes(isTree ? subtreeKind : machineKind)));
        return;
    }
    program_.nodes[index].op = Op::remap;
    program_.assets.push_back(inner.name);
    addSource(*asset.source, {&inner, site.path + ".0", index, site.label, site.depth});
}

void Compiler::addLeaf(NodeIndex index, const std::shared_ptr<const Leaf>& kind, const Json& params, Place place,
                       const Site& site) {
    const std::size_t errors = diagnostics_.errors();
    readParams(params, place, site, [&](Fields& fields) { program_.leaves.push_back(kind->configured(fields)); });
    ProgramNode& node = program_.nodes[index];
    node.leaf = program_.leaves.back().get();
    const std::string& name = program_.names[index].kind;
    if (vetLeaf_ && diagnostics_.errors() == errors) {
        if (const std::string why = vetLeaf_(name, params); !why.empty()) error(params.place(), site, why);
    }
    const auto basic = basicNodeTypes().kinds.find(name);
    program_.threadSafe &=
        registry_.threadSafe.contains(name) || (basic != basicNodeTypes().kinds.end() && basic->second == kind);
    if (node.op != Op::state) node.op = kind->traits.role == Leaf::Role::condition ? Op::condition : Op::action;
    if (kind == basicNodeTypes().kinds.find("ai.compare")->second) specialiseComparison(node);
    reserveState(index, kind->traits.stateSize, kind->traits.stateAlignment);
}

std::string Compiler::spellingOf(const std::string& kind, bool forState) const {
    if (registry_.kinds.contains(kind) || basicNodeTypes().kinds.contains(kind) ||
        std::ranges::count(branchTypes(), kind, &BranchType::name) > 0)
        return kind;
    const std::vector<std::string_view> known = kindNames(registry_, forState);
    const auto found =
        std::ranges::find_if(known, [&](std::string_view name) { return equalIgnoringCase(name, kind); });
    return found != known.end() ? std::string(*found) : kind;
}

std::shared_ptr<const Leaf> Compiler::findLeaf(const std::string& kind, bool forState, Place place, const Site& site) {
    if (kind.empty()) return nullptr; // Reading has reported it.
    for (const Registry* kinds : {&registry_, &basicNodeTypes()}) {
        const auto found = kinds->kinds.find(kind);
        if (found == kinds->kinds.end()) continue;
        if ((found->second->traits.role == Leaf::Role::state) == forState) return found->second;
        error(
            place, site,
            fmt::format("{} is a kind of {}", inQuotes(kind), forState ? "node, not of state" : "state, not of node"));
        return nullptr;
    }
    const std::vector<std::string_view> known = kindNames(registry_, forState);
    std::string hint = didYouMean(kind, known);
    if (hint.empty()) hint = didYouMean("ai." + kind, known);
    error(place, site, fmt::format("unknown kind {}{}", inQuotes(kind), hint));
    unknownKinds_.push_back(kind);
    return nullptr;
}

} // namespace wits::logic
