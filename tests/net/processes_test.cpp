// Real `wits run` processes on loopback. They go by the wall clock, so each test waits for what it expects to see.
#include "support/files.hpp"
#include "support/process.hpp"

#include <fmt/format.h>

#include <chrono>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <future>
#include <list>
#include <thread>

namespace wits {
namespace {

bool waitUntil(const std::function<bool()>& shouldHold) {
    for (int round = 0; round < 3'000; ++round) {
        if (shouldHold()) return true;
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    return false;
}

/// A `wits run` process that the destructor kills. Its trace is read as it grows.
class PeerProcess {
public:
    explicit PeerProcess(const std::string& scene, const Texts& flags, const std::string& commands = {}) {
        Texts words{std::string(WITS_BINARY) + "/wits", "run", scene, "--seconds", "120", "--detail", "--trace",
                    files_.write("trace", "")};
        words.insert(words.end(), {"--commands", files_.write("commands.jsonl", commands)});
        words.insert(words.end(), flags.begin(), flags.end());
        process_.emplace(words, files_.path("out"), files_.path("out"));
        EXPECT_TRUE(waitUntil([&] { return output().find(" as peer ") != std::string::npos; })) << output();
    }

    void kill() { process_->kill(); }

    /// Stops the process for a while, as a breakpoint does.
    void pause(int seconds) const {
        process_->setSuspended(true);
        std::this_thread::sleep_for(std::chrono::seconds(seconds));
        process_->setSuspended(false);
    }

    [[nodiscard]] std::string output() const { return files_.read("out"); }
    [[nodiscard]] std::string address() const {
        const std::string text = output();
        const std::size_t start = text.find("127.0.0.1:");
        return text.substr(start, text.find(' ', start) - start);
    }

    /// Returns an entity from the newest frame of the trace.
    Json shown(std::string_view name) {
        catchUp();
        for (const Json& entity : frame_["entities"].items()) {
            if (entity["name"].text() == name) return entity;
        }
        return {};
    }
    double time() {
        catchUp();
        return frame_["t"].number();
    }
    std::size_t count(std::string_view type, std::string_view entity) {
        catchUp();
        return std::ranges::count_if(
            events_, [&](const Json& each) { return each["type"].text() == type && each["entity"].text() == entity; });
    }

private:
    void catchUp() {
        std::ifstream trace(toNativePath(files_.path("trace")), std::ios::binary);
        trace.seekg(read_);
        std::string frame;
        for (std::string line; std::getline(trace, line) && !trace.eof(); read_ = trace.tellg()) {
            if (line.starts_with(R"({"type":"frame")")) {
                frame = line;
            } else {
                events_.push_back(json(line));
            }
        }
        if (!frame.empty()) frame_ = json(frame);
    }

    Scratch files_;
    std::optional<Process> process_;
    std::streamoff read_ = 0;
    Json frame_;
    std::vector<Json> events_;
};

double distanceOf(const Json& entity, double x, double z) {
    const std::span<const Json> position = entity["position"].items();
    return position.size() == 3 ? std::hypot(position[0].number() - x, position[2].number() - z) : HUGE_VAL;
}

/// Returns the parts of an entity's state on which all peers must agree.
std::string appearance(const Json& entity) {
    std::string text;
    for (const char* key : {"position", "yaw", "team", "preset", "state", "label", "health", "pose", "runner"})
        text += entity[key].dump();
    return text;
}

TEST(Processes, ThreeShareTheCourtyard) {
    const std::string courtyard = sourcePath("examples/courtyard/courtyard.scene.json");
    const Scratch keys;
    const std::string key = keys.write("key", "open sesame\n");
    PeerProcess host(courtyard, {"--host", "127.0.0.1:0", "--key-file", key});
    PeerProcess onlooker(courtyard,
                         {"--join", host.address(), "--key-file", keys.write("same", "\xEF\xBB\xBFopen sesame\r\n")});
    // The scene's timeline walks the player into the guard's sight, and then into hiding.
    PeerProcess player(courtyard, {"--join", host.address(), "--player", "Player", "--key-file", key},
                       R"({"at": 12, "do": "damage", "entity": "Guard", "amount": 30, "by": "Player"}
                      {"at": 14, "do": "damage", "entity": "Guard", "amount": 70, "by": "Player"})");

    for (PeerProcess* each : {&onlooker, &player})
        ASSERT_TRUE(waitUntil([&] { return each->shown("Guard")["state"].text() == "chase"; })) << host.output();
    ASSERT_TRUE(waitUntil([&] { return onlooker.shown("Guard")["state"].text() == "dead"; }));
    const auto agree = [&](std::string_view name) {
        const std::string first = appearance(host.shown(name));
        return appearance(onlooker.shown(name)) == first && appearance(player.shown(name)) == first;
    };
    EXPECT_TRUE(waitUntil([&] { return agree("Guard") && agree("Player") && agree("Wall"); }));
    EXPECT_EQ(onlooker.shown("Guard")["runner"].integer(), 1);
    EXPECT_EQ(onlooker.shown("Player")["runner"].integer(), 3);
    for (PeerProcess* each : {&host, &onlooker, &player}) {
        EXPECT_EQ(each->count("damaged", "Guard"), 2);
        EXPECT_EQ(each->count("spotted", "Guard") > 0, each == &host);
    }
}

TEST(Processes, AKilledHostsGuardGoesOnWithItsTargetHomeAndHealth) {
    const Scratch files;
    // The guard chases at a crawl, so that it is still at it whenever the host dies, and soon gives up.
    const std::string scene = files.write("chase.scene.json", R"({"nodes": [
        {"components": [{"component": "navigation", "size": {"x": 60, "z": 60}}]},
        {"name": "Guard", "transform": {"position": [5, 0, -5]}, "components": [{"component": "brain",
         "settings": {"move": {"run": 1}, "chase": {"giveUp": 0.5}, "search": {"time": 0.5}}}]},
        {"name": "Player", "transform": {"position": [5, 0, 8]}, "components": [{"component": "player"}]}]})");
    PeerProcess host(scene, {"--host", "0"});
    PeerProcess heir(scene, {"--join", host.address()});
    PeerProcess player(scene, {"--join", host.address(), "--player", "Player"},
                       R"({"at": 1, "do": "damage", "entity": "Guard", "amount": 30, "by": "Player"}
                      {"at": 8, "do": "teleport", "entity": "Player", "to": [-28, 0, -28]})");
    ASSERT_TRUE(waitUntil([&] {
        const Json guard = heir.shown("Guard");
        return guard["state"].text() == "chase" && guard["health"].number() == 70 && distanceOf(guard, 5, -5) > 1.5;
    }));
    host.kill();
    const double killedAt = heir.time();

