#include "wits/scripts.hpp"
#include "brain/script_system.hpp"
#include "measure.hpp"
#include "script/escapes.hpp"
#include "script/sandbox/lua_api.hpp"
#include "world/world_state.hpp"

#include <fmt/format.h>

namespace wits::bench {
namespace {

constexpr int awakeBrains = 1'000;
constexpr int sleepingBrains = 100'000;
constexpr int othersNear = 8;

std::string benchBrain(const std::string& id, const std::string& prelude, const std::string& think) {
    return fmt::format("{} return {{id = '{}', default_tick_ms = 100, perception_range = 3, hearing_range = 3, "
                       "think = function(ctx, state) {} end}}",
                       prelude, id, think);
}

World worldWithLua() {
    Registry registry;
    static_cast<void>(addScripts(registry));
    return *World::create({.size = Vec3{1'000, 0, 1'000}}, {.registry = std::move(registry)});
}

void spawnScripted(World& world, const std::string& name, Vec3 position, Symbol script,
                   std::optional<bool> sleeps = {}) {
    component::Brain brain;
    brain.script = script;
    brain.sleeps = sleeps;
    world.send(Spawn{{name, {position}, {brain}}});
}

/// Returns a world of scripted NPCs in groups of nine, with enough players to keep them awake. The dormant ones are in
/// the other half of the map.
World villagers(const std::string& think, int sleepers, int brainsPerLoop) {
    World world = worldWithLua();
    component::Settings settings;
    settings.scripts.maxBrainsPerLoop = brainsPerLoop;
    world.send(Spawn{{"Settings", {}, {settings}}});
    world.send(Define{"scripts/brains/villager.lua", benchBrain("villager", "", think)});
    const auto at = [](int x, int z) { return Vec3{static_cast<float>(x), 0, static_cast<float>(z)}; };
    for (int index = 0; index < 4; ++index)
        world.send(Spawn{
            {fmt::format("Player{}", index), {at(21 + index % 2 * 48, 21 + index / 2 * 48)}, {component::Player{}}}});
    for (int index = 0; index < awakeBrains + othersNear; ++index) {
        const int huddle = index / 9;
        spawnScripted(world, fmt::format("Villager{}", index),
                      at(huddle % 11 * 8 + index % 3 + 7, huddle / 11 * 8 + index % 9 / 3 + 7), "villager");
    }
    for (int index = 0; index < sleepers; ++index)
        spawnScripted(world, fmt::format("Sleeper{}", index), at(index % 900 - 450, -100 - index / 900 * 3),
                      "villager");
    for (int step = 0; step < 30; ++step) world.step(Duration::hz(30));
    return world;
}

/// The baseline: plain Lua with no budget and no scheduler, which builds all of `ctx` for each call.
class EagerContexts {
public:
    explicit EagerContexts(const std::string& think) : lua_(luaL_newstate()) {
        luaL_loadstring(lua_, ("local ctx, state = ... " + think).c_str());
        lua_newtable(lua_);
    }
    EagerContexts(const EagerContexts&) = delete;
    EagerContexts& operator=(const EagerContexts&) = delete;
    ~EagerContexts() { lua_close(lua_); }

    /// Returns whether the hook ran.
    bool call(int id) {
        lua_pushvalue(lua_, 1);
        lua_createtable(lua_, 0, 4);
        put("now_ms", id);
        pushMobile(id);
        lua_setfield(lua_, -2, "self");
        lua_createtable(lua_, 0, 2);
        put("map_id", 0);
        putPosition(id);
        lua_setfield(lua_, -2, "home");
        lua_createtable(lua_, othersNear, 0);
        for (int other = 1; other <= othersNear; ++other) {
            pushMobile(id + other);
            lua_rawseti(lua_, -2, other);
        }
        lua_setfield(lua_, -2, "nearby");
        lua_pushvalue(lua_, 2);
        return lua_pcall(lua_, 2, 0, 0) == LUA_OK;
    }

private:
    void put(const char* key, int value) {
        lua_pushinteger(lua_, value);
        lua_setfield(lua_, -2, key);
    }

