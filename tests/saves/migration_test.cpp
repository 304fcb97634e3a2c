// Saves still load after changes to the library's archive columns, and to a game's code.
#include "core/archive.hpp"
#include "support/blocks.hpp"
#include "support/keep.hpp"
#include "support/sim.hpp"

#include <gmock/gmock.h>

namespace wits {
namespace {

struct OldRow {
    std::uint8_t count = 0;
    float weight = 0;
    std::string dropped;
    std::vector<std::int16_t> marks;

    friend void serialize(Columns<OldRow>& columns) {
        columns.add("count", &OldRow::count);
        columns.add("dropped", &OldRow::dropped);
        columns.add("weight", &OldRow::weight);
        columns.add("marks", &OldRow::marks);
    }
};

struct NewRow {
    std::vector<std::int64_t> marks;
    double weight = 0;
    int added = 7;
    std::uint32_t count = 0;

    friend void serialize(Columns<NewRow>& columns) {
        columns.add("marks", &NewRow::marks);
        columns.add("added", &NewRow::added);
        columns.add("weight", &NewRow::weight);
        columns.add("count", &NewRow::count);
    }
};

/// Saves as `From` and loads as `To`. Returns the error, if any.
template <class From, class To>
std::string saveAndLoad(From from, To& to) {
    Archive out(Archive::Purpose::save);
    out.value("rows", from);
    Archive in(out.bytes());
    in.value("rows", to);
    return in.problem();
}

TEST(Columns, MayBeAddedRemovedReorderedAndWidened) {
    std::vector<NewRow> rows;
    EXPECT_EQ(saveAndLoad(std::vector<OldRow>{{200, 1.5F, "gone", {-3, 4}}, {1, -2, "", {}}}, rows), "");
    ASSERT_EQ(rows.size(), 2);
    EXPECT_EQ(std::tuple(rows[0].count, rows[0].weight, rows[0].added), std::tuple(200U, 1.5, 7));
    EXPECT_THAT(rows[0].marks, ElementsAre(-3, 4));
    EXPECT_EQ(std::tuple(rows[1].count, rows[1].weight, rows[1].marks.size()), std::tuple(1U, -2.0, 0U));
}

TEST(Columns, AreNarrowedOnlyIfEveryValueFitsAndNeverReadAsAnotherThing) {
    std::vector<OldRow> rows;
    EXPECT_EQ(saveAndLoad(std::vector<NewRow>{{.count = 255}}, rows), "");
    EXPECT_EQ(rows.at(0).count, 255);
    EXPECT_EQ(saveAndLoad(std::vector<NewRow>{{.count = 256}}, rows),
              "a column is of another type (in rows/items/count)");
    Entity entity;
    EXPECT_THAT(saveAndLoad(Duration{5}, entity), HasSubstr("another type"));
}

TEST(Columns, WhateverIsWrittenCanBeRead) {
    Vec3 read;
    EXPECT_EQ(saveAndLoad(Vec3{NAN, INFINITY, -3}, read), "");
    EXPECT_EQ(read, (Vec3{0, 4e6F, -3}));
}

TEST(Migration, AMissingSectionLoadsEmptyAndAnUnknownOneIsSkipped) {
    World world = keepAfter(keepIsBusyAfter);
    const Entity fire = world.find("Fire");
    for (const bool whole : {false, true}) {
        Block save = Block::ofFile(whole ? world.save() : world.saveCharacter(fire));
        save.at("lamps").tag = "weather";
        World patched = keepAfter(0);
        ASSERT_EQ(patched.lightAt({2, 0.1F, 13}), 1);
        if (whole) orThrow(patched.restore(save.asFile("SAVE")));
        if (!whole) orThrow(patched.restoreCharacter(save.asFile("CHAR")));
        patched.send(
            SetComponent{"Dusk", component::Light{.type = component::Light::Type::ambient, .intensity = 0.25F}});
        patched.step({});
        EXPECT_NEAR(patched.lightAt({2, 0.1F, 13}), 0.25F, 1e-4F) << whole;
    }
}

/// A node that writes its count to a blackboard key.
template <class Numbers>
struct Counting {
    using State = Numbers;

    static Status tick(Tick& tick, State& state) {
        tick.blackboard.set(tick.node == 1 ? "first" : "second", state.next());
        return Status::running;
    }
};

struct Count {
    std::int32_t count = 0;

    std::int32_t next() { return ++count; }
    [[nodiscard]] bool sound() const { return count < 100; }
};

struct GrownCount {
    std::int32_t count = 0;
    std::array<std::int32_t, 3> strides{10, 10, 10};

