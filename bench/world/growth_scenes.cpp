#include "world/growth_scenes.hpp"

#include "support/skirmish.hpp"
#include "support/streamed_world.hpp"

#include <fmt/format.h>

namespace wits::bench {
namespace {

/// The side of a district, in metres.
constexpr float districtSide = 100;
constexpr Health unkillable{.most = 1e6F};

World floorOf(float width, float depth) {
    return *World::create({.size = Vec3{width, 0, depth}});
}

Entity place(World& world, Vec3 position, std::vector<Component> components) {
    return world.send(Spawn{{.transform = {position}, .components = std::move(components)}}).entity;
}

/// Spawns `count` entities at random in a square that extends `reach` metres from `centre`.
std::vector<Entity> scatter(World& world, int count, const std::vector<Component>& components, Vec3 centre,
                            float reach) {
    Random random(world.send(Spawn{}).number);
    std::vector<Entity> entities;
    for (; count > 0; --count) {
        const Vec3 offset{random.between(-reach, reach), 0, random.between(-reach, reach)};
        entities.push_back(place(world, centre + offset, components));
    }
    return entities;
}

/// Spawns NPCs that patrol, within `radius` of `centre` or else on the whole floor.
void addPatrols(World& world, int count, const component::Brain& brain = {}, std::optional<float> radius = {},
                Vec3 centre = {}) {
    place(world, centre,
          {component::Spawner{.count = count, .components = {brain}, .radius = radius, .routeStops = 3}});
}

component::Brain brainWith(std::string_view settings) {
    return {.settings = *Json::parse(settings)};
}

component::Brain avoiderOfMud() {
    return brainWith(R"({"move": {"costs": {"mud": 4}}})");
}

Component mud() {
    return component::Area{.radius = 1, .tag = "mud"};
}

Component lamp() {
    return component::Light{.intensity = 0.5F, .range = 4};
}

Component coarseDetail() {
    component::Settings settings;
    settings.detail.distance = 40;
    return settings;
}

// The crowded floors.

GrowingScene floorWithAreas(int count) {
    World world = floorOf(300, 300);
    addPatrols(world, 1'000, avoiderOfMud());
    scatter(world, count, {mud()}, {}, 147);
    return {std::move(world)};
}

GrowingScene floorWithLights(int count) {
    World world = floorOf(300, 300);
    addPatrols(world, 5'000, {.preset = "nightwatch"});
    scatter(world, 50, {component::Player{}}, {}, 147);
    scatter(world, count, {lamp()}, {0, 2, 0}, 147);
    return {std::move(world)};
}

GrowingScene floorWithPlayers(int count) {
    World world = floorOf(300, 300);
    place(world, {}, {coarseDetail()});
    addPatrols(world, 5'000);
    scatter(world, count, {component::Player{}}, {}, 147);
    return {std::move(world)};
}

GrowingScene floorWithGiant(int radius) {
    World world = floorOf(300, 300);
    addPatrols(world, 10'000);
    place(world, {1'000, 0, 1'000}, {component::Body{.radius = static_cast<float>(radius)}});
    return {std::move(world)};
}

GrowingScene floorWithPile(int count) {
    World world = floorOf(300, 300);
    place(world, {5, 0, 5}, {component::Player{}});
    place(world, {}, {component::Spawner{.count = count, .components = {component::Brain{}}, .radius = 2}});
    return {std::move(world)};
}

// The distant things. A thousand NPCs and ten players are in the west of a floor, and the things are in its east.

constexpr Vec3 west{-250, 0, 0};
constexpr Vec3 east{200, 0, 0};

World westernCrowd(const component::Brain& brain = {}) {
    World world = floorOf(700, 300);
    addPatrols(world, 1'000, brain, 60, west);
    scatter(world, 10, {component::Player{}, unkillable}, west, 40);
    return world;
}

/// The crowd has a hundred of the things around it, so that it does ask about them.
GrowingScene withEastern(World world, int count, const Component& thing) {
    scatter(world, 100, {thing}, west, 60);
    scatter(world, count, {thing}, east, 147);
    return {std::move(world)};
}

GrowingScene distantLights(int count) {
    return withEastern(westernCrowd({.preset = "nightwatch"}), count, lamp());
}

GrowingScene distantPlayers(int count) {
    World world = westernCrowd();
    place(world, {}, {coarseDetail()});
    scatter(world, count, {component::Player{}}, east, 147);
    return {std::move(world)};
}

GrowingScene distantAreas(int count) {
    return withEastern(westernCrowd(avoiderOfMud()), count, mud());
}

GrowingScene distantDoors(int count) {
    return withEastern(westernCrowd(), count, component::Door{.opensFor = {"enemies"}, .closeBehind = true});
}

GrowingScene distantBoxes(int count) {
    return withEastern(westernCrowd(), count, component::PhysicsBody{});
}

GrowingScene distantObjects(int count) {
    return withEastern(westernCrowd({.preset = "villager"}), count, component::SmartObject{.tags = {"workbench"}});
}

/// Each tick tests a key that is absent and writes one that was added last.
GrowingScene unusedKeys(int count) {
    World world = floorOf(300, 300);
    world.send(Define{"keys.tree.json", *Json::parse(R"({"formatVersion": 1, "id": "keys", "root": {
        "kind": "ai.selector", "id": "either", "children": [
            {"kind": "ai.has", "id": "test", "params": {"key": "absent"}},
            {"kind": "ai.set", "id": "write", "params": {"key": "written", "value": 1}}]}})")});
    component::Brain brain = brainWith(R"({"brain": "keys.tree.json"})");
    for (int key = 0; key < count; ++key) brain.blackboard.emplace_back(fmt::format("key {}", key), key);
    addPatrols(world, 1'000, brain);
    return {std::move(world)};
}

// The districts, which lie in a row.

Vec3 districtCentre(int index, int count) {
    return {(static_cast<float>(index) - static_cast<float>(count - 1) / 2) * districtSide, 0, 0};
}

/// Calls `fill(world, centre)` for each district. The work budgets grow with their number.
template <class Fill>
World districtsOf(int count, Fill fill) {
    World world = floorOf(static_cast<float>(count) * districtSide, districtSide);
    component::Settings settings;
    for (int* budget : {&settings.routeBudget, &settings.noiseBudget, &settings.queryBudget}) *budget *= count;
    place(world, {}, {settings});
    for (int index = 0; index < count; ++index) fill(world, districtCentre(index, count));
    return world;
}

/// Calls `fill(centre)` for each of the nine plots of 32 m in a district.
template <class Fill>
void forEachPlot(Vec3 district, Fill fill) {
    for (const float x : {-32.F, 0.F, 32.F}) {
        for (const float z : {-32.F, 0.F, 32.F}) fill(district + Vec3{x, 0, z});
    }
}

GrowingScene carriedLights(int count) {
    return {districtsOf(count, [](World& world, Vec3 centre) {
        const component::Brain brain{.preset = "nightwatch"};
        place(world, centre,
              {component::Spawner{.count = 300, .components = {brain, lamp()}, .radius = 45, .routeStops = 3}});
        scatter(world, 5, {component::Player{}, unkillable}, centre, 40);
    })};
}

/// Spawns walls of 96 m with a gap of 2 m in every 8 m, and calls `fillGap(position)` for each gap.
template <class FillGap>
void addWalls(World& world, Vec3 centre, FillGap fillGap) {
    for (const float z : {-30.F, -10.F, 10.F, 30.F}) {
        for (int x = -44; x <= 44; x += 8) {
            const Vec3 gap = centre + Vec3{static_cast<float>(x), 0, z};
            place(world, gap + Vec3{4, 1, 0}, {component::PhysicsBody{.shape = {.halfExtents = {3, 1, 0.2F}}}});
            fillGap(gap);
        }
    }
}

GrowingScene usedDoors(int count) {
    return {districtsOf(count, [](World& world, Vec3 centre) {
        const component::Door door{.halfExtents = {1, 1, 0.1F}, .opensFor = {"enemies"}, .closeBehind = true};
        addWalls(world, centre, [&](Vec3 gap) { place(world, raised(gap, 1), {door}); });
        addPatrols(world, 200, {}, 45, centre);
    })};
}

GrowingScene usedLinks(int count) {
    return {districtsOf(count, [](World& world, Vec3 centre) {
        addWalls(world, centre, [&](Vec3 gap) {
            place(world, raised(gap, 1), {component::PhysicsBody{.shape = {.halfExtents = {1, 1, 0.2F}}}});
            place(world, gap - Vec3{0, 0, 1.5F}, {component::Link{.to = gap + Vec3{0, 0, 1.5F}, .twoWay = true}});
        });
        addPatrols(world, 200, {}, 45, centre);
    })};
}

GrowingScene burningHazards(int count) {
    return {districtsOf(count, [](World& world, Vec3 centre) {
        scatter(world, 60, {component::Hazard{.damagePerSecond = 1}}, centre, 45);
        addPatrols(world, 300, {}, 45, centre);
    })};
}

/// Every lamp is put out, and the guards go to light it again.
GrowingScene foundClues(int count) {
    std::vector<Entity> lamps;
    World town = districtsOf(count, [&](World& world, Vec3 centre) {
        std::ranges::copy(scatter(world, 60, {component::Light{.noticed = true}}, centre, 45),
                          std::back_inserter(lamps));
        addPatrols(world, 300, {}, 45, centre);
    });
    return {std::move(town), [lamps](World& world) {
                constexpr std::size_t period = 120;
                for (std::size_t index = world.steps() % period; index < lamps.size(); index += period)
                    world.send(SetLight{lamps[index], false});
            }};
}

GrowingScene villagersWithSchedules(int count) {
    World town = districtsOf(count, [](World& world, Vec3 centre) {
        scatter(world, 300, {component::Brain{.preset = "villager"}}, centre, 45);
        for (const char* tag : {"bed", "workbench", "table"})
            scatter(world, 150, {component::SmartObject{.tags = {tag}, .slots = {.count = 2}}}, centre, 45);
    });
    town.send(SetClock{7, Duration::seconds(60)});
    return {std::move(town)};
}

GrowingScene soldiersInCover(int count) {
    int fights = 0;
    return {districtsOf(count, [&](World& world, Vec3 district) {
        forEachPlot(district, [&](Vec3 centre) {
            addScatteredCover(world, centre, ++fights % 9);
            for (const auto& [team, side] : {std::pair{"enemies", 1.F}, {"players", -1.F}})
                addFireteam(world, fmt::format("{} {}", team, fights), {.preset = "soldier", .team = team}, centre,
                            side);
        });
    })};
}

GrowingScene fightingSquads(int count) {
    int squads = 0;
    return {districtsOf(count, [&](World& world, Vec3 district) {
        forEachPlot(district, [&](Vec3 centre) {
            place(world, centre, {component::Player{}, unkillable});
            for (int each = 0; each < 2; ++each)
                scatter(world, 6, {component::Brain{.preset = "melee", .squad = std::to_string(++squads)}}, centre, 6);
        });
    })};
}

GrowingScene flyingProjectiles(int count) {
    return {districtsOf(count, [](World& world, Vec3 district) {
        forEachPlot(district, [&](Vec3 centre) {
            place(world, centre, {component::Player{}, unkillable});
            scatter(world, 20, {component::Brain{.preset = "ranged"}}, centre, 10);
        });
    })};
}

GrowingScene bossesWithThreat(int count) {
    return {districtsOf(count, [](World& world, Vec3 district) {
        forEachPlot(district, [&](Vec3 centre) {
            place(world, centre, {component::Brain{.preset = "raid-boss"}, unkillable});
            scatter(world, 12, {component::Brain{.preset = "ranged", .team = "players"}, unkillable}, centre, 8);
            scatter(world, 2, {component::Brain{.preset = "healer", .team = "players"}, unkillable}, centre, 8);
        });
    })};
}

GrowingScene patrolledChunks(int count) {
    constexpr int side = 64;
    Navigation town = blockTown(side, 1);
    nav::bakeInPlace(town);
    const component::LevelChunk chunk(std::move(town));
    World world = *World::create();
    for (int index = 0; index < count; ++index) {
        const int row = index / 4;
        const Vec3 corner = Vec3{static_cast<float>(index % 4), 0, static_cast<float>(row)} * side;
        place(world, corner, {chunk});
        addPatrols(world, 60, {}, 30, corner + Vec3{32, 0, 32});
    }
    return {std::move(world)};
}

} // namespace

std::span<const Dimension> crowdedFloors() {
    static constexpr std::array all{
        Dimension{"areas", floorWithAreas, 100, 1'000, 10},
        Dimension{"lights", floorWithLights, 100, 3'000, 2.5},
        Dimension{"players", floorWithPlayers, 50, 2'000, 3},
        Dimension{"a giant's radius", floorWithGiant, 1, 50, 1.3},
        Dimension{"bodies in a pile", floorWithPile, 1'000, 10'000, 15},
    };
    return all;
}

std::span<const Dimension> distantThings() {
    constexpr double limit = 1.5;
    static constexpr std::array all{
        Dimension{"lights", distantLights, 1'000, 10'000, limit},
        Dimension{"players", distantPlayers, 50, 500, limit},
        Dimension{"areas", distantAreas, 1'000, 10'000, limit},
        Dimension{"doors", distantDoors, 200, 2'000, limit},
        Dimension{"boxes", distantBoxes, 1'000, 10'000, limit},
        Dimension{"smart objects", distantObjects, 1'000, 10'000, limit},
        Dimension{"blackboard keys", unusedKeys, 100, 1'000, limit},
    };
    return all;
}

std::span<const Dimension> districts() {
    // A larger world fits the caches less well, so linear work takes somewhat more than ten times as long.
    constexpr double limit = 15;
    static constexpr std::array all{
        Dimension{"carried lights", carriedLights, 2, 20, limit},
        Dimension{"doors", usedDoors, 2, 20, limit},
        Dimension{"links", usedLinks, 2, 20, limit},
        Dimension{"hazards", burningHazards, 2, 20, limit},
        Dimension{"clues", foundClues, 2, 20, limit},
        Dimension{"schedules, objects", villagersWithSchedules, 2, 20, limit},
        Dimension{"cover", soldiersInCover, 2, 20, limit},
        Dimension{"squads", fightingSquads, 2, 20, limit},
        Dimension{"projectiles", flyingProjectiles, 2, 20, limit},
        Dimension{"abilities, threat", bossesWithThreat, 2, 20, limit},
        Dimension{"chunks", patrolledChunks, 8, 80, limit},
    };
    return all;
}

} // namespace wits::bench
