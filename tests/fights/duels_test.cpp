// Every preset against every other, and against players who try to win for free.
#include "arena.hpp"

#include <deque>

namespace wits {
namespace {

/// Watches one NPC for blunders.
class Referee {
public:
    Referee(const Arena& arena, std::string name, const Preset& preset)
        : arena_(arena), name_(std::move(name)), entity_(arena.world.find(name_)), restingAt_(arena.at(name_)),
          mustReact_(preset.move.run > 0 && preset.engagement.whenAttacked != Engagement::Answer::ignore) {}

    void afterStep() {
        const Vec3 position = arena_.at(name_);
        if (reversals_.add(position) && !isJostled() && countRecent(reversalTimes_, 2) > 5) report("oscillates");
        if (length(position - restingAt_) > 0.5F || arena_.world.bearing(entity_).pose) react();
        for (const Event& event : arena_.world.events()) {
            if (event.entity == entity_) judge(event);
        }
    }

    /// The first instance of each kind of blunder, with what led up to it.
    std::map<std::string, std::string> blunders;

private:
    void judge(const Event& event) {
        if (event.type == EventType::stateChanged && countRecent(changeTimes_, 4) > 8) report("dithers");
        if (event.type == EventType::acted) react();
        if (event.type == EventType::acted && event.action() == "attack" && !hasLineTo(event.position()))
            report("swings at a wall");
        if (event.type != EventType::damaged || !mustReact_) return;
        unansweredSince_ = std::min(unansweredSince_, arena_.now());
        if (arena_.now() > unansweredSince_ + 2.5) report("stands and takes it");
    }
    void report(const std::string& blunder) {
        const Texts states = arena_.statesEntered(name_);
        const Vec3 position = arena_.at(name_);
        blunders.try_emplace(
            blunder, fmt::format("{:.1f} s at ({:.1f}, {:.1f}) after {}", arena_.now(), position.x, position.z,
                                 fmt::join(std::span(states).last(std::min<std::size_t>(states.size(), 8)), " ")));
    }
    void react() {
        restingAt_ = arena_.at(name_);
        unansweredSince_ = INFINITY;
    }
    /// Returns whether a moving player presses against the NPC, which then cannot keep its course.
    [[nodiscard]] bool isJostled() const {
        const std::optional<Body> player = arena_.world.body(arena_.world.find("Player"));
        return player && player->velocity != Vec3{} &&
               length(player->position - arena_.at(name_)) < player->radius + arena_.body(name_).radius + 0.25F;
    }
    [[nodiscard]] bool hasLineTo(Vec3 feet) const {
        return std::ranges::any_of(std::array{0.3F, 1.2F, 1.6F}, [&](float height) {
            return arena_.world.clear(arena_.at(name_) + Vec3{0, 1, 0}, feet + Vec3{0, height, 0}, Passage::shot);
        });
    }
    /// Adds this moment to `times`, and returns how many of them lie within the last `seconds`.
    std::size_t countRecent(std::deque<double>& times, double seconds) const {
        times.push_back(arena_.now());
        while (times.front() < arena_.now() - seconds) times.pop_front();
        return times.size();
    }

