// Gives a running zone what its neighbour sends. An input is one unused byte, and then a list of blocks: `message`,
// `transfer` and `step`.
#include "archives.hpp"
#include "core/file_header.hpp"
#include "support/keep.hpp"
#include "zones/project.hpp"

namespace wits::fuzz {
namespace {

using zones::Zone;
using zones::ZoneId;

constexpr Duration stepLength = Duration::seconds(0.1);
/// These two zones of the example meet at x = 32.
constexpr ZoneId west = 4;
constexpr ZoneId east = 5;

zones::Project& project() {
    static const auto read = orThrow(zones::Project::read(sourcePath("examples/borderlands"), {}));
    return *read;
}

std::unique_ptr<Zone> eastZone() {
    static const Bytes stored = [] {
        zones::Checkpoint parts = orThrow(project().build(east, 1, 0))->save();
        parts[0].insert(parts[0].end(), parts[1].begin(), parts[1].end());
        return parts[0];
    }();
    return orThrow(project().restore(east, stored, 1, 0));
}

/// Records what the east zone is sent while a player runs into it, and a guard follows.
std::vector<Bytes> seeds() {
    const std::unique_ptr<Zone> sender = orThrow(project().build(west, 1, 0));
    const std::unique_ptr<Zone> receiver = eastZone();
    sender->world().send(Spawn{{"Ann", {{28, 0, 24}}, {component::Player{}}}});
    sender->world().send(Teleport{"Warden", Vec3{25, 0, 24}});
    sender->world().send(Walk{"Ann", {50, 0, 24}, 6});
    Block recording;
    for (int step = 0; step < 20; ++step) {
        if (step == 5) sender->world().send(Noise{{31, 0, 24}, "bottle"});
        if (step == 18) sender->world().send(Damage{"Ann", 5, "Warden"});
        sender->step(stepLength, true);
        for (const zones::Parcel& parcel : sender->takeMessages()) {
            if (parcel.to == east && receiver->receive(west, parcel.bytes))
                recording.blocks.push_back(Block::of(parcel.bytes, "message"));
        }
        for (const zones::Parcel& parcel : sender->takeTransfers()) {
            if (parcel.to == east && receiver->arrive(west, parcel.bytes))
                recording.blocks.push_back(
                    Block::of(orThrow(unwrapFile(zones::transferFormat, parcel.bytes)), "transfer"));
        }
        receiver->step(stepLength, false);
        recording.blocks.push_back({"step"});
        for (const zones::Parcel& parcel : receiver->takeMessages()) {
            if (parcel.to == west) sender->receive(east, parcel.bytes);
        }
    }
    expect(receiver->simulates(receiver->world().find("Ann")), "the seed has a transfer");
    return {withFirstByte(0, recording.contents())};
}

bool read(Input input) {
    if (input.empty()) return false;
    const std::unique_ptr<Zone> zone = eastZone();
    bool isAccepted = true;
    int steps = 0;
    for (const Block& block : Block::of(input.subspan(1)).blocks) {
        if (block.tag == "step") {
            if (++steps < 30) zone->step(stepLength, true);
        } else if (block.tag == "transfer") {
            isAccepted &= static_cast<bool>(zone->arrive(west, wrapFile(zones::transferFormat, block.contents())));
        } else {
            isAccepted &= zone->receive(west, block.contents());
        }
    }
    zone->step(stepLength, true);
    expectFinite(zone->world());
    return isAccepted;
}

} // namespace

Target target() {
    return {seeds, read, mutateArchive};
}

} // namespace wits::fuzz