    ASSERT_TRUE(waitUntil([&] { return heir.shown("Guard")["runner"].integer() == 2; }));
    EXPECT_LT(heir.time() - killedAt, 5);
    const Json guard = heir.shown("Guard");
    EXPECT_EQ(guard["state"].text(), "chase");
    ASSERT_EQ(guard["spots"].items().size(), 1);
    EXPECT_EQ(guard["spots"].items()[0]["who"].text(), "Player");
    EXPECT_GT(distanceOf(guard, 5, -5), 1.5);
    EXPECT_TRUE(waitUntil([&] { return distanceOf(player.shown("Guard"), 5, -5) < 1; }));
    EXPECT_EQ(player.shown("Guard")["health"].number(), 70);
    EXPECT_THAT(player.output(), HasSubstr("Peer 2 is now the host"));

    PeerProcess late(scene, {"--join", heir.address()});
    EXPECT_TRUE(waitUntil([&] { return late.shown("Guard")["health"].number() == 70; })) << late.output();
    EXPECT_THAT(late.output(), HasSubstr("Joined as peer 2097280")); // The first id that only peer 2 may assign.
}

/// A game in which each peer has a player, and hits a crate at intervals that span the pauses.
class PausedGame {
public:
    explicit PausedGame(int peerCount) {
        const std::string scene = files_.write("room.scene.json", R"({"nodes": [
            {"components": [{"component": "navigation", "size": {"x": 20, "z": 20}}]},
            {"name": "Crate", "components": [{"component": "health", "max": 1000}]},
            {"name": "P1", "transform": {"position": [3, 0, 0]}, "components": [{"component": "player"}]},
            {"name": "P2", "transform": {"position": [6, 0, 0]}, "components": [{"component": "player"}]},
            {"name": "P3", "transform": {"position": [9, 0, 0]}, "components": [{"component": "player"}]}]})");
        for (int id = 1; id <= peerCount; ++id) {
            std::string commands;
            for (int at = 2; at < 20; at += 2) {
                commands += fmt::format(R"({{"at": {0}, "do": "damage", "entity": "Crate", "amount": {1}}}
                    {{"at": {0}, "do": "teleport", "entity": "P{1}", "to": [{1}, 0, {2}]}}
                    )",
                                        at, id, at / 2);
                finalHealth_ -= id;
            }
            const std::string address = id == 1 ? "0" : peers.front().address();
            peers.emplace_back(
                scene,
                Texts{id == 1 ? "--host" : "--join", address, "--player", fmt::format("P{}", id), "--every", "10"},
                commands);
        }
    }

    /// Returns once the process has caught up with the clock, so that its newest frame is not from before the pause.
    static void pause(PeerProcess& peer, int seconds) {
        const double before = peer.time();
        peer.pause(seconds);
        EXPECT_TRUE(waitUntil([&] { return peer.time() >= before + seconds + 1; }));
    }

    /// Whether every peer takes peer 1 for the host, and each player for its own peer's.
    bool hasOneHost() {
        return std::ranges::all_of(peers, [&](PeerProcess& peer) {
            for (int id = 1; id <= std::ssize(peers); ++id) {
                if (peer.shown(fmt::format("P{}", id))["runner"].integer() != id) return false;
            }
            return peer.shown("Crate")["runner"].integer() == 1;
        });
    }

    /// Whether every peer shows each hit counted once, and each player at its last position.
    bool hasFinalState() {
        return std::ranges::all_of(peers, [&](PeerProcess& peer) {
            for (int id = 1; id <= std::ssize(peers); ++id) {
                if (distanceOf(peer.shown(fmt::format("P{}", id)), id, 9) > 0.01) return false;
            }
            return peer.shown("Crate")["health"].number() == finalHealth_;
        });
    }

    std::string report() {
        std::string text;
        for (PeerProcess& peer : peers) text += peer.output() + peer.shown("Crate").dump() + "\n\n";
        return text;
    }

    std::list<PeerProcess> peers;

