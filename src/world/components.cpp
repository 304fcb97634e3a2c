// Handing each component to the room that keeps it.
#include "core/text.hpp"
#include "model/field_tables.hpp"
#include "world/state.hpp"

namespace wits {
namespace {

template <class... Cases>
struct Overloads : Cases... {
    using Cases::operator()...;
};
template <class... Cases>
Overloads(Cases...) -> Overloads<Cases...>;

template <class Kind>
constexpr Channel channelOf() {
    if constexpr (std::is_same_v<Kind, component::BehaviorTree>) return Channel::tree;
    if constexpr (std::is_same_v<Kind, component::StateMachine>) return Channel::machine;
    if constexpr (std::is_same_v<Kind, component::Patrol>) return Channel::patrol;
    if constexpr (std::is_same_v<Kind, component::Chase>) return Channel::chase;
    if constexpr (std::is_same_v<Kind, component::Flee>) return Channel::flee;
    return Channel::brain;
}

template <class Kind>
concept LogicComponent = std::is_base_of_v<component::Logic, Kind>;
template <class Kind>
concept HabitComponent = channelOf<Kind>() >= Channel::patrol;

struct Attacher {
    WorldState& world;
    Slot slot;
    const Component& whole;
    const Frame& frame;
    Ticket ticket;

    void operator()(std::monostate /*skipped*/) const {}
    void operator()(const component::Body& /*body*/) const { world.makeups.set(slot, whole); }
    void operator()(const component::Player& player) const {
        shape(player.team);
        world.brains.character(slot); // It respawns at its home.
    }
    void operator()(const component::Perceiver& perceiver) const { shape(perceiver.faction); }
    void operator()(const component::Perceivable& perceivable) const { shape(perceivable.faction); }
    void operator()(const component::Settings& settings) const { world.stage.settings = settings; }
    void operator()(const component::Squad& squad) const { world.squads.tune(slot, squad); }
    void operator()(const component::Spawner& spawner) const { world.crowds.push_back({slot, spawner, ticket}); }
    void operator()(const HabitComponent auto& habit) const { world.brains.habits.add(slot, habit); }

    template <LogicComponent Kind>
    void operator()(const Kind& logic) const {
        world.brains.add(slot, channelOf<Kind>(), logic, *world.brains.library.behavior(logic.asset));
    }

    void operator()(const component::Brain& brain) const {
        const auto profile = *world.brains.presets.profile(brain);
        world.brains.add(slot, brain, profile);
        world.senses.equip(slot, profile->senses);
        world.senses.setActive(slot, brain.active);
        world.squads.join(slot, brain.squad, brain.role);
        join(brain.team ? brain.team : profile->preset.team);
    }

    void operator()(const component::Factions& factions) const {
        world.stage.relations.declare(factions.asset.empty() ? factions
                                                             : *world.brains.library.factions(factions.asset));
    }

    void operator()(const component::PhysicsBody& body) const {
        if (body.shape.type == "box")
            world.level.place(Obstacle{slot, Box::in(frame, body.shape.halfExtents), allOf(body.blocks)});
    }

    void operator()(const Health& /*health*/) const {
        world.makeups.set(slot, whole);
        world.brains.character(slot); // It respawns at its home.
    }

    void operator()(const component::Light& light) const { world.senses.lights.place(slot, light, frame); }

    void operator()(const component::NoiseMaker& maker) const {
        Sound sound = namedSound(maker.kind, {});
        sound.radius = maker.radius.value_or(sound.radius);
        world.senses.noiseMakers.ensure(slot) = {slot, maker.interval, world.stage.now() + maker.interval,
                                                 maker.scatter, sound};
    }

    void operator()(const component::Hazard& hazard) const {
        const Duration now = world.stage.now();
        world.makeups.set(slot, whole);
        world.combat.hazards.ensure(slot) = {slot,
                                             hazard.radius,
                                             hazard.damagePerSecond,
                                             hazard.damageType,
                                             hazard.lifetime ? now + *hazard.lifetime : never,
                                             now};
        world.level.place(Area{slot,
                               hazard.tags.empty() ? std::vector{hazard.damageType} : hazard.tags,
                               {frame.origin, {hazard.radius, 0, hazard.radius}},
                               true});
        if (hazard.light > 0)
            world.senses.lights.place(slot, {.intensity = hazard.light, .range = hazard.radius + 6}, frame, true);
    }

