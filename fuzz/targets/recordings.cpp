// Fuzzes opening, playing and rewinding recordings. An input is an unused byte and then the file's contents. The target
// adds valid checksums to the recording and to the snapshots in it.
#include "archives.hpp"
#include "replay/recording.hpp"
#include "support/keep.hpp"
#include "wits/replay.hpp"

namespace wits::fuzz {
namespace {

/// Returns a host with every callback set, so that their results are recorded.
std::shared_ptr<const Host> hostWithAllCallbacks() {
    Host host;
    host.rays = [](std::span<Ray> /*rays*/) {};
    host.light = [](std::span<LightProbe> probes) {
        for (LightProbe& probe : probes) probe.level = 0.9F;
    };
    host.routes = [](std::span<RouteRequest> requests) {
        for (RouteRequest& request : requests) request.corners = {lerp(request.from, request.to, 0.5F), request.to};
    };
    host.damage = [](std::span<Blow> /*blows*/) {};
    return std::make_shared<const Host>(std::move(host));
}

Bytes recordingOn(const Navigation& level, std::shared_ptr<const Host> host = {}) {
    World world = orThrow(World::create(level, {.host = std::move(host)}));
    const Recorder recorder(world, level, {"Seed"});
    const std::vector<Command> commands{Spawn{{"Guard", {{1, 0, 1}}, {component::Brain{}}}},
                                        Spawn{{"Player", {{1, 0, 4}}, {component::Player{}}}},
                                        Walk{"Player", {4, 0, 1}},
                                        Damage{"Guard", 10, "Player"},
                                        Noise{{3, 0, 3}, "bottle"},
                                        Set{"Guard", "mood", "grim", Duration::seconds(1)},
                                        TunePreset{"guard", Json::object({{"move", Json::object({{"run", 2}})}})},
                                        Teleport{"Nobody", Vec3{NAN, 0, 0}}};
    for (const Command& command : commands) {
        world.send(command);
        world.step(Duration::seconds(0.2));
    }
    if (level.size) orThrow(world.restore(world.save()));
    return withFirstByte(0, Block::ofFile(recorder.save()).contents());
}

std::vector<Bytes> seeds() {
    const std::vector<float> hillside{0, 0.2F, 0.4F, 0.2F, 0, 0};
    return {recordingOn({.rows = {"......", "......", "..#...", "..#...", "......"}}),
            recordingOn({.size = Vec3{12, 0, 12}}), recordingOn({.heights = std::vector(6, hillside)}),
            recordingOn({.cellSize = 0.3F,
                         .triangles = {{{{-2, 0, -2}, {-2, 0, 10}, {10, 0, -2}}}},
                         .links = {{{0, 0, 0}, {3, 0, 3}}}}),
            recordingOn({}, hostWithAllCallbacks())};
}

void resealSnapshots(Bytes& contents) {
    constexpr std::size_t sizeAt = 16;
    constexpr std::size_t checksumAt = 24;
    const std::string_view text = textOf(contents);
    for (std::size_t at = text.find("WITSSAVE"); at != std::string_view::npos; at = text.find("WITSSAVE", at + 1)) {
        if (contents.size() - at < envelopeBytes) return;
        std::uint64_t size = 0;
        std::memcpy(&size, &contents[at + sizeAt], sizeof size);
        if (size > contents.size() - at - envelopeBytes) continue;
        const std::uint64_t checksum = hashBytes(Input(contents).subspan(at + envelopeBytes, size));
        std::memcpy(&contents[at + checksumAt], &checksum, sizeof checksum);
    }
}

/// A valid level may legitimately take minutes to bake.
bool isSlowToMake(const Navigation& level) {
    float side = level.size ? std::max(level.size->x, level.size->z) : 0;
    for (const Triangle& triangle : level.triangles) {
        for (const Vec3 corner : triangle) side = std::max(side, 2 * length(corner));
    }
    const float cell = level.cellSize.value_or(level.size ? 0.5F : 0.01F);
    return side / cell > 300 || level.cellSize.value_or(1) < 0.1F;
}

bool read(Input input) {
    if (input.empty()) return false;
    Bytes contents(input.begin() + 1, input.end());
    resealSnapshots(contents);
    const Bytes file = wrapFile({"PLAY", {}, 1}, contents);
    if (const Result<replay::Recording> tape = replay::readRecording(file); !tape || isSlowToMake(tape->header.level))
        return false;

    Result<Replay> replay = openRecording(file, {}, hashBytes(input) % 2 == 0 ? 0 : 40'000);
    if (!replay) return false;
    Recorder& recorder = replay->recorder;
    const bool played = static_cast<bool>(recorder.seek(std::min(recorder.lastStep(), recorder.firstStep() + 20)));
    expectFinite(*replay->world);
    if (played && recorder.seek(std::min(recorder.lastStep(), recorder.firstStep() + 2))) stepTimes(*replay->world, 2);
    expect(static_cast<bool>(replay::readRecording(recorder.save())), "what is saved can be read");
    return played;
}

} // namespace

Target target() {
    return {seeds, read, mutateArchive};
}

} // namespace wits::fuzz
