// Lua brains in a room.
#include "net_fixture.hpp"

#include "wits/scene.hpp"
#include "wits/scripts.hpp"

namespace wits {
namespace {

/// Returns a script that replies to each thing that it hears with how many it has heard.
std::string counter(const std::string& id) {
    return "return {id = '" + id + R"(', default_tick_ms = 1000, perception_range = 8, hearing_range = 8,
        think = function() end,
        on_speech_heard = function(ctx, state, event)
            state.heard = (state.heard or 0) + 1
            ai.say('that makes ' .. state.heard)
        end})";
}

TEST(SharedScripts, HearOtherPeersPlayersAndKeepTheirStateOverAHandover) {
    const Scratch project;
    project.write("scripts/brains/counter.lua", counter("counter"));
    const std::string scene = project.write("inn.scene.json", R"({"nodes": [)" + yard(R"({"name": "Clerk",
        "transform": {"position": [2, 0, -50]}, "components": [{"component": "brain", "script": "counter"}]})") +
                                                                  "]}");
    NetFixture fixture({});
    for (const char* player : {"Ann", "Bob", "Cy"}) {
        WorldOptions options;
        ASSERT_TRUE(addScripts(options.registry));
        fixture.arrive(Sim(loadScene(scene, options)), {player});
    }
    fixture.gather({});
    for (const PeerId owner : {1, 3, 2, 0}) {
        fixture[1].world.send(SetOwner{"Clerk", owner});
        fixture.run(0.5);
        fixture[2].world.send(Say{"Bob", "hello"});
        fixture.run(0.5);
    }
    for (const auto& [id, peer] : fixture.members) {
        Texts answers;
        for (const Sim::Happening& each : peer.all(EventType::said, "Clerk")) answers.emplace_back(each.event.text());
        EXPECT_THAT(answers, ElementsAre("that makes 1", "that makes 2", "that makes 3", "that makes 4"));
    }
}

TEST(SharedScripts, NoPeerCanMakeAnotherLoadOne) {
    NetFixture fixture(yard());
    ASSERT_TRUE(addScripts(fixture.worldOptions.registry));
    fixture.gather({"Ann", "Bob"});
    fixture[1].world.send(Define{"scripts/brains/hosts.lua", counter("hosts")});
    fixture[2].world.send(Define{"scripts/brains/guests.lua", counter("guests")});
    fixture[1].world.send(SetOwner{"Dummy", 2});
    fixture.run(0.5);
    for (const auto& [id, peer] : fixture.members) EXPECT_THAT(peer.rejections(), IsEmpty());

    fixture[2].world.send(SetScript{"Guard", "guests"});
    fixture[1].world.send(SetScript{"Dummy", "hosts"});
    fixture.run(0.5);
    for (const auto& [id, peer] : fixture.members)
        EXPECT_THAT(peer.rejections(), ElementsAre(HasSubstr("there is no script")));
}

} // namespace
} // namespace wits
