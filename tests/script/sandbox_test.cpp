#include "script_sim.hpp"

namespace wits {
namespace {

TEST(Sandbox, OmitsFunctionsThatEscapeIt) {
    ScriptSim sim;
    EXPECT_EQ(sim.runOnce("print(io, os, debug, collectgarbage, package, dofile, loadfile, string.dump)"),
              "nil nil nil nil nil nil nil nil");
    EXPECT_EQ(sim.runOnce("print({}, print, coroutine.running(), ('%s'):format({}))"), "table function thread table");
    EXPECT_THAT(sim.runOnce("print(('%p'):format({}))"), HasSubstr("addresses"));
    EXPECT_THAT(sim.runOnce(R"(print(load("\27Lua")))"), HasSubstr("binary chunk"));
    EXPECT_EQ(sim.runOnce("print(load('return os, 1 + 1')())"), "nil 2");
    EXPECT_EQ(sim.runOnce("print(getmetatable(''), getmetatable(_G), getmetatable(ctx))"), "nil nil nil");
}

TEST(Sandbox, ATrustedScriptHasAllOfLua) {
    ScriptSim sim({.trusted = true});
    EXPECT_EQ(sim.runOnce("print(type(io.open), type(os.time()), load(string.dump(function() return 7 end))(), "
                          "require('os') == os)"),
              "function number 7 true");
}

TEST(Sandbox, WhatIsSharedIsReadOnlyOnceLoaded) {
    ScriptSim sim;
    for (const char* write : {"counter = 1", "brain.id = 'x'", "brain.fresh = 1", "rawset(brain, 'a', 1)",
                              "string.upper = nil", "ai.say = nil", "_G.print = nil", "table.insert(brain, 1)"})
        EXPECT_THAT(sim.runOnce(write), AllOf(HasSubstr("trial.lua:2:"), HasSubstr("read-only"))) << write;

    sim.addScripted("lists", {2, 0, 0}, R"(words = {"a", "b", deep = {}}
    function brain.think()
        local seen = {}
        for key in pairs(words) do seen[#seen + 1] = key end
        print(#words, table.concat(words), table.concat(seen), (pcall(function() words.deep.x = 1 end)))
    end)");
    sim.step();
    EXPECT_THAT(sim.takeLog(), ElementsAre("2 ab 12deep false"));
    EXPECT_EQ(sim.runOnce("print(words)"), "nil");
}

TEST(Sandbox, KeysComeInOneOrderWhateverTheirHistory) {
    ScriptSim sim;
    EXPECT_EQ(sim.runOnce(R"(
        local t = {pear = 1, [10] = 1, apple = 1, [true] = 1, [-1] = 1, [0.5] = 1, fig = 1}
        local viaPairs, viaNext = {}, {}
        for key in pairs(t) do viaPairs[#viaPairs + 1] = tostring(key) end
        for key in next, t do viaNext[#viaNext + 1] = tostring(key) t[key] = nil end
        print(table.concat(viaPairs, " ")) print(table.concat(viaNext, " "), next(t)))"),
              "-1 10 0.5 apple fig pear true\n-1 10 0.5 apple fig pear true nil");
}

TEST(Sandbox, OrdinaryLuaWorks) {
    ScriptSim sim;
    EXPECT_EQ(sim.runOnce(R"(
        local Class = {} Class.__index = Class
        function Class:twice() return 2 * self.n end
        Class.__tostring = function(self) return "<" .. self.n .. ">" end
        local object = setmetatable({n = 4}, Class)
        local count = coroutine.wrap(function() for i = 1, 2 do pcall(coroutine.yield, i) end end)
        print(object:twice(), object, getmetatable(object) == Class, count(), count(), "10" + 1, utf8.len("né"),
              select(2, xpcall(error, function(e) return e .. "!" end, "x")), table.unpack({1, 2})))"),
              "8 <4> true 1 2 11 2 x! 1 2");
}

TEST(Sandbox, AClassMayGetItsIndexAfterItsFirstObject) {
    ScriptSim sim;
    EXPECT_EQ(sim.runOnce(R"(
        local Account = {balance = 7}
        function Account:new(o) setmetatable(o, self) self.__index = self return o end
        local Savings = Account:new({rate = 2})
        local first = Savings:new({})
        local bare, late = {}, {}
        local plain, echo = setmetatable({}, bare), setmetatable({}, late)
        function late.__index(self, key) return self == echo and key end
        print(first.balance, first.rate, first.absent, plain.absent, echo.word))"),
              "7 2 nil nil word");
    EXPECT_THAT(sim.runOnce("local m = {} local t = setmetatable({}, m) m.__index = t return t.x"),
                HasSubstr("trial.lua:2: "));
}

// A trusted script can reach Lua's own functions, which are the oracle for those that replace them.
TEST(Sandbox, PatternsAndListsAgreeWithStockLua) {
    ScriptSim sim({.trusted = true});
    sim.configure(R"("instructionBudget": 100000000)");
    EXPECT_EQ(sim.runOnce(R"lua(
        local stock = package.loaded
        assert(stock.string.find ~= string.find and stock.table.sort ~= table.sort)
        local function pick(parts, most)
            local text = ""
            for _ = 1, math.random(0, most) do text = text .. parts[math.random(#parts)] end
            return text
        end
        local function outcome(...)
            local all = table.pack(pcall(...))
            for i = 1, all.n do all[i] = tostring(all[i]) end
            return all[1] == "true" and stock.table.concat(all, "|") or "error"
        end
        local function every(gmatch, ...)
            local found = ""
            for a, b in gmatch(...) do found = found .. a .. "," .. tostring(b) .. ";" end
            return found
        end
        local items = {"a", "b", ".", "%a", "%d", "%S", "[ab]", "[^a]", "[a-c]", "*", "+", "-", "?", "(", ")", "()",
                       "(a)", "(.-)", "%1", "^", "$", "%b()", "%f[%w]", "%", "[", "]"}
        local matched = 0
        for _ = 1, 1500 do
            local text, pattern, at = pick({"a", "b", "c", "1", " ", "(", ")"}, 8), pick(items, 4), math.random(-3, 5)
            local with = pick({"x", "%0", "%1", "%%"}, 2)
            local case = text .. " ~ " .. pattern
            for _, name in ipairs({"find", "match"}) do
                assert(outcome(string[name], text, pattern, at) == outcome(stock.string[name], text, pattern, at), case)
            end
            assert(outcome(string.gsub, text, pattern, with) == outcome(stock.string.gsub, text, pattern, with), case)
            assert(outcome(every, string.gmatch, text, pattern) == outcome(every, stock.string.gmatch, text, pattern), case)
            if select(2, pcall(string.find, text, pattern)) == 1 then matched = matched + 1 end
        end
        local ours, theirs = {}, {}
        for _ = 1, 500 do
            local name = ({"insert", "insert", "remove", "sort"})[math.random(4)]
            local arguments = ({insert = {math.random(0, #ours + 2), math.random(99)}, remove = {math.random(0, #ours + 2)}})[name] or {}
            assert(outcome(table[name], ours, table.unpack(arguments)) == outcome(stock.table[name], theirs, table.unpack(arguments)), name)
            assert(table.concat(ours, ",") == stock.table.concat(theirs, ","), name)
        end
        print(matched > 200, #ours > 20))lua"),
              "true true");
}

TEST(Sandbox, RequireStaysInTheScriptsFolder) {
    ScriptSim sim;
    sim.apply(Define{"scripts/lib/talk.lua", "return {greet = function(name) return 'Hi ' .. name end}"});
    sim.addScripted("user", {2, 0, 0},
                    "local talk = require('lib.talk') function brain.think() print(talk.greet('you'), "
                    "require('lib/talk') == talk, (pcall(function() talk.x = 1 end))) end");
    sim.step();
    EXPECT_THAT(sim.takeLog(), ElementsAre("Hi you true false"));
    EXPECT_THAT(sim.runOnce("require('lib.talk')"), HasSubstr("while the file loads"));

    for (const std::string name : {"../secret", "/etc/passwd", "lib..talk", "C:\\\\x"}) {
        sim.define("nosy", "require('" + name + "')");
        EXPECT_THAT(sim.rejections().back(), HasSubstr("not a module in the scripts folder"));
    }
    sim.define("needy", "require('absent')");
    EXPECT_THAT(sim.rejections().back(), HasSubstr(R"(there is no module "scripts/absent.lua")"));
    sim.apply(Define{"scripts/circle.lua", "return {require('circle')}"});
    EXPECT_THAT(sim.rejections().back(), HasSubstr("requires itself"));
}

TEST(Sandbox, TwentyProcessesGiveTheSameHashes) {
    const Scratch scratch;
    const std::string project =
        writeProject(scratch, R"({"name": "Dicer", "components": [{"component": "brain", "script": "dicer"}]})");
    scratch.write("scripts/brains/dicer.lua", brainText("dicer", R"(function brain.think(_, state)
        local ways = {north = {}, south = {}, east = {}, west = {}, ne = {}, nw = {}, se = {}, sw = {}}
        local byTable = {}
        for way, mark in pairs(ways) do
            state[way] = math.random(1000)
            byTable[mark] = way
        end
        for _, way in pairs(byTable) do
            if math.random() < 0.2 then ai.step(way) end
        end
    end)"));
    const auto trace = [&](const char* seed) {
        return runWits({"run", project, "--steps", "20", "--seed", seed, "--trace", "-"}).out;
    };
    const std::string first = trace("1");
    const std::vector<Json> frames = jsonLines(first);
    ASSERT_THAT(frames, SizeIs(20));
    EXPECT_NE(frames.front()["entities"].dump(), frames.back()["entities"].dump());
    for (int process = 1; process < 20; ++process) ASSERT_EQ(trace("1"), first);
    EXPECT_NE(jsonLines(trace("2")).back()["entities"].dump(), frames.back()["entities"].dump());
}

} // namespace
} // namespace wits
