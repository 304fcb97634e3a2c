// The CLI's flags, its command files, and its behaviour on a terminal.
#include "support/files.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace wits {
namespace {

constexpr const char* stageForCommands = R"({"nodes": [
    {"components": [{"component": "navigation", "size": [60, 0, 60]}]},
    {"name": "Guard", "components": [{"component": "brain", "actedBy": "host"}]},
    {"name": "Player", "transform": {"position": [0, 0, 1.2]}, "components": [{"component": "player"}]},
    {"name": "Hound", "transform": {"position": [20, 0, 0]}, "components": [{"component": "chase"}]},
    {"name": "Door", "transform": {"position": [-20, 1, 0]}, "components": [{"component": "door"}, {"component": "light"}]}]})";

constexpr const char* everyCommand = R"([
    {"do": "spawn", "node": {"name": "Crate"}},
    {"do": "setComponent", "entity": "Crate", "component": {"component": "body"}},
    {"do": "teleport", "entity": "Crate", "to": [9, 0, 9], "yaw": 1},
    {"do": "setPose", "entity": "Crate", "to": [9, 0, 10], "yaw": 2},
    {"do": "walk", "entity": "Crate", "to": [9, 0, 12], "speed": 3},
    {"do": "removeComponent", "entity": "Crate", "component": "body"},
    {"do": "despawn", "entity": "Crate"},
    {"do": "noise", "position": [3, 0, 0], "radius": 9, "by": "Player", "alarming": true},
    {"do": "shoot", "entity": "Player", "toward": [0, 1, 9], "damage": 5},
    {"do": "throw", "entity": "Player", "toward": [5, 0, 5], "kind": "door"},
    {"do": "stimulus", "entity": "Guard", "source": "smell", "position": [4, 0, 4], "who": "Hound", "strength": 0.5},
    {"do": "say", "entity": "Player", "text": "Hello", "speechType": "whisper"},
    {"do": "damage", "entity": "Player", "amount": 30, "by": "Guard", "damageType": "fire"},
    {"do": "heal", "entity": "Player", "amount": 10},
    {"do": "set", "entity": "Guard", "key": "foe", "value": {"entity": "Player"}, "lifetime": 99},
    {"do": "set", "entity": "Guard", "key": "gone", "value": 1},
    {"do": "set", "entity": "Guard", "key": "gone", "value": null},
    {"do": "definePreset", "name": "ogre", "settings": {"base": "guard"}},
    {"do": "tunePreset", "name": "ogre", "settings": {"combat": {"damage": 7}}},
    {"do": "setPreset", "entity": "Guard", "preset": "ogre"},
    {"do": "setRoute", "entity": "Guard", "route": [[0, 0, 0]]},
    {"do": "setTeam", "entity": "Guard", "team": "ogres"},
    {"do": "setActive", "entity": "Guard", "active": true},
    {"do": "setLeader", "entity": "Guard", "leader": "Hound"},
    {"do": "setTarget", "entity": "Hound", "target": "Door"},
    {"do": "setScript", "entity": "Guard", "script": null},
    {"do": "setRelation", "from": "ogres", "to": "Player", "relation": "hostile"},
    {"do": "alert", "entity": "Guard", "who": "Hound", "position": [7, 0, 7]},
    {"do": "forget", "entity": "Guard", "who": "Hound"},
    {"do": "setDoor", "entity": "Door", "open": true},
    {"do": "setLight", "entity": "Door", "on": false},
    {"do": "joinSquad", "entity": "Guard", "squad": "A", "role": "melee"},
    {"do": "mergeSquads", "squad": "A", "into": "B"},
    {"do": "leaveSquad", "entity": "Guard"},
    {"do": "define", "name": "nap", "document": {"root": {"kind": "ai.wait", "params": {"seconds": 1}}}},
    {"at": 2, "do": "finishAction", "ticket": TICKET, "result": "success"}])";

