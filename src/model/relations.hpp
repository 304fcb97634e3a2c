#pragma once

#include "core/archive.hpp"
#include "wits/components.hpp"

namespace wits {

/// How each team regards each other.
class Relations {
public:
    [[nodiscard]] Relation between(Symbol from, Symbol to) const;

    /// Replaces the default, in which different teams are hostile unless one is `neutral`.
    void declare(const component::Factions& factions);
    void set(Symbol from, Symbol to, Relation relation);

    void visit(Archive& archive);

private:
    struct Stance {
        Symbol from;
        Symbol to;
        Relation relation = Relation::neutral;

        friend void visit(Columns<Stance>& columns) {
            columns.add("from", &Stance::from);
            columns.add("to", &Stance::to);
            columns.add("relation", &Stance::relation);
        }
    };

    std::vector<Stance> stances_;
    Relation otherwise_ = Relation::hostile;
    Relation sameTeam_ = Relation::friendly;
    Symbol bystanders_ = "neutral";
};

} // namespace wits
