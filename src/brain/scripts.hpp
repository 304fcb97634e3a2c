// Where Lua brains plug in. The script room implements both classes.
#pragma once

#include "brain/library.hpp"
#include "model/table.hpp"
#include "wits/events.hpp"

namespace wits {

struct WorldState;

/// The scripts of one world. It leaves alone a character that is inactive or that another peer runs.
class Scripts {
public:
    /// A key of a character's `state` and its value, as UTF-8 for people to read.
    struct Note {
        std::string key;
        std::string value;
    };

    Scripts() = default;
    Scripts(const Scripts&) = delete;
    Scripts& operator=(const Scripts&) = delete;
    virtual ~Scripts() = default;

    /// Says which brain an entity runs, if any, and whether it is awake. It is said again after every change to the
    /// entity and after a load, so only a difference starts, stops, wakes or puts to sleep.
    virtual void assign(Slot slot, Symbol script, bool awake) = 0;
    /// Some of the library's documents may have changed.
    virtual void refresh() = 0;
    /// The end of the think phase. Answers with how many thought.
    virtual std::size_t think() = 0;
    /// Someone has just died, and may be removed as soon as this returns.
    virtual void died(Slot slot) = 0;
    /// The end of every step, even one that only applies commands. Its events are in the stage.
    virtual void afterStep() = 0;
    /// After the brains. It adds nothing while no script has left any state.
    virtual void serialize(Archive& archive, Scope scope) = 0;
    /// Of a large `state`, only a part. It changes no result.
    [[nodiscard]] virtual std::vector<Note> notesOf(Slot slot) const = 0;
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
    [[nodiscard]] virtual std::unique_ptr<Scripts> open(WorldState& world) const = 0;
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
