#pragma once

#include "brain/mind_parts.hpp"

#include <map>

namespace wits {

/// Who is awake, of those who may sleep. Each player keeps the sectors about it awake, and for a while after it leaves.
class Sleep {
public:
    explicit Sleep(Surroundings& around) : around_(around) {}

    /// One that may sleep starts asleep, until the next `update`.
    void allow(Slot slot, bool maySleep);
    [[nodiscard]] bool isAsleep(Slot slot) const { return sleepers_.has(slot) && sleepers_.find(slot)->asleep; }
    /// Has the next `update` look at it again, since it may have been moved or given a leader.
    void stir(Slot slot);
    /// The same, and it then stays awake for as long as a sector would.
    void rouse(Slot slot);

    /// The schedule phase. Answers with those who have woken or fallen asleep; that list lasts until the next call.
    std::span<const Slot> update(const Table<Brain>& brains);

    void serialize(Archive& archive, Scope scope);

private:
    using Sector = std::pair<int, int>;

    /// Its row rests once it is asleep and only its sector can wake it.
    struct Sleeper {
        Slot slot = noSlot;
        bool asleep = true;
        Duration rousedUntil = longAgo;
        /// Where it is filed while its row rests.
        int x = 0;
        int z = 0;
    };

    [[nodiscard]] Sector sectorOf(Slot slot) const;
    [[nodiscard]] Duration grace() const;
    void keepAwake(Sector sector);
    void visitSectors(Archive& archive);

    Surroundings& around_;
    Table<Sleeper> sleepers_;
    std::map<Sector, Duration> awakeUntil_;
    std::set<std::pair<Sector, Slot>> filed_;
    std::vector<Slot> changed_;
    std::vector<Slot> settled_;
};

} // namespace wits
