#include "support/sim.hpp"
#include "support/warren.hpp"

#include <fmt/format.h>

namespace wits {
namespace {

TEST(SharedSearch, FindsAHiderInAWarrenMoreOftenThanLoneSearches) {
    int together = 0;
    int alone = 0;
    for (std::uint64_t seed = 1; seed <= 10; ++seed) {
        together += Warren(seed, Warren::shared).secondsToFind() ? 1 : 0;
        alone += Warren(seed, Warren::alone).secondsToFind() ? 1 : 0;
    }
    EXPECT_EQ(together, 10);
    EXPECT_LT(alone, 8);
}

TEST(SharedSearch, DoesNotDependOnWhereTheTargetHidesUntilItIsSensed) {
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
        Warren one(seed, Warren::shared, 1);
        Warren other(seed, Warren::shared, 2);
        ASSERT_NE(one.hidingPlace, other.hidingPlace);
        while (one.world.now().inSeconds() < 60 && !one.step() && !other.step()) {
            for (const Entity guard : one.guards)
                ASSERT_EQ(one.world.body(guard)->position, other.world.body(guard)->position);
        }
        EXPECT_GT(one.world.steps(), 30);
    }
}

TEST(SharedSearch, SplitsUpAndIsDrawn) {
    Warren warren(3, Warren::shared);
    warren.world.send(Teleport{warren.player, Vec3{1, 0, 1}});
    while (warren.world.now().inSeconds() < 8) warren.step();
    for (const Entity a : warren.guards) {
        for (const Entity b : warren.guards) {
            if (a >= b) continue;
            EXPECT_GT(groundDistance(warren.world.body(a)->position, warren.world.body(b)->position), 3);
        }
    }
    DebugView view;
    view.draw(warren.world, {.centre = {25, 0, 25}});
    EXPECT_GT(std::ranges::count(view.fills, DebugView::Topic::plan, &DebugView::Shape::topic), 50);
}

/// A room with a second one behind a door, and two guards of a squad who are told of an intruder.
Sim twoRooms(const std::string& moreNodes = {}, const std::string& search = R"("time": 60)") {
    Sim sim = Sim::of(fmt::format(R"(
        {{"components": [{{"component": "navigation", "rows": ["########################", "#..........#...........#", "#..........#...........#",
            "#......................#", "#..........#...........#", "#..........#...........#", "########################"]}}]}},
        {{"name": "Door", "transform": {{"position": [11, 1, 3]}},
          "components": [{{"component": "door", "halfExtents": [0.1, 1, 0.5], "opensFor": ["enemies"]}}]}},
        {{"name": "A", "transform": {{"position": [2, 0, 2]}}, "components": [{{"component": "brain", "squad": "S", "settings": {{"search": {{{0}}}}}}}]}},
        {{"name": "B", "transform": {{"position": [2, 0, 4]}}, "components": [{{"component": "brain", "squad": "S", "settings": {{"search": {{{0}}}}}}}]}}{1})",
                                  search, moreNodes));
    for (const char* name : {"A", "B"}) sim.apply(Alert{name, {}, Vec3{4, 0, 3}});
    return sim;
}

TEST(SharedSearch, GoesThroughDoorsAndGivesUpWhenNothingIsLeft) {
    Sim sim = twoRooms();
    sim.run(1);
    EXPECT_TRUE(sim.runUntil(30, [&] { return sim.state("A") != "search" && sim.state("B") != "search"; }));
    EXPECT_EQ(sim.count(EventType::doorChanged), 1);
}

TEST(SharedSearch, IsBoundedByTheSearchTimeAndYieldsToATunedLoneSearch) {
    Sim brief = twoRooms({}, R"("time": 1)");
    brief.run(3.5);
    EXPECT_NE(brief.state("A"), "search");
    Sim lone = twoRooms({}, R"("time": 60, "radius": 3)");
    lone.run(30);
    EXPECT_EQ(lone.count(EventType::doorChanged), 0);
}

TEST(SharedSearch, ChecksEachHidingPlaceOnceAndFindsWhoIsInside) {
    const auto wardrobe = [](int x) {
        return fmt::format(R"(, {{"name": "W{0}", "transform": {{"position": [{0}, 1, 1.1]}}, "components": [
            {{"component": "physics_body", "shape": {{"halfExtents": [0.5, 1, 0.5]}}}},
            {{"component": "smart_object", "tags": ["hiding"], "slots": [{{"offset": [0, -1, 1.2]}}]}}]}})",
                           x);
    };
    Sim empty = twoRooms(wardrobe(8) + wardrobe(20));
    empty.run(40);
    EXPECT_EQ(empty.count(EventType::useEnded), 2);
    Sim occupied = twoRooms(wardrobe(8) + wardrobe(20));
    occupied.add("Thief", {20, 0, 1.1F}, R"({"component": "player"}, {"component": "perceivable", "visible": false})");
    const auto isChasing = [&] { return occupied.state("A") == "chase" || occupied.state("B") == "chase"; };
    ASSERT_TRUE(occupied.runUntil(40, isChasing));
    EXPECT_EQ(occupied.all(EventType::useEnded).back().event.target(), occupied.world.find("W20"));
}

TEST(SharedSearch, ResumesFromASave) {
    expectResumesExactly([] { return twoRooms(); }, 60, 20);
}

} // namespace
} // namespace wits
