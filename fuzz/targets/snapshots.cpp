// Fuzzes loading snapshots: of a world (restored or adapted), of one character, and of a stand-alone state machine. An
// input is a byte that selects the kind, and then the contents, to which the target adds a valid checksum.
#include "archives.hpp"
#include "support/keep.hpp"
#include "world/world_state.hpp"

namespace wits::fuzz {
namespace {

enum InputMode : std::uint8_t { restored, adapted, character, onAMesh, alone, modeCount };

Navigation rampWithALedge() {
    return {.cellSize = 0.3F,
            .triangles = {{{{0, 0, 0}, {0, 0, 16}, {16, 1, 0}}}, {{{18, 3, 0}, {18, 3, 16}, {34, 3, 0}}}},
            .links = {{{12, 0.75F, 2}, {20, 3, 2}, true}}};
}

/// The world that inputs are loaded into. It is reset after each input that it accepts.
struct TargetWorld {
    explicit TargetWorld(World given) : world(std::move(given)) {}

    World world;
    Bytes start = world.save();
    std::uint64_t hash = world.hash();
};

World meshWorld() {
    World world = orThrow(World::create(rampWithALedge()));
    world.send(Spawn{{"Player", {{22, 3, 3}}, {component::Player{}}}});
    world.send(Spawn{{"Hound", {{8, 0.5F, 2}}, {component::Chase{"Player"}}}});
    world.send(Spawn{{"Guard", {{20, 3, 8}}, {component::Brain{}}}});
    world.send(Spawn{{"Door", {{4, 1, 4}}, {component::Door{}}}});
    stepTimes(world, 60);
    return world;
}

TargetWorld& worldFor(InputMode mode) {
    static TargetWorld keep(keepAfter(keepIsBusyAfter));
    static TargetWorld mesh(meshWorld());
    return mode == onAMesh ? mesh : keep;
}

Behavior bell() {
    static const Behavior behavior =
        orThrow(compile(textOf(contentsOf(sourcePath("tests/compat/keep/bell.machine.json")))));
    return behavior;
}

std::vector<Bytes> seeds() {
    std::vector<Bytes> all;
    const auto add = [&](InputMode mode, const Bytes& file) {
        all.push_back(withFirstByte(mode, Block::ofFile(file).contents()));
    };
    for (const InputMode mode : {restored, adapted, onAMesh}) add(mode, worldFor(mode).start);
    // This seed has speech in a mailbox, and a noise that has not been heard yet.
    World stirred = keepAfter(7);
    stirred.send(Say{"Player", "Hark"});
    stirred.send(Noise{{8, 0, 8}, "bottle"});
    stirred.step({});
    add(restored, stirred.save());
    const World& keep = worldFor(character).world;
    for (const char* name : {"Bruiser", "Scribe", "Cook", "Fire"}) add(character, keep.saveCharacter(keep.find(name)));
    add(alone, keep.runner(keep.find("Bell"))->save(keep.blackboard(keep.find("Bell"))));
    return all;
}

bool readAlone(Input contents) {
    Blackboard board;
    Runner runner(bell(), board);
    if (!runner.restore(wrapFile({"TREE", {}, 1}, contents), board)) return false;
    Tick tick{board};
    for (int count = 0; count < 3; ++count) {
        tick.advance(Duration::seconds(1));
        runner.tick(tick);
    }
    return true;
}

bool loadInput(World& world, InputMode mode, Input contents) {
    if (mode == character) return static_cast<bool>(world.restoreCharacter(wrapFile({"CHAR", {}, 1}, contents)));
    const Bytes file = wrapFile({"SAVE", {}, 1}, contents);
    return static_cast<bool>(mode == adapted ? world.adapt(file) : world.restore(file));
}

bool read(Input input) {
    if (input.empty()) return false;
    const auto mode = static_cast<InputMode>(static_cast<unsigned>(input[0]) % modeCount);
    if (mode == alone) return readAlone(input.subspan(1));
    TargetWorld& loaded = worldFor(mode);
    if (!loadInput(loaded.world, mode, input.subspan(1))) {
        expect(loaded.world.hash() == loaded.hash, "a refused snapshot leaves the world as it was");
        return false;
    }
    const std::uint64_t seed = hashBytes(input);
    exercise(loaded.world, seed);
    if (seed % 8 == 0) {
        const Result<> again = loaded.world.restore(loaded.world.save());
        expect(static_cast<bool>(again), "what is saved can be restored: " + again.diagnostics().text());
    }
    // Restore as a rewind does, so that the input's definitions are removed too.
    WorldState::of(loaded.world).hooks.replaying = true;
    orThrow(loaded.world.restore(loaded.start));
    WorldState::of(loaded.world).hooks.replaying = false;
    return true;
}

} // namespace

Target target() {
    return {seeds, read, mutateArchive};
}

} // namespace wits::fuzz
