// The interfaces through which Lua brains plug in. The script module implements both classes.
#pragma once

#include "brain/asset_store.hpp"
#include "model/system.hpp"

namespace wits {
class World;
}

namespace wits::brain {

class BrainSystem;
class DormancySystem;
struct BrainServices;

/// The Lua system of one world. It does not run an entity that is inactive, or that another peer has authority over.
class ScriptSystem : public System {
public:
    using System::System;

    /// Calls a function of a brain or a module, for `Mind::callScript`.
    virtual Status runLeaf(Tick& tick, const std::string& script, const std::string& function,
                           const Json& arguments) = 0;
};

/// The parts of a world that the Lua system depends on.
struct ScriptDependencies {
    BrainServices& services;
    AssetStore& assets;
    BrainSystem& brains;
    const DormancySystem& dormancy;
    /// True during a replay, when nothing may be written outside the world.
    const bool& replaying;
    /// The world, during a step.
    const World* const& world;
};

inline constexpr std::string_view brainsFolder = "scripts/brains/";

inline bool isScript(std::string_view name) {
    return name.ends_with(".lua");
}

/// Returns the document name for a brain's id.
inline std::string scriptPath(Symbol id) {
    return std::string(brainsFolder).append(id.text()).append(".lua");
}

/// Returns the brain's id for a document name, or an empty string if the document is not a brain.
inline std::string_view brainIdOf(std::string_view name) {
    if (!name.starts_with(brainsFolder) || !isScript(name)) return {};
    return name.substr(brainsFolder.size(), name.rfind('.') - brainsFolder.size());
}

} // namespace wits::brain

namespace wits {

/// The Lua support that a registry holds. All worlds that are made with the registry share it.
class ScriptEngine {
public:
    ScriptEngine() = default;
    ScriptEngine(const ScriptEngine&) = delete;
    ScriptEngine& operator=(const ScriptEngine&) = delete;
    virtual ~ScriptEngine() = default;

    /// Returns the problems of the named script, which is a brain or a module. A module's own dependencies may be
    /// defined later.
    [[nodiscard]] virtual Diagnostics problemsOf(const std::string& name, const brain::AssetStore& assets) const = 0;
    /// Returns why an `ai.script` leaf could not call that function, or an empty string if it could.
    [[nodiscard]] virtual std::string validateCall(const std::string& script, const std::string& function,
                                                   const brain::AssetStore& assets) const = 0;
    /// Creates the Lua system for a new world state, before that state is loaded.
    [[nodiscard]] virtual std::unique_ptr<brain::ScriptSystem>
    open(const brain::ScriptDependencies& dependencies) const = 0;
};

} // namespace wits
