#include "support/sim.hpp"

#include <fmt/format.h>

namespace wits {
namespace {

Sim simWithBarks(const std::string& barks, std::initializer_list<float> guardsAt) {
    Sim sim;
    sim.apply(DefinePreset{"talker", json(fmt::format(R"({{"base": "guard", "barks": {{{}}}}})", barks))});
    for (const float x : guardsAt)
        sim.add(fmt::format("G{}", x), {x, 0, 0}, R"({"component": "brain", "preset": "talker"})");
    return sim;
}

Texts linesSaid(const Sim& sim) {
    Texts lines;
    for (const auto& [time, event] : sim.all(EventType::said)) lines.emplace_back(event.text());
    return lines;
}

TEST(Barks, FourGuardsWhoHearOneNoiseSayOneLineAndOneAnswers) {
    Sim sim = simWithBarks(R"("heard": [{"text": "Who?", "id": "who", "reply": {"text": "Rats.", "id": "rats"}}])",
                           {0, 2, 3, 6});
    sim.apply(Noise{{3, 0, 5}});
    sim.run(5);
    EXPECT_THAT(linesSaid(sim), ElementsAre("Who?", "Rats."));
    const auto said = sim.all(EventType::said);
    EXPECT_EQ(said.at(0).event.lineId(), "who");
    EXPECT_EQ(said.at(1).event.lineId(), "rats");
    EXPECT_NE(said[0].event.entity, said[1].event.entity);
    EXPECT_NEAR(said[1].time - said[0].time, 1.5, 0.1);
}

TEST(Barks, TheCooldownIsSharedOnlyInEarshotAndNoLineFollowsItself) {
    Sim sim = simWithBarks(R"("idle": ["a", "b", "c"])", {0, 2, 35});
    for (int second = 0; second < 160; ++second) {
        for (const char* name : {"G0", "G2"}) sim.apply(Bark{name, "idle"});
        sim.run(1);
    }
    const Texts lines = linesSaid(sim);
    EXPECT_EQ(lines.size(), 20);
    EXPECT_EQ(std::ranges::adjacent_find(lines), lines.end());
    sim.apply(Bark{"G0", "idle"});
    sim.apply(Bark{"G35", "idle"});
    EXPECT_EQ(linesSaid(sim).size(), 22);
}

TEST(Barks, AGuardSpeaksAsHeSpotsLosesAndGivesUp) {
    Sim sim = simWithBarks(R"("spotted": ["Hey!"], "lost": ["Gone?"], "giveUp": ["Oh well."], "heard": ["Eh?"])", {0});
    sim.add("Thief", {0, 0, 17}, R"({"component": "player"})");
    ASSERT_TRUE(sim.runUntil(3, [&] { return sim.state("G0") == "chase"; }));
    sim.run(1.5);
    sim.apply(Teleport{"Thief", Vec3{38, 0, -38}});
    sim.run(20);
    EXPECT_THAT(linesSaid(sim), ElementsAre("Hey!", "Gone?", "Oh well."));
}

} // namespace
} // namespace wits
