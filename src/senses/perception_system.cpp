#include "senses/perception_system.hpp"

#include "core/prefetch.hpp"
#include "senses/memory.hpp"

#include <numeric>

namespace wits::senses {

void PerceptionSystem::configure(Slot slot, std::shared_ptr<const SenseProfile> profile) {
    const bool fresh = !sensors.has(slot);
    Sensor& sensor = sensors.ensure(slot);
    sensor.profile = std::move(profile);
    if (!fresh) return;
    sensor.lastLook = sensor.nextLook = sim_.now();
    if (!sensor.profile->keys) scheduleLook(sensor); // A perceiver looks on its first step.
}

bool PerceptionSystem::setActive(Slot slot, bool active) {
    Sensor* sensor = sensors.find(slot);
    if (sensor == nullptr) return false;
    if (std::exchange(sensor->active, active) != active) blink(*sensor);
    return true;
}

void PerceptionSystem::blink(Sensor& sensor) {
    sensor.lastLook = sim_.now();
    for (Spot& spot : sensor.spots) {
        endSighting(sim_, sensor, spot);
        spot.inView = spot.inFocus = spot.touching = false;
        spot.awareness = 0;
    }
}

void PerceptionSystem::scheduleLook(Sensor& sensor) const {
    const Duration interval = sensor.profile->interval.value_or(Duration::hz(sim_.settings.senseRate));
    sensor.nextLook = sim_.clock.nextStaggeredTick(sim_.lodInterval(interval, sensor.slot), sim_.seedOf(sensor.slot));
}

void PerceptionSystem::run(Phase phase) {
    if (phase == Phase::schedule) collectViewpoints();
    if (phase == Phase::sense) sim_.counts.sightUpdates += sense();
    if (phase == Phase::share) share();
}

void PerceptionSystem::collectViewpoints() {
    sim_.viewpoints.clear();
    sim_.lodActive = sim_.settings.detail.distance > 0;
    if (!sim_.lodActive) return;
    for (const StimulusSource& subject : stimulusSources.live()) {
        if (subject.player) sim_.viewpoints.push_back(sim_.entities.position(subject.slot));
    }
}

std::size_t PerceptionSystem::sense() {
    changed_.clear();
    tellers_.clear();
    tellers_.reserve(sensors.size() / 4);
    decltype(Sensor::spots)::reservePoolFor(sensors.size());
    outdate();
    eyes_.survey();
    const bool asksHost =
        sim_.hostBridge.has(HostBridge::Callback::rays) || sim_.hostBridge.has(HostBridge::Callback::light);
    const std::size_t looks = asksHost || sim_.settings.maxLooksPerStep > 0 ? lookInTurn() : lookInJobs();
    makeFootsteps();
    runNoiseMakers();
    hear();
    return looks;
}

std::size_t PerceptionSystem::lookInJobs() {
    PerJob<std::size_t> counts{};
    sim_.jobs.forEach(sensors.live().size(), 256, [&](std::size_t first, std::size_t end) {
        std::size_t looks = 0;
        const auto announce = [&](const Sensor& sensor) {
            prefetch(&sim_.entities.pose(sensor.slot));
            prefetch(&sim_.entities.identity(sensor.slot), 24); // Its id and its team.
        };
        forEachDue(
            sensors.live().subspan(first, end - first), [&](const Sensor& sensor) { return isDue(sensor); }, announce,
            [](const Sensor& sensor) { sensor.spots.prefetchSpilled(); },
            [&](Sensor& sensor) {
                look(sensor);
                ++looks;
            });
        counts[JobScheduler::current()] = looks;
    });
    return std::reduce(counts.begin(), counts.end());
}

/// For when all who look must be known first: to cap them, or to ask the host about them in one batch.
std::size_t PerceptionSystem::lookInTurn() {
    lookers_.clear();
    for (Sensor& sensor : sensors.live()) {
        if (isDue(sensor)) lookers_.push_back(&sensor);
    }
    if (const auto cap = static_cast<std::size_t>(sim_.settings.maxLooksPerStep); cap > 0 && lookers_.size() > cap) {
        const auto waited = [&](const Sensor* sensor) {
            return std::tuple(sensor->nextLook, sensor->lastLook, sim_.entities.id(sensor->slot));
        };
        std::ranges::partial_sort(lookers_, lookers_.begin() + static_cast<std::ptrdiff_t>(cap), {}, waited);
        lookers_.resize(cap);
    }
    eyes_.askHost(lookers_);
    for (Sensor* sensor : lookers_) look(*sensor);
    return lookers_.size();
}

void PerceptionSystem::look(Sensor& sensor) {
    eyes_.look(sensor);
    senses::forget(sim_, sensor, [&](const Spot& spot) { return !spot.inView && spot.until <= sim_.now(); });
    scheduleLook(sensor);
    if (sensor.profile->keys) change_.push(sensor.slot);
    const bool tells = sensor.nextTelling <= sim_.now() && (sensor.profile->memory.share > 0 || sensor.group);
    if (tells && sensor.nearestEnemy({}) != nullptr) teller_.push(&sensor);
}

void PerceptionSystem::makeFootsteps() {
    // Speeds come from differences of floats, so one that is meant to be at a threshold lands a little to either side.
    constexpr float rounding = 0.005F;
    const component::Settings& settings = sim_.settings;
    for (StimulusSource& subject : stimulusSources.live()) {
        if (!subject.player || subject.dead || subject.nextFootstep > sim_.now()) continue;
        if (sim_.entities.identity(subject.slot).remote) continue; // Its own peer reports them.
        const Pose& pose = sim_.entities.pose(subject.slot);
        const float speed = length(flat(pose.velocity));
        if (speed <= settings.quietSpeed + rounding) continue;
        const bool running = speed >= settings.runSpeed - rounding;
        subject.nextFootstep = sim_.now() + settings.footstepInterval;
        makeNoise({.position = pose.position,
                   .radius = running ? settings.runNoise : settings.walkNoise,
                   .kind = running ? run_ : footstep_,
                   .by = sim_.entities.id(subject.slot),
                   .team = sim_.entities.team(subject.slot),
                   .isFootstep = true});
    }
}

void PerceptionSystem::runNoiseMakers() {
    for (NoiseMaker& maker : noiseMakers) {
        if (maker.next > sim_.now() || maker.interval == Duration{}) continue;
        maker.next = std::max(maker.next + maker.interval, sim_.now());
        Sound sound = maker.sound;
        sound.relayed = true;
        sound.position = sim_.entities.position(maker.slot) +
                         Random(hashCombine(sim_.seedOf(maker.slot), sim_.clock.steps)).inDisc(maker.scatter);
        makeNoise(sound);
    }
}

void PerceptionSystem::survey() {
    const std::span<level::SpatialGrid::Point> points = everyone_.resize(sensors.live().size());
    PerJob<float> keenest{};
    grouped_.clear();
    sim_.jobs.forEach(points.size(), 1'024, [&](std::size_t first, std::size_t end) {
        float most = 0;
        for (std::size_t row = first; row < end; ++row) {
            if (row + 4 * prefetchAhead < end) prefetch(&sensors.row(row + 4 * prefetchAhead), 1);
            const Sensor& sensor = sensors.row(row);
            points[row] = {sim_.entities.position(sensor.slot), sensor.slot};
            if (const std::optional<Hearing>& hearing = sensor.profile->senses.hearing)
                most = std::max(most, hearing->sensitivity);
            if (sensor.group) group_.push({groupKey(sensor.group), sensor.slot});
        }
        keenest[JobScheduler::current()] = most;
    });
    keenest_ = std::ranges::max(keenest);
    everyone_.sort(6);
    std::ranges::sort(grouped_);
}

