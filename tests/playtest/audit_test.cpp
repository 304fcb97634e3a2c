// `audit` and `wits audit`.
#include "support/sim.hpp"
#include "wits/threads.hpp"

#include <fmt/format.h>

namespace wits {
namespace {

/// Chases and attacks, and has no answer to a target that it cannot reach.
constexpr const char* bruteTree =
    R"({"root": {"kind": "ai.selector", "label": "busy", "params": {"reactive": true}, "children": [
    {"kind": "ai.attack"}, {"kind": "ai.chase"}, {"kind": "ai.patrol"}]}})";
constexpr const char* openFloor = R"("size": [40, 0, 40])";

std::string boxNode(Vec3 centre, Vec3 half, const std::string& component = "physics_body") {
    const std::string size = fmt::format(R"("halfExtents": [{}, {}, {}])", half.x, half.y, half.z);
    return fmt::format(R"(, {{"transform": {{"position": [{}, {}, {}]}}, "components": [{{"component": "{}", {}}}]}})",
                       centre.x, centre.y, centre.z, component,
                       component == "door" ? size : R"("shape": {)" + size + "}");
}

class Auditing : public testing::Test {
protected:
    /// Writes a scene with one NPC, whose brain is `bruteTree`. `nodes` each start with a comma, as do the others.
    std::string writeScene(const std::string& level, Vec3 npc, const std::string& nodes = {},
                           const std::string& settings = {}, const std::string& components = {}) const {
        folder.write("brute.tree.json", bruteTree);
        return folder.write(
            "a.scene.json",
            fmt::format(R"({{"name": "<b>Pit</b>", "nodes": [{{"components": [{{"component": "navigation", {}}}]}},
            {{"name": "<i>Brute", "transform": {{"position": [{}, {}, {}]}}, "components": [{{"component": "brain", "settings": {{"brain": "brute.tree.json"{}}}}}{}]}}{}]}})",
                        level, npc.x, npc.y, npc.z, settings, components, nodes));
    }

    static Audit auditOf(const std::string& path, AuditSettings settings = {}, const PlaytestOptions& options = {}) {
        settings.seeds = 1;
        settings.length = Duration::seconds(15);
        const Result<Scene> scene = readScene(path);
        Result<Audit> result = scene ? audit(*scene, settings, options) : scene.diagnostics();
        EXPECT_EQ(result.diagnostics().text(), "");
        return result ? *std::move(result) : Audit{};
    }

    /// Returns the audit's worst finding, which must be a free kill by that tactic.
    static Finding freeKillIn(const std::string& path, const std::string& tactic) {
        const Audit result = auditOf(path);
        Finding finding = result.findings.empty() ? Finding{} : result.findings[0];
        EXPECT_EQ(nameOf(finding.blunder.kind), "freeKill");
        EXPECT_EQ(finding.tactic, tactic) << finding.blunder.text;
        return finding;
    }

    Scratch folder;
};

TEST_F(Auditing, FindsNothingWhereTheBrainSuffices) {
    const Audit result = auditOf(writeScene(openFloor, {}, boxNode({5, 0.25F, 5}, {0.5F, 0.25F, 0.5F})));
    EXPECT_THAT(result.findings, IsEmpty());
    EXPECT_EQ(result.runs, 7) << "without a bot, standing twice, kiting, circling, throwing and sneaking";
}

TEST_F(Auditing, LuresAnNpcToAPerchOnAMovingAiMap) {
    NEEDS_DATA();
    const std::string map = dataPath("movingai/den312d.map");
    const Finding finding = freeKillIn(
        writeScene(fmt::format(R"("map": "{}")", map), {10, 0, 11}, boxNode({52, 1.5F, 70}, {1, 1.5F, 1})), "perch");
    EXPECT_LT(length(finding.botPosition.value_or(Vec3{}) - Vec3{52, 3, 70}), 1.5F);
}

TEST_F(Auditing, FindsAPerchOfARealMesh) {
    NEEDS_DATA();
    const std::string level = fmt::format(R"("mesh": "{}")", dataPath("meshes/nav_test.obj"));
    const Vec3 npc{20, -2.3F, 4};
    const std::string path = writeScene(level, npc);
    const Finding finding = freeKillIn(path, "perch");
    EXPECT_NE(loadScene(path)->findPath(npc, finding.botPosition.value_or(npc)).status, Path::Status::found);
}

TEST_F(Auditing, FindsAGapThatIsTooNarrowForALargeNpc) {
    const std::string walls = boxNode({-10.5F, 5, 8}, {10, 5, 3}) + boxNode({10.5F, 5, 8}, {10, 5, 3});
    const Finding finding = freeKillIn(writeScene(openFloor, {}, walls, R"(, "move": {"radius": 1})"), "perch");
    EXPECT_GT(finding.botPosition.value_or(Vec3{}).z, 5);
}

TEST_F(Auditing, FightsFromTheEdgeOfALeash) {
    // The leash is wider than the distances from which the bots of other tactics start.
    const Finding finding =
        freeKillIn(writeScene(R"("size": [56, 0, 12])", {-26, 0, 0}, {}, R"(, "leash": 50)"), "leash");
    EXPECT_GT(finding.botPosition.value_or(Vec3{}).x, 25);
}

