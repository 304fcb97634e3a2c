// The commands of `AbilitySystem`, and the effects that reach other systems: crowd control, threat, noise and spawning.
#include "brain/fighting/ability_system.hpp"
#include "core/text.hpp"
#include "model/field_tables.hpp"

#include <fmt/format.h>

namespace wits::brain {
namespace {

void joinTeam(std::vector<Component>& components, Symbol team) {
    for (Component& each : components) {
        if (auto* brain = std::get_if<component::Brain>(&each.kind); brain != nullptr && !brain->team)
            brain->team = team;
        if (auto* spawner = std::get_if<component::Spawner>(&each.kind)) joinTeam(spawner->components, team);
    }
}

/// Puts the NPCs of a node on their owner's team unless they name one, and numbers any name that is in use.
void adopt(Node& node, Symbol team, FunctionRef<bool(const std::string&)> isTaken) {
    const std::string name = node.name;
    for (int number = 2; !name.empty() && isTaken(node.name); ++number) node.name = fmt::format("{} {}", name, number);
    joinTeam(node.components, team);
    for (Node& child : node.children) adopt(child, team, isTaken);
}

bool hasName(const Node& node, const std::string& name) {
    return node.name == name ||
           std::ranges::any_of(node.children, [&](const Node& child) { return hasName(child, name); });
}

} // namespace

void AbilitySystem::apply(CommandCall& call) {
    call.dispatch(Overloads{[&](const UseAbility& command) { return useByCommand(command, call); },
                            [&](const Interrupt& /*command*/) -> Rejection {
                                Cast* cast = casts_.find(call.slot);
                                if (cast == nullptr || cast->stage != Stage::windUp) return "it is not winding up";
                                if (!cast->interruptible)
                                    return inQuotes(cast->ability.text()) + " cannot be interrupted";
                                interrupt(*cast);
                                return {};
                            }});
}

Rejection AbilitySystem::useByCommand(const UseAbility& command, const CommandCall& call) {
    const Slot slot = call.slot;
    const Ability* ability = find(slot, command.ability);
    if (ability == nullptr) {
        std::vector<std::string_view> known;
        for (const Ability& each : abilitiesOf(slot)) known.push_back(each.name.text());
        return fmt::format("it has no ability called {}{}", inQuotes(command.ability.text()),
                           didYouMean(command.ability.text(), known));
    }
    if (Rejection rejection = call.requireExists(command.target)) return rejection;
    if (services_.combat.isDead(slot)) return "it is dead";
    if (control_.isStunned(slot)) return "it is stunned";
    if (const Cast* cast = casts_.find(slot); cast != nullptr && cast->isActive() && !cast->timedByNode)
        return "it is busy with " + inQuotes(cast->ability.text());
    if (!isReady(slot, *ability)) return inQuotes(command.ability.text()) + " is not ready";

    services_.combat.invalidateIndex();
    const MindImpl user = contextOf(slot);
    const Mind& mind = user.mind;
    const bool isOnSelf = ability->target == Ability::Target::self;
    // A cone, a line and a projectile need only a direction.
    const bool isDirected = ability->area.cone || ability->area.line ||
                            (ability->delivery == Ability::Delivery::projectile && !ability->area.circle);
    std::optional<Spot> target;
    if (isOnSelf || command.target || command.position)
        target = mind.spotFor(isOnSelf ? mind.self()
                                       : (command.target ? call.entityOf(command.target) : Value(*command.position)));
    if (target && !isDirected && !isInRange(user, *ability, *target))
        return "its target is out of range, or behind something";
    if (!target) target = targetByRule(user, *ability);
    if (!target && isDirected)
        target = mind.spotFor(mind.position() + forward(mind.yaw()) * rangeOf(user, *ability, {}));
    if (!target) return inQuotes(command.ability.text()) + " has no target";
    start(castOf(user, *ability, *target));
    return {};
}

void AbilitySystem::applyEffects() {
    for (const combat::Hit& hit : std::exchange(services_.combat.landedHits, {})) {
        const Slot slot = sim_.entities.find(hit.target);
        if (slot == noSlot || services_.combat.isDead(slot)) continue;
        Cast* cast = casts_.find(slot);
        if (cast != nullptr && cast->stage == Stage::windUp && cast->interruptible && hit.effects.stun > 0)
            interrupt(*cast);
        control_.afflict(slot, hit.effects, hit.from);
        if (hit.effects.threat > 0) threat_.add(slot, hit.by, hit.effects.threat);
        if (hit.effects.taunt > 0) threat_.taunt(slot, hit.by, Duration::seconds(std::min(hit.effects.taunt, 3'600.F)));
    }
    for (const combat::Impact& impact : std::exchange(services_.combat.impacts, {})) {
        if (impact.noise)
            services_.senses.makeNoise(senses::namedSound(impact.noise, impact.position, {{}, impact.team}));
        const Slot user = sim_.entities.find(impact.by);
        if (const Ability* ability = find(user, impact.ability)) spawnFor(user, *ability, impact.position);
    }
}

void AbilitySystem::spawnFor(Slot user, const Ability& ability, Vec3 position) {
    Diagnostics problems;
    FieldPass pass{.diagnostics = problems, .extensions = &sim_.extensions};
    Spawn spawn{.owner = sim_.entities.id(user)};
    if (ability.spawn.is(Json::Type::null) || !readFields(ability.spawn, spawn.node, pass)) return;
    // The node's own transform is relative to the place, and to the direction in which the user faces.
    Transform& transform = spawn.node.transform;
    const float yaw = sim_.entities.pose(user).yaw;
    transform.position = AffineTransform::of(position, {0, yaw, 0}, {1, 1, 1}).point(transform.position);
    transform.rotation.y += yaw;
    adopt(spawn.node, sim_.entities.team(user), [&](const std::string& name) {
        return sim_.entities.findByName(name) != noSlot ||
               std::ranges::any_of(services_.commands, [&](const BrainCommand& each) {
                   const auto* other = std::get_if<Spawn>(&each.command);
                   return other != nullptr && hasName(other->node, name);
               });
    });
    services_.commands.push_back({sim_.entities.id(user), std::move(spawn)});
}

} // namespace wits::brain
