// What scripts can call, and the tables that they are given.
#pragma once

#include "core/encoding.hpp"
#include "script/actor.hpp"
#include "script/runtime.hpp"
#include "wits/events.hpp"

namespace wits::lua {

// Each sets its functions in the table on top.
void fillAiModule(lua_State* lua);
void fillChatModule(lua_State* lua);
void fillEventsModule(lua_State* lua);
void fillLogModule(lua_State* lua);
void fillMemoryModule(lua_State* lua);
void fillMindModule(lua_State* lua);
void fillMobileModule(lua_State* lua);
/// `module` must outlive the Lua state.
void fillGameModule(lua_State* lua, const ScriptModule& module);
int printToLog(lua_State* lua);

// Tables: context.cpp and events.cpp
/// Pushes an empty `ctx`, which `fillContext` fills as it is read. Answers with its address.
const void* pushContext(lua_State* lua);
int fillContext(lua_State* lua);
/// Nil for a think.
void pushLetter(lua_State* lua, const Letter& letter);
void pushEvent(lua_State* lua, const Event& event);
/// Whether that is its type, or the name that it was emitted under.
bool isCalled(const Event& event, Symbol name);

// For the functions of modules, whose errors these raise: arguments.cpp
Turn& turnOf(lua_State* lua);
Troupe& troupeOf(lua_State* lua);
/// Nobody, for anything but a whole number above 0.
Entity idAt(lua_State* lua, int index);
Symbol symbolArgument(lua_State* lua, int index);
/// Empty unless it is a boolean, a finite number, or text of at most that length.
Value scalarAt(lua_State* lua, int index, std::size_t characters);
/// Sets a field of the table on top, unless there is nobody.
void putId(lua_State* lua, const char* key, Entity entity);
void pushValue(lua_State* lua, const Value& value);
void pushVector(lua_State* lua, Vec3 vector);

/// Says the argument at `index` as that entity, and answers whether it was fit to say: chat.cpp
bool speak(lua_State* lua, Slot slot, int index);

} // namespace wits::lua
