// The allocator hooks. This program links `wits::allocator`, and the shared library, which may have a heap of its own.
#include "support/files.hpp"
#include "support/levels.hpp"
#include "support/sanitizer.hpp"
#include "wits/scripts.hpp"
#include "wits/wits.h"
#include "wits/wits.hpp"

#include <atomic>
#include <cstdlib>
#include <numeric>

namespace {

std::atomic<std::size_t> mallocCalls = 0;

} // namespace

#if defined(__GLIBC__) && !defined(WITS_ASAN)
constexpr bool countsMalloc = true;

// These see what gets past the hooks. NOLINTBEGIN(readability-identifier-naming)
extern "C" {
void* __libc_malloc(std::size_t size);
void* __libc_calloc(std::size_t count, std::size_t size);
void* __libc_realloc(void* block, std::size_t size);

void* malloc(std::size_t size) {
    ++mallocCalls;
    return __libc_malloc(size);
}
void* calloc(std::size_t count, std::size_t size) {
    ++mallocCalls;
    return __libc_calloc(count, size);
}
void* realloc(void* block, std::size_t size) {
    ++mallocCalls;
    return __libc_realloc(block, size);
}
/// Detour sorts with this while it bakes. No hook can reach the temporary buffer that glibc's version takes.
void qsort(void* items, std::size_t count, std::size_t size, int (*compare)(const void*, const void*)) {
    const std::size_t before = mallocCalls;
    qsort_r(
        items, count, size,
        [](const void* a, const void* b, void* by) { return (*static_cast<decltype(compare)*>(by))(a, b); },
        static_cast<void*>(&compare));
    mallocCalls = before;
}
}
// NOLINTEND(readability-identifier-naming)
#else
constexpr bool countsMalloc = false;
#endif

namespace wits {
namespace {

constexpr auto symbols = static_cast<std::size_t>(Subsystem::symbols);

struct Counter {
    std::atomic<std::size_t> allocations = 0;
    std::array<std::atomic<std::size_t>, symbols + 1> bytes{};

    template <class Tag>
    static void* allocate(void* user, std::size_t size, Tag subsystem) {
        ++static_cast<Counter*>(user)->allocations;
        static_cast<Counter*>(user)->bytes.at(static_cast<std::size_t>(subsystem)) += size;
        return std::malloc(size);
    }
    template <class Tag>
    static void deallocate(void* user, void* block, std::size_t size, Tag subsystem) {
        static_cast<Counter*>(user)->bytes.at(static_cast<std::size_t>(subsystem)) -= size;
        std::free(block);
    }

