// The field tables that an `ai.plan` node and a smart object's offers share.
#pragma once

#include "core/field_pass.hpp"
#include "wits/plans.hpp"

namespace wits::inline core {

/// Describes a JSON object whose keys are held as symbols.
template <class T>
void describe(Fields& fields, std::vector<std::pair<Symbol, T>>& values) {
    Entries<T> entries;
    entries.reserve(values.size());
    for (const auto& [key, value] : values) entries.emplace_back(key.text(), value);
    describe(fields, entries);
    if (fields.input() != nullptr) values.assign(entries.begin(), entries.end());
}

void addPlanAction(Fields& fields, PlanAction& action);

} // namespace wits::inline core