std::vector<Json> linesOfType(const std::vector<Json>& trace, std::string_view type) {
    std::vector<Json> found;
    std::ranges::copy_if(trace, std::back_inserter(found),
                         [&](const Json& line) { return line["type"].text() == type; });
    return found;
}

const Json& inFrame(const Json& frame, std::string_view name) {
    static const Json nobody;
    const std::span<const Json> all = frame["entities"].items();
    const auto found = std::ranges::find(all, name, [](const Json& each) { return each["name"].text(); });
    return found != all.end() ? *found : nobody;
}

TEST(Flags, CommandsMayBeOneArrayAndEveryKindIsReadFromIt) {
    const Scratch folder;
    const auto traceWith = [&](const std::string& ticket) {
        std::string commands = everyCommand;
        commands.replace(commands.find("TICKET"), 6, ticket);
        const Outcome run = runWits({"run", folder.write("a.scene.json", stageForCommands), "--seconds", "2.5",
                                     "--detail", "--trace", "-", "--commands", folder.write("all.json", commands)});
        EXPECT_EQ(run.err, "");
        return jsonLines(run.out);
    };
    const std::vector<Json> trace = traceWith(linesOfType(traceWith("0"), "actionRequested").at(0)["ticket"].dump());
    for (const Json& line : linesOfType(trace, "rejected")) ADD_FAILURE() << line.dump();
    const Json& guard = inFrame(trace.back(), "Guard");
    EXPECT_EQ(guard["blackboard"].dump(), R"({"foe":"Player"})");
    EXPECT_EQ(guard["team"].text(), "ogres");
    EXPECT_EQ(inFrame(trace.back(), "Player")["health"].number(), 100 - 30 + 10 - 7);
    EXPECT_LT(inFrame(trace.back(), "Hound")["position"].items()[0].number(), 15);
    for (const char* key : {"who", "position", "source", "age", "strength"})
        EXPECT_NE(guard["spots"].items()[0].find(key), nullptr) << key;
}

TEST(Flags, AFrameListsNamedNodesAndSpawnedCharactersWithTheirAim) {
    const Scratch folder;
    const std::string scene =
        folder.write("a.scene.json", R"({"nodes": [{"components": [{"component": "navigation", "size": [40, 0, 40]}]},
        {"name": "Rat", "transform": {"position": [0, 0, -15]}, "components": [{"component": "spawner", "count": 1, "radius": 1, "components": [{"component": "body"}]}]},
        {"name": "Sniper", "components": [{"component": "brain", "preset": "sniper"}]},
        {"name": "Player", "transform": {"position": [0, 0, 9]}, "components": [{"component": "player"}]}]})");
    const std::vector<Json> frames =
        linesOfType(jsonLines(runWits({"run", scene, "--seconds", "3", "--trace", "-"}).out), "frame");
    ASSERT_EQ(frames.size(), 90);
    Texts names;
    for (const Json& entity : frames[0]["entities"].items()) names.emplace_back(entity["name"].text());
    EXPECT_THAT(names, testing::UnorderedElementsAre("Rat", "Rat#1", "Sniper", "Player"));
    EXPECT_EQ(inFrame(frames[0], "Sniper")["aiming"].dump(), "false");
    const auto aiming =
        std::ranges::find_if(frames, [](const Json& frame) { return inFrame(frame, "Sniper")["aiming"].boolean(); });
    ASSERT_NE(aiming, frames.end());
    EXPECT_EQ(inFrame(*aiming, "Sniper")["aimPoint"].items()[2].number(), 9);
    EXPECT_EQ(inFrame(*aiming, "Sniper")["pose"].text(), "aim");
}

