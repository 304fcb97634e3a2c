#include "support/sim.hpp"
#include "wits/tactics.hpp"

#include <fmt/format.h>

#include <numbers>
#include <set>

namespace wits {
namespace {

using testing::DoubleNear;
using testing::Each;

constexpr const char* toughPlayer = R"({"component": "player"}, {"component": "health", "max": 100000})";

class Squad : public testing::Test {
protected:
    void enlist(const std::string& name, Vec3 place, const std::string& squad, const std::string& preset = "melee") {
        const std::string inSquad = squad.empty() ? "" : fmt::format(R"(, "squad": "{}")", squad);
        sim.add(name, place, fmt::format(R"({{"component": "brain", "preset": "{}"{}}})", preset, inSquad));
        members.push_back(name);
    }

    /// Adds squad members in a row south of the origin, facing it.
    void addRow(int count) {
        for (int index = 0; index < count; ++index)
            enlist(fmt::format("M{}", index), {1.5F * static_cast<float>(index) - 4, 0, -10}, "Pack");
    }

    void tune(const std::string& squad, const std::string& settings) {
        sim.add(squad, {}, R"({"component": "squad", )" + settings + "}");
    }

    /// Returns the angles in degrees, smallest first, between neighbouring living members within 3 m of a player.
    [[nodiscard]] std::vector<double> gapsAround(const std::string& player) const {
        std::vector<double> bearings;
        for (const std::string& name : members) {
            const Vec3 offset = sim.at(name) - sim.at(player);
            if (!shown(name).dead && length(offset) < 3)
                bearings.push_back(std::atan2(offset.x, offset.z) * 180 / std::numbers::pi);
        }
        std::ranges::sort(bearings);
        std::vector<double> gaps(bearings.size());
        for (std::size_t index = 0; index < gaps.size(); ++index)
            gaps[index] = (index + 1 < gaps.size() ? bearings[index + 1] : bearings[0] + 360) - bearings[index];
        std::ranges::sort(gaps);
        return gaps;
    }

    void expectRing(const std::string& player, std::size_t count) const {
        const std::vector<double> gaps = gapsAround(player);
        EXPECT_EQ(gaps.size(), count);
        EXPECT_THAT(gaps, Each(DoubleNear(360.0 / static_cast<double>(count), 15)));
    }

    [[nodiscard]] std::set<Entity> attackersSince(double time) const {
        std::set<Entity> attackers;
        for (const Sim::Happening& each : sim.all(EventType::damaged)) {
            if (each.time > time) attackers.insert(each.event.by());
        }
        return attackers;
    }

    [[nodiscard]] Bearing shown(const std::string& name) const { return sim.world.bearing(sim.world.find(name)); }

