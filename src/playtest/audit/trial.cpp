#include "playtest/audit/trial.hpp"

#include "playtest/npcs.hpp"
#include "playtest/runs.hpp"

#include <fmt/format.h>

namespace wits::playtest {
namespace {

/// A run without a bot, and a lure, may take this many times the length of a trial.
constexpr int longRunFactor = 4;
constexpr std::uint64_t stepsPerDecision = 8;

/// Returns the NPCs with one of each type first, then a second of each, and so on.
std::vector<Entity> npcsByVariety(const World& world) {
    const world::WorldInspector inspector(world);
    std::map<std::string, int> counts;
    std::map<Entity, int> turns;
    std::vector<Entity> npcs = npcsIn(world);
    for (const Entity npc : npcs) {
        const brain::Brain* brain = inspector.brain(inspector.entities().find(npc));
        turns[npc] = counts[brain != nullptr ? brain->resolved->key + std::string(brain->script().text()) : ""]++;
    }
    std::ranges::stable_sort(npcs, {}, [&](Entity npc) { return turns[npc]; });
    return npcs;
}

/// Plays a trial in `world`, until it ends or `afterStep` returns false. Returns whether the tactic applied.
bool playTrial(World& world, const AuditScene& scene, const Trial& trial, Duration length,
               const std::function<bool()>& afterStep) {
    const Duration longRun{length.flicks * longRunFactor};
    if (trial.tactic == nullptr) {
        while (world.now() < longRun && (stepAsGame(world), afterStep())) {
        }
        return true;
    }
    Bot bot(world, *scene.ground(), trial.npc, hashCombine(hashCombine(trial.seed, trial.npc.id), trial.variation));
    if (!bot.hasOpponent() || (trial.tactic->shoots && !bot.canHurtNpc())) return false;
    const BotScript script = trial.tactic->start(bot, trial.variation);
    if (!script) return false;
    for (Duration end = length; world.now() < end;) {
        stepAsGame(world);
        if (!afterStep()) break;
        if (world.steps() % stepsPerDecision != 0) continue;
        const BotPhase phase = bot.hasOpponent() ? script() : BotPhase::finished;
        if (phase == BotPhase::finished) break;
        if (phase == BotPhase::luring) end = std::min(world.now(), longRun) + length;
    }
    return true;
}

World worldFor(const AuditScene& scene, const Trial& trial) {
    return scene.makeWorld(trial.seed, trial.tactic != nullptr ? AuditScene::Control::bot : AuditScene::Control::scene);
}

} // namespace

std::vector<Trial> planTrials(const AuditScene& scene, const AuditSettings& settings, Diagnostics& warnings) {
    // Every trial simulates all NPCs, so in a crowd the bots take on fewer of them with each seed.
    constexpr std::size_t crowdBudget = 2'500;
    std::vector<Entity> npcs = npcsByVariety(scene.makeWorld(scene.firstSeed(), AuditScene::Control::scene));
    if (npcs.empty() || scene.ground() == nullptr) {
        warnings.warning(scene.scene().file, {},
                         npcs.empty() ? "no bot plays this scene, because it starts with no NPC"
                                      : "no bot plays this scene, because it has no walkable ground");
        npcs.clear();
    }
    const std::size_t perSeed = npcs.empty() ? 0 : std::clamp<std::size_t>(crowdBudget / npcs.size(), 1, npcs.size());
    const auto seeds = static_cast<std::size_t>(settings.seeds);
    if (perSeed * seeds < npcs.size()) {
        warnings.warning(
            scene.scene().file, {},
            fmt::format("the bots take on {} of the {} NPCs, and the detectors watch all; more seeds cover more",
                        perSeed * seeds, npcs.size()));
    }

    std::vector<Trial> trials;
    trials.reserve(seeds);
    for (std::size_t round = 0; round < seeds; ++round) trials.push_back({scene.firstSeed() + round});
    for (const BotTactic& tactic : botTactics()) {
        for (std::size_t turn = 0; turn < perSeed * seeds; ++turn) {
            const int firstVariation = static_cast<int>(turn / npcs.size()) * tactic.variations;
            for (int variation = firstVariation; variation < firstVariation + tactic.variations; ++variation)
                trials.push_back({scene.firstSeed() + turn / perSeed, &tactic, npcs[turn % npcs.size()], variation});
        }
    }
    return trials;
}

TrialResult runTrial(const AuditScene& scene, const Trial& trial, Duration length) {
    World world = worldFor(scene, trial);
    const Entity bot = trial.tactic != nullptr ? botIn(world) : Entity{};
    TrialResult result;
    BlunderDetector detector;
    detector.observe(world);
    std::set<std::pair<Entity, BlunderKind>> seen;
    result.played = playTrial(world, scene, trial, length, [&] {
        for (const Blunder& blunder : detector.observe(world)) {
            if (!seen.emplace(blunder.entity, blunder.kind).second) continue;
            const std::optional<Body> body = world.body(bot);
            result.findings.push_back({blunder, trial.tactic != nullptr ? std::string(trial.tactic->name) : "none",
                                       trial.seed, body ? std::optional(body->position) : std::nullopt});
        }
        for (const Event& event : world.events()) {
            if (event.type == EventType::scriptFailed && result.warnings.empty())
                result.warnings.warning(std::string(event.file()), {static_cast<std::uint32_t>(event.line())},
                                        "a script fails: " + std::string(event.message()));
        }
        return true;
    });
    return result;
}

std::vector<std::byte> recordTrial(const AuditScene& scene, const Trial& trial, Duration length,
                                   const Blunder& blunder) {
    World world = worldFor(scene, trial);
    Recorder recorder(world, scene.scene().navigation, {scene.title()});
    playTrial(world, scene, trial, length, [&] { return world.now() < blunder.time + aftermath; });
    return saveWithBookmark(recorder, {blunder.step, blunder.entity, blunder.text});
}

} // namespace wits::playtest
