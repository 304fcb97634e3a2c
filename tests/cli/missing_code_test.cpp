#include "support/sim.hpp"

namespace wits {
namespace {

struct Juggle {
    static Status tick(Tick& /*tick*/) { return Status::running; }
};

TEST(Replay, NamesANodeTypeThatItLacks) {
    WorldOptions options;
    options.registry.addKind<Juggle>("game.juggle");
    Sim sim(World::create({}, options));
    const Recorder recorder(sim.world, {});
    sim.addWithTree("Jester", {}, R"({"kind": "game.juggle"})");
    sim.step(3);
    const std::vector<std::byte> bytes = recorder.save();
    const Scratch folder;
    const Outcome outcome =
        runWits({"replay", folder.write("a.recording", {reinterpret_cast<const char*>(bytes.data()), bytes.size()})});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.out, HasSubstr(R"(uses "game.juggle", which is not built in)"));
}

} // namespace
} // namespace wits
