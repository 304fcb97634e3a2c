#pragma once

#include "core/archive.hpp"
#include "wits/components.hpp"

#include <map>

namespace wits::inline model {

/// The relations (hostile, neutral or friendly) between teams, with overrides for single entities.
class Relations {
public:
    [[nodiscard]] Relation between(Symbol from, Symbol to) const;

    /// One side of a relation: an entity, a team, or an entity with its team.
    struct Key {
        Entity entity;
        Symbol team;
    };
    /// Returns the latest override that matches the two sides, or else the relation between their teams.
    [[nodiscard]] Relation between(Key from, Key to) const;
    [[nodiscard]] bool hasOverrides() const { return !overrides_.empty(); }
    /// Sets a relation in one direction. Each side names either an entity or a team.
    void set(Key from, Key to, Relation relation);
    /// Removes the overrides that name `entity`.
    void forget(Entity entity);

    /// Replaces the relations between teams. Until this is called, different teams are hostile unless one is called
    /// `neutral`.
    void declare(const component::Factions& factions);
    void set(Symbol from, Symbol to, Relation relation);

    void serialize(Archive& archive);
    /// Saves the overrides that name `entity`, or adds saved ones.
    void serializeOverrides(Archive& archive, Entity entity);

private:
    struct Entry {
        Entity fromEntity;
        Entity toEntity;
        Symbol from;
        Symbol to;
        Relation relation = Relation::neutral;

        friend void serialize(Columns<Entry>& columns) {
            columns.add("fromEntity", &Entry::fromEntity);
            columns.add("toEntity", &Entry::toEntity);
            columns.add("from", &Entry::from);
            columns.add("to", &Entry::to);
            columns.add("relation", &Entry::relation, valid::upTo(Relation::friendly));
        }
    };

    /// A pair of `addressKey`s.
    using TeamPair = std::pair<std::uintptr_t, std::uintptr_t>;

    std::vector<Entry> teamEntries_;
    /// The index of each pair's entry in `teamEntries_`.
    std::map<TeamPair, std::size_t> teamEntryIndex_;
    /// The entries that name an entity on at least one side, oldest first.
    std::vector<Entry> overrides_;
    Relation differentTeams_ = Relation::hostile;
    Relation sameTeam_ = Relation::friendly;
    /// The team that is neutral toward all others by default. It is empty after `declare`.
    Symbol neutralTeam_ = "neutral";
};

} // namespace wits::inline model