    [[nodiscard]] std::size_t bytesBesideSymbols() const {
        return std::accumulate(bytes.begin(), bytes.begin() + symbols, std::size_t{0});
    }
};

/// What a counting allocator saw of a run.
struct Observed {
    std::array<std::size_t, symbols + 1> seen{};
    std::array<std::size_t, symbols + 1> reported{};
    std::size_t pastTheHooks = 0;
};

/// Runs a crowd with a Lua brain on a navmesh, and records, saves and restores it.
Observed runCrowd(const Counter& counter, const std::string& project) {
    WorldOptions options;
    static_cast<void>(addScripts(options.registry));
    Scene scene = *readScene(project, options.registry);
    scene.navigation = loftLevel();

    const std::size_t before = mallocCalls - counter.allocations;
    World world = *makeWorld(scene, options);
    Recorder recorder(world, scene.navigation, {.rewindBytes = 1 << 24});
    for (int step = 0; step < 150; ++step) world.step(Duration::hz(30));
    static_cast<void>(world.restore(world.save()));
    world.step(Duration::hz(30));

    Observed observed{.pastTheHooks = mallocCalls - counter.allocations - before};
    for (std::size_t index = 0; index <= symbols; ++index) {
        observed.seen[index] = counter.bytes[index];
        observed.reported[index] = bytesInUse(static_cast<Subsystem>(index));
    }
    return observed;
}

std::string writeCrowd(const Scratch& folder) {
    folder.write("wits.project.json", R"({"entryScene": "main.scene.json"})");
    folder.write("main.scene.json", R"({"nodes": [
        {"components": [{"component": "navigation", "size": {"x": 20, "z": 20}}]},
        {"transform": {"position": [2, 0, 10]}, "components": [{"component": "player"}, {"component": "health"}]},
        {"components": [{"component": "spawner", "count": 40, "routeStops": 3, "components": [{"component": "brain"}]}]},
        {"transform": {"position": [3, 0, 10]}, "components": [{"component": "brain", "script": "counter"}]}]})");
    folder.write("scripts/brains/counter.lua", R"(
        local counter = { id = "counter", default_tick_ms = 100, perception_range = 4, hearing_range = 4 }
        function counter.think(ctx, state) state.list = { string.rep("x", 300), #(state.list or {}) } end
        return counter)");
    return folder.path();
}

/// The checks of a child process. Each failure is printed, and makes the exit status 1.
class Checks {
public:
    void expect(bool holds, const char* what, std::size_t figure = 0) {
        if (!holds) failed_ = std::fprintf(stderr, "%s: %zu\n", what, figure) != 0;
    }
    [[noreturn]] void exit() const { std::_Exit(failed_ ? 1 : 0); }

private:
    bool failed_ = false;
};

[[noreturn]] void countARun(std::optional<Scratch>& folder, const std::string& project) {
    static Counter counter;
    Checks checks;
    checks.expect(setAllocator({Counter::allocate, Counter::deallocate, &counter}), "the allocator was refused");
    const Observed run = runCrowd(counter, project);
    checks.expect(!countsMalloc || run.pastTheHooks == 0, "allocations that the hooks missed", run.pastTheHooks);
    for (std::size_t index = 1; index < symbols; ++index) {
        const bool isUsed = static_cast<Subsystem>(index) != Subsystem::network;
        checks.expect((run.seen[index] > 0) == isUsed, "wrongly with or without bytes: subsystem", index);
        checks.expect(run.seen[index] == run.reported[index], "bytesInUse differs for subsystem", index);
    }
    checks.expect(counter.bytesBesideSymbols() == 0, "bytes left after the last world", counter.bytesBesideSymbols());
    checks.expect(!setAllocator({}), "the allocator was replaced while the symbol table used it");
    shutdown();
    checks.expect(counter.bytes[symbols] == 0, "bytes left after shutdown", counter.bytes[symbols]);
    checks.expect(setAllocator({}), "the allocator could not be removed");
    checks.expect(!World::create(), "a world was created after shutdown");
    folder.reset();
    checks.exit();
}

// `shutdown` is final, so these run in child processes.

TEST(Allocator, SeesEveryAllocationOfARunAndNoneIsLeft) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    std::optional<Scratch> folder(std::in_place);
    const std::string project = writeCrowd(*folder);
    EXPECT_EXIT(countARun(folder, project), testing::ExitedWithCode(0), "^$");
}

TEST(Allocator, NeedsBothFunctions) {
    EXPECT_FALSE(setAllocator({.allocate = Counter::allocate}));
    EXPECT_FALSE(setAllocator({.deallocate = Counter::deallocate}));
}

TEST(Allocator, KeepsTheAlignmentOfEachType) {
    struct alignas(256) Wide {
        char byte;
    };
    for (std::size_t count = 1; count < 50; ++count)
        EXPECT_EQ(reinterpret_cast<std::uintptr_t>(std::vector<Wide>(count).data()) % 256, 0U);
}

[[noreturn]] void countARunInC() {
    static Counter counter;
    Checks checks;
    const WitsAllocator allocator{sizeof allocator, &counter, Counter::allocate, Counter::deallocate};
    const WitsStatus set = wits_set_allocator(&allocator);
    checks.expect(set == (WITS_C_HAS_OWN_HEAP ? WITS_OK : WITS_FAILED), "wits_set_allocator returned", set);
    const std::string scene = sourcePath("examples/village");
    const WitsOptions options{.size = sizeof options, .scene_path = scene.c_str()};
    WitsWorld world = 0;
    checks.expect(wits_create(&options, &world) == WITS_OK, wits_message());
    for (int step = 0; step < 60; ++step) wits_step(world, 1.0 / 30);
    std::size_t scripts = 0;
    checks.expect(wits_bytes_in_use(WITS_SUBSYSTEM_SCRIPTS, &scripts) == set, "wits_bytes_in_use failed");
    checks.expect(scripts == counter.bytes[WITS_SUBSYSTEM_SCRIPTS] && (scripts > 0) == (set == WITS_OK), "Lua has",
                  scripts);
    checks.expect(wits_shutdown() == WITS_BUSY, "the library shut down under a world");
    wits_destroy(world);
    checks.expect(counter.bytesBesideSymbols() == 0, "bytes left after the last world", counter.bytesBesideSymbols());
    checks.expect(wits_shutdown() == WITS_OK && counter.bytes[symbols] == 0, "bytes left after shutdown");
    checks.exit();
}

TEST(Allocator, ServesTheCApiIfTheLibraryHasItsOwnHeap) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    EXPECT_EXIT(countARunInC(), testing::ExitedWithCode(0), "^$");
}

} // namespace
} // namespace wits
