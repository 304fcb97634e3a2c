// Periodic traffic, and what peers cannot make each other do.
#include "net/net_fixture.hpp"

namespace wits {
namespace {

TEST(Upkeep, AnAuthoritySendsItsManifestEveryTwoSeconds) {
    NetFixture fixture(yard());
    fixture.gather({"Ann", "Bob"});
    fixture.run(5);
    std::vector<std::uint64_t> bytes;
    std::uint64_t sent = fixture[1].room->traffic().upkeep;
    fixture.run(10, [&] {
        const std::uint64_t now = fixture[1].room->traffic().upkeep;
        bytes.push_back(now - std::exchange(sent, now));
    });
    // All other upkeep traffic is packet headers.
    std::vector<std::size_t> steps;
    for (std::size_t step = 0; step < bytes.size(); ++step) {
        if (2 * bytes[step] > std::ranges::max(bytes)) steps.push_back(step);
    }
    ASSERT_EQ(steps.size(), 5) << testing::PrintToString(bytes);
    EXPECT_EQ(steps.back() - steps.front(), 4 * 60);
}

TEST(Upkeep, NoPeerCanMakeAnotherReadAFile) {
    const Scratch folder;
    const std::string path =
        folder.write("mine.tree.json", R"({"root": {"kind": "ai.status", "params": {"status": "running"}}})");
    NetFixture fixture(yard());
    fixture.gather({"Ann", "Bob"});
    fixture[2].world.send(SetComponent{"Dummy", component::BehaviorTree{{path}}});
    fixture[2].world.send(TunePreset{"guard", Json::object({{"brain", path}})});
    fixture.run(1);
    EXPECT_THAT(fixture[2].rejections(), ElementsAre(HasSubstr("mine.tree.json"), HasSubstr("mine.tree.json")));
    EXPECT_EQ(fixture[1].state("Guard"), "patrol");
}

} // namespace
} // namespace wits
