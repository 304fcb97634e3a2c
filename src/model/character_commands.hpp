// The field tables of the commands for lights, perception, combat, presets, squads and ownership.
#pragma once

#include "model/field_tables.hpp"

namespace wits::inline model {

void addKeys(Fields& fields, SetLight& command);
void addKeys(Fields& fields, Shoot& command);
void addKeys(Fields& fields, Throw& command);
void addKeys(Fields& fields, Stimulus& command);
void addKeys(Fields& fields, Alert& command);
void addKeys(Fields& fields, Forget& command);
void addKeys(Fields& fields, FinishAction& command);
void addKeys(Fields& fields, Say& command);
void addKeys(Fields& fields, Damage& command);
void addKeys(Fields& fields, Heal& command);
void addKeys(Fields& fields, SetPreset& command);
void addKeys(Fields& fields, SetLeader& command);
void addKeys(Fields& fields, SetRelation& command);
void addKeys(Fields& fields, DefinePreset& command);
void addKeys(Fields& fields, TunePreset& command);
void addKeys(Fields& fields, SetScript& command);
void addKeys(Fields& fields, JoinSquad& command);
void addKeys(Fields& fields, LeaveSquad& command);
void addKeys(Fields& fields, MergeSquads& command);
void addKeys(Fields& fields, SetOwner& command);

} // namespace wits::inline model
