// The compiler's entry points, and the parts that behaviour trees and state machines share.
#include "logic/compiler.hpp"

#include "core/file_header.hpp"
#include "core/json_parse.hpp"
#include "core/limits.hpp"
#include "core/out_of_memory.hpp"
#include "core/text.hpp"
#include "logic/runner_access.hpp"
#include "logic/source.hpp"

#include <fmt/format.h>

namespace wits::logic {
namespace {

void markGuardedChildren(std::span<ProgramNode> nodes, NodeIndex selector) {
    ProgramNode* previous = nullptr;
    for (NodeIndex child = selector + 1; child < nodes[selector].end; child = nodes[child].end) {
        ProgramNode& node = nodes[child];
        NodeIndex body = child + 1;
        while (body < node.end && nodes[body].op == Op::fastCondition) ++body;
        const bool isSequence =
            (node.op == Op::sequential || node.op == Op::reactive) && node.continueOn == Status::success;
        node.isGuarded = isSequence && body > child + 1 && body < node.end;
        node.hasOneBody = node.isGuarded && nodes[body].end == node.end;
        if (previous != nullptr) previous->precedesGuarded = node.isGuarded;
        previous = &node;
    }
}

} // namespace

Behavior Compiler::compile(const TreeOrMachine& source, const std::string& name, const std::string& file) {
    const std::size_t before = diagnostics_.errors();
    const SubtreeScope outermost{name, file};
    addSource(source, {&outermost, std::holds_alternative<Tree>(source) ? "0" : ""});
    if (diagnostics_.errors() > before || program_.nodes.empty()) return nullptr;
    layOutMemory();
    program_.name = name;
    program_.layout = RunnerAccess::layoutOf(program_);
    program_.key = fmt::format("{:x} {}", hashBytes(std::as_bytes(std::span(program_.layout))), name);
    return std::make_shared<const Program>(std::move(program_));
}

void Compiler::addSource(const TreeOrMachine& source, const NodeContext& context) {
    const auto initialValuesOf = [](const auto& document) -> const FirstValues& { return document.blackboard; };
    if (!addInitialValues(std::visit(initialValuesOf, source), context)) return;
    const Tree* tree = std::get_if<Tree>(&source);
    if (tree == nullptr) {
        addDerivedMachine(std::get<Machine>(source), context);
    } else if (tree->base.empty()) {
        addNode(tree->root, context);
    } else {
        addDerivedTree(*tree, context);
    }
}

bool Compiler::addInitialValues(const FirstValues& values, const NodeContext& context) {
    // A runner sets an initial value only if the key is absent, so an outer document's value takes precedence.
    for (const auto& [key, value] : values) {
        if (!checkCopyLimit(sizeof value + key.size() + value.text().size(), {1, 1}, context)) break;
        program_.initialValues.emplace_back(context.scope->outerKey(key), value);
    }
    return !tooLarge_;
}

const TreeOrMachine* Compiler::findDocument(SubtreeScope& inner, std::string_view cycleOf, Place place,
                                            const NodeContext& context) {
    const Asset asset = findAsset_(inner.name);
    const std::string cycle = asset.source != nullptr ? inner.cycle() : "";
    if (!asset.problem.empty()) error(place, context, asset.problem);
    if (!cycle.empty()) error(place, context, fmt::format("a cycle of {}: {}", cycleOf, cycle));
    if (asset.source == nullptr || !cycle.empty()) {
        skippedNodes_ = true;
        return nullptr;
    }
    inner.file = asset.file;
    program_.assets.push_back(inner.name);
    return asset.source;
}

std::string Compiler::SubtreeScope::outerKey(std::string key) const {
    for (const SubtreeScope* level = this; level != nullptr; level = level->outer) {
        if (const auto renamed = level->keys.find(key); renamed != level->keys.end()) key = renamed->second;
    }
    return key;
}

std::string Compiler::SubtreeScope::cycle() const {
    const SubtreeScope* first = outer;
    while (first != nullptr && first->name != name) first = first->outer;
    if (first == nullptr) return {};
    std::string path = name;
    for (const SubtreeScope* level = outer; level != first->outer; level = level->outer)
        path.insert(0, level->name + " -> ");
    return path;
}

bool Compiler::checkNodeLimits(Place place, const NodeContext& context) {
    if (context.depth >= limits::nesting)
        reportLimit(place, context, fmt::format("{} levels of nesting", limits::nesting));
    if (program_.nodes.size() >= limits::treeNodes)
        reportLimit(place, context, fmt::format("{} nodes a tree", limits::treeNodes));
    return !tooLarge_;
}

bool Compiler::checkCopyLimit(std::size_t bytes, Place place, const NodeContext& context) {
    if (context.scope->outer != nullptr) copiedBytes_ += bytes;
    if (copiedBytes_ > limits::documentBytes)
        reportLimit(place, context, "64 MiB for a document, with each subtree written out wherever it is named");
    return !tooLarge_;
}

void Compiler::reportLimit(Place place, const NodeContext& context, std::string_view limit) {
    if (!std::exchange(tooLarge_, true))
        diagnostics_.error(context.scope->file, place, fmt::format("past the limit of {}", limit));
}

NodeIndex Compiler::beginNode(const std::string& type, const std::string& id, const NodeContext& context) {
    checkCopyLimit(type.size() + id.size(), {1, 1}, context);
    program_.nodes.emplace_back();
    program_.names.push_back({context.path, type, id, context.label ? context.label : Symbol(type), context.parent});
    return static_cast<NodeIndex>(program_.nodes.size() - 1);
}

void Compiler::endNode(NodeIndex index) {
    ProgramNode& node = program_.nodes[index];
    node.end = static_cast<NodeIndex>(program_.nodes.size());
    if (node.op == Op::reactive && node.continueOn == Status::failure) markGuardedChildren(program_.nodes, index);
}

void Compiler::reserveState(NodeIndex index, std::size_t size, std::size_t alignment) {
    if (size == 0) return;
    stateBytes_ = (stateBytes_ + alignment - 1) / alignment * alignment;
    program_.nodes[index].state = static_cast<std::uint32_t>(stateBytes_);
    program_.names[index].stateSize = static_cast<std::uint32_t>(size);
    stateBytes_ += size;
}

void Compiler::layOutMemory() {
    const std::size_t statusBytes = (program_.nodes.size() + 7) / 8 * 8;
    program_.initialMemory.resize(statusBytes + stateBytes_);
    // Predict each key's slot in the blackboard. Keys usually arrive in this order: those with initial values, and then
    // the others in the order that they are first tested.
    std::map<std::string_view, std::uint32_t> slots;
    const auto slotOf = [&](Symbol key) { return slots.try_emplace(key.text(), slots.size()).first->second; };
    for (const auto& each : program_.initialValues) slotOf(each.first);
    for (std::size_t index = 0; index < program_.nodes.size(); ++index) {
        ProgramNode& node = program_.nodes[index];
        node.state += static_cast<std::uint32_t>(statusBytes);
        program_.initialMemory[index] = static_cast<std::byte>(Answer::none);
        if (node.leaf != nullptr) node.leaf->makeState(program_.initialMemory.data() + node.state);
        if (node.op == Op::fastCondition) node.test.predictSlot(slotOf(node.test.key()));
    }
}

void Compiler::readParams(const Json& params, Place place, const NodeContext& context,
                          const std::function<void(Fields&)>& describe) {
    if (context.scope->outer != nullptr) checkCopyLimit(params.dump().size(), place, context);
    Diagnostics found;
    FieldPass pass{found, context.scope->file, "node " + context.path};
    pass.onName = [&](Fields&, Names what, std::string& name) {
        if (what == Names::key) name = context.scope->outerKey(name);
    };
    pass.registry = &registry_;
    pass.onDocument = [this](Fields& fields, const std::string& name, void* value, FieldPass::Describe table) {
        readDocument(fields, name, value, table);
    };
    const Json none = Json::object();
    auto call = describe;
    pass.run(params.is(Json::Type::null) ? &none : &params, nullptr, &call, [](Fields& fields, void* erased) {
        fields.object();
        (*static_cast<decltype(call)*>(erased))(fields);
    });
    for (Diagnostic each : found) {
        if (each.place.line == 0) each.place = place;
        diagnostics_.add(std::move(each));
    }
}

void Compiler::readDocument(Fields& fields, const std::string& name, void* value, FieldPass::Describe table) {
    const Asset asset = findAsset_(name);
    if (asset.data == nullptr) {
        const std::string problem =
            asset.source != nullptr ? inQuotes(name) + " is a tree or a machine" : asset.problem;
        if (!problem.empty()) fields.report(Severity::error, fields.input()->place(), problem);
        return;
    }
    program_.assets.push_back(name);
    const FieldPass& outer = FieldPass::of(fields);
    FieldPass pass{
        .diagnostics = outer.diagnostics, .file = asset.file, .onName = outer.onName, .registry = &registry_};
    pass.run(asset.data, nullptr, value, table);
}

void Compiler::error(Place place, const NodeContext& context, std::string_view message) {
    diagnostics_.error(context.scope->file, place,
                       context.path.empty() ? std::string(message)
                                            : fmt::format("{} (in node {})", message, context.path));
}

namespace {

Result<Behavior> compileRegistered(const TreeOrMachine& source, const Registry& registry, const std::string& file,
                                   Diagnostics diagnostics) {
    const auto findRegistered = [&](const std::string& name) -> Asset {
        const auto found = registry.logic.find(name);
        if (found == registry.logic.end())
            return {.problem = fmt::format("nothing is registered as {}", inQuotes(name))};
        diagnostics.add(checkSource(found->second));
        return {&found->second, name};
    };
    Behavior behavior = Compiler(registry, findRegistered, diagnostics).compile(source, file, file);
    diagnostics.sort();
    if (diagnostics.errors() > 0) return diagnostics;
    return {std::move(behavior), std::move(diagnostics)};
}

} // namespace

} // namespace wits::logic

namespace wits {

Result<Behavior> compile(const TreeOrMachine& source, const Registry& registry, const std::string& file) {
    return catchOutOfMemory(
        file, [&] { return logic::compileRegistered(source, registry, file, logic::checkSource(source)); });
}

Result<Behavior> compile(std::string_view json, const Registry& registry, const std::string& file) {
    return catchOutOfMemory(file, [&]() -> Result<Behavior> {
        Diagnostics diagnostics;
        const std::optional<Json> document = parseJson(json, file, diagnostics);
        if (!document) return diagnostics;
        const TreeOrMachine source = logic::readSource(*document, file, diagnostics);
        return logic::compileRegistered(source, registry, file, std::move(diagnostics));
    });
}

} // namespace wits
