// Tests events and entities against a `scene::Match`, without regard to its time window.
#pragma once

#include "scene/test_file.hpp"

namespace wits::playtest {

bool matchesEvent(const World& world, const scene::Match& match, const Event& event);
/// Returns whether a condition holds now. None holds for an entity that does not exist.
bool conditionHolds(const World& world, const scene::Match& match);

/// Returns the present values of what a condition tests, such as `Guard is in the state "patrol"`.
std::string describeSubject(const World& world, const scene::Match& match);
/// Returns an event in the form in which a test would expect it.
std::string describeEvent(const World& world, const Event& event);

} // namespace wits::playtest
