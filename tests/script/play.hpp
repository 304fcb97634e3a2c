// A world with Lua in it, for tests.
#pragma once

#include "support/sim.hpp"
#include "wits/scripts.hpp"

namespace wits {

using testing::AllOf;
using testing::Each;
using testing::SizeIs;

Registry withScripts(ScriptOptions options = {});

/// The text of a brain called `id`, whose table is `brain`. `body` begins on line 2.
std::string brainText(const std::string& id, const std::string& body);

/// Unless given other ground, on an open floor of 200 x 200 m, with a Player at the origin who keeps its middle awake.
class Play : public Sim {
public:
    explicit Play(ScriptOptions options = {}, const Navigation& navigation = {.size = Vec3{200, 0, 200}});

    /// Defines a brain from `brainText`, or changes it.
    void define(const std::string& id, const std::string& body);
    /// Defines a brain, and spawns a character of the same name with it. `keys` are more of its component's.
    Entity cast(const std::string& id, Vec3 position, const std::string& body, const std::string& keys = {});
    /// `scripts` is the inside of the object under `settings.scripts`.
    void configure(const std::string& scripts);
    /// Runs `code` once, as the think of a new character at `position`. Answers with what it logs, or with its failure.
    std::string tryOut(const std::string& code, Vec3 position = {3, 0, 0});

    /// The texts of the log since the last call.
    Texts heard();
    /// Each as `file:line: message`.
    [[nodiscard]] Texts failures() const;

    std::shared_ptr<std::vector<LogLine>> lines;

private:
    Play(std::shared_ptr<std::vector<LogLine>> kept, ScriptOptions options, const Navigation& navigation);
};

Texts saidIn(const Sim& sim, const std::string& name = {});

/// A project folder whose scene has an open floor, a Player and `nodes`. Answers with its path.
std::string writeProject(const Scratch& scratch, const std::string& nodes);

} // namespace wits
