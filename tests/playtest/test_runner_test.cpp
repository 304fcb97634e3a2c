// `runTests` and `wits test`.
#include "support/sim.hpp"
#include "wits/scripts.hpp"
#include "wits/threads.hpp"

#include <fmt/format.h>

namespace wits {
namespace {

/// The guard hears the noise at 2 s and walks to it. The bell rings every 2 s.
constexpr const char* yardScene = R"({"nodes": [
    {"components": [{"component": "navigation", "size": [40, 0, 40]}]},
    {"name": "Guard", "components": [{"component": "brain", "blackboard": {"mood": "bored", "coins": 3}}]},
    {"name": "Player", "transform": {"position": [0, 0, -15]}, "components": [{"component": "player"}]},
    {"name": "Bell", "components": [{"component": "behavior_tree", "asset": "bell.tree.json"}]},
    {"name": "Cat", "transform": {"position": [-10, 0, -10]}, "components": [{"component": "brain", "preset": "wanderer"}]}]})";
constexpr const char* bellTree =
    R"({"root": {"kind": "ai.sequence", "children": [{"kind": "ai.wait", "params": {"seconds": 2}},
    {"kind": "ai.emit", "params": {"event": "dong", "payload": {"pitch": 440, "loud": true}}}]}})";
constexpr const char* yardCommands = R"([{"at": 2, "do": "noise", "position": [4, 0, 4]},
    {"at": 8.5, "do": "damage", "entity": "Guard", "amount": 30}])";

class TestRunner : public testing::Test {
protected:
    TestRunner() {
        folder.write("yard.scene.json", yardScene);
        folder.write("bell.tree.json", bellTree);
    }

    /// Writes a test whose first expectation is on line 3.
    std::string writeTest(const std::string& expectations, const std::string& keys = {},
                          const std::string& name = "yard.test.json") const {
        return folder.write(
            name,
            fmt::format("{{\"scene\": \"yard.scene.json\", \"seconds\": 9{}, \"commands\": {}, \"expect\": [\n{}]}}",
                        keys, yardCommands, expectations));
    }

    TestResult runOne(const std::string& expectations, const std::string& keys = {},
                      const PlaytestOptions& options = {}) const {
        const Result<std::vector<TestResult>> results = runTests({writeTest(expectations, keys)}, options);
        EXPECT_TRUE(results) << results.diagnostics().text();
        return results ? results->at(0) : TestResult{};
    }

    Scratch folder;
};

TEST_F(TestRunner, PointsOutExpectationsThatCannotFail) {
    for (const auto& [expectation, message] :
         {std::pair{R"({"never": {"entity": "Guard", "state": "combat"}})",
                    R"(warning: no run has a state called "combat")"},
          {R"({"never": {"event": "acted", "action": "atack"}})", R"(mean "attack")"},
          {R"({"never": {"entity": "Guard", "blackboard": {"gold": 1}}})", R"(a blackboard key called "gold")"},
          {R"({"never": {"event": "hit", "entity": "Player"}})", R"(error: "hit" fires only for)"},
          {R"({"never": {"event": "spotted", "entity": "Player"}})", R"(error: "Player" has no senses)"}})
        EXPECT_THAT(runOne(expectation).diagnostics.text(), HasSubstr(message));
}

TEST_F(TestRunner, ASpawnersNameMatchesTheEventsOfWhatItSpawns) {
    folder.write("yard.scene.json", R"({"nodes": [{"components": [{"component": "navigation", "size": [40, 0, 40]}]},
        {"name": "Guard", "components": [{"component": "brain"}]},
        {"name": "Pack", "components": [{"component": "spawner", "count": 2, "radius": 3, "components": [{"component": "brain"}]}]}]})");
    EXPECT_FALSE(runOne(R"({"event": "heard", "entity": "Pack", "count": {"min": 2}})").failed());
    EXPECT_THAT(runOne(R"({"never": {"entity": "Pack", "state": "chase"}})").diagnostics.text(),
                HasSubstr("is a spawner"));
}

