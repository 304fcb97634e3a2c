// The `chat` and `log` modules, and `print`.
#include "script/lua_system.hpp"
#include "script/modules/modules.hpp"
#include "script/sandbox/libraries.hpp"

#include <charconv>

namespace wits::lua {
namespace {

constexpr std::size_t maxSpeechLength = 128;
/// How far speech carries, in tiles.
constexpr float speechRange = 15;
constexpr std::uint64_t lineCost = 200;

struct Speech {
    std::string_view text;
    Symbol type;
    float range = speechRange;
};

bool isBlank(std::string_view text) {
    return text.find_first_not_of(" \t\r\n\v\f") == std::string_view::npos;
}

/// Returns the text at `index`, or an empty one if it is too long or not a valid string.
std::string_view speechAt(lua_State* lua, int index) {
    charge(lua, lineCost);
    const std::string_view text = lua_isstring(lua, index) != 0 ? textAt(lua, index) : "";
    return isTextWithin(text, maxSpeechLength) ? text : "";
}

/// Applies Moongate's speech marks. A line that starts with a full stop is a server command there, and is not spoken.
Speech withMarksApplied(std::string_view text) {
    if (text.starts_with('.')) return {};
    if (text.starts_with(';')) return {text.substr(1), "whisper", 1};
    if (text.starts_with('!')) return {text.substr(1), "yell", 18};
    if (text.size() > 1 && text.starts_with('*') && text.ends_with('*'))
        return {text.substr(1, text.size() - 2), "emote"};
    return {text};
}

int chatSay(lua_State* lua) {
    const Slot slot = systemOf(lua).world.entities().find(idAt(lua, 1));
    return pushResult(lua, slot != noSlot && speak(lua, slot, 2));
}

int chatBroadcast(lua_State* lua) {
    ScriptWorld& world = systemOf(lua).world;
    const std::string_view text = speechAt(lua, 1);
    if (!isBlank(text))
        world.emit(EventType::said, {}, {.name = "broadcast", .data = std::make_shared<const Json>(text)});
    return pushResult(lua, !isBlank(text));
}

void appendArgument(lua_State* lua, int index, std::string& text) {
    text += pushAsText(lua, index);
    lua_pop(lua, 1);
    charge(lua, 8);
    Sandbox::of(lua).checkStringLength(lua, text.size());
}

void writeLine(lua_State* lua, LogLine::Level level, std::string text) {
    charge(lua, lineCost + text.size() / 8);
    Failure place = locationOf(lua);
    Runtime::of(lua).log({level, std::move(place.file), place.line, std::move(text)});
}

/// Logs a format string with its placeholders `{0}`, `{1}`... replaced. One with no argument is left as written.
template <LogLine::Level level>
int logAt(lua_State* lua) {
    luaL_checkany(lua, 1);
    const std::size_t values = lua_gettop(lua) - 1;
    const std::string_view format = pushAsText(lua, 1);
    const char* const end = format.data() + format.size();
    charge(lua, format.size() / 8);
    std::string text;
    for (const char* at = end - format.size(); at != end; ++at) {
        std::size_t index = values;
        const char* after =
            *at == '{' ? std::from_chars(at + 1, at + std::min<std::ptrdiff_t>(4, end - at), index).ptr : end;
        if (index < values && after != end && *after == '}') {
            appendArgument(lua, static_cast<int>(index) + 2, text);
            at = after;
        } else {
            text += *at;
        }
    }
    writeLine(lua, level, std::move(text));
    return 0;
}

} // namespace

bool speak(lua_State* lua, Slot slot, int index) {
    ScriptWorld& world = systemOf(lua).world;
    const std::string_view text = speechAt(lua, index);
    const Speech speech = world.settings().speechMarks ? withMarksApplied(text) : Speech{text};
    if (!isBlank(speech.text)) world.say(slot, speech.text, speech.type, speech.range);
    return !isBlank(speech.text);
}

int printToLog(lua_State* lua) {
    std::string text;
    for (int index = 1; index <= lua_gettop(lua); ++index) {
        if (index > 1) text += ' ';
        appendArgument(lua, index, text);
    }
    writeLine(lua, LogLine::Level::info, std::move(text));
    return 0;
}

void fillChatModule(lua_State* lua) {
    setFunctions(lua, {{"say", chatSay}, {"broadcast", chatBroadcast}});
}

void fillLogModule(lua_State* lua) {
    using Level = LogLine::Level;
    setFunctions(lua, {{"debug", logAt<Level::debug>},
                       {"info", logAt<Level::info>},
                       {"warn", logAt<Level::warning>},
                       {"error", logAt<Level::error>}});
}

} // namespace wits::lua
