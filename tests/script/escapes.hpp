// Scripts that try to escape a hook's budget. The tests check that each is stopped, and the benchmarks time that.
#pragma once

#include <array>

namespace wits {

struct Escape {
    const char* name;
    /// One line in a hook. `early` is a coroutine that was made while the file loaded, and never ends.
    const char* code;
    /// Part of the failure's message.
    const char* why = "over its budget";
};

inline constexpr const char* earlyCoroutine = "local early = coroutine.create(function() while true do end end) ";

inline constexpr std::array escapes{
    Escape{"Loop", "while true do end"},
    Escape{"PcallInALoop", "while true do pcall(function() while true do end end) end"},
    Escape{"RecursivePcall", "local function f() while true do pcall(f) end end f()"},
    Escape{"DeepErrors", "local function f(n) assert(n > 0) string.gsub('x', '.', function() f(n - 1) end) end while "
                         "true do pcall(f, 90) end"},
    Escape{"LoopingHandler", "while true do xpcall(error, function() while true do end end) end"},
    Escape{"HandlerOfALoop", "local function f() while true do end end while true do xpcall(f, f) end"},
    Escape{"NestedCoroutines", "local function f() while true do coroutine.resume(coroutine.create(f)) end end f()"},
    Escape{"WrappedCoroutines", "while true do pcall(coroutine.wrap(function() while true do end end)) end"},
    Escape{"EarlierCoroutine", "while true do coroutine.resume(early) end"},
    Escape{"Finaliser", "setmetatable({}, {__gc = function() while true do end end})", "finalisers"},
    Escape{"LateFinaliser", "local m = {} for _ = 1, 1e9 do m.__gc = nil setmetatable({}, m) "
                            "m.__gc = function() while true do end end end"},
    Escape{"LoopingClose", "local x <close> = setmetatable({}, {__close = function() while true do end end}) "
                           "while true do end"},
    Escape{"ClosedCoroutine", "local c = coroutine.create(function() local x <close> = setmetatable({}, {__close = "
                              "function() while true do end end}) coroutine.yield() end) coroutine.resume(c) "
                              "coroutine.close(c)"},
    Escape{"Backtracking", "string.find(('a'):rep(60), ('a-'):rep(30) .. 'b')"},
    Escape{"BacktrackingGsub", "(('a'):rep(5000)):gsub('.*.*.*b', '')"},
    Escape{"QuadraticFind", "string.find(('a'):rep(60000), ('a'):rep(30000) .. 'b', 1, true)"},
    Escape{"HugeRep", "local s = ('x'):rep(1 << 40)", "at most 64 KiB"},
    Escape{"EmptyRep", "while true do local s = (''):rep(1 << 60) end"},
    Escape{"Doubling", "local s = 'x' while true do s = s .. s end", "at most 64 KiB"},
    Escape{"EndlessTable", "local t = {} while true do t[#t + 1] = {} end"},
    Escape{"EndlessStrings", "local t, s = {}, ('x'):rep(60000) while true do t[#t + 1] = s .. #t end"},
    Escape{"LongComparison", "local s = ('x'):rep(60000) local a, b = s .. 'a', s .. 'b' while a < b do end"},
    Escape{"WideCalls",
           "local function f(...) while true do select('#', ...) end end f(string.byte(('x'):rep(5000), 1, -1))"},
    Escape{
        "EmptiedTable",
        "local t = {} for i = 1, 5000 do t[-i] = 1 end for i = 1, 5000 do t[-i] = nil end while true do next(t) end"},
    Escape{"LyingLength", "table.insert(setmetatable({}, {__len = function() return 1 << 50 end}), 1, 0)"},
    Escape{"HugeMove", "table.move({}, 1, 1 << 50, 2)"},
    Escape{"Recursion", "local function f() return 1 + f() end f()"},
    Escape{"Compiling", "local s = ('x = 1 '):rep(1000) while true do load(s) end"},
    Escape{"Chatter", "while true do ai.say('hello') end"},
    Escape{"Searching", "while true do mind.cover_from({0, 0, 0}) end"},
};

} // namespace wits
