// Snapshots that have been changed and given a new checksum.
#include "support/blocks.hpp"
#include "support/keep.hpp"
#include "support/sim.hpp"

#include <gmock/gmock.h>

namespace wits {
namespace {

class ForgedSnapshot : public testing::Test {
protected:
    /// Loads the snapshot, and returns why it was rejected. After a rejection the world must be unchanged; otherwise it
    /// must keep running.
    std::string load(const Block& forged, bool whole = true) {
        const std::uint64_t before = world.hash();
        const Diagnostics problems = whole ? world.restore(forged.asFile("SAVE")).diagnostics()
                                           : world.restoreCharacter(forged.asFile("CHAR")).diagnostics();
        if (!problems.empty()) {
            EXPECT_EQ(world.hash(), before);
            return problems.text();
        }
        stepTimes(world, 4);
        for (const Body& body : world.bodies()) EXPECT_TRUE(std::isfinite(length(body.position) + body.yaw));
        if (!whole) orThrow(world.restore(original));
        return {};
    }

    template <class T>
    std::string loadWith(const std::string& path, std::size_t row, T number) {
        Block forged = save;
        forged.at(path).set(row, number);
        return load(forged);
    }

    World world = keepAfter(keepIsBusyAfter);
    const Bytes original = world.save();
    Block save = Block::ofFile(original);
};

TEST_F(ForgedSnapshot, EveryExtremeValueIsRejectedOrRunsSafely) {
    std::array<int, 2> outcomes{};
    save.forEach([&](Block& column, const std::string& path) {
        SCOPED_TRACE(path);
        const Bytes honest = column.bytes;
        for (const std::uint64_t bits : column.numbers() > 0 ? column.extremes() : std::vector<std::uint64_t>()) {
            for (std::size_t index = 0; index < column.numbers(); ++index) column.set(index, bits);
            ++outcomes[load(save).empty() ? 1 : 0];
        }
        column.bytes = honest;
    });
    EXPECT_GT(outcomes[0], 300);
    EXPECT_GT(outcomes[1], 300);
}

TEST_F(ForgedSnapshot, AnyBlockMayBeMissing) {
    for (const std::string name : {"", "Bruiser", "Scribe", "Cook"}) {
        Block forged = name.empty() ? save : Block::ofFile(world.saveCharacter(world.find(name)));
        int refused = 0;
        forged.forEach([&](Block& block, const std::string& path) {
            if (std::ranges::count(path, '/') > 1) return;
            SCOPED_TRACE(path);
            const std::string tag = std::exchange(block.tag, "unknown");
            refused += load(forged, name.empty()).empty() ? 0 : 1;
            block.tag = tag;
        });
        EXPECT_GT(refused, 0) << name;
    }
}

TEST_F(ForgedSnapshot, TheErrorNamesTheColumn) {
    const std::string impossible = "it holds an impossible value (in ";
    EXPECT_THAT(loadWith("entities/poses/items/position", 4, NAN),
                HasSubstr(impossible + "entities/poses/items/position)"));
    EXPECT_THAT(loadWith("lamps/type", 0, 9), HasSubstr(impossible + "lamps/type)"));
    EXPECT_THAT(loadWith("hazards/until", 0, INT64_MAX), HasSubstr(impossible + "hazards/until)"));
    EXPECT_THAT(loadWith("hazards/radius", 0, -1.F), HasSubstr(impossible + "hazards/radius)"));
    save.at("hazards/radius").assign<float>({1, 1});
    EXPECT_THAT(load(save), HasSubstr("does not have one value for each row (in hazards/radius)"));
}

TEST_F(ForgedSnapshot, SlotsAndParentsMustBeConsistent) {
    std::uint32_t freeSlot = 0;
    std::memcpy(&freeSlot, &save.at("entities/free/items").bytes.at(1), sizeof freeSlot);
    EXPECT_THAT(loadWith("hazards/slots/items", 0, freeSlot), HasSubstr("a row belongs to no entity"));
    EXPECT_THAT(loadWith("entities/identities/items/parent", 0, world.entities()[0].id), HasSubstr("its own children"));
    save.at("entities/free/sizes").set(0, 2);
    save.at("entities/free/items").assign<std::uint32_t>({freeSlot, freeSlot});
    EXPECT_THAT(load(save), HasSubstr("both free and taken"));
}

TEST_F(ForgedSnapshot, ASmallFileCannotAskForMuchMemory) {
    save.at("commands").blocks.push_back({"padding", Bytes(100'000)});
    EXPECT_THAT(loadWith("commands/sizes", 0, 100'000), HasSubstr("a list is longer than its data"));
}

TEST_F(ForgedSnapshot, ASpawnCannotTakeAnIdThatIsInUse) {
    save.at("commands/items/ticket/entity").set(0, world.find("Guard").id);
    Sim sim(keepAfter(0));
    orThrow(sim.world.restore(save.asFile("SAVE")));
    sim.run(2);
    EXPECT_THAT(sim.rejections(), ElementsAre("its id is taken"));
}

TEST_F(ForgedSnapshot, NoAgentFollowsAPathWithoutNavigation) {
    Sim nowhere(World::create({}, withLua()));
    orThrow(nowhere.world.adapt(original));
    const Vec3 porter = nowhere.at("Porter");
    nowhere.run(1);
    EXPECT_EQ(nowhere.at("Porter"), porter);
}

TEST(Saved, AnInvalidPositionIsKeptAndFailsTheNodeThatUsesIt) {
    struct InvalidGoal {
        static bool test(Tick& tick) {
            tick.blackboard.set("goal", Vec3{NAN, 0, 1e30F});
            tick.mind->showAim({NAN, 0, 0});
            return true;
        }
    };
    WorldOptions options;
    options.registry.addKind<InvalidGoal>("astray");
    Sim sim(World::create({.size = Vec3{9, 0, 9}}, options));
    sim.addWithTree("Fool", {}, R"({"kind": "ai.sequence", "children": [{"kind": "astray"},
        {"kind": "ai.move-to", "params": {"target": {"key": "goal"}}}]})",
                    R"({"component": "body"})");
    sim.step();
    orThrow(sim.world.restore(sim.world.save()));
    EXPECT_EQ(sim.key("Fool", "goal").vector().z, 1e30F);
    EXPECT_EQ(sim.world.runner(sim.world.find("Fool"))->report().back().answer, Answer::failure);
    EXPECT_EQ(sim.count(EventType::unreachable), 0);
}

TEST(Saved, TheKeepSceneResumesExactlyFromEveryStep) {
    expectResumesExactly([] { return Sim(keepAfter(0)); }, 150, 5);
}

TEST(Saved, ADeadBodyThatLosesItsHealthWalksAsItWouldAfterALoad) {
    Sim sim;
    sim.add("Corpse", {}, R"({"component": "body"}, {"component": "health", "death": "stay"})");
    sim.apply(Damage{"Corpse", 1'000});
    sim.apply(RemoveComponent{"Corpse", "health"});
    sim.apply(Walk{"Corpse", {3, 0, 0}});
    EXPECT_THAT(sim.rejections(), IsEmpty());
}

TEST(Recorded, TuningAPresetWithNoNameIsRejected) {
    Sim sim;
    sim.apply(TunePreset{"", Json::object()});
    EXPECT_THAT(sim.rejections(), ElementsAre(HasSubstr("name")));
}

TEST(Saved, AReplayCanBeAssignedOver) {
    World world = keepAfter(0);
    const Recorder recorder(world, keepScene().navigation);
    stepTimes(world, 2);
    Replay replay = orThrow(openRecording(recorder.save(), withLua()));
    replay = orThrow(openRecording(recorder.save(), withLua()));
    orThrow(replay.recorder.seek(2));
    EXPECT_EQ(replay.world->hash(), world.hash());
}

} // namespace
} // namespace wits
