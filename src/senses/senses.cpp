#include "senses/senses.hpp"

#include "core/prefetch.hpp"
#include "senses/memory.hpp"

namespace wits {

void Senses::equip(Slot slot, std::shared_ptr<const SenseProfile> profile) {
    const bool fresh = !sensors.has(slot);
    Sensor& sensor = sensors.ensure(slot);
    sensor.profile = std::move(profile);
    if (!fresh) return;
    sensor.lastLook = sensor.nextLook = stage_.now();
    if (!sensor.profile->keys) scheduleLook(sensor); // A perceiver looks on its first step.
}

bool Senses::setActive(Slot slot, bool active) {
    Sensor* sensor = sensors.find(slot);
    if (sensor == nullptr) return false;
    if (std::exchange(sensor->active, active) != active) blink(*sensor);
    return true;
}

void Senses::blink(Sensor& sensor) {
    sensor.lastLook = stage_.now();
    for (Spot& spot : sensor.spots) {
        endSighting(stage_, sensor, spot);
        spot.inView = spot.inFocus = spot.touching = false;
        spot.awareness = 0;
    }
}

void Senses::scheduleLook(Sensor& sensor) const {
    const Duration interval = sensor.profile->interval.value_or(Duration::hz(stage_.settings.senseRate));
    sensor.nextLook = stage_.clock.nextBeat(interval, stage_.seedOf(sensor.slot));
}

std::size_t Senses::sense() {
    changed_.clear();
    outdate();
    pickLookers();
    if (!lookers_.empty()) eyes_.survey();
    for (std::size_t next = 0; next < lookers_.size(); ++next) {
        if (next + prefetchAhead < lookers_.size()) prefetch(lookers_[next + prefetchAhead], 256);
        Sensor* sensor = lookers_[next];
        eyes_.look(*sensor);
        wits::forget(stage_, *sensor, [&](const Spot& spot) { return !spot.inView && spot.until <= stage_.now(); });
        scheduleLook(*sensor);
        if (sensor->profile->keys) changed_.push_back(sensor->slot);
    }
    makeFootsteps();
    runNoiseMakers();
    hear();
    return lookers_.size();
}

void Senses::pickLookers() {
    lookers_.clear();
    lookers_.reserve(sensors.size());
    for (Sensor& sensor : sensors.live()) {
        if (sensor.nextLook <= stage_.now() && sensor.active) lookers_.push_back(&sensor);
    }
    const auto cap = static_cast<std::size_t>(stage_.settings.maxLooksPerStep);
    if (cap == 0 || lookers_.size() <= cap) return;
    const auto waited = [&](const Sensor* sensor) {
        return std::tuple(sensor->nextLook, sensor->lastLook, stage_.entities.id(sensor->slot));
    };
    std::ranges::partial_sort(lookers_, lookers_.begin() + static_cast<std::ptrdiff_t>(cap), {}, waited);
    lookers_.resize(cap);
}

void Senses::makeFootsteps() {
    // Speeds come from differences of floats, so one that is meant to be at a threshold lands a little to either side.
    constexpr float rounding = 0.005F;
    const component::Settings& settings = stage_.settings;
    for (Subject& subject : subjects.live()) {
        if (!subject.player || subject.dead || subject.nextFootstep > stage_.now()) continue;
        if (stage_.entities.identity(subject.slot).remote) continue; // Its own peer reports them.
        const Pose& pose = stage_.entities.pose(subject.slot);
        const float speed = length(flat(pose.velocity));
        if (speed <= settings.quietSpeed + rounding) continue;
        const bool running = speed >= settings.runSpeed - rounding;
        subject.nextFootstep = stage_.now() + settings.footstepInterval;
        makeNoise({.position = pose.position,
                   .radius = running ? settings.runNoise : settings.walkNoise,
                   .kind = running ? run_ : footstep_,
                   .by = stage_.entities.id(subject.slot),
                   .team = stage_.entities.team(subject.slot),
                   .footfall = true});
    }
}

void Senses::runNoiseMakers() {
    for (NoiseMaker& maker : noiseMakers) {
        if (maker.next > stage_.now() || maker.interval == Duration{}) continue;
        maker.next = std::max(maker.next + maker.interval, stage_.now());
        Sound sound = maker.sound;
        sound.relayed = true;
        sound.position = stage_.entities.position(maker.slot) +
                         Random(mix(stage_.seedOf(maker.slot), stage_.clock.steps)).inDisc(maker.scatter);
        makeNoise(sound);
    }
}

void Senses::survey() {
    everyone_.clear();
    keenest_ = 0;
    for (const Sensor& sensor : sensors.live()) {
        if (!sensor.active) continue;
        if (const std::optional<Hearing>& hearing = sensor.profile->senses.hearing)
            keenest_ = std::max(keenest_, hearing->sensitivity);
        everyone_.add(stage_.entities.position(sensor.slot), sensor.slot);
    }
    everyone_.sort(6);
}

void Senses::hear() {
    std::erase_if(sounds_, [&](const Sound& sound) { return sound.time + stage_.settings.noiseLife <= stage_.now(); });
    if (sounds_.empty() || sounds_.back().time != never) return;
    ears_.renewBudget();
    if (!std::exchange(surveyed_, true)) survey();
    for (Sound& sound : sounds_) {
        if (sound.time != never) continue;
        sound.time = stage_.now();
        sensorsNear(sound.position, sound.radius * keenest_, [&](Sensor& sensor, float /*squaredDistance*/) {
            if (ears_.carry(sound, sensor) && sensor.profile->keys) changed_.push_back(sensor.slot);
        });
    }
}

void Senses::carryTo(Slot slot, const Sound& sound) {
    Sensor* sensor = sensors.find(slot);
    if (sensor == nullptr || !sensor->active || sensors.rests(slot)) return;
    ears_.renewBudget();
    ears_.carry(sound, *sensor);
}

void Senses::visit(Archive& archive, Scope scope) {
    lights.visit(archive, scope);
    noiseMakers.archive(archive, "noiseMakers", scope, [](Columns<NoiseMaker>& columns) {
        columns.add("interval", &NoiseMaker::interval);
        columns.addMoment("next", &NoiseMaker::next);
        columns.add("scatter", &NoiseMaker::scatter);
        columns.add("sound", &NoiseMaker::sound);
    });
    sensors.archive(archive, "sensors", scope);
    subjects.archive(archive, "subjects", scope);
    if (scope.whole()) archive.value("sounds", sounds_);
}

} // namespace wits
