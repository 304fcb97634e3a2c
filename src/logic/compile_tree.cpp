// Compiles the nodes of a behaviour tree, and resolves the names of their types.
#include "core/text.hpp"
#include "logic/basic_nodes.hpp"
#include "logic/compiler.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace wits::logic {
namespace {

constexpr std::string_view subtreeType = "ai.subtree";
constexpr std::string_view machineType = "ai.machine";

std::vector<std::string_view> typeNames(const Registry& basic, const Registry& registry, bool forState) {
    std::vector<std::string_view> names{"ai.state"};
    if (!forState) names = {subtreeType, machineType};
    for (const BranchType& type : forState ? std::span<const BranchType>() : branchTypes()) names.push_back(type.name);
    for (const Registry* types : {&basic, &registry}) {
        for (const auto& [name, leaf] : types->kinds) {
            if ((leaf->traits.role == Leaf::Role::state) == forState) names.emplace_back(name);
        }
    }
    return names;
}

} // namespace

void describe(Fields& f, SubtreeParams& params) {
    f.need("asset", params.asset, "The behaviour tree or state machine to run as a subtree", naming(Names::logic));
    f.add("keys", params.keys, "Maps the subtree's blackboard keys to those of the enclosing behaviour");
    f.require(!params.asset.empty() || f.failed(), "asset", "must not be empty");
}

NodeIndex Compiler::addNode(const TreeNode& node, const NodeContext& outer) {
    if (!checkNodeLimits(node.place, outer)) return noNode;
    if (const std::optional<NodeIndex> replacement = addReplacement(node, outer)) return *replacement;

    NodeContext context = outer;
    if (!node.label.empty() || !node.id.empty()) context.label = node.label.empty() ? node.id : node.label;
    const std::string type = node.code ? node.kind : canonicalTypeName(node.kind, false);
    const NodeIndex index = beginNode(type, node.id, context);
    context.parent = index;
    ++context.depth;

    const auto branch = std::ranges::find(branchTypes(), type, &BranchType::name);
    bool isLeaf = true;
    if (node.code) {
        addLeaf(index, node.code, node.params, node.place, context);
    } else if (branch != branchTypes().end()) {
        addBranch(index, *branch, node, context);
        isLeaf = false;
    } else if (type == subtreeType || type == machineType) {
        addSubtree(index, type == subtreeType, node, context);
    } else if (const auto leaf = findLeaf(type, false, node.place, context)) {
        addLeaf(index, leaf, node.params, node.place, context);
    } else {
        isLeaf = false;
    }
    if (program_.nodes[index].op == Op::guard) {
        if (node.children.size() != 1)
            error(node.place, context,
                  fmt::format("{} needs exactly one child, but has {}", inQuotes(type), node.children.size()));
    } else if (isLeaf && !node.children.empty()) {
        error(node.place, context,
              fmt::format("{} takes no children, but has {}", inQuotes(node.kind), node.children.size()));
    }
    for (std::size_t child = 0; child < node.children.size() && !tooLarge_; ++child) {
        context.path = fmt::format("{}.{}", outer.path, child);
        addNode(node.children[child], context);
    }
    endNode(index);
    return index;
}

void Compiler::addBranch(NodeIndex index, const BranchType& type, const TreeNode& node, const NodeContext& context) {
    const std::size_t children = node.children.size();
    Branch branch{.childCount = children};
    readParams(node.params, node.place, context, [&](Fields& fields) { type.describe(fields, branch); });
    program_.nodes[index] = branch.node;
    if (branch.node.op == Op::plan) {
        if (children > 0) error(node.place, context, R"("ai.plan" takes no children; give each action a "tree")");
        addPlan(index, std::move(branch.plan), node.place, context);
        return;
    }
    if (children == 0 || (type.isDecorator && children > 1)) {
        error(node.place, context,
              fmt::format("{} needs {} one child, but has {}", inQuotes(type.name),
                          type.isDecorator ? "exactly" : "at least", children));
    }
    const std::vector<std::vector<Consideration>>& options = branch.choice.considerations;
    const auto needsWorld = [](const auto& terms) { return std::ranges::any_of(terms, &Consideration::needsWorld); };
    if (program_.world == nullptr && std::ranges::any_of(options, needsWorld))
        error(node.place, context, R"(without a world, the inputs are "constant", "key", "sinceKey" and "sinceRun")");
    if (options.empty()) {
        reserveState(index, type.stateSize, type.stateSize);
    } else {
        reserveState(index, optionsOffset + options.size() * sizeof(OptionState), alignof(OptionState));
    }
    if (branch.node.op == Op::random || branch.node.op == Op::utility) {
        program_.nodes[index].operand = static_cast<std::int64_t>(program_.choices.size());
        program_.choices.push_back(std::move(branch.choice));
    }
}