TEST_F(TestRunner, PassesWhatHolds) {
    const TestResult result = runOne(R"(
        {"event": "heard", "entity": "Guard", "kind": "noise", "position": [4, 0, 4], "strength": {"above": 0, "max": 1}, "after": 2, "before": 3},
        {"event": "heard", "near": [4.5, 0, 4], "who": null, "count": 1},
        {"event": "stateChanged", "entity": "Guard", "from": "patrol", "to": "suspicious", "health": 100},
        {"event": "emitted", "name": "dong", "payload": {"pitch": {"min": 400}}, "count": 4},
        {"event": "emitted", "name": "dong", "after": 3, "before": 7, "count": {"min": 1, "below": 3}},
        {"event": "died", "count": 0},
        {"entity": "Guard", "near": [4, 0, 4], "within": 1.5, "before": 8},
        {"entity": "Guard", "state": "patrol", "count": 1, "before": 5},
        {"entity": "Guard", "health": 70},
        {"entity": "Guard", "blackboard": {"mood": "bored", "coins": {"above": 2}, "hat": null}},
        {"always": {"entity": "Guard", "health": {"min": 100}}, "before": 8},
        {"never": {"event": "spotted", "entity": "Guard"}},
        {"never": {"entity": "Guard", "state": "suspicious", "before": 1.9}},
        {"inOrder": [{"event": "heard"}, {"event": "stateChanged", "entity": "Guard"}, {"entity": "Guard", "near": [4, 0, 4], "after": 4}]},
        {"never": {"inOrder": [{"event": "damaged"}, {"event": "heard"}]}},
        {"noBlunders": true})",
                                     R"(, "seeds": 3)");
    EXPECT_EQ(result.diagnostics.text(), "");
    for (const TestFailure& failure : result.failures) ADD_FAILURE() << failure.message;
    EXPECT_EQ(result.seeds, 3);
}

TEST_F(TestRunner, SaysWhatHappenedInstead) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {R"({"event": "heard", "before": 1})", "it happened at 2.03 s"},
        {R"({"event": "heard", "kind": "bottle"})", R"({"event":"heard","entity":"Guard","kind":"noise")"},
        {R"({"event": "spotted", "entity": "Guard"})", R"(there was no such "spotted" event)"},
        {R"({"event": "emitted", "name": "ding"})", "and 1 more of that type"},
        {R"({"event": "emitted", "payload": {"loud": false}})", R"("name":"dong")"},
        {R"({"event": "emitted", "count": 5})", "the count was 4"},
        {R"({"event": "emitted", "count": {"max": 2}})", "the count reached 3"},
        {R"({"entity": "Guard", "near": [8, 0, 4]})", "it came nearest at"},
        {R"({"entity": "Guard", "state": "chase", "before": 3})", R"(at 3.00 s, Guard is in the state "suspicious")"},
        {R"({"entity": "Guard", "health": {"below": 70}})", "Guard has 70 health"},
        {R"({"entity": "Guard", "blackboard": {"coins": 4, "hat": true}})",
         R"(has "coins" set to 3, and has no key "hat")"},
        {R"({"always": {"entity": "Guard", "health": 100}})", "at 8.53 s, Guard has 70 health"},
        {R"({"never": {"event": "damaged"}})", R"(at 8.53 s, {"event":"damaged")"},
        {R"({"never": {"entity": "Guard", "state": "patrol"}})", "at 0.00 s"},
        {R"({"inOrder": [{"event": "damaged"}, {"event": "heard"}]})",
         "item 1 happened at 8.53 s, and item 2 did not follow"},
        {R"({"inOrder": [{"event": "damaged"}, {"event": "damaged"}]})", "item 2 did not follow"}};
    std::string expectations;
    for (const auto& [expectation, explanation] : cases)
        expectations += (expectations.empty() ? "" : ",\n") + expectation;
    const TestResult result = runOne(expectations);
    ASSERT_EQ(result.failures.size(), cases.size()) << result.diagnostics.text();
    for (std::size_t index = 0; index < cases.size(); ++index) {
        EXPECT_EQ(result.failures[index].line, index + 3);
        EXPECT_THAT(result.failures[index].message, HasSubstr(cases[index].second));
    }
}

