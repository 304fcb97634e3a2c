#include "scene/stubs.hpp"

#include "core/custom_fields.hpp"
#include "wits/tactics.hpp"

namespace wits::scene {
namespace {

/// It accepts and keeps any keys.
struct Stub {
    Entries<Json> keys;
};

void describe(Fields& f, Stub& stub) {
    describe(f, stub.keys);
    std::erase_if(stub.keys, [](const auto& each) { return each.first == "component" || each.first == "do"; });
}

struct StubAction : Stub {
    static Status tick(Tick& /*tick*/) { return Status::running; }
};

struct StubDecorator : Stub {
    static bool allows(Tick& /*tick*/) { return true; }
};

struct StubState : Stub {
    static Symbol update(Tick& /*tick*/) { return {}; }
};

struct StubCommand : Stub {
    static std::optional<std::string> apply(Tick& /*tick*/) { return std::nullopt; }
};

struct StubTactic final : Tactic {
    void plan(Fight& /*fight*/) const override {}
};

} // namespace

void describe(Fields& f, RegisteredNames& names) {
    f.add("brains", names.brains, "The names of brains, behaviour trees and state machines");
    f.add("kinds", names.kinds, "The names of action and condition node types");
    f.add("states", names.states, "The names of state types");
    f.add("tactics", names.tactics, "The names of squad tactics");
    f.add("components", names.components, "Custom components");
    f.add("commands", names.commands, "Custom commands");
    f.add("presetBlocks", names.presetBlocks, "Custom preset blocks");
    f.add("queryTests", names.queryTests, "Custom tests of position queries");
}

Registry withStubs(Registry registry, const RegisteredNames& names) {
    const std::shared_ptr<const detail::Leaf> action = detail::leafOf(StubAction{});
    for (const std::string& name : names.brains) registry.logic.try_emplace(name, Tree{{.kind = name, .code = action}});
    for (const std::string& name : names.kinds) registry.kinds.try_emplace(name, action);
    for (const std::string& name : names.decorators) registry.kinds.try_emplace(name, detail::leafOf(StubDecorator{}));
    for (const std::string& name : names.states) registry.kinds.try_emplace(name, detail::leafOf(StubState{}));
    for (const std::string& name : names.tactics) registry.tactics.try_emplace(name, std::make_shared<StubTactic>());
    for (const std::string& name : names.queryTests)
        registry.queryTests.try_emplace(name, [](const Mind& /*mind*/, const QuerySample& /*sample*/) { return 0.F; });
    const detail::Extensions real = registry.extensions;
    for (const std::string& name : names.components) {
        if (findCustomType(real.components, name) == nullptr) registry.addComponent<Stub>(name);
    }
    for (const std::string& name : names.commands) {
        if (findCustomType(real.commands, name) == nullptr) registry.addCommand<StubCommand>(name);
    }
    for (const std::string& name : names.presetBlocks) {
        if (findCustomType(real.presetBlocks, name) == nullptr) registry.addPresetBlock<Stub>(name);
    }
    return registry;
}

} // namespace wits::scene