void Compiler::addSubtree(NodeIndex index, bool wantsTree, const TreeNode& node, const NodeContext& context) {
    SubtreeParams params;
    readParams(node.params, node.place, context, [&](Fields& fields) { describe(fields, params); });
    if (params.asset.empty()) return;
    SubtreeScope inner{.name = params.asset, .outer = context.scope};
    inner.keys.insert(params.keys.begin(), params.keys.end());

    const Place place = node.params["asset"].place();
    const TreeOrMachine* source = findDocument(inner, "subtrees", place, context);
    if (source == nullptr) return;
    if (const bool isTree = std::holds_alternative<Tree>(*source); isTree != wantsTree) {
        error(place, context,
              fmt::format("{} is a {}, so use {}", inQuotes(inner.name), isTree ? "tree" : "machine",
                          inQuotes(isTree ? subtreeType : machineType)));
        return;
    }
    program_.nodes[index].op = Op::remap;
    addSource(*source, {&inner, context.path + ".0", index, context.label, context.depth});
}

void Compiler::addLeaf(NodeIndex index, const std::shared_ptr<const Leaf>& type, const Json& params, Place place,
                       const NodeContext& context) {
    const std::size_t errors = diagnostics_.errors();
    readParams(params, place, context, [&](Fields& fields) { program_.leaves.push_back(type->configured(fields)); });
    ProgramNode& node = program_.nodes[index];
    node.leaf = program_.leaves.back().get();
    const std::string& name = program_.names[index].kind;
    if (validateLeaf_ && diagnostics_.errors() == errors) {
        if (const std::string problem = validateLeaf_(name, params); !problem.empty())
            error(params.place(), context, problem);
    }
    const auto basic = basicTypes_.kinds.find(name);
    program_.threadSafe &=
        registry_.threadSafe.contains(name) || (basic != basicTypes_.kinds.end() && basic->second == type);
    if (node.op != Op::state) node.op = type->traits.role == Leaf::Role::condition ? Op::condition : Op::action;
    if (type->traits.decorates) node.op = Op::guard;
    if (type == basicTypes_.kinds.find("ai.compare")->second) tryFastCondition(node);
    reserveState(index, type->traits.stateSize, type->traits.stateAlignment);
}

std::string Compiler::canonicalTypeName(const std::string& type, bool forState) const {
    if (registry_.kinds.contains(type) || basicTypes_.kinds.contains(type) ||
        std::ranges::count(branchTypes(), type, &BranchType::name) > 0)
        return type;
    const std::vector<std::string_view> known = typeNames(basicTypes_, registry_, forState);
    const auto found =
        std::ranges::find_if(known, [&](std::string_view name) { return equalIgnoringCase(name, type); });
    return found != known.end() ? std::string(*found) : type;
}

std::shared_ptr<const Leaf> Compiler::findLeaf(const std::string& type, bool forState, Place place,
                                               const NodeContext& context) {
    if (type.empty()) return nullptr; // The missing type was reported when the node was read.
    for (const Registry* types : {&registry_, &basicTypes_}) {
        const auto found = types->kinds.find(type);
        if (found == types->kinds.end()) continue;
        if ((found->second->traits.role == Leaf::Role::state) == forState) return found->second;
        error(
            place, context,
            fmt::format("{} is a kind of {}", inQuotes(type), forState ? "node, not of state" : "state, not of node"));
        return nullptr;
    }
    const std::vector<std::string_view> known = typeNames(basicTypes_, registry_, forState);
    std::string hint = didYouMean(type, known);
    if (hint.empty()) hint = didYouMean("ai." + type, known);
    if (hint.empty() && !type.starts_with("ai.")) hint = "; only the game that registers a kind can run it";
    error(place, context, fmt::format("unknown kind {}{}", inQuotes(type), hint));
    unknownTypes_.push_back(type);
    return nullptr;
}

} // namespace wits::logic
