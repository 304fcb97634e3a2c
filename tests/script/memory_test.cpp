#include "script_sim.hpp"
#include "support/process.hpp"
#include "wits/replay.hpp"

#include <csignal>
#include <random>
#include <sqlite3.h>
#include <thread>

namespace wits {
namespace {

constexpr const char* counter = R"(function brain.think()
    memory.set("n", (memory.get("n") or 0) + 1)
    mind.set("n", memory.get("n"))
    ai.say(memory.get("n"))
end)";

/// A second connection to the database, as another process would have.
class OtherConnection {
public:
    explicit OtherConnection(const std::string& path) { sqlite3_open(path.c_str(), &connection_); }
    OtherConnection(const OtherConnection&) = delete;
    OtherConnection& operator=(const OtherConnection&) = delete;
    ~OtherConnection() { sqlite3_close(connection_); }

    /// Runs SQL, and returns the last value of its result, or the error.
    std::string run(const char* sql) {
        std::string last;
        const auto keep = [](void* out, int /*count*/, char** values, char** /*names*/) {
            *static_cast<std::string*>(out) = values[0];
            return 0;
        };
        sqlite3_busy_timeout(connection_, 10'000);
        return sqlite3_exec(connection_, sql, keep, &last, nullptr) == SQLITE_OK ? last : sqlite3_errmsg(connection_);
    }

private:
    sqlite3* connection_ = nullptr;
};

/// Steps until the writer thread logs a message, which takes real time.
std::string nextLogLine(ScriptSim& sim) {
    for (int attempt = 0; attempt < 2000 && sim.lines->empty(); ++attempt) {
        sim.step();
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    const Texts news = sim.takeLog();
    return news.empty() ? "nothing" : news.front();
}

TEST(Memory, HoldsScalarsWithinItsBounds) {
    ScriptSim sim;
    EXPECT_EQ(sim.runOnce(R"(
        print(memory.set(("k"):rep(65), 1), memory.set("", 1), memory.set("a", ("é"):rep(257)), memory.set("a", {}),
              memory.set("a", 0 / 0), memory.set("a"), next(memory.all()))
        print(memory.set(("k"):rep(64), ("é"):rep(256)), memory.delete(("k"):rep(64)), memory.delete("absent"))
        for i = 1, 128 do assert(memory.set("key" .. i, i)) end
        print(memory.set("one more", 1), memory.set("key1", false), memory.get("key1"), memory.all().key128))"),
              "false false false false false false nil\ntrue true false\nfalse true false 128");
}

TEST(Memory, KeepsTypesAndTextAcrossARestart) {
    const Scratch scratch;
    const ScriptOptions options{.memoryFile = scratch.path("memory.db")};
    const std::string key = R"(local key = "'); DROP TABLE wits_memory; --\0é" )";
    EXPECT_EQ(
        ScriptSim(options).runOnce(key + R"(memory.set(key, key) memory.set("yes", true) memory.set("whole", 1 << 60)
        memory.set("real", 2.0) memory.set("digits", "007") memory.set("empty", "") memory.set("gone", 1))"),
        "");
    EXPECT_EQ(ScriptSim(options).runOnce("print(memory.delete('gone'))"), "true");
    EXPECT_EQ(
        ScriptSim(options).runOnce(
            key + "local m = memory.all() print(m[key] == key, m.yes, m.whole, m.real, m.digits, m.empty, m.gone)"),
        "true true 1152921504606846976 2.0 007  nil");
    EXPECT_EQ(ScriptSim().runOnce("print(next(memory.all()))"), "nil");
}

TEST(Memory, IsWorldStateAndAReplayWritesNone) {
    const Scratch scratch;
    {
        ScriptSim sim({.memoryFile = scratch.path("memory.db")});
        sim.addScripted("counter", {2, 0, 0}, counter);
        Recorder recorder(sim.world, {});
        sim.step(30);
        EXPECT_EQ(sim.key("counter", "n"), 10);
        ASSERT_TRUE(recorder.seek(12));
        EXPECT_EQ(sim.key("counter", "n"), 4);
    }
    EXPECT_EQ(OtherConnection(scratch.path("memory.db")).run("SELECT value FROM wits_memory"), "10");
}

TEST(Memory, ALockedFileIsReportedAndWrittenLater) {
    const Scratch scratch;
    OtherConnection other(scratch.path("memory.db"));
    ASSERT_EQ(other.run("PRAGMA journal_mode = WAL; BEGIN EXCLUSIVE"), "wal");
    ScriptSim sim({.memoryFile = scratch.path("memory.db")});
    sim.addScripted("counter", {2, 0, 0}, counter);
    EXPECT_THAT(nextLogLine(sim), HasSubstr("cannot be written: database is locked"));
    sim.step(6);
    sim.apply(SetActive{"counter", false});
    other.run("COMMIT");
    EXPECT_THAT(nextLogLine(sim), HasSubstr("up to date again"));
    const std::int64_t count = sim.key("counter", "n").integer();
    EXPECT_GT(count, 2);
    sim = ScriptSim();
    EXPECT_EQ(other.run("SELECT value FROM wits_memory"), std::to_string(count));
}

TEST(Memory, AFullDiskIsReportedAndTheWorldRunsOn) {
    // SQLite returns the same error for a database at its page limit as for a full disk.
    const auto limitPages =
        reinterpret_cast<void (*)()>(+[](sqlite3* connection, char** /*error*/, const void* /*api*/) {
            return sqlite3_exec(connection, "PRAGMA max_page_count = 3", nullptr, nullptr, nullptr);
        });
    const Scratch scratch;
    sqlite3_auto_extension(limitPages);
    ScriptSim sim({.memoryFile = scratch.path("memory.db")});
    sqlite3_cancel_auto_extension(limitPages);
    sim.addScripted(
        "counter", {2, 0, 0},
        std::string(counter) +
            " function brain.on_activate() for i = 1, 100 do memory.set('key' .. i, ('x'):rep(256)) end end");
    EXPECT_THAT(nextLogLine(sim), HasSubstr("cannot be written: database or disk is full"));
    const std::int64_t before = sim.key("counter", "n").integer();
    sim.step(30);
    EXPECT_EQ(sim.key("counter", "n"), before + 10);
    const auto lines = sim.lines;
    sim = ScriptSim();
    EXPECT_THAT(lines->back().text, HasSubstr("its last changes are lost"));
}

TEST(Memory, AFileThatCannotBeReadIsLeftAlone) {
    const Scratch scratch;
    Registry registry;
    const std::string notes = scratch.write("notes.txt", "These are somebody's notes, and no database.");
    EXPECT_THAT(addScripts(registry, {.memoryFile = notes}).diagnostics().text(), HasSubstr("notes.txt: error: "));
    EXPECT_EQ(scratch.read("notes.txt"), "These are somebody's notes, and no database.");
    EXPECT_FALSE(addScripts(registry, {.memoryFile = scratch.path("no/such/folder.db")}));
    EXPECT_THAT(addScripts(registry, {.memoryFile = scratch.path()}).diagnostics().text(),
                HasSubstr("not a plain file"));

    OtherConnection other(scratch.path("held.db"));
    other.run("BEGIN EXCLUSIVE");
    const Result<> added = addScripts(registry, {.memoryFile = scratch.path("held.db")});
    EXPECT_TRUE(added);
    EXPECT_THAT(added.diagnostics().text(),
                HasSubstr("warning: the durable memory cannot be read: database is locked"));
}

std::string writeCounterProject(const Scratch& scratch) {
    scratch.write("scripts/brains/counter.lua", brainText("counter", counter));
    return writeProject(scratch, R"({"name": "trial", "components": [{"component": "brain", "script": "counter"}]})");
}

TEST(Memory, TheProgramFailsIfChangesAreLost) {
    const Scratch scratch;
    const std::string file = scratch.path("memory.db");
    const Texts words{"run", writeCounterProject(scratch), "--seconds", "1", "--memory", file};
    OtherConnection other(file);
    // Without a write-ahead log, an exclusive lock also blocks reading.
    for (const auto& [lock, message] : {std::pair{"BEGIN EXCLUSIVE", "memory lasts only for this run"},
                                        std::pair{"BEGIN IMMEDIATE", "its last changes are lost"}}) {
        ASSERT_EQ(other.run(lock), "");
        const Outcome run = runWits(words);
        EXPECT_EQ(run.status, 1);
        EXPECT_THAT(run.err, HasSubstr(message));
        other.run("COMMIT");
    }
    EXPECT_EQ(runWits(words).status, 0);
    EXPECT_EQ(OtherConnection(file).run("PRAGMA journal_mode"), "wal");
}

TEST(Memory, ARunThatASignalEndsWritesItsLastChanges) {
    NEEDS_POSIX("SIGTERM");
    const Scratch scratch;
    const char* script = R"(cd "$1" || exit
        "$2" run "$3" --seconds 1e8 --trace trace --every 0 --memory memory.db &
        until [ -s trace ] || ! kill -0 $!; do sleep 0.05; done
        kill -TERM $!
        wait $!)";
    const Outcome run = runProgram("/bin/sh", {"-c", script, "sh", scratch.path(), std::string(WITS_BINARY) + "/wits",
                                               writeCounterProject(scratch)});
    EXPECT_EQ(run.status, 128 + SIGTERM) << run.err;
    const std::string trace = scratch.read("trace");
    const Json lastSaid = jsonLines(trace.substr(trace.rfind(R"({"type":"said")"))).front();
    EXPECT_EQ(OtherConnection(scratch.path("memory.db")).run("SELECT value FROM wits_memory"), lastSaid["text"].text());
}
/// Runs the counter script in real time, and kills the process that long after it starts, or after it first speaks.
/// Returns the last count that it said.
std::int64_t countUntilKilled(const std::string& project, const std::string& file, std::chrono::milliseconds life,
                              bool onceItSpeaks) {
    Texts words{"run", project, "--realtime", "--seconds", "60", "--hz", "10", "--memory", file};
    words.insert(words.begin(), WITS_BINARY "/wits");
    Process child(words, file + ".out", file + ".err");
    for (int wait = 0; onceItSpeaks && wait < 3000 && contentsOf(file + ".out").empty(); ++wait)
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    std::this_thread::sleep_for(life);
    EXPECT_TRUE(child.kill());
    const std::string story = contentsOf(file + ".out");
    const std::size_t last = story.rfind("says \"");
    return last != std::string::npos ? std::stoll(story.substr(last + 6)) : 0;
}

TEST(Memory, FiftyKillsEachLoseAtMostTheLastSecond) {
    constexpr std::int64_t thinksASecond = 10;
    const Scratch scratch;
    const std::string project = writeCounterProject(scratch);
    std::atomic<std::int64_t> total = 0;
    const auto killFiveTimes = [&](unsigned seed) {
        const std::string file = scratch.path(std::to_string(seed) + ".db");
        std::mt19937 random(seed);
        std::int64_t kept = 0;
        for (int round = 0; round < 5; ++round) {
            // The first kill comes at about the time when the file is created.
            const std::chrono::milliseconds life(random() % (round > 0 ? 2000 : 300));
            const std::int64_t said = countUntilKilled(project, file, life, round > 0);
            const std::int64_t now = std::stoll(ScriptSim({.memoryFile = file}).runOnce("print(memory.get('n') or 0)"));
            EXPECT_GE(now, std::max(kept, said - thinksASecond)) << "seed " << seed << ", round " << round;
            EXPECT_EQ(OtherConnection(file).run("PRAGMA integrity_check"), "ok");
            kept = now;
            total += said > 0 ? 1 : 0;
        }
    };
    std::vector<std::jthread> lanes;
    for (unsigned seed = 1; seed <= 10; ++seed) lanes.emplace_back(killFiveTimes, seed);
    lanes.clear();
    EXPECT_GE(total, 40) << "too few lived long enough to remember anything";
}

} // namespace
} // namespace wits
