#include "senses/perception_system.hpp"

#include "core/prefetch.hpp"
#include "core/sort.hpp"
#include "model/symbol_key.hpp"
#include "senses/memory.hpp"

#include <numeric>

namespace wits::senses {

void PerceptionSystem::configure(Slot slot, std::shared_ptr<const SenseProfile> profile) {
    const bool isNew = !sensors.has(slot);
    Sensor& sensor = sensors.ensure(slot);
    sensor.profile = std::move(profile);
    if (!isNew) return;
    sensor.lastSightUpdate = sensor.nextSightUpdate = sim_.now();
    usualInterval_ = Duration::hz(sim_.settings.senseRate);
    if (!sensor.profile->keys) scheduleSightUpdate(sensor); // A perceiver is not staggered at first.
}

bool PerceptionSystem::setActive(Slot slot, bool active) {
    Sensor* sensor = sensors.find(slot);
    if (sensor == nullptr) return false;
    if (std::exchange(sensor->active, active) != active) resetSightings(*sensor);
    return true;
}

void PerceptionSystem::resetSightings(Sensor& sensor) {
    sensor.lastSightUpdate = sim_.now();
    for (Spot& spot : sensor.spots) {
        endSighting(sim_, sensor, spot);
        spot.inView = spot.inFocus = spot.touching = false;
        spot.awareness = 0;
    }
}

void PerceptionSystem::setWariness(Slot slot, float wariness) {
    Sensor* sensor = sensors.find(slot);
    if (sensor == nullptr) return;
    sensor->wariness = wariness;
    // A sensor that is being loaded has no profile yet, and is only ever reset to 0.
    if (wariness > 0) maxSensitivity_ = std::max(maxSensitivity_, sensor->hearingSensitivity());
}

void PerceptionSystem::scheduleSightUpdate(Sensor& sensor) const {
    const Duration interval = sensor.profile->interval.value_or(usualInterval_);
    sensor.nextSightUpdate =
        sim_.clock.nextStaggeredTick(sim_.lodInterval(interval, sensor.slot), sim_.seedOf(sensor.slot));
}

void PerceptionSystem::run(Phase phase) {
    if (phase == Phase::schedule) collectViewpoints();
    if (phase == Phase::sense) sim_.counts.sightUpdates += sense();
    if (phase == Phase::share) share();
}

void PerceptionSystem::collectViewpoints() {
    sim_.lodActive = sim_.settings.detail.distance > 0;
    if (!sim_.lodActive) return;
    sim_.viewpoints.reset(sim_.settings.detail.distance);
    for (const Player& player : players_.live()) sim_.viewpoints.add(sim_.entities.position(player.slot));
}

std::size_t PerceptionSystem::sense() {
    changed_.clear();
    senders_.clear();
    senders_.reserve(sensors.size() / 4);
    decltype(Sensor::spots)::reservePool(sensors.size() / 12);
    usualInterval_ = Duration::hz(sim_.settings.senseRate);
    indexValid_ = false;
    sight_.targets().invalidatePositions();
    const bool usesHost =
        sim_.hostBridge.has(HostBridge::Callback::rays) || sim_.hostBridge.has(HostBridge::Callback::light);
    const std::size_t updates =
        usesHost || sim_.settings.maxLooksPerStep > 0 ? updateSightSerially() : updateSightInParallel();
    witnessHarms();
    makeFootsteps();
    runNoiseMakers();
    propagateSounds();
    return updates;
}

std::size_t PerceptionSystem::updateSightInParallel() {
    PerJob<std::size_t> counts{};
    sim_.jobs.forEach(sensors.live().size(), 256, [&](std::size_t first, std::size_t end) {
        std::size_t updates = 0;
        const auto prefetchEntity = [&](const Sensor& sensor) {
            prefetch(&sim_.entities.pose(sensor.slot));
            prefetch(&sim_.entities.identity(sensor.slot), 24); // Covers the id and the team.
        };
        forEachDue(
            sensors.live().subspan(first, end - first), [&](const Sensor& sensor) { return isDue(sensor); },
            prefetchEntity, [](const Sensor& sensor) { sensor.spots.prefetchSpilled(); },
            [&](Sensor& sensor) {
                updateSight(sensor);
                ++updates;
            });
        counts[JobScheduler::current()] = updates;
    });
    return std::reduce(counts.begin(), counts.end());
}

/// Runs the updates on one thread. It lists the due sensors first, to cap their number or to batch the host's queries.
std::size_t PerceptionSystem::updateSightSerially() {
    dueSensors_.clear();
    for (Sensor& sensor : sensors.live()) {
        if (isDue(sensor)) dueSensors_.push_back(&sensor);
    }
    if (const auto cap = static_cast<std::size_t>(sim_.settings.maxLooksPerStep); cap > 0 && dueSensors_.size() > cap) {
        const auto byDueTime = [&](const Sensor* sensor) {
            return std::tuple(sensor->nextSightUpdate, sensor->lastSightUpdate, sim_.entities.id(sensor->slot));
        };
        std::ranges::partial_sort(dueSensors_, dueSensors_.begin() + static_cast<std::ptrdiff_t>(cap), {}, byDueTime);
        dueSensors_.resize(cap);
    }
    sight_.prefetchHostQueries(dueSensors_);
    for (Sensor* sensor : dueSensors_) updateSight(*sensor);
    return dueSensors_.size();
}

void PerceptionSystem::updateSight(Sensor& sensor) {
    scheduleSightUpdate(sensor);
    if (sensor.spots.size() > sensor.memorySize()) fitToMemorySize(sim_, sensor);
    const bool anyInRange = sight_.update(sensor);
    senses::forget(sim_, sensor, [&](const Spot& spot) { return !spot.inView && spot.until <= sim_.now(); });
    if (sensor.profile->keys) changedOutput_.push(sensor.slot);
    const bool mayShare = sensor.nextShare <= sim_.now() && (sensor.profile->memory.share > 0 || sensor.group);
    if (anyInRange && mayShare && sensor.nearestEnemy({}) != nullptr) senderOutput_.push(&sensor);
}

void PerceptionSystem::makeFootsteps() {
    // Speeds are differences of floats, so a speed that is meant to equal a threshold is slightly off to either side.
    constexpr float speedTolerance = 0.005F;
    const component::Settings& settings = sim_.settings;
    dueFootsteps_.clear();
    dueFootsteps_.reserve(players_.size());
    for (const Player& player : players_.live()) {
        StimulusSource* source = stimulusSources.find(player.slot);
        if (!source->dead && source->nextFootstep <= sim_.now()) dueFootsteps_.push_back(source);
    }
    sortBy(dueFootsteps_); // The order of these rows is saved, and that of `players_` is not.
    for (StimulusSource* due : dueFootsteps_) {
        StimulusSource& source = *due;
        if (sim_.entities.identity(source.slot).remote) continue; // Its authority reports its footsteps.
        const Pose& pose = sim_.entities.pose(source.slot);
        const float speed = length(flat(pose.velocity));
        if (speed <= settings.quietSpeed + speedTolerance) continue;
        const bool running = speed >= settings.runSpeed - speedTolerance;
        source.nextFootstep = sim_.now() + settings.footstepInterval;
        makeNoise({.position = pose.position,
                   .radius = running ? settings.runNoise : settings.walkNoise,
                   .kind = running ? runName_ : footstepName_,
                   .by = sim_.entities.id(source.slot),
                   .team = sim_.entities.team(source.slot),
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

void PerceptionSystem::ensureIndex() {
    if (indexValid_) return;
    if (!std::exchange(sensorsListed_, true)) listSensors();
    sensorGrid_.follow(sim_.entities, 6, sim_.jobs);
    indexValid_ = true;
}

void PerceptionSystem::listSensors() {
    groupMembers_.clear();
    maxSensitivity_ = sensorGrid_.fill(sim_.jobs, sensors.live(), [&](std::size_t row, auto& point) {
        const Sensor& sensor = sensors.row(row);
        point.item = sensor.slot;
        if (sensor.group) groupOutput_.push({addressKey(sensor.group), sensor.slot});
        return sensor.hearingSensitivity();
    });
    sortBy(groupMembers_);
}

void PerceptionSystem::propagateSounds() {
    std::erase_if(sounds_, [&](const Sound& sound) { return sound.time + sim_.settings.noiseLife <= sim_.now(); });
    if (sounds_.empty() || sounds_.back().time != never) return;
    hearing_.resetBudget();
    ensureIndex();
    if (sim_.hostBridge.has(HostBridge::Callback::rays)) {
        for (const Sound& sound : sounds_) {
            if (sound.time == never)
                forEachSensorNear(sound.position, sound.radius * maxSensitivity_,
                                  [&](Sensor& sensor) { hearing_.appendRay(sound, sensor, rays_); });
        }
        sim_.hostBridge.queryAhead(rays_);
    }
    for (Sound& sound : sounds_) {
        if (sound.time != never) continue;
        sound.time = sim_.now();
        forEachSensorNear(sound.position, sound.radius * maxSensitivity_,
                          [&](Sensor& sensor) { hearing_.queueTest(sound, sensor); });
    }
    hearing_.runTests();
}

void PerceptionSystem::deliverSound(Slot slot, const Sound& sound) {
    Sensor* sensor = sensors.find(slot);
    if (sensor == nullptr || !sensor->active || sensors.isDormant(slot)) return;
    hearing_.resetBudget();
    hearing_.queueTest(sound, *sensor);
    hearing_.runTests();
}

void serialize(Columns<NoiseMaker>& columns) {
    columns.add("interval", &NoiseMaker::interval);
    columns.addTimestamp("next", &NoiseMaker::next);
    columns.add("scatter", &NoiseMaker::scatter);
    columns.add("sound", &NoiseMaker::sound);
}

void PerceptionSystem::serialize(Archive& archive, SerializeScope scope) {
    if (!scope.whole()) return;
    archive.value("sounds", sounds_);
    archive.value("harms", harms_);
}

} // namespace wits::senses
