// Random commands, with saves and loads between them, leave the showcase valid and deterministic.
#include "core/geometry.hpp"
#include "core/random.hpp"
#include "support/blocks.hpp"
#include "support/sim.hpp"

namespace wits {
namespace {

class CommandFuzzer {
public:
    CommandFuzzer(const World& world, std::uint64_t seed) : world_(world), random_(seed) {}

    Command command() {
        const std::vector<Command> all{
            Spawn{{.transform = {place()}, .components = {component::Brain{.preset = preset(), .squad = squad()}}}},
            Spawn{{.transform = {place()},
                   .components = {component::Hazard{.radius = 3, .lifetime = Duration::seconds(2)}}}},
            Despawn{who()},
            Teleport{who(), place(), random_.between(-9, 9)},
            SetPose{who(), place()},
            Walk{who(), place(), random_.between(0.1F, 30)},
            SetComponent{who(), component::Body{.radius = random_.between(0.2F, 1.2F)}},
            SetComponent{who(), component::Chase{who()}},
            SetComponent{who(), component::Brain{.preset = preset(), .leader = who()}},
            SetComponent{who(), Health{.most = 20, .death = pick({Health::Death::remove, Health::Death::respawn})}},
            RemoveComponent{who(), pick({"brain", "body", "health", "chase"})},
            Noise{place(), "explosion", {}, who()},
            Set{who(), "mood", random_.between(0, 1), Duration::seconds(1)},
            SetRoute{who(), {{place(), place(), place()}}},
            SetTeam{who(), team()},
            SetActive{who(), random_.below(3) > 0},
            SetState{who(), pick({"chase", "search", "flee"})},
            Shoot{who(), EntityRef(who())},
            Throw{who(), place()},
            Stimulus{who(), "smell", place(), who()},
            Alert{who(), who()},
            Forget{who()},
            Damage{who(), random_.between(0, 150), who()},
            Heal{who(), 30, who()},
            SetPreset{who(), preset()},
            SetLeader{who(), who()},
            SetRelation{who(), who(), pick({Relation::hostile, Relation::friendly})},
            TunePreset{std::string(preset().text()),
                       Json::object({{"move", Json::object({{"run", random_.between(0, 12)}})}})},
            JoinSquad{who(), squad()},
            LeaveSquad{who()},
            MergeSquads{squad(), squad()}};
        return all[random_.below(static_cast<std::uint32_t>(all.size()))];
    }

    Duration step() {
        return pick({Duration{}, Duration::hz(144), Duration::hz(30), Duration::hz(30), Duration::seconds(0.7)});
    }

private:
    template <class T>
    T pick(std::initializer_list<T> choices) {
        return choices.begin()[random_.below(static_cast<std::uint32_t>(choices.size()))];
    }

    /// Returns a random entity, which is sometimes despawned or has never existed.
    Entity who() {
        const std::span<const Body> bodies = world_.bodies();
        const std::uint32_t index = random_.below(static_cast<std::uint32_t>(bodies.size()) + 2);
        return index < bodies.size() ? bodies[index].entity : Entity{1'000'000 + index};
    }

    /// Returns a random point: in or beside the walls where four pens meet, or anywhere.
    Vec3 place() { return random_.inDisc(pick({1.F, 6.F, 70.F})); }
    Symbol preset() { return presets_[random_.below(16)].name; }
    Symbol squad() { return pick({"Reds", "Blues"}); }
    Symbol team() { return pick({"enemies", "players", "neutral"}); }

    const World& world_;
    Random random_;
    std::vector<CatalogueEntry> presets_ = builtInPresets();
};

void expectSane(const World& world) {
    for (const Body& body : world.bodies()) {
        const Bearing bearing = world.bearing(body.entity);
        ASSERT_TRUE(std::isfinite(length(body.position) + length(body.velocity) + body.yaw + bearing.alert +
                                  bearing.health.value_or(0)));
        // A player is put exactly where the game says, even in a wall.
        const bool inAWall = !world.clear(raised(body.position, 1), raised(body.position, 1.1F), Passage::walk);
        ASSERT_TRUE(bearing.player || !inAWall)
            << body.entity.id << " at " << body.position << " in step " << world.steps();
    }
}

TEST(CommandFuzzer, LeavesNobodyInAWallAndRepeatsAcrossSavesAndLoads) {
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
        SCOPED_TRACE(seed);
        Sim unbroken(loadScene(sourcePath("examples/showcase/showcase.scene.json")));
        Sim reloaded(loadScene(sourcePath("examples/showcase/showcase.scene.json")));
        CommandFuzzer fuzzer(unbroken.world, seed);
        for (int step = 0; step < 250; ++step) {
            for (int count = 0; count < 3; ++count) {
                const Command command = fuzzer.command();
                unbroken.world.send(command);
                reloaded.world.send(command);
            }
            if (step % 7 == 0) {
                const Result<> restored = reloaded.world.restore(reloaded.world.save());
                ASSERT_TRUE(restored) << restored.diagnostics().text();
            }
            const Duration dt = fuzzer.step();
            unbroken.world.step(dt);
            reloaded.world.step(dt);
            ASSERT_EQ(reloaded.world.hash(), unbroken.world.hash())
                << "in step " << step << differingColumns(reloaded.world.save(), unbroken.world.save());
            ASSERT_NO_FATAL_FAILURE(expectSane(unbroken.world));
        }
    }
}

} // namespace
} // namespace wits
