// The JSON forms of the fields of commands that are more than the field's own type. api/commands.js refers to them.
#pragma once

#include "core/time_of_day.hpp"
#include "model/field_tables.hpp"

namespace wits::inline model {

/// An unsigned integer, written as the signed one with the same bits.
struct UnsignedForm {
    std::uint64_t& value;
};

/// One side of a relation. It names an entity or a team, so the name need not be a node's.
struct PartyForm {
    EntityRef& ref;
};

/// "success" or "failure", or else a boolean.
struct ResultForm {
    bool& succeeded;
};

void describe(Fields& fields, UnsignedForm& form);
void describe(Fields& fields, PartyForm& form);
void describe(Fields& fields, ResultForm& form);
void describe(Fields& fields, Aim& aim);

/// Adds the key `value`, which is a blackboard value or else `{"entity": NAME}`.
void addValueOrEntity(Fields& fields, Set& command, std::string_view help);
/// Adds the entity and the keys of a custom command, unless the pass reads, in which case they have been read already.
void addKeys(Fields& fields, CustomCommand& custom);

} // namespace wits::inline model
