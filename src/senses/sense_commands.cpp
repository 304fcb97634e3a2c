// The commands and components that `PerceptionSystem` handles.
#include "senses/perception_system.hpp"

namespace wits::senses {
namespace {

struct SenseCommands {
    PerceptionSystem& senses;
    const SimContext& sim;
    const CommandCall& call;
    Slot slot = call.slot;

    [[nodiscard]] Rejection requireSenses(const EntityRef& who) const {
        return senses.sensors.has(slot) ? call.requireExists(who) : "it has no brain or perceiver";
    }

    Rejection operator()(const Noise& command) const {
        if (Rejection rejection = call.requireExists(command.by)) return rejection;
        Sound sound = namedSound(command.kind, command.position,
                                 command.by ? sim.relationKey(sim.entities.resolve(command.by)) : Relations::Key{});
        sound.radius = command.radius.value_or(sound.radius);
        sound.alarming = command.alarming.value_or(sound.alarming);
        senses.makeNoise(sound);
        return {};
    }

    Rejection operator()(const Stimulus& command) const {
        if (Rejection rejection = requireSenses(command.who)) return rejection;
        senses.addStimulus(slot, sim.entities.resolve(command.who),
                           {.position = command.position,
                            .source = command.source,
                            .time = sim.now(),
                            .seenAt = distantPast,
                            .strength = command.strength});
        return {};
    }

    Rejection operator()(const Alert& command) const {
        if (Rejection rejection = requireSenses(command.who)) return rejection;
        const Slot who = sim.entities.resolve(command.who);
        senses.addStimulus(slot, who,
                           {.position = command.position ? *command.position : sim.entities.position(who),
                            .source = "told",
                            .time = sim.now(),
                            .seenAt = command.who ? sim.now() : distantPast,
                            .strength = 1,
                            .alarming = true});
        return {};
    }

    Rejection operator()(const Forget& command) const {
        // An entity that is gone may still be remembered, so an id need not exist.
        if (Rejection rejection = requireSenses(command.who.entity ? EntityRef() : command.who)) return rejection;
        senses.forget(slot, command.who.entity ? command.who.entity : call.entityOf(command.who));
        return {};
    }
};

void rebuildStimulusSource(StimulusSource& source, const EntitySpec& spec) {
    const auto* player = spec.find<component::Player>();
    const auto* hazard = spec.find<component::Hazard>();
    source = {.slot = spec.slot, .player = player != nullptr, .nextFootstep = source.nextFootstep};
    if (player != nullptr || spec.brain) source.height = spec.height() * spec.heightRatio();
    source.dead = spec.dead;
    source.visible = !source.dead;
    source.hazard = hazard != nullptr && player == nullptr && !spec.brain;
    if (hazard != nullptr) source.tags = hazard->tags.empty() ? std::vector{hazard->damageType} : hazard->tags;
    if (player != nullptr) source.tags = player->tags;
    if (spec.brain) {
        source.tags = spec.brain->preset->bodyTags;
        source.tags.insert(source.tags.end(), spec.brain->tags.begin(), spec.brain->tags.end());
    }
    const auto* given = spec.find<component::Perceivable>();
    if (given == nullptr) return;
    source.visible = given->visible && (!source.dead || given->whenDead);
    source.visibility = given->visibility;
    if (given->height) source.height = *given->height * spec.heightRatio();
    source.samplePoints = given->samplePoints;
    if (given->tags) source.tags = *given->tags;
}

} // namespace

void PerceptionSystem::apply(CommandCall& call) {
    call.dispatch(SenseCommands{*this, sim_, call});
}

void PerceptionSystem::attach(const Attachment& attachment) {
    const auto* maker = attachment.as<component::NoiseMaker>();
    if (maker == nullptr) return;
    Sound sound = namedSound(maker->kind, {});
    sound.radius = maker->radius.value_or(sound.radius);
    noiseMakers.ensure(attachment.slot) = {attachment.slot, maker->interval, sim_.now() + maker->interval,
                                           maker->scatter, sound};
}

bool PerceptionSystem::detach(Slot slot, const Component& type) {
    return isA<component::NoiseMaker>(type) && noiseMakers.remove(slot);
}

void PerceptionSystem::rebuild(EntitySpec& spec) {
    if (spec.isPerceivable()) {
        rebuildStimulusSource(stimulusSources.ensure(spec.slot), spec);
    } else {
        stimulusSources.remove(spec.slot);
    }
    if (const StimulusSource* source = stimulusSources.find(spec.slot); source != nullptr && source->player) {
        players_.ensure(spec.slot);
    } else {
        players_.remove(spec.slot);
    }
    if (!spec.hasSenses()) {
        if (sensors.remove(spec.slot)) sensorsListed_ = false;
        return;
    }
    configure(spec.slot, spec.perceiverSenses != nullptr ? *spec.perceiverSenses : *spec.brain->senses);
    Sensor& sensor = *sensors.find(spec.slot);
    const Leash* leash = spec.brain ? &spec.brain->preset->leash : nullptr;
    const bool leashed = leash != nullptr && (leash->radius > 0 || !leash->polygon.empty());
    sensor.crouched = spec.crouched;
    sensor.group = spec.brain ? spec.brain->group : Symbol();
    sensor.territory = leashed ? Territory{leash, spec.brain->leashCentre} : Territory{};
}

bool PerceptionSystem::isAnyOf(Slot slot, std::span<const Symbol> names) const {
    const StimulusSource* source = stimulusSources.find(slot);
    return std::ranges::any_of(names, [&](Symbol name) {
        return name &&
               (name == sim_.entities.team(slot) || (source != nullptr && std::ranges::count(source->tags, name) > 0));
    });
}

void PerceptionSystem::onDeath(Slot slot) {
    setActive(slot, false);
    if (Sensor* sensor = sensors.find(slot)) sensor->spots.clear();
}

void PerceptionSystem::onSleepChanged(Slot slot) {
    if (Sensor* sensor = sensors.find(slot)) resetSightings(*sensor);
}

void PerceptionSystem::onActivity(Slot slot, Activity activity) {
    sight_.targets().update(slot, activity.asleep, sensors.has(slot));
    if (sensors.has(slot)) sensorsListed_ = false;
}

void PerceptionSystem::beforeRowsRemoved(Slot slot) {
    sight_.targets().remove(slot);
    if (sensors.has(slot)) sensorsListed_ = false;
}

void PerceptionSystem::inspect(Slot slot, Bearing& bearing) const {
    if (const Sensor* sensor = sensors.find(slot)) bearing.alert = alertness(*sensor, sim_.now());
}

} // namespace wits::senses
