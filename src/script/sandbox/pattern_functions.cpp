// The sandboxed `string.find`, `match`, `gmatch` and `gsub`.
#include "script/sandbox/libraries.hpp"
#include "script/sandbox/matcher.hpp"
#include "script/sandbox/sandbox.hpp"

namespace wits::lua {
namespace {

/// Returns the offset given by the optional third argument, which counts from 1, or back from the end if negative.
std::size_t startArgument(lua_State* lua, std::size_t size) {
    const lua_Integer given = luaL_optinteger(lua, 3, 1);
    const auto length = static_cast<lua_Integer>(size);
    if (given > 0) return static_cast<std::size_t>(std::min(given - 1, length + 1));
    return given == 0 || given < -length ? 0 : static_cast<std::size_t>(length + given);
}

bool takeAnchor(std::string_view& pattern) {
    const bool anchored = pattern.starts_with('^');
    if (anchored) pattern.remove_prefix(1);
    return anchored;
}

int pushSpan(lua_State* lua, std::size_t start, std::size_t end) {
    push(lua, start + 1);
    push(lua, end);
    return 2;
}

int pushNoMatch(lua_State* lua) {
    lua_pushnil(lua);
    return 1;
}

int findPlain(lua_State* lua, std::string_view subject, std::string_view wanted, std::size_t start) {
    if (wanted.empty()) return start <= subject.size() ? pushSpan(lua, start, start) : pushNoMatch(lua);
    for (; start < subject.size(); ++start) {
        const std::size_t found = std::min(subject.find(wanted.front(), start), subject.size());
        charge(lua, 1 + (found - start + wanted.size()) / Sandbox::bytesPerInstruction);
        start = found;
        if (subject.substr(start).starts_with(wanted)) return pushSpan(lua, start, start + wanted.size());
    }
    return pushNoMatch(lua);
}

int searchFor(lua_State* lua, bool givesSpan) {
    const std::string_view subject = textArgument(lua, 1);
    std::string_view pattern = textArgument(lua, 2);
    std::size_t start = startArgument(lua, subject.size());
    charge(lua, pattern.size() / 8);
    if (givesSpan && (isTrue(lua, 4) || pattern.find_first_of("^$*+?.([%-") == std::string_view::npos))
        return findPlain(lua, subject, pattern, start);

    const bool anchored = takeAnchor(pattern);
    Matcher matcher(lua, subject, pattern);
    for (; start <= subject.size(); ++start) {
        if (const std::size_t end = matcher.matchAt(start); end != Matcher::noMatch) {
            if (!givesSpan) return matcher.pushCaptures();
            pushSpan(lua, start, end);
            return 2 + (matcher.captureCount() > 0 ? matcher.pushCaptures() : 0);
        }
        if (anchored) break;
    }
    return pushNoMatch(lua);
}

/// The iterator of `gmatch`. Its upvalues are the subject, the pattern, the offset to resume from, and whether a match
/// ended there.
int nextMatch(lua_State* lua) {
    const std::string_view subject = textAt(lua, lua_upvalueindex(1));
    const auto from = static_cast<std::size_t>(lua_tointeger(lua, lua_upvalueindex(3)));
    Matcher matcher(lua, subject, textAt(lua, lua_upvalueindex(2)));
    for (std::size_t start = from; start <= subject.size(); ++start) {
        const std::size_t end = matcher.matchAt(start);
        if (end == Matcher::noMatch || (end == from && isTrue(lua, lua_upvalueindex(4)))) continue;
        push(lua, end);
        lua_replace(lua, lua_upvalueindex(3));
        push(lua, true);
        lua_replace(lua, lua_upvalueindex(4));
        return matcher.pushCaptures();
    }
    return 0;
}

int eachMatch(lua_State* lua) {
    const std::size_t start = startArgument(lua, textArgument(lua, 1).size());
    textArgument(lua, 2);
    lua_settop(lua, 2);
    push(lua, start);
    push(lua, false);
    lua_pushcclosure(lua, nextMatch, 4);
    return 1;
}

void appendTemplate(lua_State* lua, const Matcher& matcher, std::string_view matched, std::string& out) {
    const std::string_view text = textAt(lua, 3);
    charge(lua, 1 + text.size() / 4);
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] != '%') {
            out += text[at];
            continue;
        }
        const char name = ++at < text.size() ? text[at] : '\0';
        if (name == '%' || name == '0') {
            out += name == '%' ? "%" : matched;
        } else if (name >= '1' && name <= '9') {
            matcher.pushCapture(name - '1');
            out += textAt(lua, -1);
            lua_pop(lua, 1);
        } else {
            raise(lua, "invalid use of '%' in replacement string");
        }
        Sandbox::of(lua).checkStringLength(lua, out.size());
    }
}

void appendReplacement(lua_State* lua, const Matcher& matcher, std::string_view matched, std::string& out) {
    if (lua_isstring(lua, 3) != 0) {
        appendTemplate(lua, matcher, matched, out);
        return;
    }
    if (lua_istable(lua, 3)) {
        matcher.pushCapture(0);
        lua_gettable(lua, 3);
    } else {
        lua_pushvalue(lua, 3);
        lua_call(lua, matcher.pushCaptures(), 1);
    }
    if (isTrue(lua, -1) && lua_isstring(lua, -1) == 0)
        raise(lua, std::string("invalid replacement value (a ") + luaL_typename(lua, -1) + ")");
    out += isTrue(lua, -1) ? textAt(lua, -1) : matched;
    lua_pop(lua, 1);
}

int replaceMatches(lua_State* lua) {
    const std::string_view subject = textArgument(lua, 1);
    std::string_view pattern = textArgument(lua, 2);
    luaL_argexpected(lua, lua_isstring(lua, 3) != 0 || lua_istable(lua, 3) || lua_isfunction(lua, 3), 3,
                     "string/function/table");
    const lua_Integer maxCount = luaL_optinteger(lua, 4, LUA_MAXINTEGER);
    const bool anchored = takeAnchor(pattern);
    Matcher matcher(lua, subject, pattern);
    std::string out;
    std::size_t at = 0;
    lua_Integer count = 0;
    for (std::size_t lastEnd = Matcher::noMatch; count < maxCount;) {
        if (const std::size_t end = matcher.matchAt(at); end != Matcher::noMatch && end != lastEnd) {
            ++count;
            appendReplacement(lua, matcher, subject.substr(at, end - at), out);
            Sandbox::of(lua).checkStringLength(lua, out.size());
            at = lastEnd = end;
        } else if (at < subject.size()) {
            out += subject[at++];
        } else {
            break;
        }
        if (anchored) break;
    }
    push(lua, out.append(subject.substr(at)));
    push(lua, count);
    return 2;
}

} // namespace

void addPatternFunctions(lua_State* lua) {
    setFunctions(lua, {{"find", [](lua_State* in) { return searchFor(in, true); }},
                       {"gmatch", eachMatch},
                       {"gsub", replaceMatches},
                       {"match", [](lua_State* in) { return searchFor(in, false); }}});
}

} // namespace wits::lua
