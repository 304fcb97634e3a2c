// The field tables of behaviour trees and state machines. source.cpp defines them.
#pragma once

#include "wits/fields.hpp"
#include "wits/logic.hpp"

namespace wits {

void describe(Fields& fields, Tree& value);
void describe(Fields& fields, Machine& value);

} // namespace wits