void PerceptionSystem::hear() {
    std::erase_if(sounds_, [&](const Sound& sound) { return sound.time + sim_.settings.noiseLife <= sim_.now(); });
    if (sounds_.empty() || sounds_.back().time != never) return;
    ears_.renewBudget();
    if (!std::exchange(surveyed_, true)) survey();
    if (sim_.hostBridge.has(HostBridge::Callback::rays)) {
        for (const Sound& sound : sounds_) {
            if (sound.time == never)
                forEachSensorNear(sound.position, sound.radius * keenest_,
                                  [&](Sensor& sensor) { ears_.listRay(sound, sensor, rays_); });
        }
        sim_.hostBridge.queryAhead(rays_);
    }
    for (Sound& sound : sounds_) {
        if (sound.time != never) continue;
        sound.time = sim_.now();
        forEachSensorNear(sound.position, sound.radius * keenest_, [&](Sensor& sensor) {
            if (ears_.carry(sound, sensor) && sensor.profile->keys) changed_.push_back(sensor.slot);
        });
    }
}

void PerceptionSystem::deliverSound(Slot slot, const Sound& sound) {
    Sensor* sensor = sensors.find(slot);
    if (sensor == nullptr || !sensor->active || sensors.isDormant(slot)) return;
    ears_.renewBudget();
    ears_.carry(sound, *sensor);
}

void serialize(Columns<NoiseMaker>& columns) {
    columns.add("interval", &NoiseMaker::interval);
    columns.addTimestamp("next", &NoiseMaker::next);
    columns.add("scatter", &NoiseMaker::scatter);
    columns.add("sound", &NoiseMaker::sound);
}

void PerceptionSystem::serialize(Archive& archive, SerializeScope scope) {
    if (scope.whole()) archive.value("sounds", sounds_);
}

} // namespace wits::senses
