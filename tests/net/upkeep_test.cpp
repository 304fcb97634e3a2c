// What peers tell each other unasked, and what they cannot make each other do.
#include "net/party.hpp"

namespace wits {
namespace {

TEST(Upkeep, ARunnerAnnouncesWhatItRunsEveryTwoSeconds) {
    Party party(yard());
    party.gather({"Ann", "Bob"});
    party.run(5);
    std::vector<std::uint64_t> bytes;
    std::uint64_t sent = party[1].room->traffic().upkeep;
    party.run(10, [&] {
        const std::uint64_t now = party[1].room->traffic().upkeep;
        bytes.push_back(now - std::exchange(sent, now));
    });
    // All other upkeep is the head of a message.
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
    Party party(yard());
    party.gather({"Ann", "Bob"});
    party[2].world.send(SetComponent{"Dummy", component::BehaviorTree{{path}}});
    party[2].world.send(TunePreset{"guard", Json::object({{"brain", path}})});
    party.run(1);
    EXPECT_THAT(party[2].rejections(), ElementsAre(HasSubstr("mine.tree.json"), HasSubstr("mine.tree.json")));
    EXPECT_EQ(party[1].state("Guard"), "patrol");
}

} // namespace
} // namespace wits
