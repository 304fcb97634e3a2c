#include "script_sim.hpp"

#include <filesystem>

namespace wits {
namespace {

std::string problemsOfBrain(const std::string& text, const std::string& id = "b") {
    const Scratch scratch;
    const std::string found = checkPath(scratch.write("scripts/brains/" + id + ".lua", text), withScripts()).text();
    return found.substr(std::min(found.find(id + ".lua"), found.size()));
}

TEST(CheckScript, NamesTheLineAndTheRuleThatIsBroken) {
    for (const auto& [body, problem] : std::vector<std::pair<std::string, std::string>>{
             {"local x = = 1", "b.lua:2:1: error: unexpected symbol"},
             {"\nerror('no')", "b.lua:3:1: error: no"},
             {"brain.id = 'other'", R"(id must be "b")"},
             {"brain.think = nil", "think must be a function"},
             {"brain.on_death = 1", "b.lua:2:1: error: the brain's on_death must be a function"},
             {"brain.default_tick_ms = 99", "from 100 to 60000"},
             {"brain.default_tick_ms = '100'", "whole number"},
             {"brain.perception_range = 65", "from 0 to 64"},
             {"brain.hearing_range = 1.5", "from 0 to 64"},
             {"mobile.get(1)", "while the file loads"},
             {"function brain.on_damaged() end",
              R"(b.lua:2:1: warning: "on_damaged" is not a hook; did you mean "on_damage"?)"}})
        EXPECT_THAT(problemsOfBrain(brainText("b", body)), HasSubstr(problem));
    EXPECT_THAT(problemsOfBrain(""), HasSubstr("b.lua:1:1: error: a script must end by returning"));
    EXPECT_THAT(problemsOfBrain(brainText("Bad", ""), "Bad"), HasSubstr("cannot name a brain"));
    EXPECT_THAT(problemsOfBrain(brainText("b", std::string(256 << 10, ' '))), HasSubstr("256 KiB"));
    EXPECT_EQ(problemsOfBrain("\xEF\xBB\xBF" + brainText("b", "-- with a mark\r\n")), "");
}

TEST(CheckScript, WarnsOfAHookThatAssignsAFileLevelLocal) {
    const std::string found = problemsOfBrain(brainText("b", R"(local count, seen, limit = 0, {}, 3
        local function note(id) seen[id] = true end
        function brain.think(ctx, state)
            local own = limit
            local function inner() own = own + 1 end
            state.n = inner()
            count = count + 1
            note(ctx.self.id)
        end)"));
    EXPECT_THAT(found, AllOf(HasSubstr(R"(b.lua:3:1: warning: this assigns the file-level local "seen")"),
                             HasSubstr(R"(b.lua:8:1: warning: this assigns the file-level local "count")")));
    EXPECT_EQ(std::ranges::count(found, '\n'), 2);
}

TEST(CheckScript, RefusesASymbolicLink) {
    NEEDS_POSIX("symbolic links in MinGW");
    const Scratch scratch;
    scratch.write("scripts/brains/a.lua", brainText("a", ""));
    std::filesystem::create_symlink(scratch.write("elsewhere.lua", brainText("b", "")),
                                    scratch.path("scripts/brains/b.lua"));
    const Outcome outcome = runWits({"check", scratch.path("scripts")});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("b.lua: error: a script must not be a symbolic link"));
}

TEST(CheckScript, UsesTheScenesSettings) {
    const Scratch scratch;
    scratch.write("scripts/brains/quick.lua",
                  brainText("quick", "brain.default_tick_ms = 20 for _ = 1, 100000 do end"));
    const std::string brain = R"({"name": "Quick", "components": [{"component": "brain", "script": "quick"}]},)";
    EXPECT_EQ(runWits({"check", writeProject(scratch, brain)}).status, 1);
    const std::string project = writeProject(scratch, brain + R"({"components": [
        {"component": "settings", "scripts": {"minTickMilliseconds": 10, "instructionBudget": 200000}}]})");
    EXPECT_EQ(runWits({"check", project}).out, "No problems.\n");
    EXPECT_EQ(runWits({"run", project, "--steps", "2"}).status, 0);
}

TEST(CheckScript, AMisspeltBrainIsNamedAndAnUnusedBrokenOneOnlyWarns) {
    const Scratch scratch;
    scratch.write("scripts/brains/innkeeper.lua",
                  brainText("innkeeper", "function brain.on_activate() log.info('\\27[2J') end"));
    scratch.write("scripts/brains/draft.lua", "return {");
    scratch.write("scripts/wits.d.lua", contentsOf(sourcePath("content/lua/wits.d.lua")));
    const auto runWith = [&](const std::string& id) {
        return runWits({"run",
                        writeProject(scratch, R"({"components": [{"component": "brain", "script": ")" + id + "\"}]}"),
                        "--steps", "1"});
    };
    EXPECT_THAT(runWith("inkeeper").err, HasSubstr(R"(did you mean "innkeeper"?)"));
    EXPECT_EQ(runWith("draft").status, 1);
    const Outcome fine = runWith("innkeeper");
    EXPECT_EQ(fine.status, 0);
    EXPECT_THAT(fine.err + runWits({"check", scratch.path()}).err, Not(HasSubstr("wits.d.lua")));
    EXPECT_THAT(fine.err, AllOf(HasSubstr("draft.lua:1:1: warning"), HasSubstr("innkeeper.lua:2: info: \\u001b[2J")));
}

TEST(CheckScript, TheVillageHasNoProblems) {
    EXPECT_EQ(checkPath(sourcePath("examples/village"), withScripts()).text(), "");
}

} // namespace
} // namespace wits
