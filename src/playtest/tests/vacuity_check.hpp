#pragma once

#include "scene/test_file.hpp"

namespace wits::playtest {

/// Finds the expectations that cannot fail, such as a `never` with a misspelt name. Scripts may invent names and
/// states, so these are collected from the runs themselves.
class VacuityCheck {
public:
    /// Call it before the first step and after each.
    void observe(const World& world, const scene::TestFile& test);
    void merge(const VacuityCheck& other);

    /// Returns an error where an expectation is certainly wrong, and a warning where it probably is.
    [[nodiscard]] Diagnostics check(const scene::TestFile& test) const;

private:
    using NameSet = std::set<std::string, std::less<>>;

    void noteEntity(const World& world, Entity entity);
    void checkNames(const scene::TestFile& test, const scene::Match& match, bool isNever, Diagnostics& problems) const;
    void checkSubject(const scene::TestFile& test, const scene::Match& match, Diagnostics& problems) const;

    NameSet entities_;
    NameSet states_;
    /// The actions, noise types and other names that events have carried, and the blackboard keys that have been set.
    NameSet words_{"attack", "shoot", "heal", "slam", "shout", "explode", "extinguish", "throw"};
    NameSet perceivers_;
    NameSet npcs_;
    NameSet awake_;
    bool hasHostHealth_ = false;
    /// The entity that was last seen in each slot.
    std::vector<Entity> known_;
};

} // namespace wits::playtest
