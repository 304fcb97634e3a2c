#include "model/relations.hpp"

namespace wits {

Relation Relations::between(Symbol from, Symbol to) const {
    if (!from || !to) return Relation::neutral;
    for (const Stance& stance : stances_) {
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
    std::erase_if(stances_, [&](const Stance& stance) { return stance.from == from && stance.to == to; });
    stances_.push_back({from, to, relation});
}

void Relations::visit(Archive& archive) {
    archive.section("relations", [&] {
        archive.value("stances", stances_);
        archive.value("otherwise", otherwise_);
        archive.value("sameTeam", sameTeam_);
        archive.value("bystanders", bystanders_);
    });
}

} // namespace wits
