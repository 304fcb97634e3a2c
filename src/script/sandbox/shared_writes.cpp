// Lua has already worked out which variable each name means, so this reads its compiled code and not the source. The
// format is the same throughout Lua 5.4.
#include "script/sandbox/shared_writes.hpp"

#include "script/sandbox/tables.hpp"

#include <array>
#include <cstring>
#include <map>
#include <set>

namespace wits::lua {
namespace {

static_assert(LUA_VERSION_NUM == 504, "This reads the compiled code of Lua 5.4");

struct CompiledFunction {
    struct Upvalue {
        /// It is a local of the function around this one, and not one of its upvalues.
        bool isLocalOutside;
        std::uint8_t index;
        std::string name;
    };

    std::vector<std::uint32_t> code;
    std::vector<std::uint32_t> lines;
    std::vector<Upvalue> upvalues;
    std::vector<CompiledFunction> inner;
};

/// Reads what `lua_dump` has just written, and so trusts it.
class DumpReader {
public:
    explicit DumpReader(std::string_view dump) : rest_(dump.substr(headerSize)) {}

    CompiledFunction function() {
        CompiledFunction read;
        text();
        const std::size_t firstLine = number();
        number();
        take(3);
        read.code.resize(number());
        for (std::uint32_t& each : read.code) std::memcpy(&each, take(sizeof each).data(), sizeof each);
        skipConstants();
        read.upvalues.resize(number());
        for (CompiledFunction::Upvalue& each : read.upvalues) {
            each = {byte() != 0, byte()};
            byte();
        }
        for (std::size_t left = number(); left > 0; --left) read.inner.push_back(function());
        read.lines = lines(firstLine);
        for (std::size_t locals = number(); locals > 0; --locals) {
            text();
            number();
            number();
        }
        for (std::size_t at = 0, count = number(); at < count; ++at) read.upvalues[at].name = text();
        return read;
    }

private:
    static constexpr std::size_t headerSize = 16 + sizeof(lua_Integer) + sizeof(lua_Number);

    std::string_view take(std::size_t size) { return std::exchange(rest_, rest_.substr(size)).substr(0, size); }
    std::uint8_t byte() { return static_cast<std::uint8_t>(take(1).front()); }

    /// Seven bits to a byte, the highest first; the last byte has its top bit set.
    std::size_t number() {
        for (std::size_t value = 0;;) {
            const std::uint8_t next = byte();
            value = (value << 7U) | (next & 0x7FU);
            if (next >= 0x80) return value;
        }
    }

    std::string_view text() { return take(std::max<std::size_t>(number(), 1) - 1); }

    void skipConstants() {
        for (std::size_t left = number(); left > 0; --left) {
            const unsigned type = byte() & 0xFU;
            if (type == LUA_TNUMBER) take(sizeof(lua_Number));
            if (type == LUA_TSTRING) text();
        }
    }

    /// Each instruction's line is a step from the one before, unless it is listed outright.
    std::vector<std::uint32_t> lines(std::size_t line) {
        const std::string_view steps = take(number());
        std::map<std::size_t, std::size_t> outright;
        for (std::size_t left = number(); left > 0; --left) {
            const std::size_t at = number();
            outright[at] = number();
        }
        std::vector<std::uint32_t> all;
        for (std::size_t at = 0; at < steps.size(); ++at) {
            line = outright.contains(at) ? outright[at] : line + static_cast<std::int8_t>(steps[at]);
            all.push_back(static_cast<std::uint32_t>(line));
        }
        return all;
    }

    std::string_view rest_;
};

enum Opcode : std::uint8_t {
    getUpvalue = 9,
    setUpvalue = 10,
    getFieldOfUpvalue = 11,
    getByKey = 12,
    getByName = 14,
    setFieldOfUpvalue = 15,
    setByKey = 16,
    setByName = 18,
};

/// `shared` names each of the function's upvalues that outlasts a call, and is empty for the others.
void findWrites(const CompiledFunction& function, const std::vector<std::string_view>& shared, const std::string& file,
                std::vector<Failure>& found) {
    // The shared variable that each register was last loaded from.
    std::array<std::string_view, 256> origins{};
    for (std::size_t at = 0; at < function.lines.size(); ++at) {
        const std::uint32_t operation = function.code[at] & 0x7FU;
        const std::uint32_t a = (function.code[at] >> 7U) & 0xFFU;
        const std::uint32_t b = (function.code[at] >> 16U) & 0xFFU;
        std::string_view written;
        if (operation == setUpvalue || operation == setFieldOfUpvalue) {
            written = shared[operation == setUpvalue ? b : a];
        } else if (operation >= setByKey && operation <= setByName) {
            written = origins[a];
        } else if (operation == getUpvalue || operation == getFieldOfUpvalue) {
            origins[a] = shared[b];
        } else {
            origins[a] = operation >= getByKey && operation <= getByName ? origins[b] : "";
        }
        if (!written.empty()) found.push_back({file, function.lines[at], std::string(written)});
    }
    for (const CompiledFunction& inner : function.inner) {
        std::vector<std::string_view> passedOn;
        passedOn.reserve(inner.upvalues.size());
        for (const auto& each : inner.upvalues) passedOn.push_back(each.isLocalOutside ? "" : shared[each.index]);
        findWrites(inner, passedOn, file, found);
    }
}

/// Of the function on top, all of whose upvalues were made while its file loaded.
void findWritesOfClosure(lua_State* lua, std::set<std::string>& dumps, std::vector<Failure>& found) {
    std::string dump;
    const auto append = [](lua_State* /*lua*/, const void* bytes, std::size_t size, void* out) {
        static_cast<std::string*>(out)->append(static_cast<const char*>(bytes), size);
        return 0;
    };
    if (lua_dump(lua, append, &dump, 0) != 0 || !dumps.insert(dump).second) return;
    lua_Debug about{};
    lua_pushvalue(lua, -1);
    lua_getinfo(lua, ">S", &about);
    if (about.source[0] != '@') return;
    const CompiledFunction function = DumpReader(dump).function();
    std::vector<std::string_view> shared;
    shared.reserve(function.upvalues.size());
    for (const auto& each : function.upvalues) shared.push_back(each.name == "_ENV" ? "" : std::string_view(each.name));
    findWrites(function, shared, about.source + 1, found);
}

} // namespace

std::vector<Failure> popSharedWrites(lua_State* lua) {
    std::vector<Failure> found;
    std::set<std::string> dumps;
    std::set<const void*> seen;
    lua_Integer waiting = 0;
    lua_newtable(lua);
    lua_insert(lua, -2);
    const int list = lua_gettop(lua) - 1;
    const auto popIntoList = [&] {
        const bool leadsOn = lua_istable(lua, -1) || (lua_isfunction(lua, -1) && lua_iscfunction(lua, -1) == 0);
        if (leadsOn && seen.insert(lua_topointer(lua, -1)).second) {
            lua_rawseti(lua, list, ++waiting);
        } else {
            lua_pop(lua, 1);
        }
    };
    for (popIntoList(); waiting > 0; lua_settop(lua, list)) {
        if (lua_rawgeti(lua, list, waiting--) == LUA_TFUNCTION) {
            findWritesOfClosure(lua, dumps, found);
            for (int index = 1; lua_getupvalue(lua, -1, index) != nullptr; ++index) popIntoList();
            continue;
        }
        if (lua_getmetatable(lua, -1) != 0) popIntoList(); // Which leads to a frozen table's contents too.
        for (lua_pushnil(lua); lua_next(lua, -2) != 0;) popIntoList();
    }
    lua_pop(lua, 1);
    return found;
}

} // namespace wits::lua
