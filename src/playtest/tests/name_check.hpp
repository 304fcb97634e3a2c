#pragma once

#include "scene/test_file.hpp"

namespace wits::playtest {

/// Finds the misspelt names in a test's expectations. With one, a `never` would pass without testing anything. Scripts
/// may invent names and states, so they are collected from the runs themselves.
class NameCheck {
public:
    /// Notes the entities and states of a world. Call it before the first step and after each.
    void observe(const World& world);
    void merge(const NameCheck& other);

    /// Returns an error for each entity that no run had, and a warning for each state that nearly matches a known one.
    [[nodiscard]] Diagnostics check(const scene::TestFile& test) const;

private:
    std::set<std::string, std::less<>> entities_;
    std::set<std::string, std::less<>> states_;
    /// The entity that was last seen in each slot.
    std::vector<Entity> known_;
};

} // namespace wits::playtest