TEST(Flags, ThreadsChangeNoEventAndStatsHaveEveryFigure) {
    const Scratch folder;
    const std::string scene =
        folder.write("a.scene.json", R"({"nodes": [{"components": [{"component": "navigation", "size": [90, 0, 90]}]},
        {"name": "Guard", "components": [{"component": "spawner", "count": 600, "routeStops": 3, "components": [{"component": "brain"}]}]},
        {"name": "Player", "components": [{"component": "player"}]}]})");
    const auto eventsOn = [&](const char* threads) {
        return runWits({"run", scene, "--steps", "45", "--threads", threads, "--every", "0", "--trace", "-", "--stats",
                        folder.path("stats")})
            .out;
    };
    const std::string events = eventsOn("1");
    EXPECT_THAT(events, testing::AllOf(HasSubstr("spotted"), Not(HasSubstr("frame"))));
    EXPECT_TRUE(eventsOn("3") == events);
    const Json stats = json(folder.read("stats"));
    EXPECT_GE(stats["routes"].integer(), 600);
    for (const char* key : {"mean", "p50", "p99", "max"}) EXPECT_GT(stats["stepMicros"][key].number(), 0) << key;
    for (const char* phase : {"sense", "think", "move"}) EXPECT_GT(stats["phaseMicros"][phase].number(), 0) << phase;
}

TEST(Flags, PresetsAreListedByFamilyAndBrainKindAndStylesApart) {
    const auto listed = [](Texts words, const char* key) {
        words.insert(words.begin(), {"presets", "--json"});
        Texts names;
        for (const Json all = json(runWits(words).out); const Json& each : all.items())
            names.emplace_back(each[key].text());
        return names;
    };
    EXPECT_THAT(listed({"--family", "training"}, "name"), ElementsAre("dummy"));
    EXPECT_THAT(listed({"--brain-kind", "bt", "--tag", "ranged"}, "name"), ElementsAre("ranged", "soldier"));
    EXPECT_THAT(listed({"--styles", "--tag", "Stay Quiet"}, "id"), ElementsAre("hearing"));
}

TEST(Flags, APathOverASceneLeavesRoomForItsRadius) {
    const Scratch folder;
    const std::string scene = folder.write(
        "a.scene.json",
        R"({"nodes": [{"components": [{"component": "navigation", "rows": [".....", ".....", "##.##", ".....", "....."]}]}]})");
    const auto pathFor = [&](const char* radius) {
        return json(runWits({"path", scene, "--from", "2,0.5", "--to", "2,3.5", "--radius", radius, "--json"}).out);
    };
    EXPECT_EQ(pathFor("0.4")["status"].text(), "found");
    EXPECT_EQ(pathFor("0.4")["length"].number(), 3);
    EXPECT_EQ(pathFor("0.9")["status"].text(), "unreachable");
}

/// Runs a shell command on its own pseudo-terminal, and returns all of its output.
std::string onATerminal(const std::string& command) {
    return runProgram("/bin/sh", {"-c", R"(script -qc "$0" /dev/null </dev/null)", command}).out;
}

TEST(OnATerminal, ProblemsAreInColourUnlessNoColorIsSet) {
    NEEDS_POSIX("pseudo-terminals");
    constexpr const char* check = " '" WITS_BINARY "/wits' check none.scene.json";
    EXPECT_THAT(onATerminal(std::string("NO_COLOR=") + check), HasSubstr("\033[31mnone.scene.json"));
    EXPECT_THAT(onATerminal(std::string("NO_COLOR=1") + check),
                testing::AllOf(HasSubstr("error"), Not(HasSubstr("\033"))));
}

TEST(OnATerminal, ALongRunShowsItsProgressWhichAPipeDoesNotGet) {
    NEEDS_POSIX("pseudo-terminals");
    const std::string scene = sourcePath("examples/manor");
    EXPECT_THAT(onATerminal(fmt::format("'{}/wits' run '{}' --realtime --seconds 0.6", WITS_BINARY, scene)),
                containsPattern("\\[#+ *] +[0-9]+%"));
    EXPECT_EQ(runWits({"run", scene, "--realtime", "--seconds", "0.6"}).err, "");
}

} // namespace
} // namespace wits
