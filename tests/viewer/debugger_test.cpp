// `wits::Debugger`, and the recordings that the viewer shows without a game's code.
#include "viewer/attachment.hpp"
#include "viewer/games/recorded_game.hpp"
#include "wits/debugger.hpp"
#include "wits/wits.hpp"

#include <gmock/gmock.h>

namespace wits {
namespace {

using testing::HasSubstr;

/// A game's own node, which moves its NPC and counts its ticks outside the world.
struct March {
    int* ticks = nullptr;

    Status tick(Tick& tick) const {
        ++*ticks;
        tick.mind->moveTo({15, 0, 0}, {.speed = 2});
        return Status::running;
    }
};

/// A game with code of its own, and the page's side of its viewer.
class AttachedViewer : public testing::Test {
protected:
    AttachedViewer() {
        world.send(Spawn{
            {.name = "Npc", .components = {component::Brain{.settings = Json::object({{"brain", "marching"}})}}}});
        world.step({});
    }

    WorldOptions options() {
        WorldOptions made;
        made.registry.addKind("game.march", March{&ticks});
        const auto isEarly = [](Tick& tick) { return tick.now() < Duration::seconds(2); };
        TreeNode march = build::reactiveSequence({build::condition("early", isEarly), build::node("game.march")});
        made.registry.addLogic(
            "marching",
            Tree{build::selector(
                {march, {.kind = "ai.wait", .params = Json::object({{"seconds", 99}}), .label = "resting"}})});
        return made;
    }
    void attach() {
        attachment = *viewer::Attachment::to(world, {}, [this] { return std::exchange(requests, {}); });
    }
    Json ask(const std::string& name, const std::string& body = "{}") {
        Json reply;
        requests.push_back({name, body, {}, [&](const std::string& json) { reply = *Json::parse(json); }});
        attachment->wantsPause();
        EXPECT_EQ(reply["error"].text(), "");
        return reply["value"];
    }
    double shownX() { return ask("frame")["characters"].items()[0]["at"].items()[0].number(); }
    /// Runs frames of a game that does, or does not, honour a pause.
    void run(int frames, bool honours) {
        for (int frame = 0; frame < frames; ++frame) {
            if (!attachment->wantsPause() || !honours) world.step(Duration::hz(30));
        }
    }

    int ticks = 0;
    const Navigation level{.size = Vec3{40, 0, 40}};
    World world = *World::create(level, options());
    std::vector<viewer::Request> requests;
    std::unique_ptr<viewer::Attachment> attachment;
};

TEST_F(AttachedViewer, ShowsThePastWithoutRunningTheGamesCodeOrChangingItsWorld) {
    attach();
    run(10, true);
    EXPECT_EQ(ask("frame")["clock"]["first"].integer(), 10) << "there is no history until a page is open";
    run(10, true);
    const double earlier = shownX();
    run(20, true);
    const std::pair before(ticks, world.hash());
    ask("seek", R"({"step": 20})");
    EXPECT_EQ(shownX(), earlier);
    EXPECT_LT(earlier, world.bodies()[0].position.x - 1);
    EXPECT_EQ(ask("graph", R"({"entity": 1})")["root"]["children"].items()[0]["children"].items()[1]["kind"].text(),
              "game.march");
    EXPECT_EQ(std::pair(ticks, world.hash()), before);
}

TEST_F(AttachedViewer, APauseIsARequest) {
    attach();
    ask("breakpoint", R"({"text": "resting", "on": true})");
    run(100, true);
    const std::uint64_t stoppedAt = world.steps();
    EXPECT_NEAR(world.now().inSeconds(), 2, 0.1);
    EXPECT_EQ(ask("frame")["clock"]["pauseReason"].text(), "Npc entered resting");
    ask("step");
    run(5, true);
    EXPECT_EQ(world.steps(), stoppedAt + 1);

    run(5, false);
    const Json clock = ask("frame")["clock"];
    EXPECT_EQ(clock["step"].integer(), stoppedAt + 1) << "the page stays where it was paused";
    EXPECT_EQ(clock["last"].integer(), stoppedAt + 6);
    ask("takeOver");
    EXPECT_FALSE(attachment->wantsPause());
}

TEST_F(AttachedViewer, ARecordingIsShownWithoutTheGamesCode) {
    const Recorder recorder(world, level);
    std::vector<Vec3> positions;
    for (int step = 0; step < 130; ++step) {
        positions.push_back(world.bodies()[0].position);
        world.step(Duration::hz(30));
    }
    EXPECT_FALSE(openRecording(recorder.save())) << "a replay does need the code";
    const auto game = viewer::RecordedGame::open(*replay::readRecording(recorder.save()), {});
    ASSERT_TRUE(game) << game.diagnostics().text();
    for (const std::size_t step : {129U, 0U, 61U, 62U, 30U}) {
        ASSERT_TRUE((*game)->seek(step));
        EXPECT_EQ((*game)->world->bodies()[0].position, positions[step]) << step;
    }
    EXPECT_THAT((*game)->eventLog.entries().back().text, HasSubstr("-> resting"));
}

TEST_F(AttachedViewer, SnapshotsTakeOnlyTheMemoryThatRewindingLeaves) {
    const Recorder recorder(world, level, {.rewindBytes = 100'000});
    for (int step = 0; step < 300; ++step) {
        world.step(Duration::hz(30));
        ASSERT_LE(recorder.bytes(), 100'000U);
    }
    EXPECT_EQ(recorder.firstStep(), 0U);
}

TEST(Debugger, SaysWhyItCannotStart) {
    World world = *World::create();
    World other = *World::create();
    Debugger first(world);
    ASSERT_THAT(first.address(), testing::StartsWith("http://127.0.0.1:"));
    const int port = std::stoi(first.address().substr(17));
    EXPECT_THAT(Debugger(other, {.port = port}).error(), HasSubstr("cannot listen on port"));
    EXPECT_THAT(Debugger(other, {.port = -1}).error(), HasSubstr("from 0 to 65535"));
    EXPECT_THAT(Debugger(other, {.scene = "no.scene.json"}).error(), HasSubstr("no such file"));
    Debugger second(world);
    EXPECT_THAT(second.error(), HasSubstr("has a debugger already"));
    EXPECT_EQ(second.address(), "");
    EXPECT_FALSE(second.wantsPause());
}

TEST(Debugger, OutlivesItsWorld) {
    auto world = std::make_unique<World>(*World::create());
    Debugger debugger(*world);
    world->step(Duration::hz(30));
    world.reset();
    EXPECT_FALSE(debugger.wantsPause());
}

} // namespace
} // namespace wits