TEST_F(TestRunner, RecordsAFailureWithABookmarkAtItsStep) {
    const TestResult result = runOne(R"({"never": {"event": "heard"}})");
    ASSERT_EQ(result.failures.size(), 1);
    Result<Replay> replay = openRecording(result.failures[0].recording);
    ASSERT_TRUE(replay);
    const Bookmark bookmark = replay->recorder.bookmark();
    EXPECT_EQ(bookmark.step, result.failures[0].step);
    ASSERT_TRUE(replay->recorder.seek(bookmark.step));
    EXPECT_EQ(bookmark.entity, replay->world->find("Guard"));
    EXPECT_THAT(replay->world->events(), Contains(testing::Field(&Event::type, EventType::heard)));
    EXPECT_FALSE(replay->recorder.firstDifference());
}

TEST_F(TestRunner, CountsTheSeedsThatFailOnAnyNumberOfThreads) {
    const auto staysPut = [](double share) {
        return fmt::format(R"({{"always": {{"entity": "Cat", "near": [-12, 0, -10], "within": 5}}, "share": {}}})",
                           share);
    };
    const TestResult alone = runOne(staysPut(1), R"(, "seeds": 20)");
    ASSERT_EQ(alone.failures.size(), 1);
    const int failed = alone.failures[0].failedSeeds;
    ASSERT_TRUE(failed > 1 && failed < 19) << failed;

    const TestResult parallel = runOne(staysPut((21 - failed) / 20.0), R"(, "seeds": 20)", {.jobs = threads(2)});
    ASSERT_EQ(parallel.failures.size(), 1);
    EXPECT_EQ(parallel.failures[0].seed, alone.failures[0].seed);
    EXPECT_EQ(parallel.failures[0].failedSeeds, failed);
    EXPECT_FALSE(runOne(staysPut((20 - failed) / 20.0), R"(, "seeds": 20)").failed());
}

TEST_F(TestRunner, RejectsAnExpectationThatWouldTestNothing) {
    for (const auto& [expectation, error] : std::initializer_list<std::pair<const char*, const char*>>{
             {R"({"never": {"event": "spotted", "entity": "Gaurd"}})",
              R"(3:42: error: no run has an entity called "Gaurd"; did you mean "Guard"?)"},
             {R"({"never": {"event": "spoted"}})", R"(did you mean "spotted"?)"},
             {R"({"never": {"event": "spotted", "kind": "bottle"}})", R"(unknown key "kind")"},
             {R"({"never": {"event": "damaged", "amount": "5"}})", R"("amount" cannot be the text "5")"},
             {R"({"never": {"event": "died"}, "after": 10})", "the test ends at 9 s"},
             {R"({"never": {"event": "died", "after": 5}, "before": 4})", R"(no time is both "after" and "before")"},
             {R"({"never": {"entity": "Guard", "health": {"min": 5, "max": 4}}})", "accepts no number"},
             {R"({"entity": "Guard"})", R"(needs "event", "state")"},
             {R"({"state": "patrol"})", R"("entity" is missing)"},
             {R"({"always": {"event": "heard"}})", R"(use "never")"},
             {R"({"event": "heard", "noBlunders": true})", "needs exactly one"},
             {R"({"noBlunders": false})", "needs exactly one"},
             {R"({"inOrder": []})", "must not be empty"},
             {"", R"("expect" must not be empty)"}}) {
        const TestResult result = runOne(expectation);
        EXPECT_TRUE(result.failed()) << expectation;
        EXPECT_THAT(result.diagnostics.text(), HasSubstr(error));
    }
    EXPECT_THAT(runOne(R"({"never": {"entity": "Guard", "state": "chaze"}})").diagnostics.text(),
                HasSubstr(R"(warning: no run has a state called "chaze"; did you mean "chase"?)"));
}

