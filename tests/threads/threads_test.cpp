#include "support/horde.hpp"
#include "support/levels.hpp"
#include "support/plain_threads.hpp"
#include "support/sim.hpp"
#include "wits/threads.hpp"

#include <set>

namespace wits {
namespace {

/// Runs the world, and returns every event in order, followed by the hash.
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
            world.send(Spawn{{.name = std::string(band.text()),
                              .components = {component::Spawner{.count = each, .components = {brain}}}}});
        }
    }
    world.send(
        Spawn{{.name = "Fire", .components = {component::Spawner{.count = 5, .components = {component::Hazard{}}}}}});
    std::size_t blows = 0;
    std::string story = storyOf(world, 60, [&] {
        world.step(Duration::hz(30));
        blows += std::ranges::count(world.events(), EventType::damaged, &Event::type);
    });
    EXPECT_GT(blows, 50);
    return story;
}

TEST(Threads, TheHordeIsTheSameOnOneTwoAndEightThreads) {
    const std::string alone = hordeStory({});
    EXPECT_EQ(hordeStory(onPlainThreads(2)), alone);
    EXPECT_EQ(hordeStory(onPlainThreads(8)), alone);
}

/// Enough guards set off at once for their paths to be found in parallel, and for the budget to leave some waiting.
TEST(Threads, PathsThatShareATightBudgetAreTheSameOnEightThreadsAndAfterALoad) {
    const auto story = [](WorldOptions options, bool reload) {
        World world = *World::create({Horde(2'500).rows()}, std::move(options));
        const component::Spawner guards{
            .count = 480, .components = {component::Brain{}}, .routeStops = 4, .routeRadius = 150};
        world.send(Spawn{{.components = {guards}}});
        return storyOf(world, 20, [&] {
            EXPECT_TRUE(!reload || world.restore(world.save()));
            world.step(Duration::hz(10));
            EXPECT_TRUE(world.steps() != 1 || world.stats().routesWaiting >= 64);
        });
    };
    const std::string alone = story({}, false);
    EXPECT_EQ(story(onPlainThreads(8), false), alone);
    EXPECT_EQ(story({}, true), alone);
}

TEST(Threads, JobsThatTheHostFailsToRunAreRunAnyway) {
    std::string logged;
    Host host;
    host.jobs = [](std::size_t /*count*/, const std::function<void(std::size_t)>& job) {
        job(1);
        throw std::runtime_error("out of threads");
    };
    host.log = [&](const LogLine& line) { logged = line.text; };
    EXPECT_EQ(hordeStory({.host = std::make_shared<const Host>(host)}), hordeStory({}));
    EXPECT_EQ(logged, "the host's jobs provider threw: out of threads");
}

TEST(Threads, ABattleOfEveryPresetIsTheSameOnOneAndEightThreads) {
    const Navigation floor{.size = Vec3{120, 0, 120}};
    EXPECT_EQ(battleStory(floor, 35, onPlainThreads(8)), battleStory(floor, 35, {}));
}

TEST(Threads, ABattleOnANavmeshIsTheSameOnOneAndEightThreads) {
    EXPECT_EQ(battleStory(loftLevel(), 17, onPlainThreads(8)), battleStory(loftLevel(), 17, {}));
}

/// Villagers who get up, eat, talk, plan and go to work, with too few places for all.
std::string villageStory(WorldOptions options) {
    Horde town(800, std::move(options), {.preset = "villager", .settings = json(R"({"conversations": {"cooldown": 2},
        "needs": {"hunger": {"perHour": 0.5}}, "schedule": [{"at": 6, "use": "bed"}, {"at": 8.5, "use": "bench"}, {"at": 10, "tree": "cook"}]})")});
    const component::SmartObject bench{.tags = {"bed", "bench"},
                                       .slots = {.count = 2},
                                       .satisfies = {{"hunger", 1}},
                                       .actions = {{.name = "boil", .effects = {{"soup", true}}}}};
    town.world.send(Spawn{{.components = {component::Spawner{.count = 300, .components = {bench}}}}});
    town.world.send(SetClock{8, Duration::seconds(48)});
    std::size_t uses = 0;
    std::string story = storyOf(town.world, 180, [&] {
        town.step();
        uses += std::ranges::count(town.world.events(), EventType::useStarted, &Event::type);
    });
    EXPECT_GT(uses, 500);
    return story;
}

TEST(Threads, AVillageIsTheSameOnOneAndEightThreads) {
    const Tree cook{build::node("ai.plan", json(R"({"goals": [{"wants": {"soup": true}}]})"))};
    WorldOptions one;
    WorldOptions eight = onPlainThreads(8);
    for (WorldOptions* options : {&one, &eight}) options->registry.addLogic("cook", cook);
    EXPECT_EQ(villageStory(eight), villageStory(one));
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
        sim.add(
            "Spy", {},
            R"({"component": "spawner", "count": 600, "components": [{"component": "brain", "settings": {"brain": "spy"}}]})");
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

TEST(ThreadPool, RunsEachJobOnceForNestedLoopsFromSeveralThreads) {
    const JobRunner pool = threads(4);
    std::vector<int> runs(std::size_t{3} * 20 * 30);
    {
        std::vector<std::jthread> callers;
        callers.reserve(3);
        for (std::size_t caller = 0; caller < 3; ++caller) {
            callers.emplace_back([&, caller] {
                pool(20, [&](std::size_t outer) {
                    pool(30, [&](std::size_t inner) { ++runs[(caller * 20 + outer) * 30 + inner]; });
                });
            });
        }
    }
    EXPECT_THAT(runs, testing::Each(1));
}

TEST(ThreadPool, PassesAnExceptionToTheCaller) {
    EXPECT_THROW(threads(2)(100, [](std::size_t) { throw std::range_error("a job failed"); }), std::range_error);
}

} // namespace
} // namespace wits