    Sim sim;
    Texts members;
};

TEST_F(Squad, TheCryptsSkeletonsStandRoundThePlayerWithinEightSeconds) {
    sim = Sim(loadScene(sourcePath("examples/crypt")));
    for (int number = 1; number <= 6; ++number) members.push_back(fmt::format("Skeleton {}", number));
    sim.run(8);
    expectRing("Player", 6);
}

TEST_F(Squad, TheRingClosesWhenOneDies) {
    sim.add("Player", {}, toughPlayer);
    addRow(6);
    sim.run(8);
    expectRing("Player", 6);
    EXPECT_EQ(attackersSince(0).size(), 6);
    sim.apply(Damage{"M2", 1000});
    sim.run(4);
    expectRing("Player", 5);
    EXPECT_LT(gapsAround("Player").back(), 80);
}

TEST_F(Squad, KeepsItsPlacesAsTheTargetMoves) {
    sim.add("Player", {}, toughPlayer);
    addRow(4);
    sim.run(8);
    const Vec3 before = sim.at("M1") - sim.at("Player");
    sim.apply(Walk{"Player", Vec3{8, 0, 3}, 1});
    sim.run(14);
    EXPECT_GT(length(sim.at("Player")), 8);
    expectRing("Player", 4);
    EXPECT_LT(length(sim.at("M1") - sim.at("Player") - before), 0.7F);
}

TEST_F(Squad, SharesTheOpenHalfAgainstAWall) {
    sim.addWall("Wall", {0, 1.5F, 1}, {20, 1.5F, 0.5F});
    sim.add("Player", {}, toughPlayer);
    addRow(6);
    sim.run(8);
    std::vector<double> gaps = gapsAround("Player");
    ASSERT_EQ(gaps.size(), 6);
    EXPECT_NEAR(gaps.back(), 180, 25);
    gaps.pop_back();
    EXPECT_THAT(gaps, Each(DoubleNear(36, 10)));
    sim.run(6);
    EXPECT_EQ(attackersSince(0).size(), 6);
}

TEST_F(Squad, FormsARingRoundEachOfTwoPlayers) {
    sim.add("West", {-5, 0, 0}, toughPlayer);
    sim.add("East", {5, 0, 0}, toughPlayer);
    addRow(6);
    sim.run(8);
    expectRing("West", 3);
    expectRing("East", 3);
}

TEST_F(Squad, RangedMembersAndHealersStandFurtherOut) {
    sim.add("Player", {}, toughPlayer);
    addRow(3);
    enlist("Archer", {3, 0, -4}, "Pack", "ranged");
    enlist("Medic", {-3, 0, -4}, "Pack", "healer");
    sim.run(10);
    expectRing("Player", 3);
    EXPECT_GT(length(sim.at("Archer")), 6);
    EXPECT_GT(length(sim.at("Medic")), 3.5F);
    EXPECT_TRUE(attackersSince(0).contains(sim.world.find("Archer")));
}

TEST_F(Squad, NoMoreThanMaxAttackersStrikeAtOnceAndAllGetATurn) {
    tune("Pack", R"("maxAttackers": 2)");
    sim.add("Player", {}, toughPlayer);
    addRow(6);
    sim.run(8);
    sim.run(12, [&] {
        EXPECT_LE(std::ranges::count_if(members, [&](const auto& name) { return shown(name).pose == "windUp"; }), 2);
    });
    EXPECT_EQ(attackersSince(8).size(), 6);
}

TEST_F(Squad, WithNoTacticTheyPileOn) {
    tune("Pack", R"("tactic": "none")");
    sim.add("Player", {}, toughPlayer);
    addRow(3);
    sim.run(8);
    EXPECT_GT(gapsAround("Player").back(), 200);
    EXPECT_FALSE(shown("M0").squadPosition);
}

TEST_F(Squad, AMemberThatCannotReachItsPlaceFightsAsItWouldAlone) {
    const auto moveOfTheArcher = [&](const std::string& squad) {
        sim = Sim();
        // A fence right across the floor, over which it can see and shoot.
        sim.add("Fence", {0, 0.5F, -13},
                R"({"component": "physics_body", "blocks": ["walk"], "shape": {"halfExtents": [40, 0.5, 0.3]}})");
        sim.add("Player", {}, toughPlayer);
        enlist("Archer", {6, 0, -14}, squad, "ranged");
        addRow(3);
        std::vector<Vec3> path;
        sim.run(10, [&] { path.push_back(sim.at("Archer")); });
        EXPECT_FALSE(shown("Archer").squadPosition);
        EXPECT_TRUE(shown("M0").squadPosition);
        EXPECT_TRUE(attackersSince(0).contains(sim.world.find("Archer")));
        return path.back() - path.at(15); // Until it has seen the player, a squad member searches in its own way.
    };
    EXPECT_LT(length(moveOfTheArcher("Pack") - moveOfTheArcher("")), 0.5F);
}

TEST_F(Squad, AStrayJoinsASquadThatItComesNearOnlyIfThatRecruits) {
    tune("Open", R"("recruitRadius": 3)");
    enlist("Recruiter", {-10, 0, 0}, "Open");
    enlist("Snob", {10, 0, 0}, "Shut");
    enlist("Lucky", {-10, 0, 8}, "");
    enlist("Unlucky", {10, 0, 2}, "");
    sim.add("Foe", {-12, 0, 0}, R"({"component": "brain", "preset": "wanderer", "active": false})");
    sim.run(1);
    EXPECT_FALSE(shown("Lucky").squad);
    sim.apply(Teleport{"Lucky", Vec3{-10, 0, 2}});
    sim.run(1);
    EXPECT_EQ(shown("Lucky").squad, "Open");
    EXPECT_FALSE(shown("Unlucky").squad);
    EXPECT_FALSE(shown("Foe").squad);

    sim.apply(LeaveSquad{"Lucky"});
    sim.run(1);
    EXPECT_FALSE(shown("Lucky").squad);
}

TEST_F(Squad, TwoSquadsMergeWhenTheyMeetOnlyIfOneIsSetTo) {
    enlist("A1", {0, 0, 0}, "A");
    enlist("B1", {3, 0, 0}, "B");
    enlist("B2", {30, 0, 0}, "B");
    sim.run(1);
    EXPECT_EQ(shown("B1").squad, "B");
    tune("A", R"("mergeRadius": 4)");
    sim.run(1);
    for (const std::string& name : members) EXPECT_EQ(shown(name).squad, "A") << name;
}

TEST_F(Squad, CommandsJoinLeaveAndMerge) {
    enlist("One", {}, "");
    enlist("Two", {5, 0, 0}, "B");
    sim.apply(JoinSquad{"One", "A", "ranged"});
    EXPECT_EQ(shown("One").role, "ranged");
    sim.apply(MergeSquads{"A", "B"});
    EXPECT_EQ(shown("One").squad, "B");
    sim.apply(LeaveSquad{"Two"});
    EXPECT_FALSE(shown("Two").squad);
    EXPECT_THAT(sim.rejections(), IsEmpty());
    sim.apply(LeaveSquad{"Two"});
    sim.apply(MergeSquads{"A", "B"});
    EXPECT_EQ(sim.rejections().size(), 2);
}

TEST_F(Squad, NeverPlansOnAPlaceThatNobodySensed) {
    // The player vanishes into one of two sealed cells.
    const auto storyWithThePlayerAt = [&](Vec3 hideout) {
        members.clear();
        sim = Sim::onRows({"......................#...", "......................####", "......................#...",
                           "......................####", "......................####", "......................####"});
        sim.add("Player", {12, 0, 3}, toughPlayer);
        for (int index = 0; index < 4; ++index)
            enlist(fmt::format("M{}", index), {static_cast<float>(9 + index), 0, 0}, "Pack");
        sim.run(3);
        EXPECT_TRUE(shown("M0").squadPosition);
        sim.apply(Teleport{"Player", hideout});
        std::vector<Vec3> story;
        sim.run(8, [&] {
            for (const std::string& name : members) {
                const Vec3 place = shown(name).squadPosition.value_or(Vec3{12, 0, 3});
                EXPECT_LT(groundDistance(place, {12, 0, 3}), 3);
                story.insert(story.end(), {sim.at(name), place});
            }
        });
        EXPECT_FALSE(shown("M0").squadPosition);
        return story;
    };
    EXPECT_EQ(storyWithThePlayerAt({24, 0, 0}), storyWithThePlayerAt({25, 0, 2}));
}

struct SingleFile final : Tactic {
    void plan(Fight& fight) const override {
        float distance = 0;
        for (Fighter& fighter : fight.fighters) fighter.place = Vec3{distance += 1.5F, 0, 0};
    }
};

TEST_F(Squad, FollowsAGamesOwnTactic) {
    WorldOptions options;
    options.registry.tactics["queue"] = std::make_shared<SingleFile>();
    sim = Sim(World::create({.size = Vec3{80, 0, 80}}, options));
    tune("Pack", R"("tactic": "queue", "maxAttackers": 1)");
    sim.add("Player", {}, toughPlayer);
    addRow(3);
    sim.run(3);
    EXPECT_EQ(shown("M2").squadPosition, (Vec3{4.5F, 0, 0}));

    Sim stranger;
    EXPECT_THAT(stranger.world.restore(sim.world.save()).diagnostics().text(), HasSubstr("queue"));
}

struct ThrowingTactic final : Tactic {
    void plan(Fight& fight) const override {
        fight.fighters.front().place = Vec3{2, 0, 0};
        throw std::runtime_error("no plan");
    }
};

TEST_F(Squad, FightsAsItWouldAloneIfAGamesTacticThrows) {
    std::string logged;
    WorldOptions options{
        .host = std::make_shared<const Host>(Host{.log = [&](const LogLine& line) { logged = line.text; }})};
    options.registry.tactics["blunder"] = std::make_shared<ThrowingTactic>();
    sim = Sim(World::create({.size = Vec3{80, 0, 80}}, options));
    tune("Pack", R"("tactic": "blunder")");
    sim.add("Player", {}, toughPlayer);
    addRow(3);
    sim.run(8);
    EXPECT_EQ(logged, R"(the tactic "blunder" threw: no plan)");
    EXPECT_FALSE(shown("M0").squadPosition);
    EXPECT_GT(sim.count(EventType::damaged, "Player"), 0);
}

} // namespace
} // namespace wits
