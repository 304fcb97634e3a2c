#include "model/relations.hpp"

namespace wits::inline model {

Relations::TeamPair Relations::pairOf(Symbol from, Symbol to) {
    return {reinterpret_cast<std::uintptr_t>(from.text().data()), reinterpret_cast<std::uintptr_t>(to.text().data())};
}

Relation Relations::between(Symbol from, Symbol to) const {
    if (!from || !to) return Relation::neutral;
    if (const auto found = places_.find(pairOf(from, to)); found != places_.end())
        return stances_[found->second].relation;
    if (from == to) return sameTeam_;
    return from == bystanders_ || to == bystanders_ ? Relation::neutral : otherwise_;
}

void Relations::declare(const component::Factions& factions) {
    stances_.clear();
    places_.clear();
    otherwise_ = factions.otherwise;
    sameTeam_ = factions.sameFaction;
    bystanders_ = {};
    for (const component::Factions::Row& row : factions.relations) {
        set(row.from, row.to, row.relation);
        if (row.mutual) set(row.to, row.from, row.relation);
    }
}

void Relations::set(Symbol from, Symbol to, Relation relation) {
    const auto [found, isNew] = places_.try_emplace(pairOf(from, to), stances_.size());
    if (isNew) stances_.push_back({.from = from, .to = to});
    stances_[found->second].relation = relation;
}

Relation Relations::between(Key from, Key to) const {
    // The latest word wins.
    for (std::size_t index = personal_.size(); index-- > 0;) {
        const Regard& each = personal_[index];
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
    std::erase_if(personal_, [&](const Regard& each) {
        return each.fromEntity == from.entity && each.toEntity == to.entity && each.from == from.team &&
               each.to == to.team;
    });
    personal_.push_back({from.entity, to.entity, from.team, to.team, relation});
}

void Relations::forget(Entity entity) {
    std::erase_if(personal_, [&](const Regard& each) { return each.fromEntity == entity || each.toEntity == entity; });
}

void Relations::serialize(Archive& archive) {
    archive.section("relations", [&] {
        archive.value("stances", stances_);
        archive.value("personal", personal_);
        archive.value("otherwise", otherwise_, valid::upTo(Relation::friendly));
        archive.value("sameTeam", sameTeam_, valid::upTo(Relation::friendly));
        archive.value("bystanders", bystanders_);
    });
    if (!archive.loading()) return;
    places_.clear();
    for (const Regard& each : std::exchange(stances_, {})) set(each.from, each.to, each.relation);
}

} // namespace wits::inline model
