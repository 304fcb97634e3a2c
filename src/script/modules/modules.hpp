// The modules that scripts can call, and the tables that are passed to hooks.
#pragma once

#include "core/encoding.hpp"
#include "script/runtime.hpp"
#include "script/script_instance.hpp"
#include "wits/events.hpp"

namespace wits::lua {

// Each of these adds a module's functions to the table on top of the stack.
void fillAiModule(lua_State* lua);
void fillChatModule(lua_State* lua);
void fillEventsModule(lua_State* lua);
void fillLogModule(lua_State* lua);
void fillMemoryModule(lua_State* lua);
void fillMindModule(lua_State* lua);
void fillMobileModule(lua_State* lua);
void fillWorldModule(lua_State* lua);
/// `module` must outlive the Lua state.
void fillGameModule(lua_State* lua, const ScriptModule& module);
int printToLog(lua_State* lua);

// Arguments of hooks and event handlers: context.cpp and events.cpp
/// Pushes an empty `ctx` table, which `fillContext` fills lazily. Returns its address.
const void* pushContext(lua_State* lua);
int fillContext(lua_State* lua);
/// Pushes a hook's `event` table, or nil for `think`.
void pushHookEvent(lua_State* lua, const ScriptEvent& event);
void pushEvent(lua_State* lua, const Event& event);
/// Returns whether `name` is the event's type, or the name that it was emitted under.
bool eventMatches(const Event& event, Symbol name);

// Helpers for module functions, which may raise Lua errors: arguments.cpp
/// Raises an error outside a hook or a leaf.
CallContext& currentCall(lua_State* lua);
/// Raises an error while a file loads.
LuaSystem& systemOf(lua_State* lua);
/// Returns a null entity for anything but a positive integer.
Entity idAt(lua_State* lua, int index);
Symbol symbolArgument(lua_State* lua, int index);
/// Returns an empty value unless the argument is a boolean, a finite number, or text of at most that length.
Value scalarAt(lua_State* lua, int index, std::size_t characters);
/// Sets a field of the table on top of the stack to the entity's id, unless the entity is null.
void putId(lua_State* lua, const char* key, Entity entity);
void pushValue(lua_State* lua, const Value& value);
void pushVector(lua_State* lua, Vec3 vector);

/// Makes the entity say the argument at `index`. Returns false if that is not valid speech. Defined in chat.cpp.
bool speak(lua_State* lua, Slot slot, int index);

} // namespace wits::lua
