// Do-nothing stand-ins for a game's own code, with which its files can be checked and its snapshots viewed.
#pragma once

#include "wits/logic.hpp"

namespace wits::scene {

/// The names that a game registers. In JSON it is the `registered` of a project file.
struct RegisteredNames {
    std::vector<std::string> brains;
    std::vector<std::string> kinds;
    std::vector<std::string> states;
    std::vector<std::string> tactics;
    std::vector<std::string> components;
    std::vector<std::string> commands;
    std::vector<std::string> presetBlocks;
    std::vector<std::string> queryTests;
    /// The node types that guard a child. A project file cannot list them.
    std::vector<std::string> decorators;
};

void describe(Fields& fields, RegisteredNames& names);

/// Returns `registry` with a stub for each of the names that it lacks.
Registry withStubs(Registry registry, const RegisteredNames& names);

} // namespace wits::scene
