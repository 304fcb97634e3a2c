// The CLI's subcommands and their arguments. Each subcommand returns its exit status.
#pragma once

#include "cluster/nats_options.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace wits::cli {

inline constexpr int exitSuccess = 0;
inline constexpr int exitBadInput = 1;
inline constexpr int exitUsage = 2;

/// The flags that `run` and `play` have in common.
struct CommonFlags {
    std::string memory;
    std::string host;
    std::string join;
    std::string player;
    std::string keyFile;

    [[nodiscard]] bool isMultiplayer() const { return !host.empty() || !join.empty(); }
};

struct RunArgs {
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
    CommonFlags common;
};
int run(const RunArgs& args);

struct PlayArgs {
    std::string scene;
    std::string replay;
    std::string record;
    std::string debug = "full";
    std::uint64_t seed = 1;
    int port = 0;
    bool noOpen = false;
    bool paused = false;
    CommonFlags common;
};
int play(const PlayArgs& args);

struct ReplayArgs {
    std::string file;
    bool blunders = false;
};
int replay(const ReplayArgs& args);

struct TestArgs {
    std::vector<std::string> paths;
    std::string filter;
    std::string junit;
    std::string out = "test-results";
    /// 0 uses every core.
    unsigned threads = 0;
    bool json = false;
    bool watch = false;
};
int test(const TestArgs& args);

struct AuditArgs {
    std::string scene;
    double seconds = 30;
    int seeds = 3;
    std::string out;
    std::string report;
    std::string goal;
    /// 0 uses every core.
    unsigned threads = 0;
    bool json = false;
};
int audit(const AuditArgs& args);

int newProject(const std::string& folder);

struct CheckArgs {
    std::vector<std::string> paths;
    bool strict = false;
    bool json = false;
};
int check(const CheckArgs& args);

struct PathArgs {
    std::string level;
    std::string from;
    std::string to;
    std::string scenario;
    float radius = 0.4F;
    std::string picture;
    bool json = false;
};
int path(const PathArgs& args);

struct QueryArgs {
    std::string scene;
    std::string query;
    std::string npc;
    double seconds = 1;
    std::uint64_t seed = 1;
    bool all = false;
    bool json = false;
};
int query(const QueryArgs& args);

struct BakeArgs {
    std::string level;
    std::string output;
};
int bake(const BakeArgs& args);

struct PresetsArgs {
    std::string name;
    std::vector<std::string> tags;
    std::string family;
    std::string brainKind;
    bool styles = false;
    bool brain = false;
    bool json = false;
};
int presets(const PresetsArgs& args);

struct ServeArgs {
    std::string project;
    cluster::NatsOptions nats;
    std::optional<int> metrics;
    std::string view;
    double hz = 30;
    std::optional<double> seconds;
    std::uint64_t seed = 1;
};
int serve(const ServeArgs& args);

struct StatusArgs {
    cluster::NatsOptions nats;
    std::string view;
    bool json = false;
};
int status(const StatusArgs& args);

std::string versionLine();
/// Reports an invalid command line, and returns `exitUsage`.
int usageError(const std::string& message);

} // namespace wits::cli