TEST_F(TestRunner, FailsOnARejectedCommandOrABrokenScriptUnlessItIsExpected) {
    folder.write(
        "scripts/brains/npc.lua",
        R"(return {id = "npc", default_tick_ms = 100, perception_range = 0, hearing_range = 0, think = function() error("oops") end})");
    PlaytestOptions options;
    ASSERT_TRUE(addScripts(options.world.registry));
    const auto failuresOf = [&](const char* command, const char* expectation) {
        const std::string text =
            fmt::format("{{\"scene\": \"yard.scene.json\", \"seconds\": 1, \"commands\": [\n{}], \"expect\": [{}]}}",
                        command, expectation);
        Texts failures;
        for (const auto results = runTests({folder.write("a.test.json", text)}, options);
             const TestFailure& each : results->at(0).failures)
            failures.push_back(fmt::format("{}: {}", each.line, each.message));
        return failures;
    };
    const char* walk = R"({"do": "walk", "entity": "Guard", "to": [1, 0, 1]})";
    const char* script = R"({"do": "setScript", "entity": "Guard", "script": "npc"})";
    EXPECT_THAT(failuresOf(walk, R"({"noBlunders": true})"), ElementsAre(containsPattern("^2: .*its brain decides")));
    EXPECT_THAT(failuresOf(script, R"({"noBlunders": true})"), ElementsAre(HasSubstr("oops")));
    EXPECT_THAT(failuresOf(walk, R"({"event": "rejected"})"), IsEmpty());
}

TEST_F(TestRunner, SkipsATestThatNeedsTheGamesCode) {
    const Outcome outcome = runWits({"test", sourcePath("examples/lich")});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.out, HasSubstr("it needs the game's code: lich\n0 passed, 0 failed, 1 skipped."));
}

TEST_F(TestRunner, TheProgramReportsInEveryFormat) {
    writeTest(R"({"event": "heard"})", R"(, "name": "Ears")", "good.test.json");
    writeTest(R"({"event": "said", "text": "<a & b>"})", R"(, "name": "\"Mouth\" \u001b[31m\uffff")", "bad.test.json");
    const Outcome outcome =
        runWits({"test", folder.path(), "--json", "--out", folder.path("out"), "--junit", folder.path("junit.xml")});
    EXPECT_EQ(outcome.status, 1);
    const Json printed = json(outcome.out);
    EXPECT_EQ(printed["passed"].integer(), 1);
    const Json& failure = printed["tests"].items()[0]["failures"].items()[0];
    EXPECT_EQ(failure["line"].integer(), 3);
    EXPECT_EQ(failure["seed"].integer(), 1);
    EXPECT_THAT(runWits({"replay", std::string(failure["recording"].text())}).out, HasSubstr("Every hash is the same"));
    EXPECT_THAT(folder.read("junit.xml"),
                testing::AllOf(HasSubstr(R"(tests="2" failures="1" errors="0")"), HasSubstr("&lt;a &amp; b&gt;"),
                               HasSubstr(R"(name="&quot;Mouth&quot; \u001b[31m\uffff")"), Not(HasSubstr("\033"))));

    EXPECT_THAT(runWits({"test", folder.path(), "--out", folder.path("out")}).out,
                testing::AllOf(HasSubstr("bad.test.json:3: error: "), Not(HasSubstr("\033"))));
    EXPECT_EQ(runWits({"test", folder.path(), "--filter", "EARS"}).status, 0);
    EXPECT_THAT(runWits({"test", folder.path(), "--filter", "nose"}).err, HasSubstr("no test matches"));
    EXPECT_EQ(runWits({"test", folder.path("good.test.json"), "--junit", folder.path("yard.scene.json")}).status, 2);
    EXPECT_EQ(folder.read("yard.scene.json"), yardScene);
}

TEST_F(TestRunner, TheProgramRunsAgainWhenAFileIsSaved) {
    NEEDS_POSIX("bash");
    writeTest(R"({"event": "emitted", "name": "ding"})");
    constexpr const char* script = R"(cd "$1"; "$0" test . --watch >log 2>&1 &
        await() { for _ in $(seq 600); do grep -q "$1" log && break; sleep 0.1; done; }
        await Waiting; sed -i s/dong/ding/ bell.tree.json; await '1 passed'; kill $!; wait $!)";
    EXPECT_EQ(runProgram("/bin/bash", {"-c", script, WITS_BINARY "/wits", folder.path()}).status, 0);
    EXPECT_THAT(folder.read("log"), containsPattern("0 passed, 1 failed.*1 passed, 0 failed"));
}

} // namespace
} // namespace wits