    void operator()(const component::Door& door) const {
        world.level.place(Obstacle{slot, Box::in(frame, door.halfExtents), allOf(door.blocks), true, door.open});
    }

    void operator()(const component::Area& area) const {
        const float radius = area.radius.value_or(0);
        world.level.place(Area{slot,
                               {area.tag},
                               Box::in(frame, area.halfExtents.value_or(Vec3{radius, 0, radius})),
                               area.radius.has_value()});
    }

    static Passages allOf(const std::vector<Passage>& passages) {
        Passages all = 0;
        for (const Passage passage : passages) all |= only(passage);
        return all;
    }

    void shape(Symbol team) const {
        world.makeups.set(slot, whole);
        join(team);
    }

    /// The faction of a bare component on the same entity outranks the team of a player or a brain.
    void join(Symbol team) const {
        const Makeup& makeup = world.makeups.of(slot);
        if (const auto* given = makeup.find<component::Perceiver>(); given != nullptr && given->faction)
            team = given->faction;
        if (const auto* given = makeup.find<component::Perceivable>(); given != nullptr && given->faction)
            team = given->faction;
        if (team) world.stage.entities.identity(slot).team = team;
    }
};

} // namespace

Refusal refusalFrom(const Diagnostics& diagnostics) {
    const auto first = std::ranges::find(diagnostics, Severity::error, &Diagnostic::severity);
    return first != diagnostics.end() ? Refusal(first->message) : std::nullopt;
}

Refusal vet(WorldState& world, const Component& component) {
    Library& library = world.brains.library;
    const Overloads check{
        [&](const LogicComponent auto& logic) { return refusalFrom(library.behavior(logic.asset).diagnostics()); },
        [&](const component::Brain& brain) {
            if (Refusal refusal = refusalFrom(world.brains.presets.profile(brain).diagnostics())) return refusal;
            return brain.script ? refusalFrom(library.script(brain.script)) : Refusal();
        },
        [&](const component::Squad& squad) { return refusalFrom(library.tactic(squad.tactic)); },
        [&](const component::Perceiver& perceiver) {
            return perceiver.asset.empty() ? Refusal() : refusalFrom(library.perception(perceiver.asset).diagnostics());
        },
        [&](const component::Factions& factions) {
            return factions.asset.empty() ? Refusal() : refusalFrom(library.factions(factions.asset).diagnostics());
        },
        [&](const component::Spawner& spawner) -> Refusal {
            if (!world.ways) return "a spawner needs ground to place things on, and this world has no navigation";
            for (const Component& each : spawner.components) {
                if (Refusal refusal = vet(world, each)) return refusal;
            }
            return {};
        },
        [](const auto&) { return Refusal(); }};
    return std::visit(check, component.kind);
}

void attach(WorldState& world, Slot slot, const Component& component, const Frame& frame, Ticket ticket) {
    std::visit(Attacher{world, slot, component, frame, ticket}, component.kind);
}

bool detach(WorldState& world, Slot slot, const Component& kind) {
    const bool isDoor = world.level.obstacles().has(slot) && world.level.obstacles().find(slot)->isDoor;
    const Overloads remove{
        [&]<HabitComponent Kind>(const Kind&) { return world.brains.habits.remove(slot, channelOf<Kind>()); },
        [&]<LogicComponent Kind>(const Kind&) { return world.brains.remove(slot, channelOf<Kind>()); },
        [&](const component::Brain&) { return world.brains.remove(slot, Channel::brain); },
        [&](const component::PhysicsBody&) { return !isDoor && world.level.remove(slot); },
        [&](const component::Door&) { return isDoor && world.level.remove(slot); },
        [&](const component::Squad&) { return world.squads.untune(slot); },
        [&](const component::Light&) { return world.senses.lights.lamps.remove(slot); },
        [&](const component::NoiseMaker&) { return world.senses.noiseMakers.remove(slot); },
        [&](const component::Hazard&) {
            if (!world.combat.hazards.remove(slot)) return false;
            world.level.removeArea(slot);
            if (const Lights::Lamp* lamp = world.senses.lights.lamps.find(slot); lamp != nullptr && lamp->glow)
                world.senses.lights.lamps.remove(slot);
            return world.makeups.remove(slot, kind);
        },
        [&](const component::Area&) { return world.level.removeArea(slot); },
        [&](const auto&) { return world.makeups.remove(slot, kind); }};
    return std::visit(remove, kind.kind);
}

} // namespace wits