TEST_F(Auditing, DoesTheGamesPartForItsNpcs) {
    const std::string scene =
        R"({"nodes": [{"components": [{"component": "navigation", "size": [40, 0, 40]}]}, {"name": "Guard", "components": [
        {"component": "brain", "actedBy": "host", "route": [[0, 0, 0], [9, 0, 0]]}, {"component": "body", "movedBy": "host"}, {"component": "health", "keptBy": "host"}]}]})";
    for (const Finding& finding : auditOf(folder.write("a.scene.json", scene)).findings)
        ADD_FAILURE() << finding.blunder.text;
    const std::string hosted =
        R"(, {"component": "body", "movedBy": "host"}, {"component": "health", "keptBy": "host"})";
    freeKillIn(writeScene(openFloor, {}, boxNode({0, 1.5F, 8}, {1, 1.5F, 1}), {}, hosted), "perch");
}

TEST_F(Auditing, RepeatsExactlyAndRecordsWhatItFinds) {
    const std::string path = writeScene(openFloor, {}, boxNode({0, 1.5F, 8}, {1, 1.5F, 1}));
    const Audit first = auditOf(path, {.record = true, .report = true});
    const Audit second = auditOf(path, {.record = true, .report = true}, {.jobs = threads(2)});
    EXPECT_EQ(first.report, second.report);
    ASSERT_FALSE(first.findings.empty());
    EXPECT_EQ(first.findings[0].recording, second.findings.at(0).recording);
    EXPECT_GT(first.findings[0].runs, 0);

    Result<Replay> replay = openRecording(first.findings[0].recording);
    ASSERT_TRUE(replay);
    BlunderDetector detector;
    std::span<const Blunder> found;
    while (replay->recorder.step() < replay->recorder.bookmark().step &&
           replay->recorder.seek(replay->recorder.step() + 1))
        found = detector.observe(*replay->world);
    EXPECT_THAT(found, Contains(testing::Field(&Blunder::text, first.findings[0].blunder.text)));
    EXPECT_FALSE(replay->recorder.firstDifference());
}

/// A corridor along Z, with a side room. A guard who looks along it either paces its length or stands still.
std::string corridorScene(const char* route) {
    return fmt::format(R"({{"nodes": [{{"components": [{{"component": "navigation", "rows": [
        "#########", "#.......#", "#.#####.#", "#.#####.#", "#.#...#.#", "#.#.#.#.#", "#...#...#", "#########"]}}]}},
        {{"name": "Player", "transform": {{"position": [3, 0, 4]}}, "components": [{{"component": "player"}}]}},
        {{"name": "Guard", "transform": {{"position": [1, 0, 1], "rotation": [0, 1.57, 0]}}, "components": [{{"component": "brain", "route": [{}]}}]}}{}]}})",
                       route, boxNode({5, 1, 5}, {0.5F, 1, 0.2F}, "door"));
}

TEST_F(Auditing, FindsAnUnseenWayOnlyIfThereIsOne) {
    const Audit watched =
        auditOf(folder.write("a.scene.json", corridorScene("")), {.report = true, .goal = Vec3{5, 0, 1}});
    EXPECT_THAT(watched.unseenRoute, IsEmpty());
    EXPECT_THAT(watched.report, HasSubstr("found no unseen way"));

    const Audit open =
        auditOf(folder.write("a.scene.json", corridorScene("[1, 0, 1], [7, 0, 1], [1, 0, 1], [1, 0, 6]")),
                {.record = true, .goal = Vec3{7, 0, 1}});
    ASSERT_FALSE(open.unseenRoute.empty());
    EXPECT_EQ(open.unseenRoute.front().position, (Vec3{3, 0, 4}));
    Result<Replay> replay = openRecording(open.unseenRouteRecording);
    ASSERT_TRUE(replay);
    const World& world = *replay->world;
    while (replay->recorder.step() < replay->recorder.lastStep() && replay->recorder.seek(replay->recorder.step() + 1))
        ASSERT_EQ(world.bearing(world.find("Guard")).alert, 0) << world.now().inSeconds();
    EXPECT_LT(length(world.body(world.find("Player"))->position - Vec3{7, 0, 1}), 0.6F);
}

TEST_F(Auditing, TheProgramPrintsFindingsAndKeepsNamesAsText) {
    const std::string path = writeScene(openFloor, {}, boxNode({0, 1.5F, 8}, {1, 1.5F, 1}));
    const Outcome outcome = runWits({"audit", path, "--json", "--seeds", "1", "--seconds", "12", "--out",
                                     folder.path("out"), "--report", folder.path("a.html")});
    EXPECT_EQ(outcome.status, 1);
    const Json finding = json(outcome.out)["findings"].items()[0];
    EXPECT_EQ(finding["kind"].text(), "freeKill");
    EXPECT_EQ(finding["entity"].text(), "<i>Brute");
    EXPECT_EQ(finding["position"].items().size(), 3);
    EXPECT_EQ(finding["tactic"].text(), "perch");
    EXPECT_EQ(finding["seed"].integer(), 1);
    const Outcome replayed = runWits({"replay", std::string(finding["recording"].text()), "--blunders"});
    EXPECT_EQ(replayed.status, 1);
    EXPECT_THAT(replayed.out, HasSubstr("freeKill: <i>Brute"));
    EXPECT_THAT(folder.read("a.html"),
                testing::AllOf(HasSubstr("&lt;i&gt;Brute"), Not(HasSubstr("<i>")), Not(HasSubstr("<b>"))));

    EXPECT_THAT(runWits({"audit", path, "--goal", "1,1"}).err, HasSubstr("a goal needs a scene with a player"));
    EXPECT_EQ(runWits({"audit", path, "--goal", "here"}).status, 2);
    EXPECT_EQ(runWits({"audit", path, "--report", path}).status, 2);
}

} // namespace
} // namespace wits
