#include "model/relations.hpp"

#include "model/symbol_key.hpp"

namespace wits::inline model {

Relation Relations::between(Symbol from, Symbol to) const {
    if (!from || !to) return Relation::neutral;
    if (const auto found = teamEntryIndex_.find({addressKey(from), addressKey(to)}); found != teamEntryIndex_.end())
        return teamEntries_[found->second].relation;
    if (from == to) return sameTeam_;
    return from == neutralTeam_ || to == neutralTeam_ ? Relation::neutral : differentTeams_;
}

void Relations::declare(const component::Factions& factions) {
    teamEntries_.clear();
    teamEntryIndex_.clear();
    differentTeams_ = factions.otherwise;
    sameTeam_ = factions.sameFaction;
    neutralTeam_ = {};
    for (const component::Factions::Row& row : factions.relations) {
        set(row.from, row.to, row.relation);
        if (row.mutual) set(row.to, row.from, row.relation);
    }
}

void Relations::set(Symbol from, Symbol to, Relation relation) {
    const auto [found, isNew] = teamEntryIndex_.try_emplace({addressKey(from), addressKey(to)}, teamEntries_.size());
    if (isNew) teamEntries_.push_back({.from = from, .to = to});
    teamEntries_[found->second].relation = relation;
}

Relation Relations::between(Key from, Key to) const {
    // The most recent matching override wins.
    for (std::size_t index = overrides_.size(); index-- > 0;) {
        const Entry& each = overrides_[index];
        if ((each.fromEntity ? each.fromEntity == from.entity : each.from == from.team) &&
            (each.toEntity ? each.toEntity == to.entity : each.to == to.team))
            return each.relation;
    }
    return between(from.team, to.team);
}

void Relations::set(Key from, Key to, Relation relation) {
    if (!from.entity && !to.entity) {
        set(from.team, to.team, relation);
        return;
    }
    std::erase_if(overrides_, [&](const Entry& each) {
        return each.fromEntity == from.entity && each.toEntity == to.entity && each.from == from.team &&
               each.to == to.team;
    });
    overrides_.push_back({from.entity, to.entity, from.team, to.team, relation});
}

void Relations::forget(Entity entity) {
    std::erase_if(overrides_, [&](const Entry& each) { return each.fromEntity == entity || each.toEntity == entity; });
}

void Relations::serializeOverrides(Archive& archive, Entity entity) {
    std::vector<Entry> own;
    for (const Entry& each : overrides_) {
        if (!archive.loading() && (each.fromEntity == entity || each.toEntity == entity)) own.push_back(each);
    }
    if (archive.loading() || !own.empty()) archive.value("relations", own);
    if (!archive.loading() || archive.failed()) return;
    for (const Entry& each : own) set({each.fromEntity, each.from}, {each.toEntity, each.to}, each.relation);
}

void Relations::serialize(Archive& archive) {
    archive.section("relations", [&] {
        archive.value("stances", teamEntries_);
        archive.value("personal", overrides_);
        archive.value("otherwise", differentTeams_, valid::upTo(Relation::friendly));
        archive.value("sameTeam", sameTeam_, valid::upTo(Relation::friendly));
        archive.value("bystanders", neutralTeam_);
    });
    if (!archive.loading()) return;
    teamEntryIndex_.clear();
    for (const Entry& each : std::exchange(teamEntries_, {})) set(each.from, each.to, each.relation);
}

} // namespace wits::inline model
