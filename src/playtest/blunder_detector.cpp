// `BlunderDetector`: runs every detector on every NPC, and applies waivers.
#include "core/text.hpp"
#include "model/field_tables.hpp"
#include "playtest/detectors/decisions.hpp"
#include "playtest/detectors/movement.hpp"
#include "playtest/detectors/under_attack.hpp"
#include "playtest/npcs.hpp"
#include "wits/playtest.hpp"

namespace wits::playtest {

constexpr Duration repeatInterval = Duration::seconds(10);

/// Everything that is known about one NPC in its current life.
struct WatchedNpc {
    Npc npc;
    /// A copy of the NPC's own waiver, which must still apply in the step that removes the NPC.
    std::vector<BlunderKind> waived;
    bool decides = false;
    std::map<BlunderKind, Duration> reportedAt;

    UnderAttackDetector underAttack;
    std::tuple<InsideGeometryDetector, StuckDetector, WaypointDetector, JitterDetector> movement;
    std::tuple<FutileAttackDetector, FriendlyFireDetector, TargetThrashDetector, StateFlickerDetector> decisions;

    void refresh(const world::WorldInspector& inspector, bool isNew) {
        const Pose& pose = inspector.entities().pose(npc.slot);
        npc.moved = isNew ? Vec3{} : pose.position - npc.position;
        npc.turned = isNew ? 0 : wrapAngle(pose.yaw - npc.yaw);
        npc.position = pose.position;
        npc.yaw = pose.yaw;
        const brain::Brain* brain = inspector.brain(npc.slot);
        npc.resolved = brain != nullptr ? brain->resolved : nullptr;
        if (const combat::HealthState* health = inspector.health(npc.slot)) npc.maxHealth = health->max;
        // A brain that the game has switched off, as for a cutscene, is not expected to defend itself.
        decides = brain != nullptr ? brain->active : npc.world->runner(npc.entity) != nullptr;
        const auto* waiver = findComponent<component::Waiver>(inspector.statelessComponents(npc.slot));
        waived = waiver != nullptr && !waiver->radius ? waiver->blunders : std::vector<BlunderKind>();
    }

    void observe(bool timeHasPassed, Observations& found) {
        const auto observeAll = [&](auto&... detectors) { (detectors.observe(npc, found), ...); };
        if (decides) underAttack.observe(npc, found);
        if (timeHasPassed && npc.slot != noSlot) std::apply(observeAll, movement);
        std::apply(observeAll, decisions);
    }
};

namespace {

/// An NPC that is meant to be killed for free need not react to the hits either.
bool covers(const std::vector<BlunderKind>& waived, BlunderKind kind) {
    return std::ranges::count(waived, kind) > 0 ||
           (kind == BlunderKind::ignoredDamage && covers(waived, BlunderKind::freeKill));
}

/// Returns whether a waiver for a place, or for the whole scene, covers a blunder.
bool isWaivedByScene(const world::WorldInspector& inspector, const Blunder& blunder, std::optional<Vec3> attackerAt) {
    for (Slot slot = 0; slot < inspector.entities().slots(); ++slot) {
        const auto* waiver = findComponent<component::Waiver>(inspector.statelessComponents(slot));
        if (waiver == nullptr || !covers(waiver->blunders, blunder.kind)) continue;
        const auto isNear = [&](Vec3 point) {
            return length(inspector.entities().position(slot) - point) <= *waiver->radius;
        };
        if (waiver->radius ? isNear(blunder.position) || (attackerAt && isNear(*attackerAt)) : !isNpc(inspector, slot))
            return true;
    }
    return false;
}

} // namespace
} // namespace wits::playtest

namespace wits {

struct BlunderDetector::State {
    std::map<Entity, playtest::WatchedNpc> watched;
    std::vector<Blunder> blunders;
    std::uint64_t steps = 0;

    /// Updates the list of NPCs, and gives each the events that concern it.
    void gather(const World& world);
    void report(playtest::WatchedNpc& subject, const playtest::Observation& observation);
};

void BlunderDetector::State::gather(const World& world) {
    const world::WorldInspector inspector(world);
    for (auto& [entity, each] : watched) {
        each.npc.world = &world;
        each.npc.slot = noSlot;
        each.npc.events.clear();
        each.npc.hitsDealt.clear();
    }
    for (Slot slot = 0; slot < inspector.entities().slots(); ++slot) {
        if (!playtest::isNpc(inspector, slot)) continue;
        const auto [found, isNew] = watched.try_emplace(inspector.entities().id(slot));
        playtest::Npc& npc = found->second.npc;
        npc.world = &world;
        npc.entity = found->first;
        npc.slot = slot;
        found->second.refresh(inspector, isNew);
    }
    for (const Event& event : world.events()) {
        if (const auto subject = watched.find(event.entity); subject != watched.end())
            subject->second.npc.events.push_back(&event);
        const bool isHit = (event.type == EventType::damaged || event.type == EventType::hit) && event.amount() > 0;
        if (const auto attacker = watched.find(event.by());
            isHit && attacker != watched.end() && event.by() != event.entity)
            attacker->second.npc.hitsDealt.push_back(&event);
    }
}

void BlunderDetector::State::report(playtest::WatchedNpc& subject, const playtest::Observation& observation) {
    const playtest::Npc& npc = subject.npc;
    const auto last = subject.reportedAt.find(observation.kind);
    if (last != subject.reportedAt.end() && npc.now() < last->second + playtest::repeatInterval) return;
    const std::string name = npc.nameOf(npc.entity);
    Blunder blunder{observation.kind,
                    npc.entity,
                    name,
                    observation.position.value_or(npc.position),
                    npc.now(),
                    npc.world->steps(),
                    printable(name + " " + observation.what)};
    if (playtest::covers(subject.waived, blunder.kind) ||
        playtest::isWaivedByScene(npc.inspector(), blunder, observation.attackerAt))
        return;
    subject.reportedAt[observation.kind] = npc.now();
    blunders.push_back(std::move(blunder));
}

BlunderDetector::BlunderDetector() : state_(std::make_unique<State>()) {}
BlunderDetector::BlunderDetector(BlunderDetector&& other) noexcept = default;
BlunderDetector& BlunderDetector::operator=(BlunderDetector&& other) noexcept = default;
BlunderDetector::~BlunderDetector() = default;

std::span<const Blunder> BlunderDetector::observe(const World& world) {
    State& state = *state_;
    state.blunders.clear();
    const std::uint64_t elapsed = world.steps() - std::exchange(state.steps, world.steps());
    if (elapsed > 1 || world.damaged()) state.watched.clear();
    if (world.damaged()) return {};
    state.gather(world);

    const world::WorldInspector inspector(world);
    playtest::Observations found;
    for (auto each = state.watched.begin(); each != state.watched.end();) {
        const playtest::Npc& npc = each->second.npc;
        const combat::HealthState* health = inspector.health(npc.slot);
        const bool isGone = npc.slot == noSlot || (health != nullptr && health->dead);
        if (!isGone || npc.find(EventType::died) != nullptr) each->second.observe(elapsed > 0 && !isGone, found);
        for (const playtest::Observation& observation : std::exchange(found, {}))
            state.report(each->second, observation);
        each = isGone ? state.watched.erase(each) : std::next(each);
    }
    return state.blunders;
}

std::string_view nameOf(BlunderKind kind) {
    const Json name = writeFields(kind);
    return name.is(Json::Type::text) ? Symbol(name.text()).text() : "unknown";
}

} // namespace wits
