#pragma once

#include "core/archive.hpp"
#include "wits/components.hpp"

#include <map>

namespace wits::inline model {

/// How each team regards each other.
class Relations {
public:
    [[nodiscard]] Relation between(Symbol from, Symbol to) const;

    /// One side of a relation.
    struct Key {
        Entity entity;
        Symbol team;
    };
    /// The same, unless one of the two has been given a relation of its own.
    [[nodiscard]] Relation between(Key from, Key to) const;
    [[nodiscard]] bool hasPersonal() const { return !personal_.empty(); }
    /// Each party is an entity or a team.
    void set(Key from, Key to, Relation relation);
    void forget(Entity entity);

    /// Replaces the default, in which different teams are hostile unless one is `neutral`.
    void declare(const component::Factions& factions);
    void set(Symbol from, Symbol to, Relation relation);

    void serialize(Archive& archive);

private:
    struct Regard {
        Entity fromEntity;
        Entity toEntity;
        Symbol from;
        Symbol to;
        Relation relation = Relation::neutral;

        friend void serialize(Columns<Regard>& columns) {
            columns.add("fromEntity", &Regard::fromEntity);
            columns.add("toEntity", &Regard::toEntity);
            columns.add("from", &Regard::from);
            columns.add("to", &Regard::to);
            columns.add("relation", &Regard::relation, valid::upTo(Relation::friendly));
        }
    };

    /// Made of addresses, so its order must reach nothing.
    using TeamPair = std::pair<std::uintptr_t, std::uintptr_t>;
    static TeamPair pairOf(Symbol from, Symbol to);

    std::vector<Regard> stances_;
    /// Where each is in `stances_`.
    std::map<TeamPair, std::size_t> places_;
    std::vector<Regard> personal_;
    Relation otherwise_ = Relation::hostile;
    Relation sameTeam_ = Relation::friendly;
    Symbol bystanders_ = "neutral";
};

} // namespace wits::inline model
