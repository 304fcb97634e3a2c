#include "support/horde.hpp"
#include "support/levels.hpp"
#include "support/plain_threads.hpp"
#include "support/sim.hpp"
#include "wits/threads.hpp"

#include <fmt/core.h>

#include <set>

namespace wits {
namespace {

/// Every event, in order, and then the hash.
template <class Step>
std::string storyOf(const World& world, int steps, Step step) {
    std::string story;
    for (int count = 0; count < steps; ++count) {
        step();
        for (const Event& event : world.events()) story += traceEvent(world, event);
    }
    return std::to_string(std::hash<std::string>()(story)) + " " + std::to_string(world.hash());
}

std::string hordeStory(WorldOptions options) {
    Horde horde(2'500, std::move(options));
    return storyOf(horde.world, 90, [&] { horde.step(); });
}

/// Two armies of every preset, in squads, with fires between them.
std::string battleStory(const Navigation& level, int each, WorldOptions options) {
    World world = *World::create(level, std::move(options));
    for (const CatalogueEntry& entry : builtInPresets()) {
        for (const char* team : {"red", "blue"}) {
            const Symbol band = team + entry.name;
            const component::Brain brain{.preset = entry.name, .team = team, .group = band, .squad = band};
            world.send(Spawn{{.name = std::string(band.text()), .components = {component::Spawner{.count = each, .components = {brain}}}}});
        }
    }
    world.send(Spawn{{.name = "Fire", .components = {component::Spawner{.count = 5, .components = {component::Hazard{}}}}}});
    std::size_t blows = 0;
    std::string story = storyOf(world, 60, [&] {
        world.step(Duration::hz(30));
        blows += std::ranges::count(world.events(), EventType::damaged, &Event::type);
    });
    EXPECT_GT(blows, 50);
    return story;
}

TEST(Threads, TheHordeIsTheSameOnOneTwoAndEight) {
    const std::string alone = hordeStory({});
    EXPECT_EQ(hordeStory(onPlainThreads(2)), alone);
    EXPECT_EQ(hordeStory(onPlainThreads(8)), alone);
}

TEST(Threads, ABattleOfEveryPresetIsTheSameOnOneAndEight) {
    const Navigation floor{.size = Vec3{120, 0, 120}};
    EXPECT_EQ(battleStory(floor, 35, onPlainThreads(8)), battleStory(floor, 35, {}));
}

TEST(Threads, ABattleOnANavmeshIsTheSameOnOneAndEight) {
    EXPECT_EQ(battleStory(loftLevel(), 17, onPlainThreads(8)), battleStory(loftLevel(), 17, {}));
}

TEST(Threads, TwoWorldsStepOnTwoThreadsAtOnce) {
    std::string first;
    std::string second;
    {
        const std::jthread one([&] { first = hordeStory({}); });
        const std::jthread other([&] { second = hordeStory({}); });
    }
    EXPECT_EQ(first, second);
    EXPECT_FALSE(first.empty());
}

struct ThreadSpy {
    struct State {};
    std::mutex* mutex;
    std::set<std::thread::id>* seen;

    void think(Mind& /*mind*/, State& /*state*/) const {
        const std::scoped_lock lock(*mutex);
        seen->insert(std::this_thread::get_id());
    }
};

TEST(Threads, AGamesCodeStaysOnTheSteppingThreadUnlessItIsThreadSafe) {
    for (const bool safe : {false, true}) {
        std::mutex mutex;
        std::set<std::thread::id> seen;
        WorldOptions options;
        options.registry.addBrain("spy", ThreadSpy{&mutex, &seen});
        if (safe) options.registry.threadSafe.insert("spy");
        const auto elsewhere = [](std::size_t count, const std::function<void(std::size_t)>& job) {
            for (std::size_t index = 0; index < count; ++index) std::thread(job, index).join();
        };
        options.host = std::make_shared<const Host>(Host{.jobs = elsewhere});
        Sim sim(World::create({.size = Vec3{80, 0, 80}}, options));
        sim.add("Spy", {}, R"({"component": "spawner", "count": 600, "components": [{"component": "brain", "settings": {"brain": "spy"}}]})");
        sim.step(3);
        ASSERT_FALSE(seen.empty());
        EXPECT_EQ(seen.contains(std::this_thread::get_id()), !safe);
        if (!safe) {
            EXPECT_EQ(seen.size(), 1);
        }
    }
}

TEST(ThreadPool, GivesTheSameHordeAsOneThread) {
    EXPECT_EQ(hordeStory({.host = std::make_shared<const Host>(Host{.jobs = threads(8)})}), hordeStory({}));
}

TEST(DetailLevels, TheFarLookAndThinkLessOftenAndStillWalkTheirRounds) {
    const auto workAt = [](float distance, const std::string& detail) {
        Sim sim(World::create({.size = Vec3{800, 0, 40}}));
        sim.add("Settings", {}, fmt::format(R"({{"component": "settings", "detail": {}}})", detail));
        sim.add("Player", {-distance, 0, 0}, R"({"component": "player"})");
        sim.add("Guard", {}, R"({"component": "brain", "route": [[3, 0, 0], [9, 0, 0]]})");
        std::pair<std::size_t, std::size_t> work;
        sim.run(16, [&] { work = {work.first + sim.world.stats().looks, work.second + sim.world.stats().thinks}; });
        EXPECT_GE(sim.count(EventType::arrived, "Guard"), 3);
        return work;
    };
    EXPECT_EQ(workAt(390, "{}"), std::pair(160UL, 240UL));
    EXPECT_EQ(workAt(25, R"({"distance": 40})"), std::pair(160UL, 240UL));
    for (const auto& [distance, slowdown] : {std::pair(50.F, 2.0), {100, 4}, {390, 8}}) {
        const auto [looks, thinks] = workAt(distance, R"({"distance": 40})");
        EXPECT_NEAR(static_cast<double>(looks), 160 / slowdown, 2);
        EXPECT_NEAR(static_cast<double>(thinks), 240 / slowdown, 2);
    }
}

} // namespace
} // namespace wits
