// What the program can be asked to do. Each call answers with its exit status.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace wits::cli {

inline constexpr int done = 0;
inline constexpr int badInput = 1;
inline constexpr int wrongUsage = 2;

/// What `run` and `play` both take.
struct SharedFlags {
    std::string memory;
    std::string host;
    std::string join;
    std::string player;
    std::string keyFile;

    [[nodiscard]] bool withOthers() const { return !host.empty() || !join.empty(); }
};

struct RunCall {
    std::string scene;
    double seconds = 60;
    std::optional<std::uint64_t> steps;
    double hz = 30;
    std::uint64_t seed = 1;
    std::string commands;
    std::string trace;
    std::uint64_t every = 1;
    bool detail = false;
    std::string picture;
    std::string stats;
    std::string save;
    std::string load;
    bool adapt = false;
    std::string record;
    bool realtime = false;
    bool watch = false;
    unsigned threads = 1;
    SharedFlags shared;
};
int run(const RunCall& call);

struct PlayCall {
    std::string scene;
    std::string replay;
    std::string record;
    std::string debug = "full";
    std::uint64_t seed = 1;
    int port = 0;
    bool noOpen = false;
    bool paused = false;
    SharedFlags shared;
};
int play(const PlayCall& call);

int replay(const std::string& file);

int newProject(const std::string& folder);

struct CheckCall {
    std::vector<std::string> paths;
    bool strict = false;
    bool json = false;
};
int check(const CheckCall& call);

struct PathCall {
    std::string level;
    std::string from;
    std::string to;
    std::string scenario;
    float radius = 0.4F;
    std::string picture;
    bool json = false;
};
int path(const PathCall& call);

struct BakeCall {
    std::string level;
    std::string output;
};
int bake(const BakeCall& call);

struct PresetsCall {
    std::string name;
    std::vector<std::string> tags;
    std::string family;
    std::string brainKind;
    bool styles = false;
    bool json = false;
};
int presets(const PresetsCall& call);

std::string versionLine();
/// Reports a wrong command line, and answers with the status for that.
int misuse(const std::string& message);

} // namespace wits::cli
