// Makes `operator new` fail at many points of each call, and checks what `World::damaged` promises.
#include "support/horde.hpp"
#include "support/plain_threads.hpp"
#include "support/sanitizer.hpp"
#include "support/sim.hpp"
#include "wits/replay.hpp"
#include "wits/scripts.hpp"
#include "wits/wits.h"

#include <atomic>
#include <cstdlib>
#include <filesystem>
#include <new>

#ifndef WITS_ASAN // AddressSanitizer needs its own operator new.

namespace {

std::atomic<bool> injecting = false;
std::atomic<std::size_t> allocationsSeen = 0;
std::size_t firstFailure = 0;
std::size_t lastFailure = 0;

} // namespace

void* operator new(std::size_t size) {
    if (injecting) {
        const std::size_t index = allocationsSeen++;
        if (index >= firstFailure && index <= lastFailure) throw std::bad_alloc();
    }
    if (void* memory = std::malloc(std::max<std::size_t>(size, 1))) return memory;
    throw std::bad_alloc();
}

void operator delete(void* memory) noexcept {
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}

namespace wits {
namespace {

using Snapshot = std::vector<std::byte>;

/// Runs a call while the allocations numbered from `first` to `last` fail.
struct Injection {
    std::size_t first = SIZE_MAX;
    std::size_t last = SIZE_MAX;

    template <class Call>
    auto operator()(Call call) const {
        struct Stop {
            ~Stop() { injecting = false; }
        } const stop;
        firstFailure = first;
        lastFailure = last;
        allocationsSeen = 0;
        injecting = true;
        return call();
    }
};

/// Runs `trial` with failures spread evenly over the allocations that it makes. At each point memory fails once, and
/// then for good. `trial` returns whether its call succeeded.
void sweepFailures(const std::function<bool(const Injection&)>& trial) {
    const char* asked = std::getenv("WITS_FAILURE_POINTS");
    const std::size_t points = asked != nullptr ? std::stoul(asked) : 30;
    ASSERT_TRUE(trial({})); // This also fills the caches that the process keeps.
    ASSERT_TRUE(trial({}));
    const std::size_t total = allocationsSeen;
    int failures = 0;
    for (std::size_t first = 0; first < total && !testing::Test::HasFailure(); first += 1 + total / points) {
        for (const std::size_t last : {first, SIZE_MAX}) {
            SCOPED_TRACE(testing::Message() << "allocations " << first << " to " << last << " of " << total);
            failures += trial({first, last}) ? 0 : 1;
        }
    }
    EXPECT_GT(failures, 0);
}

bool stepFor(World& world, int steps) {
    bool stepped = true;
    for (; steps > 0; --steps) stepped = world.step(Duration::hz(30)) && stepped;
    return stepped;
}

void expectDamaged(World& world, Entity entity) {
    EXPECT_TRUE(world.damaged());
    EXPECT_FALSE(world.step(Duration::hz(30)));
    EXPECT_EQ(world.send(Teleport{entity, {}}).number, 0);
    EXPECT_TRUE(world.save().empty());
    EXPECT_TRUE(world.saveCharacter(entity).empty());
    EXPECT_EQ(world.hash(), 0);
    EXPECT_TRUE(world.bodies().empty() && world.events().empty() && world.entities().empty());
    EXPECT_FALSE(world.body(entity));
}

World playedExample(const std::string& name) {
    WorldOptions options;
    EXPECT_TRUE(addScripts(options.registry));
    Sim sim(loadScene(sourcePath("examples/" + name), options));
    sim.step(60);
    return std::move(sim.world);
}

/// A step that succeeds gives the usual result, and one that fails leaves a world that `restore` repairs.
void sweepSteps(World& world, int steps) {
    const Snapshot start = world.save();
    const Entity entity = world.bodies().front().entity;
    ASSERT_TRUE(stepFor(world, steps));
    const std::uint64_t expected = world.hash();
    sweepFailures([&](const Injection& inject) {
        EXPECT_TRUE(world.restore(start));
        const bool stepped = inject([&] { return stepFor(world, steps); });
        if (!stepped) {
            expectDamaged(world, entity);
            EXPECT_TRUE(world.restore(start) && stepFor(world, steps));
        }
        EXPECT_EQ(world.hash(), expected);
        return stepped;
    });
}

class AllocationFailure : public testing::TestWithParam<const char*> {
protected:
    /// Restores the world, runs `call`, and expects the world to go on as if that had not been called.
    void sweepHarmless(const std::function<bool(const Injection&)>& call) {
        ASSERT_TRUE(stepFor(world, 3));
        const std::uint64_t expected = world.hash();
        sweepFailures([&](const Injection& inject) {
            EXPECT_TRUE(world.restore(start));
            const bool succeeded = call(inject);
            EXPECT_TRUE(stepFor(world, 3));
            EXPECT_EQ(world.hash(), expected);
            return succeeded;
        });
    }

