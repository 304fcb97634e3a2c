#include "support/sim.hpp"
#include "wits/host.hpp"
#include "wits/wits.h"

namespace wits {
namespace {

TEST(Profiler, EachPhaseBeginsAndEndsInOrderEvenIfAHookThrows) {
    Texts calls;
    Host host;
    host.beginPhase = [&](const char* phase) {
        calls.push_back(std::string("+") + phase);
        throw std::runtime_error("the profiler is full");
    };
    host.endPhase = [&](const char* phase) { calls.push_back(std::string("-") + phase); };
    World world = *World::create({}, {.host = std::make_shared<const Host>(host)});
    ASSERT_TRUE(world.step(Duration::hz(30)));

    Texts expected;
    for (const StepStats::Phase& phase : world.stats().phases) {
        for (const char* sign : {"+", "-"}) expected.push_back(sign + std::string(phase.name));
    }
    EXPECT_THAT(calls, Contains("+think"));
    EXPECT_EQ(calls, expected);
}

TEST(Profiler, ACProgramGetsThePhasesToo) {
    Texts calls;
    const auto note = [](void* user, const char* phase) { static_cast<Texts*>(user)->emplace_back(phase); };
    const WitsOptions options{.size = sizeof options, .user = &calls, .begin_phase = note, .end_phase = note};
    WitsWorld world = 0;
    ASSERT_EQ(wits_create(&options, &world), WITS_OK);
    calls.clear();
    wits_step(world, 0);
    EXPECT_THAT(calls, ElementsAre("commands", "commands"));
    wits_destroy(world);
}

} // namespace
} // namespace wits
