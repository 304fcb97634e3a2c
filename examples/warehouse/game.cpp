// A small game with its own level, rays, movement and node type. game.c and Game.cs are the same game, and print the
// same lines. usage: warehouse FOLDER
#include <wits/wits.hpp>

#include <cinttypes>
#include <cstdio>

namespace {

constexpr float frameTime = 1.F / 32;

/// Walks to the place under a blackboard key, and then clears the key.
struct Fetch {
    struct State {
        std::int64_t ticks = 0;
    };
    std::string key;

    wits::Status peek(wits::Tick& tick, State& /*state*/) const {
        return tick.blackboard.has(key) ? wits::Status::running : wits::Status::failure;
    }
    static void start(wits::Tick& /*tick*/, State& state) { state.ticks = 0; }
    wits::Status tick(wits::Tick& tick, State& state) const {
        ++state.ticks;
        if (tick.mind->moveTo(tick.blackboard.get(key).vector(), {.speed = 3}) == wits::Progress::walking)
            return wits::Status::running;
        tick.blackboard.set(key, {});
        tick.blackboard.set("ticks", state.ticks);
        return wits::Status::success;
    }
};

void describe(wits::Fields& fields, Fetch& node) {
    fields.add("key", node.key, "The blackboard key that holds the place");
}

/// A floor of 20 by 20 m in four rectangles. The one that crosses most of the middle is oily.
wits::Navigation makeLevel() {
    wits::Navigation level;
    const auto addFloor = [&](float west, float north, float east, float south, wits::Symbol area) {
        level.triangles.push_back({{{west, 0, north}, {west, 0, south}, {east, 0, south}}});
        level.triangles.push_back({{{west, 0, north}, {east, 0, south}, {east, 0, north}}});
        level.triangleAreas.insert(level.triangleAreas.end(), 2, area);
    };
    addFloor(-10, -10, -2, 10, "");
    addFloor(-2, -10, 2, 0, "oil");
    addFloor(-2, 0, 2, 10, "");
    addFloor(2, -10, 10, 10, "");
    return level;
}

/// A curtain hangs across the warehouse at z = 4.
void castRays(std::span<wits::Ray> rays) {
    for (wits::Ray& ray : rays) ray.blocked = ray.passage == wits::Passage::sight && (ray.from.z < 4) != (ray.to.z < 4);
}

/// The porter gets an errand in frame 16. The thief comes through the curtain in frame 320.
void playFrame(wits::World& world, int frame) {
    const wits::Body porter = world.body(world.find("Porter")).value();
    if (frame == 16) world.send(wits::Set{porter.entity, "errand", wits::Vec3{8, 0, -6}});
    world.send(wits::SetPose{porter.entity, porter.position + porter.wantedVelocity * frameTime, porter.wantedYaw});
    world.send(wits::SetPose{world.find("Thief"), frame < 320 ? wits::Vec3{8, 0, 8} : wits::Vec3{9, 0, -8}, 0.F});
    world.step(wits::Duration::seconds(frameTime));
}

void play(wits::World& world, int first, int end) {
    for (int frame = first; frame < end; ++frame) {
        playFrame(world, frame);
        for (const wits::Event& event : world.events()) {
            if (event.type == wits::EventType::stateChanged)
                std::printf("%d: %s\n", frame, std::string(event.to().text()).c_str());
        }
    }
    const wits::Entity porter = world.find("Porter");
    std::printf("After frame %d: z %d, ticks %" PRId64 ", hash %016" PRIx64 "\n", end,
                static_cast<int>(world.body(porter)->position.z), world.blackboard(porter).get("ticks").integer(),
                world.hash());
}

int fail(const wits::Diagnostics& problems) {
    std::puts(problems.text().c_str());
    return 1;
}

} // namespace

int main(int argc, char** argv) { // NOLINT(bugprone-exception-escape): only a lack of memory throws.
    wits::WorldOptions options{.host = std::make_shared<const wits::Host>(wits::Host{.rays = castRays})};
    options.registry.addKind<Fetch>("game.fetch");
    wits::Result<wits::Scene> scene = wits::readScene(argc > 1 ? argv[1] : ".", options.registry);
    if (!scene) return fail(scene.diagnostics());
    scene->navigation = makeLevel();
    wits::Result<wits::World> world = wits::makeWorld(*scene, options);
    if (!world) return fail(world.diagnostics());

    const wits::Recorder recorder(*world, scene->navigation);
    play(*world, 0, 128);
    const std::vector<std::byte> save = world->save();
    play(*world, 128, 480);
    if (const wits::Result<> restored = world->restore(save); !restored) return fail(restored.diagnostics());
    play(*world, 128, 480);

    wits::Result<wits::Replay> replay = wits::openRecording(recorder.save(), {.registry = options.registry});
    if (!replay) return fail(replay.diagnostics());
    if (const wits::Result<> sought = replay->recorder.seek(recorder.lastStep()); !sought)
        return fail(sought.diagnostics());
    std::printf("Replayed: hash %016" PRIx64 "\n", replay->world->hash());
}