    void putPosition(int id) {
        lua_createtable(lua_, 0, 3);
        for (const char* key : {"x", "y", "z"}) put(key, id);
        lua_setfield(lua_, -2, "position");
    }

    void pushMobile(int id) {
        lua_createtable(lua_, 0, 12);
        for (const char* key : {"id", "map_id", "hits", "hits_max", "hits_percent", "kills"}) put(key, id);
        for (const char* key : {"is_player", "warmode", "criminal"}) {
            lua_pushboolean(lua_, 0);
            lua_setfield(lua_, -2, key);
        }
        lua_pushstring(lua_, "Villager");
        lua_setfield(lua_, -2, "name");
        putPosition(id);
    }

    lua_State* lua_;
};

std::size_t failuresIn(const World& world) {
    return std::ranges::count(world.events(), EventType::scriptFailed, &Event::type);
}

void benchScripts(const std::string& /*data*/) {
    printHeading("Scripts: 1,000 brains that read ctx.self with eight others near, against building all of ctx");
    const std::string think = "state.x = ctx.self.position.x";
    constexpr int passes = 30;
    World world = villagers(think, 0, 2 * awakeBrains);
    EagerContexts eager(think);
    Comparison comparison;
    std::size_t ourCalls = 0;
    std::size_t eagerCalls = 0;
    for (int round = 0; round < 11; ++round) {
        const double ours = cpuSeconds([&] {
            for (int pass = 0; pass < passes; ++pass) {
                WorldState::of(world).sim.clock.advance(Duration::seconds(0.1));
                WorldState& state = WorldState::of(world);
                state.services.scripts->run(Phase::think);
                state.services.scripts->run(Phase::endOfStep);
                ourCalls += std::exchange(state.sim.counts.aiTicks, 0);
            }
        });
        comparison.add(ours, cpuSeconds([&] {
                           for (int call = 0; call < passes * (awakeBrains + othersNear); ++call)
                               eagerCalls += eager.call(call) ? 1 : 0;
                       }));
    }
    const double micros = 1e6 / (passes * (awakeBrains + othersNear));
    printFigure("a think, with its scheduling",
                fmt::format("{:.2f} us against {:.2f} us", micros * comparison.ours.median(),
                            micros * comparison.baseline.median()));
    printTarget("ratio", comparison.ratio.spread(2), "0.25x", comparison.ratio.median() <= 0.25);
    printTarget("hooks run", fmt::format("{} and {}", ourCalls - failuresIn(world), eagerCalls), "equal",
                ourCalls - failuresIn(world) == eagerCalls);
}

void benchSleepers(const std::string& /*data*/) {
    printHeading("Sleepers: a step with 1,000 brains awake and 100,000 asleep, against the same with none asleep");
    const std::string think =
        "state.near = #ctx.nearby + ctx.self.hits ai.step(state.out and 'w' or 'e') state.out = not state.out";
    const int brainsPerLoop = component::Settings::Scripts{}.maxBrainsPerLoop;
    std::array worlds{villagers(think, sleepingBrains, brainsPerLoop), villagers(think, 0, brainsPerLoop)};
    std::array<std::size_t, 2> thinks{};
    const auto timeSteps = [&](std::size_t which) {
        return cpuSeconds([&] {
                   for (int step = 0; step < 30; ++step) {
                       worlds[which].step(Duration::hz(30));
                       thinks[which] += worlds[which].stats().thinks - failuresIn(worlds[which]);
                   }
               }) /
               30;
    };
    Comparison comparison;
    for (int round = 0; round < 41; ++round) {
        const double with = timeSteps(0);
        comparison.add(with, timeSteps(1));
    }
    const auto asleep =
        std::ranges::count_if(worlds[0].entities(), [&](Entity each) { return worlds[0].bearing(each).asleep; });
    printFigure("a step", fmt::format("{:.0f} us against {:.0f} us", 1e6 * comparison.ours.median(),
                                      1e6 * comparison.baseline.median()));
    printTarget("ratio", comparison.ratio.spread(2), "1.05x", comparison.ratio.median() < 1.05);
    printTarget("asleep", std::to_string(asleep), std::to_string(sleepingBrains), asleep == sleepingBrains);
    printTarget("thinks", fmt::format("{} and {}", thinks[0], thinks[1]), "equal", thinks[0] == thinks[1]);
}

/// Returns the time of each step in the first 20 s of 100,000 brains that are all awake and make garbage.
std::vector<double> stepsOfCrowd(int brainsPerLoop, std::size_t& thinks) {
    World world = worldWithLua();
    component::Settings settings;
    settings.scripts.maxBrainsPerLoop = brainsPerLoop;
    world.send(Spawn{{"Settings", {}, {settings}}});
    world.send(
        Define{"scripts/brains/villager.lua", benchBrain("villager", "", "state.at = ctx.self.position return 1000")});
    const component::Brain brain{.script = "villager", .sleeps = false};
    world.send(Spawn{{.components = {component::Spawner{.count = 100'000, .components = {brain}}}}});
    world.step({});
    std::vector<double> seconds;
    for (int step = 0; step < 600; ++step) {
        seconds.push_back(cpuSeconds([&] { world.step(Duration::hz(30)); }));
        thinks += world.stats().thinks - failuresIn(world);
    }
    return seconds;
}

void benchSpikes(const std::string& /*data*/) {
    printHeading("Spikes: the slowest step of 100,000 Lua brains that think once a second, against the mean step");
    for (const int brainsPerLoop : {component::Settings::Scripts{}.maxBrainsPerLoop, 100'000}) {
        // A step does the same work in both runs, so the lesser of its times leaves out the machine's own hiccups.
        std::size_t thinks = 0;
        const std::vector<double> first = stepsOfCrowd(brainsPerLoop, thinks);
        const std::vector<double> second = stepsOfCrowd(brainsPerLoop, thinks);
        Samples steps;
        for (std::size_t step = 0; step < first.size(); ++step) steps.add(std::min(first[step], second[step]));
        const double ratio = steps.quantile(1) / steps.mean();
        printTarget(fmt::format("maxBrainsPerLoop {}", brainsPerLoop),
                    fmt::format("{:.2f}x of {:.1f} ms", ratio, 1e3 * steps.mean()), "3x", ratio <= 3);
        printFigure("thinks a step", std::to_string(thinks / (2 * first.size())));
    }
}

void benchEscapes(const std::string& /*data*/) {
    printHeading("Escapes: the step in which a hook tries to outlast its budget");
    for (const Escape& escape : escapes) {
        World world = worldWithLua();
        world.send(Define{"scripts/brains/rogue.lua", benchBrain("rogue", earlyCoroutine, escape.code)});
        spawnScripted(world, "Rogue", {}, "rogue", false);
        world.step({});
        const double seconds = cpuSeconds([&] { world.step(Duration::hz(30)); });
        printFigure(escape.name, failuresIn(world) == 1 ? fmt::format("{:.2f} ms", 1e3 * seconds) : "NOT STOPPED");
    }

    World world = worldWithLua();
    world.send(
        Define{"scripts/brains/rogue.lua", benchBrain("rogue", "", "for _ = 1, 5000 do state[#state + 1] = {} end")});
    spawnScripted(world, "Rogue", {}, "rogue", false);
    double worst = 0;
    for (int step = 0; step < 10'000 && failuresIn(world) == 0; ++step)
        worst = std::max(worst, cpuSeconds([&] { world.step(Duration::hz(10)); }));
    printFigure("Hoarding 64 MiB, the worst step",
                failuresIn(world) == 1 ? fmt::format("{:.2f} ms", 1e3 * worst) : "NOT STOPPED");
}

const BenchRow scriptsRow("scripts", benchScripts);
const BenchRow sleepersRow("sleepers", benchSleepers);
const BenchRow spikesRow("spikes", benchSpikes, BenchRow::onlyByName);
const BenchRow escapesRow("escapes", benchEscapes);

} // namespace
} // namespace wits::bench
