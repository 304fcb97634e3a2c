#include "brain/dormancy_system.hpp"

#include "level/tiles.hpp"

namespace wits::brain {

DormancySystem::Sector DormancySystem::sectorAt(Vec3 point) const {
    constexpr int tilesPerSide = 16;
    const level::Cell tile = level::tilesOf(level_.geometry()).cellAt(point);
    const auto roundDown = [](int line) { return (line - (line < 0 ? tilesPerSide - 1 : 0)) / tilesPerSide; };
    return {roundDown(tile.x), roundDown(tile.z)};
}

Duration DormancySystem::grace() const {
    return Duration::seconds(sim_.settings.scripts.sectorIdleGraceSeconds);
}

void DormancySystem::rebuild(EntitySpec& spec) {
    const Brain* brain = brains_.brains.find(spec.slot);
    if (brain != nullptr && (brain->overridesSleep ? brain->sleeps : static_cast<bool>(brain->script()))) {
        spec.asleep = sleepers_.ensure(spec.slot).asleep;
    } else {
        markLive(spec.slot);
        sleepers_.remove(spec.slot);
    }
    spec.asleep |= isStranded(spec.slot);
}

void DormancySystem::setStranded(Slot slot, bool stranded) {
    const bool wasAsleep = isAsleep(slot);
    if (stranded) stranded_.ensure(slot);
    if (!stranded) stranded_.remove(slot);
    if (isAsleep(slot) != wasAsleep) sim_.systems.changeSleep(slot, !wasAsleep);
}

void DormancySystem::recheck(Slot slot) {
    if (!isAsleep(slot)) return;
    markLive(slot);
    sim_.systems.updateActivity(slot, true);
}

void DormancySystem::markLive(Slot slot) {
    if (!sleepers_.isDormant(slot)) return;
    dormantBySector_.erase({{sleepers_.find(slot)->x, sleepers_.find(slot)->z}, slot});
    sleepers_.setDormant(slot, false);
}

void DormancySystem::wake(Slot slot) {
    markLive(slot);
    if (Sleeper* sleeper = sleepers_.find(slot)) sleeper->forcedAwakeUntil = sim_.now() + grace();
}

void DormancySystem::keepAwake(Sector sector) {
    if (!awakeUntil_.insert_or_assign(sector, sim_.now() + grace()).second) return;
    for (auto each = dormantBySector_.lower_bound({sector, 0});
         each != dormantBySector_.end() && each->first == sector;)
        markLive((each++)->second);
}

void DormancySystem::run(Phase phase) {
    if (phase != Phase::schedule || sleepers_.empty()) return;
    update();
    for (const Slot slot : changed_) sim_.systems.changeSleep(slot, isAsleep(slot));
}

void DormancySystem::update() {
    changed_.clear();
    for (const senses::StimulusSource& source : senses_.stimulusSources.live()) {
        if (!source.player) continue;
        const auto [x, z] = sectorOf(source.slot);
        for (int index = 0; index < 9; ++index) keepAwake({x + index % 3 - 1, z + index / 3 - 1});
    }
    std::erase_if(awakeUntil_, [&](const auto& each) { return each.second <= sim_.now(); });

    newlyDormant_.clear();
    for (Sleeper& sleeper : sleepers_.live()) {
        const Sector sector = sectorOf(sleeper.slot);
        const EntityRef& leader = brains_.brains.find(sleeper.slot)->leader.get();
        const Slot leaderSlot = leader ? sim_.entities.resolve(leader) : noSlot;
        const bool awake = awakeUntil_.contains(sector) || sim_.now() < sleeper.forcedAwakeUntil ||
                           (leaderSlot != noSlot && leaderSlot != sleeper.slot && !isAsleep(leaderSlot));
        if (std::exchange(sleeper.asleep, !awake) == awake && !isStranded(sleeper.slot))
            changed_.push_back(sleeper.slot);
        if (awake || leader) continue;
        std::tie(sleeper.x, sleeper.z) = sector;
        dormantBySector_.emplace(sector, sleeper.slot);
        newlyDormant_.push_back(sleeper.slot);
    }
    for (const Slot slot : newlyDormant_) sleepers_.setDormant(slot, true);
}

void DormancySystem::listColumns(Columns<Sleeper>& columns) {
    columns.add("asleep", &Sleeper::asleep);
    columns.addTimestamp("rousedUntil", &Sleeper::forcedAwakeUntil);
    columns.add("x", &Sleeper::x);
    columns.add("z", &Sleeper::z);
}

void DormancySystem::serialize(Archive& archive, SerializeScope scope) {
    if (!scope.whole()) return;
    archive.section("sectors", [&] { serializeSectors(archive); });
    if (!archive.loading()) return;
    for (const Sleeper& sleeper : sleepers_.dormant())
        dormantBySector_.emplace(Sector{sleeper.x, sleeper.z}, sleeper.slot);
}

void DormancySystem::serializeSectors(Archive& archive) {
    std::vector<Duration> until;
    std::vector<int> x;
    std::vector<int> z;
    for (const auto& [sector, time] : awakeUntil_) {
        until.push_back(time);
        x.push_back(sector.first);
        z.push_back(sector.second);
    }
    archive.value("until", until, valid::timestamp);
    for (const auto& [tag, lines] : {std::pair{"x", &x}, {"z", &z}}) {
        lines->resize(until.size());
        archive.column<int>(tag, Cells(lines->data(), lines->size()));
    }
    for (std::size_t index = 0; index < until.size(); ++index) awakeUntil_[{x[index], z[index]}] = until[index];
}

} // namespace wits::brain