    std::int32_t next() { return count += strides[2]; }
};

template <class Numbers>
Sim counters() {
    WorldOptions options;
    options.registry.addKind<Counting<Numbers>>("count");
    Sim sim(World::create({}, options));
    sim.addWithTree("Clerk", {}, R"({"kind": "ai.parallel", "children": [{"kind": "count"}, {"kind": "count"}]})",
                    R"({"component": "body"})");
    return sim;
}

TEST(Migration, ANodeTypesStateMayGainFieldsAtItsEnd) {
    Sim old = counters<Count>();
    old.step(3);
    Sim patched = counters<GrownCount>();
    orThrow(patched.world.restore(old.world.save()));
    patched.step();
    EXPECT_EQ(patched.key("Clerk", "first").integer(), 13);
    EXPECT_EQ(patched.key("Clerk", "second").integer(), 13);
}

TEST(Migration, AnInvalidStateIsReset) {
    Sim sim = counters<Count>();
    sim.step(100);
    orThrow(sim.world.restore(sim.world.save()));
    sim.step();
    EXPECT_EQ(sim.key("Clerk", "first").integer(), 1);
}

Sim sentryOf(const Machine& machine) {
    WorldOptions options;
    options.registry.addLogic("game.sentry", machine);
    Sim sim(World::create({.size = Vec3{40, 0, 40}}, options));
    sim.add("Sentry", {}, R"({"component": "state_machine", "asset": "game.sentry"})");
    return sim;
}

TEST(Migration, AMachineOfTheGamesCodeThatHasChangedAdaptsAsAReloadWould) {
    const TreeNode march{.kind = "ai.move-to", .params = json(R"({"target": {"point": [15, 0, 0]}})")};
    Sim old = sentryOf({.initial = "rest",
                        .states = {{.name = "rest"}, {.name = "duty", .tree = march}},
                        .transitions = {{.from = "rest", .to = "duty", .after = Duration::seconds(0.5)}}});
    old.run(2);
    ASSERT_GT(length(old.body("Sentry").velocity), 1);

    Sim patched = sentryOf({.initial = "rest",
                            .states = {{.name = "meal"}, {.name = "rest"}, {.name = "duty", .tree = build::wait(9)}},
                            .transitions = {{.from = "duty", .to = "meal", .after = Duration::seconds(2)}}});
    EXPECT_THAT(patched.world.restore(old.world.save()).diagnostics().text(),
                HasSubstr(R"("game.sentry" has changed since, so it must be adapted)"));
    orThrow(patched.world.adapt(old.world.save()));
    EXPECT_EQ(patched.state("Sentry"), "duty");
    patched.run(1);
    EXPECT_NEAR(patched.firstTime(EventType::stateChanged), 2.5, 0.1);
    EXPECT_LT(length(patched.at("Sentry") - old.at("Sentry")), 0.01F) << "its old order has ended";
}

TEST(Migration, AdaptingDoesNotNeedARemovedNodeType) {
    Sim old = counters<Count>();
    old.step(3);
    Sim patched(World::create());
    EXPECT_THAT(patched.world.adapt(old.world.save()).diagnostics().text(), HasSubstr(R"(not registered: "count")"));
    patched.apply(Define{"Clerk.tree", json(R"({"root": {"kind": "ai.add", "params": {"key": "first"}}})")});
    orThrow(patched.world.adapt(old.world.save()));
    patched.step();
    EXPECT_EQ(patched.key("Clerk", "first").integer(), 4);
}

TEST(Migration, ACharacterAdoptsATreeEditedSinceTheSave) {
    Sim sim = counters<Count>();
    sim.step(3);
    const std::vector<std::byte> saved = sim.world.saveCharacter(sim.world.find("Clerk"));
    sim.apply(Define{"Clerk.tree", json(R"({"root": {"kind": "ai.add", "params": {"key": "first"}}})")});
    sim.step(5);
    orThrow(sim.world.restoreCharacter(saved));
    sim.step();
    EXPECT_EQ(sim.key("Clerk", "first").integer(), 4);
}

TEST(Migration, AllTheCodeThatIsMissingIsListedAtOnce) {
    struct EmptyTactic final : Tactic {
        void plan(Fight& /*fight*/) const override {}
    };
    WorldOptions options;
    options.registry.addLogic("game.boss", Tree{build::wait(1)});
    options.registry.addLogic("game.door", Machine{.initial = "shut", .states = {{.name = "shut"}}});
    options.registry.addKind<Counting<Count>>("count");
    options.registry.tactics["huddle"] = std::make_shared<EmptyTactic>();
    Sim sim(World::create({}, options));
    sim.add("Boss", {}, R"({"component": "brain", "settings": {"brain": "game.boss"}})");
    sim.add("Door", {}, R"({"component": "state_machine", "asset": "game.door"})");
    sim.addWithTree("Band", {}, R"({"kind": "count"})", R"({"component": "squad", "tactic": "huddle"})");
    EXPECT_THAT(World::create()->restore(sim.world.save()).diagnostics().text(),
                HasSubstr(R"(not registered: "count", "game.boss", "game.door", "huddle")"));
}

} // namespace
} // namespace wits
