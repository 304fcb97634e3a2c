// A test world that runs Lua.
#pragma once

#include "support/sim.hpp"
#include "wits/scripts.hpp"

namespace wits {

using testing::AllOf;
using testing::Each;
using testing::SizeIs;

Registry withScripts(ScriptOptions options = {});

/// Returns the source of a brain called `id`, whose table is `brain`. `body` begins on line 2.
std::string brainText(const std::string& id, const std::string& body);

/// A `Sim` with Lua. The default level is 200 x 200 m of open ground. A Player at the origin keeps nearby characters
/// awake.
class ScriptSim : public Sim {
public:
    explicit ScriptSim(ScriptOptions options = {}, const Navigation& navigation = {.size = Vec3{200, 0, 200}});

    /// Defines a brain from `brainText`, or changes it.
    void define(const std::string& id, const std::string& body);
    /// Defines a brain, and spawns a character of the same name with it. `keys` are extra JSON keys for its brain
    /// component.
    Entity addScripted(const std::string& id, Vec3 position, const std::string& body, const std::string& keys = {});
    /// `scripts` is the inside of the object under `settings.scripts`.
    void configure(const std::string& scripts);
    /// Runs `code` once, as the `think` of a new character at `position`. Returns what it logs, or its failure.
    std::string runOnce(const std::string& code, Vec3 position = {3, 0, 0});

    /// Returns the lines logged since the last call.
    Texts takeLog();
    /// Returns every script failure as `file:line: message`.
    [[nodiscard]] Texts failures() const;

    std::shared_ptr<std::vector<LogLine>> lines;

private:
    ScriptSim(std::shared_ptr<std::vector<LogLine>> kept, ScriptOptions options, const Navigation& navigation);
};

Texts saidIn(const Sim& sim, const std::string& name = {});

/// Writes a project whose scene has open ground, a Player and `nodes`. Returns its path.
std::string writeProject(const Scratch& scratch, const std::string& nodes);

} // namespace wits
