#include "model/relations.hpp"

namespace wits {

Relation Relations::between(Symbol from, Symbol to) const {
    if (!from || !to) return Relation::neutral;
    for (const Regard& stance : stances_) {
        if (stance.from == from && stance.to == to) return stance.relation;
    }
    if (from == to) return sameTeam_;
    return from == bystanders_ || to == bystanders_ ? Relation::neutral : otherwise_;
}

void Relations::declare(const component::Factions& factions) {
    stances_.clear();
    otherwise_ = factions.otherwise;
    sameTeam_ = factions.sameFaction;
    bystanders_ = {};
    for (const component::Factions::Row& row : factions.relations) {
        set(row.from, row.to, row.relation);
        if (row.mutual) set(row.to, row.from, row.relation);
    }
}

void Relations::set(Symbol from, Symbol to, Relation relation) {
    std::erase_if(stances_, [&](const Regard& stance) { return stance.from == from && stance.to == to; });
    stances_.push_back({{}, {}, from, to, relation});
}

Relation Relations::between(Party from, Party to) const {
    // The latest word wins.
    for (std::size_t index = personal_.size(); index-- > 0;) {
        const Regard& each = personal_[index];
        if ((each.fromEntity ? each.fromEntity == from.entity : each.from == from.team) &&
            (each.toEntity ? each.toEntity == to.entity : each.to == to.team))
            return each.relation;
    }
    return between(from.team, to.team);
}

void Relations::set(Party from, Party to, Relation relation) {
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

void Relations::visit(Archive& archive) {
    archive.section("relations", [&] {
        archive.value("stances", stances_);
        archive.value("personal", personal_);
        archive.value("otherwise", otherwise_, sane::upTo(Relation::friendly));
        archive.value("sameTeam", sameTeam_, sane::upTo(Relation::friendly));
        archive.value("bystanders", bystanders_);
    });
}

} // namespace wits
