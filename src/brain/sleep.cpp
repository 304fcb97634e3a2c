#include "brain/sleep.hpp"

#include "level/tiles.hpp"

namespace wits {

Sleep::Sector Sleep::sectorOf(Slot slot) const {
    constexpr int tilesASide = 16;
    const Cell tile = tilesOf(around_.combat.level().ground()).cellAt(around_.stage.entities.position(slot));
    const auto roundDown = [](int line) { return (line - (line < 0 ? tilesASide - 1 : 0)) / tilesASide; };
    return {roundDown(tile.x), roundDown(tile.z)};
}

Duration Sleep::grace() const {
    return Duration::seconds(around_.stage.settings.scripts.sectorIdleGraceSeconds);
}

void Sleep::allow(Slot slot, bool maySleep) {
    if (maySleep) {
        sleepers_.ensure(slot);
    } else {
        stir(slot);
        sleepers_.remove(slot);
    }
}

void Sleep::stir(Slot slot) {
    if (!sleepers_.rests(slot)) return;
    filed_.erase({{sleepers_.find(slot)->x, sleepers_.find(slot)->z}, slot});
    sleepers_.setResting(slot, false);
}

void Sleep::rouse(Slot slot) {
    stir(slot);
    if (Sleeper* sleeper = sleepers_.find(slot)) sleeper->rousedUntil = around_.stage.now() + grace();
}

void Sleep::keepAwake(Sector sector) {
    if (!awakeUntil_.insert_or_assign(sector, around_.stage.now() + grace()).second) return;
    for (auto each = filed_.lower_bound({sector, 0}); each != filed_.end() && each->first == sector;)
        stir((each++)->second);
}

std::span<const Slot> Sleep::update(const Table<Brain>& brains) {
    changed_.clear();
    if (sleepers_.empty()) return {};
    const Stage& stage = around_.stage;
    for (const Subject& subject : around_.senses.subjects.live()) {
        if (!subject.player) continue;
        const auto [x, z] = sectorOf(subject.slot);
        for (int index = 0; index < 9; ++index) keepAwake({x + index % 3 - 1, z + index / 3 - 1});
    }
    std::erase_if(awakeUntil_, [&](const auto& each) { return each.second <= stage.now(); });

    settled_.clear();
    for (Sleeper& sleeper : sleepers_.live()) {
        const Sector sector = sectorOf(sleeper.slot);
        const EntityRef& leader = brains.find(sleeper.slot)->leader;
        const Slot leaderSlot = leader ? stage.entities.resolve(leader) : noSlot;
        const bool awake = awakeUntil_.contains(sector) || stage.now() < sleeper.rousedUntil ||
                           (leaderSlot != noSlot && leaderSlot != sleeper.slot && !isAsleep(leaderSlot));
        if (std::exchange(sleeper.asleep, !awake) == awake) changed_.push_back(sleeper.slot);
        if (awake || leader) continue;
        std::tie(sleeper.x, sleeper.z) = sector;
        filed_.emplace(sector, sleeper.slot);
        settled_.push_back(sleeper.slot);
    }
    for (const Slot slot : settled_) sleepers_.setResting(slot, true);
    return changed_;
}

void Sleep::serialize(Archive& archive, Scope scope) {
    if (archive.loading() && !scope.whole()) stir(scope.only);
    sleepers_.archive(archive, "sleepers", scope, [](Columns<Sleeper>& columns) {
        columns.add("asleep", &Sleeper::asleep);
        columns.addMoment("rousedUntil", &Sleeper::rousedUntil);
        columns.add("x", &Sleeper::x);
        columns.add("z", &Sleeper::z);
    });
    if (!scope.whole()) return;
    archive.section("sectors", [&] { visitSectors(archive); });
    if (!archive.loading()) return;
    for (const Sleeper& sleeper : sleepers_.resting()) filed_.emplace(Sector{sleeper.x, sleeper.z}, sleeper.slot);
}

void Sleep::visitSectors(Archive& archive) {
    std::vector<std::pair<Sector, Duration>> sectors(awakeUntil_.begin(), awakeUntil_.end());
    std::vector<Duration> until;
    until.reserve(sectors.size());
    for (const auto& each : sectors) until.push_back(each.second);
    archive.value("until", until, sane::moment);
    sectors.resize(until.size());
    archive.column("x", sectors.size(), [&](std::size_t index) -> int& { return sectors[index].first.first; });
    archive.column("z", sectors.size(), [&](std::size_t index) -> int& { return sectors[index].first.second; });
    for (std::size_t index = 0; index < until.size(); ++index) awakeUntil_[sectors[index].first] = until[index];
}

} // namespace wits
