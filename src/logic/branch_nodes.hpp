#pragma once

#include "logic/program.hpp"

namespace wits::logic {

/// A branch node's parameters, as they are read.
struct Branch {
    ProgramNode node;
    Choice choice;
    std::size_t children = 0;
};

/// A kind that has children, and so is part of the interpreter.
struct BranchType {
    std::string_view name;
    bool oneChild;
    std::size_t stateSize;
    void (*describe)(Fields&, Branch&);
};

std::span<const BranchType> branchTypes();

} // namespace wits::logic
