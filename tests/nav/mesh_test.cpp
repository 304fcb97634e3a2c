#include "nav/mesh/mesh_nav.hpp"
#include "nav/surface.hpp"
#include "support/levels.hpp"
#include "world/world_state.hpp"

namespace wits {
namespace {

constexpr Vec3 westOfGap{5, 0, 5};
constexpr Vec3 eastOfGap{15, 0, 5};

Sim withDoorInNarrowGap() {
    Sim sim(World::create(twoGapLevel()));
    sim.add("Door", {10, 1, 5}, R"({"component": "door", "halfExtents": [0.1, 1, 0.8], "open": true})");
    return sim;
}

double gapRouteLength(const World& world, float radius = 0.4F) {
    return world.findPath(westOfGap, eastOfGap, radius).length;
}

TEST(Mesh, ABodyTakesTheStairsToTheStoreyAboveIt) {
    Sim sim(World::create(loftLevel()));
    sim.add("Player", {15, 0, 10}, R"({"component": "player"})");
    EXPECT_EQ(sim.at("Player"), (Vec3{15, 0, 10}));
    sim.world.send(Walk{"Player", {15, 3, 14}, 3});
    ASSERT_TRUE(sim.runUntil(20, [&] {
        const Vec3 at = sim.at("Player");
        if (at.y > 0 && at.y < 3) {
            EXPECT_NEAR(at.y, std::ceil((at.x - 4) * 2) / 4, 0.26) << at;
        }
        return sim.count(EventType::arrived) > 0;
    }));
    EXPECT_LT(length(sim.at("Player") - Vec3{15, 3, 14}), 0.5);
    EXPECT_GT(sim.now(), 7);
}

TEST(Mesh, AFloorHidesWhoeverIsAboveIt) {
    Sim sim(World::create(loftLevel()));
    sim.add("Guard", {15, 0, 6}, R"({"component": "brain", "settings": {"senses": {"hearing": {"sensitivity": 0}}}})");
    sim.add("Player", {15, 3, 14}, R"({"component": "player"})");
    sim.run(5);
    EXPECT_THAT(sim.spots("Guard"), IsEmpty());
    sim.world.send(Teleport{"Player", Vec3{15, 0, 14}});
    sim.run(3);
    EXPECT_EQ(sim.count(EventType::spotted, "Guard"), 1);
}

TEST(Mesh, PlacesSnapAndSlideOnTheirOwnStorey) {
    const World world = *World::create(loftLevel());
    nav::NavProvider& ways = WorldState::of(world).nav;
    EXPECT_EQ(ways.snap({15, 1.7F, 10}, 0.4F), (Vec3{15, 0, 10}));
    EXPECT_EQ(ways.snap({15, 2.8F, 10}, 0.4F), (Vec3{15, 3, 10}));
    EXPECT_EQ(ways.snap({9.9F, 3, 10}, 0.4F)->y, 3);
    EXPECT_FALSE(ways.snap({25, 0, 10}, 0.4F));
    EXPECT_TRUE(ways.canWalkStraight({2, 0, 1.5F}, {15, 3, 1.5F}, 0.4F));
    EXPECT_FALSE(ways.canWalkStraight({2, 0, 10}, {15, 3, 10}, 0.4F));

    const Vec3 atEdge = ways.moveAlongSurface({11, 3, 10}, {9, 3, 11}, 0.4F);
    EXPECT_LT(length(atEdge - Vec3{10.5F, 3, 11}), 0.2) << atEdge;
    Vec3 at{2, 0, 1.5F};
    for (int step = 0; step < 100; ++step) at = ways.moveAlongSurface(at, at + Vec3{0.1F, 0, 0}, 0.4F);
    EXPECT_LT(length(at - Vec3{12, 3, 1.5F}), 0.01) << at;

    Random random(1);
    int upstairs = 0;
    for (int draw = 0; draw < 3'000; ++draw) upstairs += ways.randomPoint(random, 0.4F)->y == 3 ? 1 : 0;
    EXPECT_NEAR(upstairs, 3'000 * 170.0 / 520, 100);
}

TEST(Mesh, AWideBodyGoesRoundTheGapThatANarrowOneTakes) {
    Navigation level = twoGapLevel();
    level.agentRadius = {1, 0.3F};
    const World world = *World::create(level);
    EXPECT_NEAR(gapRouteLength(world, 0.3F), 10, 0.01);
    EXPECT_NEAR(gapRouteLength(world, 0.9F), 25.5, 1.5);
    EXPECT_NEAR(gapRouteLength(world, 1.3F), 26.5, 1.5) << "it is baked when it first asks";
    EXPECT_EQ(world.findPath(westOfGap, eastOfGap, 2.5F).status, Path::Status::unreachable);
}

TEST(Mesh, DoorsAndBoxesChangeRoutesAtOnceAndLeaveNoTrace) {
    Sim sim = withDoorInNarrowGap();
    const std::vector<Triangle> before = WorldState::of(sim.world).nav.walkableSurface();
    const Path slanted = sim.world.findPath({1, 0, 1}, {19, 0, 12});
    EXPECT_NEAR(gapRouteLength(sim.world), 10, 0.01);
    sim.apply(SetDoor{"Door", false});
    EXPECT_NEAR(gapRouteLength(sim.world), 24, 1);
    sim.addWall("Crate", {10, 1, 17}, {0.5F, 1, 2});
    EXPECT_EQ(sim.world.findPath(westOfGap, eastOfGap).status, Path::Status::unreachable);
    sim.apply(SetDoor{"Door", true});
    EXPECT_NEAR(gapRouteLength(sim.world), 10, 0.01);
    sim.apply(Despawn{"Crate"});
    EXPECT_TRUE(WorldState::of(sim.world).nav.walkableSurface() == before);
    EXPECT_EQ(sim.world.findPath({1, 0, 1}, {19, 0, 12}).points, slanted.points);
}

TEST(Mesh, PathsAlongWallsAndTheBordersOfTilesAreStraight) {
    Navigation level;
    level.cellSize = 0.125F; // Tiles are then 8 m wide.
    addFloor(level.triangles, {0, 0, 0}, {40, 0, 24});
    addSheet(level.triangles, {20, 0, 3}, {20, 3, 5});
    const World world = *World::create(level);
    for (int quarter = 0; quarter <= 96; ++quarter) {
        const float z = static_cast<float>(quarter) / 4;
        if (z > 1 && z < 7) continue;
        EXPECT_EQ(world.findPath({8, 0, z}, {32, 0, z}).points.size(), 2) << z;
    }
}

TEST(Mesh, ABoxBlocksOnlyItsOwnStorey) {
    Sim sim(World::create(loftLevel()));
    sim.addWall("Crate", {15, 4, 10}, {1, 1, 1});
    EXPECT_NEAR(sim.world.findPath({15, 0, 6}, {15, 0, 14}).length, 8, 0.01);
    EXPECT_GT(sim.world.findPath({15, 3, 6}, {15, 3, 14}).length, 8.5);
}

TEST(Mesh, ResumesExactlyWhileADoorSwings) {
    const auto make = [] {
        Sim sim = withDoorInNarrowGap();
        sim.add("Guard", {8, 0, 4}, R"({"component": "brain", "route": [[13, 0, 7], [7, 0, 3]]})");
        sim.add("Crowd", {},
                R"({"component": "spawner", "count": 8, "routeStops": 3, "components": [{"component": "brain"}]})");
        sim.add("Player", {12, 0, 2}, R"({"component": "player"})");
        for (int swing = 1; swing < 8; ++swing) {
            const Duration at = Duration::seconds(0.45 * swing);
            sim.world.schedule({SetDoor{"Door", swing % 2 == 0}, at});
            sim.world.schedule({Walk{"Player", {3, 0, static_cast<float>(swing)}, 2}, at});
        }
        return sim;
    };
    expectResumesExactly(make, 90, 20);
}

TEST(Mesh, LinksOfAnyLengthAreTakenOnlyTheWayTheyLead) {
    Navigation level;
    addFloor(level.triangles, {0, 4, 0}, {10, 4, 10});
    addFloor(level.triangles, {40, 0, 0}, {50, 0, 10});
    const Vec3 tower{2, 4, 2};
    const Vec3 yard{48, 0, 2};
    EXPECT_EQ(World::create(level)->findPath(tower, yard).status, Path::Status::unreachable);

    level.links = {{{9, 4, 8}, {41, 0, 8}}};
    const World oneWay = *World::create(level);
    nav::PathResult route;
    WorldState::of(oneWay).nav.findPath({tower, yard}, route);
    EXPECT_THAT(route.points, ElementsAre(tower, level.links[0].from, level.links[0].to, yard));
    EXPECT_THAT(route.linkEnds, ElementsAre(2));
    EXPECT_TRUE(WorldState::of(oneWay).nav.isReachable(tower, yard, 0.4F));
    EXPECT_FALSE(WorldState::of(oneWay).nav.isReachable(yard, tower, 0.4F));

    level.links[0].twoWay = true;
    EXPECT_THAT(World::create(level)->findPath(yard, tower).points,
                ElementsAre(yard, level.links[0].to, level.links[0].from, tower));
}

TEST(Mesh, ALadderIsTakenWhereItIsShorterThanTheStairs) {
    Navigation level = loftLevel();
    level.links = {{{9.5F, 0, 18}, {11, 3, 18}, true}};
    const World world = *World::create(level);
    EXPECT_LT(world.findPath({5, 0, 18}, {15, 3, 18}).length, 12.5);
    EXPECT_LT(world.findPath({2, 0, 2}, {15, 3, 2}).length, 14);
}

TEST(Mesh, AreasAreWeighedByWhatTheyCost) {
    Sim sim(World::create(twoGapLevel()));
    sim.add("Mud", {10, 0, 5}, R"({"component": "area", "tag": "mud", "radius": 1.5})");
    const auto routeAt = [&](float multiplier, Vec3 from = westOfGap) {
        const std::array costs{AreaCost{"mud", multiplier}};
        nav::PathResult route;
        WorldState::of(sim.world).nav.findPath({from, eastOfGap, {0.4F, costs}}, route);
        return route;
    };
    const auto goesRound = [&](float multiplier) {
        return std::ranges::max(routeAt(multiplier).points, {}, &Vec3::z).z > 15;
    };
    EXPECT_FALSE(goesRound(2));
    EXPECT_TRUE(goesRound(10));
    EXPECT_TRUE(goesRound(INFINITY));
    sim.add("Bog", {10, 0, 17}, R"({"component": "area", "tag": "mud", "halfExtents": [1, 1, 3]})");
    EXPECT_EQ(routeAt(INFINITY).status, nav::PathStatus::unreachable);
    EXPECT_EQ(routeAt(INFINITY, {9.5F, 0, 5}).status, nav::PathStatus::found) << "a body that is in it may leave";
}

TEST(Mesh, ANewBoxRebuildsOnlyTheTilesAboutIt) {
    Navigation level;
    addFloor(level.triangles, {0, 0, 0}, {100, 0, 6});
    Sim sim(World::create(level));
    const nav::Navmesh& navmesh =
        dynamic_cast<nav::MeshNav&>(*WorldState::of(sim.world).levelNav->pieces().front().nav).navmeshFor(0.4F);
    // Detour gives the polygons of a tile new references each time that it is replaced.
    const auto polygonAt = [&](float x) { return navmesh.nearest({x, 0, 1}, 1)->polygon; };
    const dtPolyRef beside = polygonAt(5);
    const dtPolyRef distant = polygonAt(95);
    sim.addWall("Crate", {5, 1, 4}, {1, 1, 1});
    EXPECT_NE(polygonAt(5), beside);
    EXPECT_EQ(polygonAt(95), distant);
}

TEST(Mesh, AnExhaustedSearchGivesAPartialPath) {
    Navigation level;
    addFloor(level.triangles, {0, 0, 0}, {100, 0, 6});
    addSheet(level.triangles, {90, 0, 0}, {90, 3, 4});
    const World world = *World::create(level);
    const level::Level& ground = WorldState::of(world).level;
    nav::MeshNav hasty(ground, ground.grounds().all().front(), 5);
    const std::unique_ptr<nav::GroundSearch> search = hasty.makeSearch();
    search->use(hasty);
    nav::PathResult route;
    search->advance({{1, 0, 2}, {99, 0, 2}}, INT64_MAX, route);
    ASSERT_EQ(route.status, nav::PathStatus::partial);
    EXPECT_NEAR(route.points.back().x, 40, 20);
}

/// Returns the length of the path that Detour's own search finds, or nothing.
std::optional<double> detourLength(const dtNavMeshQuery& query, const nav::NavLocation& from,
                                   const nav::NavLocation& to) {
    constexpr int most = 2'048;
    std::vector<dtPolyRef> corridor(most);
    std::vector<Vec3> points(most);
    const dtQueryFilter filter;
    int count = 0;
    query.findPath(from.polygon, to.polygon, &from.point.x, &to.point.x, &filter, corridor.data(), &count, most);
    if (count == 0 || corridor[count - 1] != to.polygon) return std::nullopt;
    query.findStraightPath(&from.point.x, &to.point.x, corridor.data(), count, &points[0].x, nullptr, nullptr, &count,
                           most);
    double metres = 0;
    for (int index = 1; index < count; ++index) metres += length(points[index] - points[index - 1]);
    return metres;
}

void expectRoutesOfDetour(const Navigation& level, Vec3 home) {
    const World world = *World::create(level);
    const auto& pieces = WorldState::of(world).levelNav->pieces();
    auto& nav = dynamic_cast<nav::MeshNav&>(*pieces.front().nav);
    const nav::Navmesh& navmesh = nav.navmeshFor(0.4F);
    dtNavMeshQuery query;
    query.init(&navmesh.detour(), 65'535);
    Random random(2);
    double ours = 0;
    double theirs = 0;
    double worst = 0;
    for (int pair = 0; pair < 600; ++pair) {
        const Vec3 from = pair % 2 == 0 ? home : *nav.randomPoint(random, 0.4F);
        const Vec3 to = *nav.randomPoint(random, 0.4F);
        const Path path = world.findPath(from, to);
        const auto expected = detourLength(query, *navmesh.nearest(from, 1), *navmesh.nearest(to, 1));
        ASSERT_EQ(path.status == Path::Status::found, expected.has_value()) << from << " to " << to;
        if (!expected) continue;
        ours += path.length;
        theirs += *expected;
        worst = std::max(worst, path.length / (*expected + 0.5));
        for (std::size_t leg = 1; leg < path.points.size(); ++leg)
            EXPECT_TRUE(nav.canWalkStraight(path.points[leg - 1], path.points[leg], 0.4F))
                << path.points[leg - 1] << " to " << path.points[leg];
    }
    EXPECT_GT(theirs, 500);
    EXPECT_LE(ours, theirs * 1.005);
    EXPECT_GE(ours, theirs * 0.9);
    EXPECT_LT(worst, 1.08);
}

TEST(Mesh, PathsInTheLoftAreAsShortAsThoseOfDetour) {
    expectRoutesOfDetour(loftLevel(), {2, 0, 10});
}

class OnPublicMesh : public testing::TestWithParam<int> {
protected:
    void SetUp() override { NEEDS_DATA(); }

    const PublicMesh mesh = publicMeshes().at(GetParam());
};
INSTANTIATE_TEST_SUITE_P(Each, OnPublicMesh, testing::Range(0, 5));

TEST_P(OnPublicMesh, PathsAreAsShortAsThoseOfDetour) {
    expectRoutesOfDetour(mesh.navigation(), mesh.low);
}

TEST_P(OnPublicMesh, AGuardPatrolsUpAndDownWithItsFeetOnTheFloor) {
    Sim sim(World::create(mesh.navigation()));
    sim.apply(Spawn{{"Guard", {mesh.low}, {component::Brain{.route = {{mesh.high, mesh.low}}}}}});
    Vec3 last = sim.at("Guard");
    for (const Vec3 stop : {mesh.high, mesh.low}) {
        ASSERT_TRUE(sim.runUntil(120,
                                 [&] {
                                     const Vec3 at = sim.at("Guard");
                                     EXPECT_LT(std::abs(at.y - std::exchange(last, at).y), 0.6) << at;
                                     EXPECT_FALSE(sim.world.clear(raised(at, 0.1F), raised(at, -0.1F))) << at;
                                     return length(at - stop) < 0.7F;
                                 }))
            << mesh.name << ": it got to " << last;
    }
}

TEST_P(OnPublicMesh, AGuardSeesAndChasesAPlayerUphill) {
    Sim sim(World::create(mesh.navigation()));
    const Path path = sim.world.findPath(mesh.low, mesh.high);
    const Vec3 ahead = normalized(flat(path.points.at(1) - path.points[0]));
    sim.add("Guard", mesh.low, R"({"component": "brain"})", yawOf(ahead));
    sim.add("Player", mesh.low + ahead * 2, R"({"component": "player"}, {"component": "health", "max": 1e6})");
    ASSERT_TRUE(sim.runUntil(5, [&] { return sim.state("Guard") == "chase"; }));
    sim.world.send(Walk{"Player", mesh.high, 2});
    EXPECT_TRUE(sim.runUntil(120, [&] { return length(sim.at("Guard") - mesh.high) < 2.5F; }))
        << mesh.name << ": " << sim.at("Guard");
}

TEST_P(OnPublicMesh, PathsDoNotDependOnTheHistoryOfObstacles) {
    Sim sim(World::create(mesh.navigation()));
    World restored = *World::create(mesh.navigation());
    Random random(6);
    const auto anyPlace = [&] { return *WorldState::of(sim.world).nav.randomPoint(random, 0.4F); };
    for (int box = 0; box < 24; ++box) {
        sim.addWall(std::to_string(box), raised(anyPlace(), 1), {random.between(0.1F, 1), 1, random.between(0.1F, 1)});
        if (box % 2 == 1) sim.apply(Despawn{std::to_string(box / 2)});
    }
    ASSERT_TRUE(restored.restore(sim.world.save()));
    for (int pair = 0; pair < 300; ++pair) {
        const Vec3 from = anyPlace();
        const Vec3 to = anyPlace();
        ASSERT_EQ(sim.world.findPath(from, to).points, restored.findPath(from, to).points) << mesh.name;
    }
}

TEST_P(OnPublicMesh, ABodyThatIsPushedAboutNeverLeavesItsGround) {
    const World world = *World::create(mesh.navigation());
    nav::NavProvider& ways = WorldState::of(world).nav;
    Random random(8);
    for (int body = 0; body < 100; ++body) {
        const Vec3 start = *ways.randomPoint(random, 0.4F);
        Vec3 at = start;
        Vec3 push;
        for (int step = 0; step < 300; ++step) {
            if (step % 50 == 0) push = random.inDisc(0.2F);
            const Vec3 next = ways.moveAlongSurface(at, at + push, 0.4F);
            ASSERT_LT(groundDistance(next, at), 0.25) << mesh.name << at;
            ASSERT_LT(std::abs(next.y - at.y), 1.1) << mesh.name << at;
            at = next;
        }
        EXPECT_TRUE(ways.isReachable(start, at, 0.4F)) << mesh.name << start << at;
    }
}

TEST_P(OnPublicMesh, NoEyeSeesThroughTheFloorItStandsOn) {
    const World world = *World::create(mesh.navigation());
    Random random(4);
    int seen = 0;
    for (int draw = 0; draw < 2'000; ++draw) {
        const Vec3 feet = *WorldState::of(world).nav.randomPoint(random, 0.4F);
        seen += world.clear(raised(feet, 1.6F), raised(feet, -1)) ? 1 : 0;
    }
    EXPECT_EQ(seen, 0) << mesh.name;
}

} // namespace
} // namespace wits
