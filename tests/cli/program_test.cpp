#include "support/sim.hpp"

#include <set>
#include <sstream>

namespace wits {
namespace {

std::string demoScene() {
    return sourcePath("examples/courtyard/courtyard.scene.json");
}

TEST(Program, NamesSmartObjectsInThePlot) {
    const Scratch scratch;
    const std::string scene = scratch.write(
        "a.scene.json", R"({"nodes": [{"name": "Bell", "components": [{"component": "smart_object"}]}]})");
    EXPECT_EQ(runWits({"run", scene, "--steps", "1", "--picture", scratch.path("p.svg")}).status, 0);
    EXPECT_THAT(scratch.read("p.svg"), HasSubstr(">Bell<"));
}

TEST(Program, PrintsTheEventLogAndWritesThePlotAndStats) {
    const Scratch scratch;
    const Outcome run =
        runWits({"run", demoScene(), "--picture", scratch.path("p.svg"), "--stats", scratch.path("s.json")});
    EXPECT_EQ(run.status, 0);
    EXPECT_THAT(run.out, containsPattern("[0-9]\\.[0-9] s  Guard spots Player\n"));
    for (const char* word : {">suspicious<", ">chase<", ">search<", ">return<", ">player sneaking<", ">last seen<"}) {
        EXPECT_THAT(scratch.read("p.svg"), HasSubstr(word));
    }
    const Json stats = json(scratch.read("s.json"));
    EXPECT_EQ(stats["steps"].integer(), 1'800);
    EXPECT_EQ(stats["characters"].integer(), 2);
    EXPECT_EQ(stats["looks"].integer(), 600);
    EXPECT_EQ(stats["thinks"].integer(), 900);
    EXPECT_LE(stats["stepMicros"]["p50"].number(), stats["stepMicros"]["max"].number());
}

TEST(Program, GivesEachStateOfAPlotItsOwnColour) {
    const Scratch scratch;
    constexpr std::size_t stateCount = 30;
    Json nodes = json(R"([{"components": [{"component": "navigation", "size": [80, 0, 9]}]}])");
    for (std::size_t index = 0; index < stateCount; ++index) {
        const std::string name = "state" + std::to_string(index);
        const Json states = Json::array({Json::object({{"name", name}})});
        scratch.write(name + ".machine.json", Json::object({{"initial", name}, {"states", states}}).dump());
        nodes.push(json(R"({"transform": {"position": [)" + std::to_string(index) + R"(, 0, 0]}, "components": [
            {"component": "brain", "settings": {"brain": ")" +
                        name + R"(.machine.json"}}]})"));
    }
    const std::string scene = scratch.write("a.scene.json", Json::object({{"nodes", nodes}}).dump());
    const Outcome run = runWits({"run", scene, "--seconds", "1", "--picture", scratch.path("p.svg")});
    ASSERT_EQ(run.status, 0) << run.err;

    // A body is a circle with a white outline of this width.
    const std::string svg = scratch.read("p.svg");
    const std::string outline = R"(" stroke="#fff" stroke-width="1.5")";
    std::set<std::string> colours;
    for (std::size_t end = svg.find(outline); end != std::string::npos; end = svg.find(outline, end + 1)) {
        const std::size_t start = svg.rfind('"', end - 1) + 1;
        colours.insert(svg.substr(start, end - start));
    }
    EXPECT_EQ(colours.size(), stateCount);
}

TEST(Program, TracesEventsBeforeTheirFrame) {
    const std::vector<Json> lines = jsonLines(
        runWits({"run", demoScene(), "--seconds", "12", "--hz", "20", "--trace", "-", "--every", "40", "--detail"})
            .out);
    const auto spotted = std::ranges::find(lines, "spotted", [](const Json& line) { return line["type"].text(); });
    ASSERT_NE(spotted, lines.end());
    EXPECT_EQ((*spotted)["who"].text(), "Player");
    EXPECT_TRUE(std::ranges::is_sorted(
        lines, {}, [](const Json& line) { return std::pair(line["step"].integer(), line["type"].text() == "frame"); }));
    EXPECT_EQ(std::ranges::count(lines, "frame", [](const Json& line) { return line["type"].text(); }), 6);
    EXPECT_EQ(lines.back()["t"].number(), 12);
    const Json& guard = *std::ranges::find(lines.back()["entities"].items(), "Guard",
                                           [](const Json& each) { return each["name"].text(); });
    EXPECT_EQ(guard["state"].text(), "chase");
    EXPECT_EQ(guard["alert"].number(), 1);
    EXPECT_EQ(guard["spots"].items()[0]["source"].text(), "sight");
}

TEST(Program, ARunThatIsStoppedWritesItsSaveAndItsRecording) {
    NEEDS_POSIX("SIGTERM");
    const Scratch scratch;
    const char* script = R"(cd "$1" || exit
        "$2" run "$3" --realtime --trace trace --save save --record recording &
        until [ -s trace ] || ! kill -0 $!; do sleep 0.05; done
        kill -TERM $!
        wait $!)";
    const std::string wits = WITS_BINARY "/wits";
    const Outcome run = runProgram("/bin/sh", {"-c", script, "sh", scratch.path(), wits, demoScene()});
    EXPECT_EQ(run.status, 128 + 15) << run.err;
    const std::int64_t steps = jsonLines(scratch.read("trace")).back()["step"].integer();
    EXPECT_LT(steps, 1'800);
    EXPECT_THAT(runWits({"replay", scratch.path("recording")}).out,
                HasSubstr("Replayed " + std::to_string(steps) + " step"));
    const Outcome resumed =
        runWits({"run", demoScene(), "--load", scratch.path("save"), "--steps", "1", "--trace", "-"});
    EXPECT_EQ(jsonLines(resumed.out).back()["step"].integer(), steps + 1);
}

TEST(Program, WritesOverNoneOfItsOwnFiles) {
    const Scratch scratch;
    const std::string text = R"({"nodes": [{"components": [{"component": "navigation", "rows": [".."]}]}]})";
    const std::string scene = scratch.write("a.scene.json", text);
    const std::string fresh = scratch.path("fresh");
    for (const Texts& words :
         {Texts{"run", scene, "--save", scratch.path("./a.scene.json")},
          Texts{"run", scene, "--save", fresh, "--record", fresh},
          Texts{"run", scene, "--load", fresh, "--trace", fresh}, Texts{"play", scene, "--record", scene},
          Texts{"path", scene, "--from", "0,0", "--to", "1,0", "--picture", scene},
          Texts{"bake", scene, "-o", scratch.path("level.obj")}, Texts{"bake", scene, "-o", scene}}) {
        const Outcome run = runWits(words);
        EXPECT_EQ(run.status, 2);
        EXPECT_THAT(run.err, HasSubstr("would write over"));
    }
    EXPECT_EQ(scratch.read("a.scene.json"), text);
    EXPECT_EQ(runWits({"run", scene, "--save", fresh}).status, 0);
    EXPECT_EQ(runWits({"run", scene, "--load", fresh, "--save", fresh}).status, 0);
#ifndef _WIN32
    EXPECT_EQ(runWits({"run", scene, "--save", fresh, "--trace", "/dev/null", "--stats", "/dev/null"}).status, 0);
#endif
}

TEST(Program, ResumesInANewProcessWithTheSameTrace) {
    const Scratch scratch;
    const std::string commands =
        scratch.write("c.jsonl", R"({"at": 30, "do": "noise", "position": [-9, 0, 2], "kind": "bottle"}
        // Due in the step that follows a save at 10 s.
        {"at": 9.99, "do": "set", "entity": "Guard", "key": "k", "value": 1}
        {"at": 2, "do": "despawn", "entity": "Well"})");
    const Texts run{"run", demoScene(), "--commands", commands, "--trace", "-", "--every", "10", "--steps"};
    const auto traceOf = [&](const Texts& more) {
        Texts words = run;
        words.insert(words.end(), more.begin(), more.end());
        return runWits(words).out;
    };
    const std::string unbroken = traceOf({"1300"});
    ASSERT_THAT(unbroken, HasSubstr("bottle"));
    for (const int step : {0, 60, 61, 135, 300, 325, 381, 470, 765, 901}) {
        const std::string before = traceOf({std::to_string(step), "--save", scratch.path("save")});
        EXPECT_TRUE(before + traceOf({std::to_string(1'300 - step), "--load", scratch.path("save")}) == unbroken)
            << step;
    }
}

TEST(Program, ExitsWithOneForBadInputAndTwoForWrongUsage) {
    const Scratch scratch;
    EXPECT_EQ(runWits({"--version"}).out, "wits " + std::string(version()) + "\n");
    EXPECT_EQ(runWits({"run", "--help"}).status, 0);
    for (const Texts& words : {Texts{},
                               {"dance"},
                               {"run"},
                               {"run", demoScene(), "--hz", "0"},
                               {"run", demoScene(), "--seconds", "nan"},
                               {"run", demoScene(), "--steps", "-1"},
                               {"path", demoScene(), "--from", "1", "--to", "1,2"}}) {
        EXPECT_EQ(runWits(words).status, 2) << testing::PrintToString(words);
    }
    for (const Texts& words : {Texts{"run", scratch.path("none.json")},
                               {"check", scratch.path()},
                               {"run", demoScene(), "--load", demoScene()},
                               {"run", demoScene(), "--save", scratch.path("no/folder")},
                               {"run", demoScene(), "--commands", scratch.write("c.json", R"([{"do": "walk"}])")}}) {
        const Outcome outcome = runWits(words);
        EXPECT_EQ(outcome.status, 1) << testing::PrintToString(words);
        EXPECT_THAT(outcome.err, HasSubstr("error: "));
    }
}

TEST(Program, StrictMakesWarningsErrors) {
    const Scratch scratch;
    const std::string scene = scratch.write("s.scene.json", R"({"nodes": [{"nmae": "A"}]})");
    EXPECT_EQ(runWits({"check", scene}).status, 0);
    const Outcome strict = runWits({"check", scene, "--strict", "--json"});
    EXPECT_EQ(strict.status, 1);
    EXPECT_EQ(json(strict.out).items()[0]["column"].integer(), 13);
}

TEST(Program, NamesStayTextInEveryOutput) {
    const Scratch scratch;
    const std::string scene =
        scratch.write("s.scene.json", R"({"name": "<b>&", "nodes": [{"name": "\u001b[2J</text>\"", "components": [
        {"component": "navigation", "size": [9, 0, 9]}, {"component": "patrol", "stops": [[2, 0, 0]]}]}]})");
    const Outcome run =
        runWits({"run", scene, "--seconds", "2", "--picture", scratch.path("p.svg"), "--trace", scratch.path("t")});
    EXPECT_THAT(run.out, HasSubstr("\\u001b[2J</text>\" arrives"));
    EXPECT_THAT(scratch.read("p.svg"), HasSubstr("\\u001b[2J&lt;/text&gt;"));
    EXPECT_THAT(scratch.read("p.svg"), Not(HasSubstr("<b>")));
    EXPECT_EQ(jsonLines(scratch.read("t")).back()["entities"].items()[0]["name"].text(), "\x1b[2J</text>\"");
}

TEST(Program, FindsThePublishedOptimumOnEveryRowOfEveryMap) {
    NEEDS_DATA();
    for (const std::string name : {"arena", "den312d", "den520d", "lak303d", "brc202d", "Berlin_0_256", "16room_000"}) {
        const std::string map = dataPath("movingai/" + name + ".map");
        const std::vector<Json> found = jsonLines(runWits({"path", map, "--scen", map + ".scen", "--json"}).out);
        std::istringstream rows(contentsOf(map + ".scen"));
        std::size_t count = 0;
        for (std::string row; std::getline(rows, row);) {
            if (row.size() < 20) continue;
            const double optimum = std::stod(row.substr(row.find_last_of("\t ")));
            ASSERT_NEAR(found.at(count++)["gridLength"].number(), optimum, 1e-5 * optimum) << row;
        }
        EXPECT_EQ(found.size(), count);
    }
}

TEST(Program, KeepsAThousandGuardsOutOfTheWallsOfAGameMap) {
    NEEDS_DATA();
    const Scratch scratch;
    const std::string map = dataPath("movingai/brc202d.map");
    const std::string scene = scratch.write(
        "s.scene.json", R"({"nodes": [{"components": [{"component": "navigation", "map": ")" + map + R"("}]},
        {"name": "Guard", "components": [{"component": "spawner", "count": 1000, "routeStops": 4, "components": [{"component": "brain"}]}]},
        {"name": "Player", "components": [{"component": "spawner", "count": 5, "routeStops": 6, "routeRadius": 80,
                                           "components": [{"component": "player"}, {"component": "patrol", "speed": 5}]}]}]})");
    const Outcome run = runWits({"run", scene, "--seconds", "20"});
    EXPECT_EQ(run.status, 0);
    EXPECT_THAT(run.out, HasSubstr("the story is cut"));
    EXPECT_THAT(run.out, HasSubstr("1005 characters"));

    Texts rows;
    std::istringstream lines(contentsOf(map));
    for (std::string line; std::getline(lines, line);) {
        if (line.size() > 20) rows.push_back(line);
    }
    Sim sim(loadScene(scene));
    float least = 1;
    sim.run(20, [&] {
        for (const Body& body : sim.world.bodies()) least = std::min(least, clearanceOn(rows, body.position));
    });
    EXPECT_GE(least, 0.39);
    EXPECT_GT(sim.count(EventType::spotted), 20);
}

} // namespace
} // namespace wits
