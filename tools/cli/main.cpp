// Parses the command line. This is the only file that includes CLI11.
#include "subcommands.hpp"
#include "terminal.hpp"

#include <CLI/CLI.hpp>

namespace wits::cli {
namespace {

/// Returns a range check for a number. CLI11's own accepts "nan", and lets a negative number wrap in an unsigned
/// option.
CLI::Validator inRange(double min, double max) {
    return {[=](const std::string& text) {
                char* end = nullptr;
                const double number = std::strtod(text.c_str(), &end);
                std::ostringstream message;
                if (text.empty() || *end != '\0' || !(number >= min && number <= max)) {
                    message << "must be a number from " << min << " to " << max << ", not \"" << text << '"';
                }
                return message.str();
            },
            ""};
}

void addCommonFlags(CLI::App& app, CommonFlags& flags) {
    app.add_option("--memory", flags.memory, "The database file for the durable memory of Lua brains")
        ->type_name("FILE");
    CLI::Option* host =
        app.add_option("--host", flags.host, "Host a multiplayer session at this address")->type_name("ADDR:PORT");
    app.add_option("--join", flags.join, "Join the multiplayer session at this address")
        ->type_name("ADDR:PORT")
        ->excludes(host);
    app.add_option("--player", flags.player, "The name of the node that this player controls")->type_name("NAME");
    app.add_option("--key-file", flags.keyFile, "A file with the session key that all players share")
        ->type_name("FILE");
}

void addRun(CLI::App& program, int& status) {
    static RunArgs args;
    CLI::App& app = *program.add_subcommand("run", "Simulate a scene headless, and print its event log");
    app.add_option("SCENE", args.scene, "A scene file, a project folder, a Tiled map or a glTF file")->required();
    CLI::Option* seconds = app.add_option("--seconds", args.seconds, "How long to simulate, in seconds (default: 60)")
                               ->check(inRange(0, 1e9));
    app.add_option("--steps", args.steps, "How long to simulate, in steps")->check(inRange(0, 1e12))->excludes(seconds);
    app.add_option("--hz", args.hz, "Steps per second (default: 30)")->check(inRange(0.001, 1e5));
    app.add_option("--seed", args.seed, "The random seed (default: 1)")->check(inRange(0, 0x1p64));
    app.add_option("--commands", args.commands, "Read timed commands from JSON Lines or one JSON array")
        ->type_name("FILE");
    app.add_option("--trace", args.trace, "Write events and frames as JSON Lines; use - for standard output")
        ->type_name("FILE");
    app.add_option("--every", args.every, "Trace a frame every N steps, or 0 for events only (default: 1)")
        ->check(inRange(0, 1e12));
    app.add_flag("--detail", args.detail, "Include blackboards and perception records (spots) in traced frames");
    app.add_option("--picture", args.picture, "Draw a top-down picture of the run")->type_name("FILE.svg");
    app.add_option("--stats", args.stats, "Write step timings and work counts as JSON")->type_name("FILE");
    app.add_option("--save", args.save, "Save a snapshot at the end of the run")->type_name("FILE");
    CLI::Option* load = app.add_option("--load", args.load, "Start from a snapshot")->type_name("FILE");
    app.add_flag("--adapt", args.adapt, "Migrate the loaded snapshot to a scene that has changed")->needs(load);
    app.add_option("--record", args.record, "Write a recording, for wits replay and wits play")->type_name("FILE");
    app.add_flag("--realtime", args.realtime, "Run in real time");
    app.add_flag("--watch", args.watch, "Hot-reload files when they change");
    app.add_option("--threads", args.threads, "The number of threads that run each step (default: 1)")
        ->check(inRange(1, 256));
    addCommonFlags(app, args.common);
    app.callback([&status] { status = run(args); });
}

void addPlay(CLI::App& program, int& status) {
    static PlayArgs args;
    CLI::App& app = *program.add_subcommand("play", "Play, inspect and rewind a scene in the browser");
    CLI::Option* scene =
        app.add_option("SCENE", args.scene, "A scene file, a project folder, a Tiled map or a glTF file");
    app.add_option("--replay", args.replay, "Open a recording instead of a scene")->type_name("FILE")->excludes(scene);
    app.add_option("--record", args.record, "Write a recording on exit")->type_name("FILE");
    app.add_option("--debug", args.debug, "The initial style of the debug view (default: full)")
        ->transform(CLI::IsMember({"full", "minimal", "cones", "off"}, CLI::ignore_case));
    app.add_option("--seed", args.seed, "The random seed (default: 1)")->check(inRange(0, 0x1p64));
    app.add_option("--port", args.port, "The viewer's HTTP port (default: any free port)")->check(inRange(0, 65'535));
    app.add_flag("--no-open", args.noOpen, "Print the URL without opening a browser");
    app.add_flag("--paused", args.paused, "Start paused");
    addCommonFlags(app, args.common);
    app.callback([&status] { status = play(args); });
}

void addNew(CLI::App& program, int& status) {
    static std::string folder;
    CLI::App& app = *program.add_subcommand("new", "Create a small working project, with JSON schemas for editors");
    app.add_option("DIR", folder, "The project's folder. Existing files are never overwritten")->required();
    app.callback([&status] { status = newProject(folder); });
}

void addReplay(CLI::App& program, int& status) {
    static ReplayArgs args;
    CLI::App& app = *program.add_subcommand("replay", "Replay a recording, and report the first step that differs");
    app.add_option("FILE", args.file, "A recording written by --record")->required();
    app.add_flag("--blunders", args.blunders, "Also list the NPCs' blunders, and exit with 1 if there are any");
    app.callback([&status] { status = replay(args); });
}

void addTest(CLI::App& program, int& status) {
    static TestArgs args;
    CLI::App& app = *program.add_subcommand("test", "Run scenes on many seeds, and check what happens");
    app.add_option("PATH", args.paths, "*.test.json files, or folders to search for them")->required();
    app.add_option("--filter", args.filter, "Run only the tests whose path or name contains this text")
        ->type_name("TEXT");
    app.add_option("--out", args.out, "The folder for the recordings of failures (default: test-results)")
        ->type_name("DIR");
    app.add_option("--junit", args.junit, "Write the results as JUnit XML")->type_name("FILE");
    app.add_flag("--json", args.json, "Print the results as JSON");
    app.add_flag("--watch", args.watch, "Run the tests again whenever one of their files changes");
    app.add_option("--threads", args.threads, "The number of runs at a time (default: one for each core)")
        ->check(inRange(1, 256));
    app.callback([&status] { status = test(args); });
}

void addAudit(CLI::App& program, int& status) {
    static AuditArgs args;
    CLI::App& app = *program.add_subcommand("audit", "Play a scene with bots, and report the NPCs' blunders");
    app.add_option("SCENE", args.scene, "A scene file, a project folder, a Tiled map or a glTF file")->required();
    app.add_option("--seconds", args.seconds, "How long a bot plays each tactic (default: 30)")
        ->check(inRange(0.1, 86'400));
    app.add_option("--seeds", args.seeds, "How many seeds each tactic is tried with (default: 3)")
        ->check(inRange(1, 100'000));
    app.add_option("--out", args.out, "Write a recording of each finding into this folder")->type_name("DIR");
    app.add_option("--report", args.report, "Write a page with the findings and heat maps")->type_name("FILE.html");
    app.add_option("--goal", args.goal, "Look for an unseen way from the player's start to this position")
        ->type_name("X,Z|X,Y,Z");
    app.add_flag("--json", args.json, "Print the findings as JSON");
    app.add_option("--threads", args.threads, "The number of runs at a time (default: one for each core)")
        ->check(inRange(1, 256));
    app.callback([&status] { status = audit(args); });
}

void addCheck(CLI::App& program, int& status) {
    static CheckArgs args;
    CLI::App& app = *program.add_subcommand("check", "Validate files or folders, and every file that they refer to");
    app.add_option("PATH", args.paths,
                   "Scenes, behavior trees, state machines, other documents, command files, levels or folders")
        ->required();
    app.add_flag("--strict", args.strict, "Treat warnings as errors");
    app.add_flag("--json", args.json, "Print the problems as JSON");
    app.callback([&status] { status = check(args); });
}

void addPath(CLI::App& program, int& status) {
    static PathArgs args;
    CLI::App& app = *program.add_subcommand("path", "Find a path through a level");
    app.add_option("LEVEL", args.level, "A map, a heightmap, a mesh, a baked file or a scene")->required();
    CLI::Option* from = app.add_option("--from", args.from, "The start position")->type_name("X,Z|X,Y,Z");
    CLI::Option* to = app.add_option("--to", args.to, "The goal position")->type_name("X,Z|X,Y,Z")->needs(from);
    from->needs(to);
    CLI::Option* picture =
        app.add_option("--picture", args.picture, "Draw a top-down picture of the path")->type_name("FILE.svg");
    app.add_option("--scen", args.scenario, "Run each row of a Moving AI scenario file")
        ->type_name("FILE")
        ->excludes(from)
        ->excludes(picture);
    app.add_option("--radius", args.radius, "The agent's radius in metres (default: 0.4)")->check(inRange(0, 50));
    app.add_flag("--json", args.json, "Print one line of JSON for each query");
    app.callback([&status] { status = path(args); });
}

void addQuery(CLI::App& program, int& status) {
    static QueryArgs args;
    CLI::App& app = *program.add_subcommand("query", "Run a position query for one NPC of a scene");
    app.add_option("SCENE", args.scene, "A scene file, a project folder, a Tiled map or a glTF file")->required();
    app.add_option("QUERY", args.query, "A *.query.json file")->required();
    app.add_option("--as", args.npc, "The NPC that asks")->type_name("NAME")->required();
    app.add_option("--seconds", args.seconds, "How long to simulate first, so that the NPC perceives (default: 1)")
        ->check(inRange(0, 86'400));
    app.add_option("--seed", args.seed, "The random seed (default: 1)")->check(inRange(0, 0x1p64));
    app.add_flag("--all", args.all, "List every point, with why it lost");
    app.add_flag("--json", args.json, "Print the points as JSON");
    app.callback([&status] { status = query(args); });
}

void addPresets(CLI::App& program, int& status) {
    static PresetsArgs args;
    CLI::App& app = *program.add_subcommand("presets", "List the built-in presets, or show one in full");
    CLI::Option* name = app.add_option("NAME", args.name, "The preset to show");
    app.add_flag("--brain", args.brain, "Show its behaviour tree or state machine instead")->needs(name);
    app.add_option("--tag", args.tags, "Filter by tag; may be repeated")->allow_extra_args(false);
    app.add_option("--family", args.family, "Filter by family: behaviour, perception or training");
    app.add_option("--brain-kind", args.brainKind, "Filter by brain: fsm (state machine) or bt (behavior tree)");
    app.add_flag("--styles", args.styles, "List the perception styles instead");
    app.add_flag("--json", args.json, "Print JSON");
    app.callback([&status] { status = presets(args); });
}

void addBake(CLI::App& program, int& status) {
    static BakeArgs args;
    CLI::App& app =
        *program.add_subcommand("bake", "Bake a mesh into a navmesh, or write a grid as a navigation component");
    app.add_option("LEVEL", args.level, "A map, a heightmap or a mesh; or a scene, to use its settings")->required();
    app.add_option("-o,--output", args.output, "The output file")->type_name("FILE")->required();
    app.callback([&status] { status = bake(args); });
}

CLI::Option* addNatsFlags(CLI::App& app, cluster::NatsOptions& options) {
    CLI::Option* url =
        app.add_option("--nats", options.url, "The NATS broker, or several with commas between them")->type_name("URL");
    app.add_option("--cluster", options.cluster, "The world's name on the broker (default: wits)")
        ->type_name("NAME")
        ->needs(url);
    app.add_option("--creds", options.credentialsFile, "A NATS credentials file")->type_name("FILE")->needs(url);
    app.add_option("--tls-ca", options.caFile, "The certificate of the authority that signed the broker's")
        ->type_name("FILE")
        ->needs(url);
    CLI::Option* certificate =
        app.add_option("--tls-cert", options.certificateFile, "A client certificate")->type_name("FILE")->needs(url);
    certificate->needs(
        app.add_option("--tls-key", options.keyFile, "That certificate's key")->type_name("FILE")->needs(certificate));
    return url;
}

void addServe(CLI::App& program, int& status) {
    static ServeArgs args;
    CLI::App& app = *program.add_subcommand("serve", "Run a project's zones in real time, alone or in a cluster");
    app.add_option("PROJECT", args.project, "A project folder, or a scene to run as one zone")->required();
    addNatsFlags(app, args.nats);
    app.add_option("--metrics", args.metrics, "Serve /metrics and /health on this port of loopback; 0 picks a port")
        ->type_name("PORT")
        ->check(inRange(0, 65'535));
    app.add_option("--view", args.view, "Attach the viewer to this zone, and log its URL")->type_name("ZONE");
    app.add_option("--hz", args.hz, "Steps per second (default: 30)")->check(inRange(5, 240));
    app.add_option("--seconds", args.seconds, "Drain and exit after this long (default: never)")
        ->check(inRange(0, 1e9));
    app.add_option("--seed", args.seed, "The random seed of a new world (default: 1)")->check(inRange(0, 0x1p64));
    app.callback([&status] { status = serve(args); });
}

void addStatus(CLI::App& program, int& exitStatus) {
    static StatusArgs args;
    CLI::App& app = *program.add_subcommand("status", "List the servers and zones of a cluster");
    addNatsFlags(app, args.nats)->required();
    app.add_option("--view", args.view, "Attach the viewer to this zone, and print its URL instead")->type_name("ZONE");
    app.add_flag("--json", args.json, "Print JSON");
    app.callback([&exitStatus] { exitStatus = status(args); });
}

int dispatch(int argc, char** argv) {
    int status = exitSuccess;
    CLI::App program("Game AI for NPCs: perception, memory, decision making, pathfinding and movement.", "wits");
    program.set_version_flag("--version", versionLine());
    program.require_subcommand(0, 1);
    program.allow_windows_style_options(false); // An argument that starts with a slash is a path.
    addNew(program, status);
    addPlay(program, status);
    addRun(program, status);
    addReplay(program, status);
    addCheck(program, status);
    addTest(program, status);
    addAudit(program, status);
    addPath(program, status);
    addQuery(program, status);
    addBake(program, status);
    addPresets(program, status);
    addServe(program, status);
    addStatus(program, status);
    try {
        program.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return error.get_exit_code() == 0 ? program.exit(error) : usageError(error.what());
    }
    if (!program.get_subcommands().empty()) return status;
    std::cerr << program.help();
    return exitUsage;
}

} // namespace
} // namespace wits::cli

int main(int argc, char** argv) {
    wits::cli::prepareStandardStreams();
    try {
        return wits::cli::dispatch(argc, argv);
    } catch (const std::bad_alloc&) {
        std::cerr << "error: out of memory\n";
    } catch (const std::exception& error) {
        std::cerr << "error: " << error.what() << '\n';
    }
    return wits::cli::exitBadInput;
}
