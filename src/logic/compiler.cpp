// What compiling a tree and compiling a machine share.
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

Behavior Compiler::compile(const TreeOrMachine& source, const std::string& name, const std::string& file) {
    const std::size_t before = diagnostics_.errors();
    const Inclusion outermost{name, file};
    addSource(source, {&outermost, std::holds_alternative<Tree>(source) ? "0" : ""});
    if (diagnostics_.errors() > before || program_.nodes.empty()) return nullptr;
    layOutMemory();
    program_.name = name;
    program_.layout = RunnerAccess::layoutOf(program_);
    program_.key = fmt::format("{:x} {}", hashBytes(std::as_bytes(std::span(program_.layout))), name);
    return std::make_shared<const Program>(std::move(program_));
}

void Compiler::addSource(const TreeOrMachine& source, const Site& site) {
    // A runner writes a first value only where there is none, so an outer document's wins.
    const auto firstValuesOf = [](const auto& kind) -> const FirstValues& { return kind.blackboard; };
    for (const auto& [key, value] : std::visit(firstValuesOf, source)) {
        if (!hasRoomForCopy(sizeof value + key.size() + value.text().size(), {1, 1}, site)) return;
        program_.firstValues.emplace_back(site.inclusion->outerKey(key), value);
    }
    if (const Tree* tree = std::get_if<Tree>(&source)) {
        addNode(tree->root, site);
    } else {
        addMachine(std::get<Machine>(source), site);
    }
}

std::string Compiler::Inclusion::outerKey(std::string key) const {
    for (const Inclusion* level = this; level != nullptr; level = level->outer) {
        if (const auto renamed = level->keys.find(key); renamed != level->keys.end()) key = renamed->second;
    }
    return key;
}

std::string Compiler::Inclusion::cycle() const {
    const Inclusion* first = outer;
    while (first != nullptr && first->name != name) first = first->outer;
    if (first == nullptr) return {};
    std::string chain = name;
    for (const Inclusion* level = outer; level != first->outer; level = level->outer)
        chain.insert(0, level->name + " -> ");
    return chain;
}

bool Compiler::hasRoomForNode(Place place, const Site& site) {
    if (site.depth >= limits::nesting) refuse(place, site, fmt::format("{} levels of nesting", limits::nesting));
    if (program_.nodes.size() >= limits::treeNodes)
        refuse(place, site, fmt::format("{} nodes a tree", limits::treeNodes));
    return !tooLarge_;
}

bool Compiler::hasRoomForCopy(std::size_t bytes, Place place, const Site& site) {
    if (site.inclusion->outer != nullptr) copiedBytes_ += bytes;
    if (copiedBytes_ > limits::documentBytes)
        refuse(place, site, "64 MiB for a document, with each subtree written out wherever it is named");
    return !tooLarge_;
}

void Compiler::refuse(Place place, const Site& site, std::string_view limit) {
    if (!std::exchange(tooLarge_, true))
        diagnostics_.error(site.inclusion->file, place, fmt::format("past the limit of {}", limit));
}

NodeIndex Compiler::open(const std::string& kind, const std::string& id, const Site& site) {
    hasRoomForCopy(kind.size() + id.size(), {1, 1}, site);
    program_.nodes.emplace_back();
    program_.names.push_back({site.path, kind, id, site.label ? site.label : Symbol(kind), site.parent});
    return static_cast<NodeIndex>(program_.nodes.size() - 1);
}

void Compiler::close(NodeIndex index) {
    ProgramNode& node = program_.nodes[index];
    node.end = static_cast<NodeIndex>(program_.nodes.size());
    if ((node.op != Op::chain && node.op != Op::reactiveChain) || node.carryOn != Status::success) return;
    for (NodeIndex child = index + 1; child < node.end && program_.nodes[child].op == Op::test; ++child) ++node.guards;
}

void Compiler::reserveState(NodeIndex index, std::size_t size, std::size_t alignment) {
    if (size == 0) return;
    stateBytes_ = (stateBytes_ + alignment - 1) / alignment * alignment;
    program_.nodes[index].state = static_cast<std::uint32_t>(stateBytes_);
    program_.names[index].stateSize = static_cast<std::uint32_t>(size);
    stateBytes_ += size;
}

void Compiler::layOutMemory() {
    const std::size_t answerBytes = (program_.nodes.size() + 7) / 8 * 8;
    program_.firstMemory.resize(answerBytes + stateBytes_);
    // Keys mostly reach a blackboard in this order: the first values, and then others as they are first tested.
    std::map<std::string_view, std::uint32_t> places;
    const auto placeOf = [&](Symbol key) { return places.try_emplace(key.text(), places.size()).first->second; };
    for (const auto& each : program_.firstValues) placeOf(each.first);
    for (std::size_t index = 0; index < program_.nodes.size(); ++index) {
        ProgramNode& node = program_.nodes[index];
        node.state += static_cast<std::uint32_t>(answerBytes);
        program_.firstMemory[index] = static_cast<std::byte>(Answer::none);
        if (node.leaf != nullptr) node.leaf->makeState(program_.firstMemory.data() + node.state);
        if (node.op == Op::test) node.test.expectAt(placeOf(node.test.key()));
    }
}

void Compiler::readParams(const Json& params, Place place, const Site& site,
                          const std::function<void(Fields&)>& describe) {
    if (site.inclusion->outer != nullptr) hasRoomForCopy(params.dump().size(), place, site);
    Diagnostics found;
    FieldPass pass{found, site.inclusion->file, "node " + site.path};
    pass.onName = [&](Fields&, Names what, std::string& name) {
        if (what == Names::key) name = site.inclusion->outerKey(name);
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

void Compiler::error(Place place, const Site& site, std::string_view message) {
    diagnostics_.error(site.inclusion->file, place, fmt::format("{} (in node {})", message, site.path));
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
