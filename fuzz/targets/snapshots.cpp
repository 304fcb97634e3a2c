// Snapshots of a world, restored or adapted; of one character; and of a machine that runs alone. An input is a byte
// that says which, and then the contents, which are given a good checksum.
#include "archives.hpp"
#include "support/keep.hpp"
#include "world/world_state.hpp"

namespace wits::fuzz {
namespace {

enum Way : std::uint8_t { restored, adapted, character, onAMesh, alone, ways };

Navigation rampWithALedge() {
    return {.cellSize = 0.3F,
            .triangles = {{{{0, 0, 0}, {0, 0, 16}, {16, 1, 0}}}, {{{18, 3, 0}, {18, 3, 16}, {34, 3, 0}}}},
            .links = {{{12, 0.75F, 2}, {20, 3, 2}, true}}};
}

/// It is put back to its start after each input that it takes.
struct Venue {
    explicit Venue(World given) : world(std::move(given)) {}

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

Venue& venueFor(Way way) {
    static Venue keep(keepAfter(keepIsBusyAfter));
    static Venue mesh(meshWorld());
    return way == onAMesh ? mesh : keep;
}

Behavior bell() {
    static const Behavior behavior =
        orThrow(compile(textOf(contentsOf(sourcePath("tests/compat/keep/bell.machine.json")))));
    return behavior;
}

std::vector<Bytes> seeds() {
    std::vector<Bytes> all;
    const auto add = [&](Way way, const Bytes& file) {
        all.push_back(withFirstByte(way, Block::ofFile(file).contents()));
    };
    for (const Way way : {restored, adapted, onAMesh}) add(way, venueFor(way).start);
    // With speech in a mailbox and a noise that has yet to be heard.
    World stirred = keepAfter(7);
    stirred.send(Say{"Player", "Hark"});
    stirred.send(Noise{{8, 0, 8}, "bottle"});
    stirred.step({});
    add(restored, stirred.save());
    const World& keep = venueFor(character).world;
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

bool take(World& world, Way way, Input contents) {
    if (way == character) return static_cast<bool>(world.restoreCharacter(wrapFile({"CHAR", {}, 1}, contents)));
    const Bytes file = wrapFile({"SAVE", {}, 1}, contents);
    return static_cast<bool>(way == adapted ? world.adapt(file) : world.restore(file));
}

bool read(Input input) {
    if (input.empty()) return false;
    const auto way = static_cast<Way>(static_cast<unsigned>(input[0]) % ways);
    if (way == alone) return readAlone(input.subspan(1));
    Venue& venue = venueFor(way);
    if (!take(venue.world, way, input.subspan(1))) {
        expect(venue.world.hash() == venue.hash, "a refused snapshot leaves the world as it was");
        return false;
    }
    const std::uint64_t seed = hashBytes(input);
    exercise(venue.world, seed);
    if (seed % 8 == 0) {
        const Result<> again = venue.world.restore(venue.world.save());
        expect(static_cast<bool>(again), "what is saved can be restored: " + again.diagnostics().text());
    }
    // As a rewind does it, so that the input's definitions go too.
    WorldState::of(venue.world).hooks.replaying = true;
    orThrow(venue.world.restore(venue.start));
    WorldState::of(venue.world).hooks.replaying = false;
    return true;
}

} // namespace

Target target() {
    return {seeds, read, mutateArchive};
}

} // namespace wits::fuzz
