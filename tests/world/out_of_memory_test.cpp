// Loading while the process has a memory limit.
#include "support/sanitizer.hpp"
#include "support/sim.hpp"
#include "wits/replay.hpp"
#include "wits/scripts.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

namespace wits {
namespace {

using HeapChunk = std::array<char, 32'768>;

/// Leaves this process about a quarter of a mebibyte: it may map no more, and the rest of its heap is used up.
std::vector<std::unique_ptr<HeapChunk>> useUpMemory() {

    std::vector<std::unique_ptr<HeapChunk>> blocks;
    blocks.reserve(65'536);
    rlim_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages;
    const rlim_t bytes = pages * static_cast<rlim_t>(getpagesize()) + 32 * sizeof(HeapChunk);
    const rlimit cap{bytes, bytes};
    if (setrlimit(RLIMIT_AS, &cap) != 0) std::_Exit(1);
    while (auto* more = new (std::nothrow) HeapChunk) blocks.emplace_back(more);
    blocks.resize(blocks.size() - 8);
    return blocks;
}

/// `load` runs in a child process, and returns its diagnostics.
void expectRunsOut(const std::function<std::string()>& load,
                   const char* expected = "there is not enough memory to load this") {
    const auto inChild = [&] {
        const auto taken = useUpMemory();
        std::fputs(load().c_str(), stderr); // NOLINT(cert-err33-c): a failure shows as the wrong output.
        std::_Exit(0);
    };
    EXPECT_EXIT(inChild(), testing::ExitedWithCode(0), expected);
}

class OutOfMemory : public testing::Test {
protected:
    void SetUp() override {
#ifdef WITS_ASAN
        GTEST_SKIP() << "AddressSanitizer ends the process in place of throwing";
#endif
        GTEST_FLAG_SET(death_test_style, "threadsafe");
    }
};

TEST_F(OutOfMemory, RefusesADocument) {
    const std::string text = '"' + std::string(4'000'000, 'a') + '"';
    expectRunsOut([&] { return Json::parse(text).diagnostics().text(); });
    expectRunsOut([&] { return compile(text).diagnostics().text(); });
    expectRunsOut([&] { return parseScene(text).diagnostics().text(); });
}

TEST_F(OutOfMemory, RefusesALevel) {
    expectRunsOut([] { return World::create({.size = Vec3{4'000, 0, 4'000}}).diagnostics().text(); });
}

TEST_F(OutOfMemory, RefusesASnapshotAndLeavesTheWorldAsItWas) {
    const Navigation floor{.size = Vec3{300, 0, 300}};
    Sim crowded(World::create(floor));
    crowded.add("Guard", {}, R"({"component": "spawner", "count": 10000, "components": [{"component": "brain"}]})");
    const std::vector<std::byte> snapshot = crowded.world.save();
    const std::vector<std::byte> recording = Recorder(crowded.world, floor).save();
    Sim sim(World::create(floor));
    sim.add("Ann", {}, R"({"component": "player"})");
    expectRunsOut([&] {
        const std::string refusal = sim.world.restore(snapshot).diagnostics().text();
        return sim.world.find("Ann") && !sim.world.find("Guard") ? refusal : "the world has changed";
    });
    expectRunsOut([&] { return openRecording(recording).diagnostics().text(); });
}

TEST_F(OutOfMemory, InLuaDamagesTheWorldAndDoesNotBlameTheScript) {
    const Scratch project;
    project.write("wits.project.json", R"({"entryScene": "main.scene.json"})");
    project.write("main.scene.json", R"({"nodes": [{"components": [{"component": "player"}]},
        {"components": [{"component": "settings", "scripts": {"instructionBudget": 1000000}}]},
        {"components": [{"component": "brain", "script": "hoarder"}]}]})");
    project.write("scripts/brains/hoarder.lua", R"(
        local hoarder = { id = "hoarder", default_tick_ms = 100, perception_range = 4, hearing_range = 4 }
        function hoarder.think()
          local kept = {}
          for index = 1, 40 do kept[index] = select(2, pcall(string.rep, "x", 60000)) end
        end
        return hoarder)");
    WorldOptions options;
    ASSERT_TRUE(addScripts(options.registry));
    Sim sim(loadScene(project.path(), options));
    std::filesystem::remove_all(project.path()); // The child process ends without running destructors.
    expectRunsOut([&] { return !sim.world.step(Duration::seconds(1)) && sim.world.damaged() ? "damaged" : "whole"; },
                  "damaged");
}

} // namespace
} // namespace wits