    const Arena& arena_;
    std::string name_;
    Entity entity_;
    Vec3 restingAt_;
    bool mustReact_;
    double unansweredSince_ = INFINITY;
    ReversalCounter reversals_;
    std::deque<double> reversalTimes_;
    std::deque<double> changeTimes_;
};

const std::vector<CatalogueEntry>& allPresets() {
    static const std::vector<CatalogueEntry> all = builtInPresets();
    return all;
}

void addPillars(Arena& arena) {
    arena.box({5, 1.5F, 2}, {1, 1.5F, 1});
    arena.box({-6, 1.5F, -5}, {2, 1.5F, 0.5F});
}

class Duel : public testing::TestWithParam<Variant> {};

INSTANTIATE_TEST_SUITE_P(, Duel, testing::Values(Variant{false, false, 1}, Variant{true, true, 2}),
                         testing::PrintToStringParamName());

TEST_P(Duel, NoPresetBlundersAgainstAnother) {
    for (auto first = allPresets().begin(); first != allPresets().end(); ++first) {
        for (auto second = first; second != allPresets().end(); ++second) {
            Arena arena(GetParam());
            addPillars(arena);
            arena.npc("A", first->name, {0, 0, -4}, R"(, "team": "players")");
            arena.npc("B", second->name, {0.5F, 0, 4}, R"(, "team": "enemies")", 3.14F);
            Referee a(arena, "A", first->preset);
            Referee b(arena, "B", second->preset);
            arena.runUntil(20, [&] {
                a.afterStep();
                b.afterStep();
                return false;
            });
            EXPECT_THAT(a.blunders, IsEmpty()) << first->name << " against " << second->name;
            EXPECT_THAT(b.blunders, IsEmpty()) << second->name << " against " << first->name;
        }
    }
}

/// How a player moves. `act` is called once a second.
struct PlayerStyle {
    const char* name;
    Vec3 start;
    void (*act)(Arena& arena, int second);
};

constexpr std::array playerStyles{
    PlayerStyle{"stands", {0, 0, 6}, [](Arena&, int) {}},
    PlayerStyle{"snipes", {0, 0, 28}, [](Arena&, int) {}},
    PlayerStyle{"walks away", {0, 0, 2}, [](Arena& arena, int) { arena.walk("Player", {0, 0, 28}, 1.2F); }},
    PlayerStyle{"circles",
                {0, 0, 3},
                [](Arena& arena, int second) {
                    const auto angle = static_cast<float>(second + 1);
                    arena.walk("Player", arena.place("Npc") + Vec3{std::sin(angle), 0, std::cos(angle)} * 3, 3);
                }},
    PlayerStyle{"perches", {4.3F, 3, 2}, [](Arena&, int) {}},
    PlayerStyle{"hides",
                {5, 0, 4},
                [](Arena& arena, int second) { arena.walk("Player", {second % 4 < 2 ? 2.F : 6.F, 0, 4}, 3); }},
};

TEST_P(Duel, NoPresetBlundersAgainstAPlayer) {
    for (const CatalogueEntry& entry : allPresets()) {
        for (const PlayerStyle& style : playerStyles) {
            Arena arena(GetParam());
            addPillars(arena);
            arena.add("Player", arena.mirror(style.start),
                      fmt::format(R"({{"component": "player"}},
                {{"component": "health", "max": 1e6}}, {{"component": "body", "movedBy": "{}"}})",
                                  style.start.y > 0 ? "host" : "wits"));
            arena.npc("Npc", entry.name, {0, 0, -2});
            Referee referee(arena, "Npc", entry.preset);
            for (int second = 0; second < 24; ++second) {
                style.act(arena, second);
                arena.world.send(Shoot{"Player", EntityRef("Npc"), entry.preset.combat.health.most / 20});
                arena.run(1, [&] { referee.afterStep(); });
            }
            EXPECT_THAT(referee.blunders, IsEmpty()) << entry.name << " against a player who " << style.name;
        }
    }
}

/// Returns the positions and states of an NPC during a fight that a second, unseen player takes no part in.
Texts fightBeside(Variant variant, const std::string& preset, Vec3 hiddenGoal) {
    Arena arena(variant);
    addPillars(arena);
    arena.room({-18, 0, 0}, 4, 10);
    arena.player("Hidden", {-18, 0, 0});
    arena.walk("Hidden", hiddenGoal, 1);
    arena.player("Player", {0, 0, 8});
    arena.npc("Friend", "guard", {2, 0, 0});
    arena.npc("Npc", preset, {});
    Texts history;
    arena.eachSecond(12, [&](int second) {
        arena.world.send(Shoot{"Player", EntityRef(second % 2 == 0 ? "Friend" : "Npc"), 7});
        history.push_back(fmt::format("{} {} {}", arena.at("Npc").x, arena.at("Npc").z, arena.state("Npc")));
    });
    return history;
}

TEST_P(Duel, AnUnsensedPlayerChangesNothing) {
    for (const CatalogueEntry& entry : allPresets())
        EXPECT_EQ(fightBeside(GetParam(), entry.name, {-15, 0, 9}), fightBeside(GetParam(), entry.name, {-21, 0, -9}))
            << entry.name;
}

/// Returns the positions and yaws of a wounded NPC whose enemy vanishes after a while.
Texts fightWith(const std::string& preset, const std::string& trait, int value) {
    Arena arena;
    arena.player("Player", {0, 0, 6});
    arena.npc("Npc", preset, {},
              fmt::format(R"(, "team": "enemies", "settings": {{"character": {{"{}": {}}}}})", trait, value));
    arena.apply(Damage{"Npc", 0.5F * arena.world.bearing(arena.world.find("Npc")).maxHealth, "Player"});
    Texts history;
    arena.eachSecond(20, [&](int second) {
        if (second == 4) arena.world.send(Despawn{"Player"});
        history.push_back(fmt::format("{} {} {}", arena.at("Npc").x, arena.at("Npc").z, arena.state("Npc")));
    });
    return history;
}

TEST(Traits, SelfPreservationAndCampingAffectEveryPresetThatFights) {
    for (const char* preset : {"guard", "sentry", "listener", "nightwatch", "melee", "chaser", "swarm", "boss",
                               "companion", "ranged", "sniper", "turret"}) {
        EXPECT_NE(fightWith(preset, "camping", 0), fightWith(preset, "camping", 1)) << preset;
        if (std::string_view(preset) == "turret") continue; // It cannot retreat.
        EXPECT_NE(fightWith(preset, "selfPreservation", 0), fightWith(preset, "selfPreservation", 1)) << preset;
    }
}

} // namespace
} // namespace wits