private:
    Scratch files_;
    int finalHealth_ = 1000;
};

void expectRecoveryFromPauses(int peerCount, int hostPause, int guestPause) {
    SCOPED_TRACE(fmt::format("{} peers, host paused {} s, guest {} s", peerCount, hostPause, guestPause));
    PausedGame game(peerCount);
    ASSERT_TRUE(waitUntil([&] { return game.hasOneHost(); })) << game.report();
    PausedGame::pause(game.peers.front(), hostPause);
    ASSERT_TRUE(waitUntil([&] { return game.hasOneHost(); })) << game.report();
    PausedGame::pause(*std::next(game.peers.begin()), guestPause);
    EXPECT_TRUE(waitUntil([&] { return game.hasOneHost() && game.hasFinalState(); })) << game.report();
}

TEST(Processes, AGameRecoversFromAPauseOfItsHostAndThenOfAGuest) {
    std::vector<std::future<void>> games;
    for (const auto& [peerCount, hostPause, guestPause] :
         {std::array{2, 3, 30}, {2, 6, 12}, {2, 30, 3}, {3, 3, 30}, {3, 12, 6}, {3, 30, 3}})
        games.push_back(std::async(std::launch::async, expectRecoveryFromPauses, peerCount, hostPause, guestPause));
    for (std::future<void>& game : games) game.get();
}

TEST(Processes, ARefusalIsAnErrorThatGivesItsReason) {
    const Scratch files;
    const std::string scene =
        files.write("a.scene.json", R"({"nodes": [{"name": "Ann", "components": [{"component": "player"}]}]})");
    const std::string other = files.write("b.scene.json", R"({"nodes": [{"name": "Bob"}]})");
    const std::string key = files.write("key", "open sesame");
    const PeerProcess host(scene, {"--host", "0", "--player", "Ann", "--key-file", key});
    const auto expectRefused = [&](Texts arguments, const std::string& reason) {
        arguments.insert(arguments.begin(), {"run", "--seconds", "1", "--join", host.address()});
        const Outcome outcome = runWits(arguments);
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, HasSubstr(reason));
    };
    expectRefused({scene, "--key-file", files.write("wrong", "open barley")}, "cannot join: the room key is wrong");
    expectRefused({other, "--key-file", key}, "cannot join: the scenes differ");
    expectRefused({scene, "--key-file", key, "--player", "Ann"}, "peer 1 has it");
    expectRefused({scene, "--key-file", key, "--player", "Anne"}, "did you mean \"Ann\"?");
    expectRefused({scene, "--key-file", files.write("empty", "\n")}, "it holds no key");
    EXPECT_EQ(runWits({"run", scene, "--seconds", "0.2", "--join", host.address(), "--key-file", key}).status, 0);
}

} // namespace
} // namespace wits