    World world = playedExample(GetParam());
    const Snapshot start = world.save();
    const Entity entity = world.bodies().front().entity;
};

INSTANTIATE_TEST_SUITE_P(Examples, AllocationFailure,
                         testing::Values("showcase/showcase.scene.json", "crypt", "village"),
                         [](const auto& example) { return std::filesystem::path(example.param).begin()->string(); });

TEST_P(AllocationFailure, InAStep) {
    sweepSteps(world, 60);
}

TEST_P(AllocationFailure, InASaveLeavesTheWorldAsItWas) {
    const std::uint64_t hash = world.hash();
    const Snapshot character = world.saveCharacter(entity);
    sweepHarmless([&](const Injection& inject) {
        const auto [saved, savedCharacter, hashed] =
            inject([&] { return std::tuple(world.save(), world.saveCharacter(entity), world.hash()); });
        EXPECT_TRUE(saved.empty() || saved == start);
        EXPECT_TRUE(savedCharacter.empty() || savedCharacter == character);
        EXPECT_TRUE(hashed == 0 || hashed == hash);
        return !saved.empty() && !savedCharacter.empty() && hashed != 0;
    });
}

TEST_P(AllocationFailure, InARestoreLeavesTheWorldAsItWas) {
    sweepHarmless(
        [&](const Injection& inject) { return static_cast<bool>(inject([&] { return world.restore(start); })); });
}

TEST_P(AllocationFailure, InRestoreCharacterIsReported) {
    const Snapshot character = world.saveCharacter(entity);
    ASSERT_TRUE(stepFor(world, 10));
    const Snapshot later = world.save();
    const std::uint64_t before = world.hash();
    ASSERT_TRUE(world.restoreCharacter(character));
    const std::uint64_t after = world.hash();
    sweepFailures([&](const Injection& inject) {
        EXPECT_TRUE(world.restore(later));
        const bool restored(inject([&] { return world.restoreCharacter(character); }));
        if (world.damaged()) expectDamaged(world, entity);
        EXPECT_EQ(world.hash(), restored ? after : (world.damaged() ? 0 : before));
        return restored;
    });
}

TEST_P(AllocationFailure, InACommandOrAQueryDamagesTheWorld) {
    const Vec3 from = world.bodies().front().position;
    const Vec3 to = world.bodies()[1].position;
    const std::vector<Vec3> path = world.findPath(from, to).points;
    sweepFailures([&](const Injection& inject) {
        EXPECT_TRUE(world.restore(start));
        const bool answered = inject([&] {
            static_cast<void>(world.blackboard(entity));
            static_cast<void>(world.clear(from, to));
            static_cast<void>(world.lightAt(from));
            return world.send(Teleport{entity, to}).number != 0 && !world.bodies().empty() &&
                   !world.entities().empty() && world.findPath(from, to).points == path;
        });
        EXPECT_TRUE(answered || world.damaged());
        return !world.damaged();
    });
}

TEST_P(AllocationFailure, InARecordedStepIsUndoneByARewind) {
    ASSERT_TRUE(stepFor(world, 5));
    const std::uint64_t expected = world.hash();
    sweepFailures([&](const Injection& inject) {
        EXPECT_TRUE(world.restore(start));
        Recorder recorder(world, {});
        EXPECT_TRUE(stepFor(world, 5));
        const std::uint64_t mark = recorder.step();
        const bool succeeded = inject([&] { return stepFor(world, 5) && recorder.seek(mark - 1); });
        EXPECT_TRUE(recorder.seek(mark));
        EXPECT_EQ(world.hash(), expected);
        EXPECT_FALSE(recorder.firstDifference());
        return succeeded;
    });
}

TEST(AllocationFailures, OnWorkerThreads) {
    Horde horde(600, onPlainThreads(3));
    horde.step(5);
    sweepSteps(horde.world, 3);
}

TEST(AllocationFailures, WhileASceneLoads) {
    const Result<Scene> scene = readScene(sourcePath("examples/showcase/showcase.scene.json"));
    ASSERT_TRUE(scene);
    const std::uint64_t expected = makeWorld(*scene)->hash();
    sweepFailures([&](const Injection& inject) {
        WorldOptions options;
        const Result<World> world = inject([&] { return makeWorld(*scene, std::move(options)); });
        EXPECT_EQ(world ? world->hash() : expected, expected);
        return static_cast<bool>(world);
    });
}

TEST(AllocationFailures, InTheCApiGiveAStatus) {
    NEEDS_POSIX("way to replace the operator new of a DLL");
    const std::string path = sourcePath("examples/village");
    const WitsOptions options{.size = sizeof options, .scene_path = path.c_str()};
    WitsWorld world = 0;
    const void* bytes = nullptr;
    std::size_t size = 0;
    ASSERT_EQ(wits_create(&options, &world), WITS_OK);
    ASSERT_EQ(wits_save(world, &bytes, &size), WITS_OK);
    const std::string start(static_cast<const char*>(bytes), size);
    sweepFailures([&](const Injection& inject) {
        EXPECT_EQ(wits_restore(world, start.data(), start.size(), 0), WITS_OK);
        const WitsStatus status = inject([&] {
            std::uint64_t hash = 0;
            WitsStatus last = wits_send(world, R"({"do": "say", "entity": "Player", "text": "Baa"})", nullptr);
            if (last == WITS_OK) last = wits_step(world, 1);
            if (last == WITS_OK) last = wits_hash(world, &hash);
            if (last == WITS_OK) last = wits_save(world, &bytes, &size);
            return last == WITS_OK ? wits_restore(world, bytes, size, 0) : last;
        });
        EXPECT_THAT(status, testing::AnyOf(WITS_OK, WITS_FAILED)) << wits_message();
        EXPECT_THAT(wits_message(), HasSubstr(status == WITS_OK ? "" : "memory"));
        return status == WITS_OK;
    });
    EXPECT_EQ((Injection{0, SIZE_MAX}([&] { return wits_send(world, nullptr, nullptr); })), WITS_FAILED);
    EXPECT_EQ(wits_destroy(world), WITS_OK);
}

} // namespace
} // namespace wits

#endif
