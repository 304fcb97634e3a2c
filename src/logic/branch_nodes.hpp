#pragma once

#include "logic/program.hpp"

namespace wits::logic {

/// The parameters of a composite or decorator node, while they are being read.
struct Branch {
    ProgramNode node;
    Choice choice;
    PlanParams plan;
    std::size_t childCount = 0;
};

/// A composite or decorator node type. Unlike leaf types, these are built into the interpreter.
struct BranchType {
    std::string_view name;
    bool isDecorator;
    std::size_t stateSize;
    void (*describe)(Fields&, Branch&);
};

/// The parameters of `ai.subtree` and `ai.machine`.
struct SubtreeParams {
    std::string asset;
    std::vector<std::pair<std::string, std::string>> keys;
};
void describe(Fields& fields, SubtreeParams& params);

std::span<const BranchType> branchTypes();

} // namespace wits::logic
