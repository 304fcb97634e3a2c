// Where Lua brains plug in. The script room implements both classes.
#pragma once

#include "brain/library.hpp"
#include "model/system.hpp"

namespace wits {

class Brains;
class Sleep;
struct Surroundings;

/// The Lua system of one world. It does not run an entity that is inactive, or that another peer has authority over.
class Scripts : public System {
public:
    using System::System;

    /// Calls a function of a brain or a module, for `Mind::callScript`.
    virtual Status runLeaf(Tick& tick, const std::string& script, const std::string& function,
                           const Json& arguments) = 0;
};

/// The parts of a world that the Lua system depends on.
struct ScriptDependencies {
    Surroundings& around;
    Library& library;
    Brains& brains;
    const Sleep& sleep;
    /// True during a replay, when nothing may be written outside the world.
    const bool& replaying;
};

/// What a registry holds, for all the worlds that are made with it.
class ScriptEngine {
public:
    ScriptEngine() = default;
    ScriptEngine(const ScriptEngine&) = delete;
    ScriptEngine& operator=(const ScriptEngine&) = delete;
    virtual ~ScriptEngine() = default;

    /// What is wrong with the library's document of that name: a brain, or a module, whose own modules may come later.
    [[nodiscard]] virtual Diagnostics problemsOf(const std::string& name, const Library& library) const = 0;
    /// Why an `ai.script` leaf could not call that function, or nothing.
    [[nodiscard]] virtual std::string whyNotCalled(const std::string& script, const std::string& function,
                                                   const Library& library) const = 0;
    /// Called for each new state of a world, before that is loaded.
    [[nodiscard]] virtual std::unique_ptr<Scripts> open(const ScriptDependencies& dependencies) const = 0;
};

inline constexpr std::string_view brainsFolder = "scripts/brains/";

inline bool isScript(std::string_view name) {
    return name.ends_with(".lua");
}

/// The name of a brain's document.
inline std::string scriptPath(Symbol id) {
    return std::string(brainsFolder).append(id.text()).append(".lua");
}

/// The other way round. Empty for a document that is not a brain.
inline std::string_view brainIdOf(std::string_view name) {
    if (!name.starts_with(brainsFolder) || !isScript(name)) return {};
    return name.substr(brainsFolder.size(), name.rfind('.') - brainsFolder.size());
}

} // namespace wits
