// The command line. This is the only file that includes CLI11.
#include "calls.hpp"
#include "terminal.hpp"

#include <CLI/CLI.hpp>

namespace wits::cli {
namespace {

/// CLI11's own range check lets "nan" through, and an unsigned option would wrap a negative number.
CLI::Validator within(double least, double most) {
    return {[=](const std::string& text) {
                char* end = nullptr;
                const double number = std::strtod(text.c_str(), &end);
                std::ostringstream why;
                if (text.empty() || *end != '\0' || !(number >= least && number <= most)) {
                    why << "must be a number from " << least << " to " << most << ", not \"" << text << '"';
                }
                return why.str();
            },
            ""};
}

void addShared(CLI::App& app, SharedFlags& flags) {
    app.add_option("--memory", flags.memory, "The durable memory's database")->type_name("FILE");
    CLI::Option* host = app.add_option("--host", flags.host, "Let other players join")->type_name("ADDR:PORT");
    app.add_option("--join", flags.join, "Join a game")->type_name("ADDR:PORT")->excludes(host);
    app.add_option("--player", flags.player, "The node that this player controls")->type_name("NAME");
    app.add_option("--key-file", flags.keyFile, "The key that all players share")->type_name("FILE");
}

void addRun(CLI::App& program, int& status) {
    static RunCall call;
    CLI::App& app = *program.add_subcommand("run", "Simulate a scene, and print its story");
    app.add_option("SCENE", call.scene, "A scene file or a project folder")->required();
    CLI::Option* seconds =
        app.add_option("--seconds", call.seconds, "How long to simulate (60)")->check(within(0, 1e9));
    app.add_option("--steps", call.steps, "The same, in steps")->check(within(0, 1e12))->excludes(seconds);
    app.add_option("--hz", call.hz, "Steps a second (30)")->check(within(0.001, 1e5));
    app.add_option("--seed", call.seed, "For all that is random (1)")->check(within(0, 0x1p64));
    app.add_option("--commands", call.commands, "Timed commands, as JSON Lines or one array")->type_name("FILE");
    app.add_option("--trace", call.trace, "Write events and frames as JSON Lines; - for standard output")
        ->type_name("FILE");
    app.add_option("--every", call.every, "A frame each N steps; 0 for events only (1)")->check(within(0, 1e12));
    app.add_flag("--detail", call.detail, "Frames also carry blackboards and spots");
    app.add_option("--picture", call.picture, "Draw the run from above")->type_name("FILE.svg");
    app.add_option("--stats", call.stats, "Write step times and counts as JSON")->type_name("FILE");
    app.add_option("--save", call.save, "Write a snapshot at the end")->type_name("FILE");
    CLI::Option* load = app.add_option("--load", call.load, "Start from a snapshot")->type_name("FILE");
    app.add_flag("--adapt", call.adapt, "Fit that snapshot to a scene that has changed")->needs(load);
    app.add_option("--record", call.record, "Write a recording, for wits replay and wits play")->type_name("FILE");
    app.add_flag("--realtime", call.realtime, "Pace the steps by the clock");
    app.add_flag("--watch", call.watch, "Reload files when they change");
    app.add_option("--threads", call.threads, "Threads that share each step (1)")->check(within(1, 256));
    addShared(app, call.shared);
    app.get_option("--record")->excludes("--host", "--join"); // What other peers do is not recorded.
    app.callback([&status] { status = run(call); });
}

void addPlay(CLI::App& program, int& status) {
    static PlayCall call;
    CLI::App& app = *program.add_subcommand("play", "Play, inspect and rewind a scene in the browser");
    CLI::Option* scene = app.add_option("SCENE", call.scene, "A scene file or a project folder");
    app.add_option("--replay", call.replay, "Open a recording instead")->type_name("FILE")->excludes(scene);
    app.add_option("--record", call.record, "Write a recording when the program is stopped")->type_name("FILE");
    app.add_option("--debug", call.debug, "How the debug view starts (full)")
        ->transform(CLI::IsMember({"full", "minimal", "cones", "off"}, CLI::ignore_case));
    app.add_option("--seed", call.seed, "For all that is random (1)")->check(within(0, 0x1p64));
    app.add_option("--port", call.port, "Of the page; by default any that is free")->check(within(0, 65'535));
    app.add_flag("--no-open", call.noOpen, "Print the address, but open no browser");
    app.add_flag("--paused", call.paused, "Start paused");
    addShared(app, call.shared);
    app.callback([&status] { status = play(call); });
}

void addNew(CLI::App& program, int& status) {
    static std::string folder;
    CLI::App& app = *program.add_subcommand("new", "Write a small working project, with schemas for editors");
    app.add_option("DIR", folder, "Its folder. No file that is there is replaced")->required();
    app.callback([&status] { status = newProject(folder); });
}

void addReplay(CLI::App& program, int& status) {
    static std::string file;
    CLI::App& app = *program.add_subcommand("replay", "Run a recording again, and report the first step that differs");
    app.add_option("FILE", file, "What --record wrote")->required();
    app.callback([&status] { status = replay(file); });
}

void addCheck(CLI::App& program, int& status) {
    static CheckCall call;
    CLI::App& app =
        *program.add_subcommand("check", "List every problem in files or folders, and in all that they name");
    app.add_option("PATH", call.paths, "Scenes, trees, machines, other documents, commands, levels or folders")
        ->required();
    app.add_flag("--strict", call.strict, "Make warnings errors");
    app.add_flag("--json", call.json, "Print the problems as JSON");
    app.callback([&status] { status = check(call); });
}

void addPath(CLI::App& program, int& status) {
    static PathCall call;
    CLI::App& app = *program.add_subcommand("path", "Find a route over a level");
    app.add_option("LEVEL", call.level, "A map, a heightmap, a mesh, a baked file or a scene")->required();
    CLI::Option* from = app.add_option("--from", call.from, "The start")->type_name("X,Z|X,Y,Z");
    CLI::Option* to = app.add_option("--to", call.to, "The goal")->type_name("X,Z|X,Y,Z")->needs(from);
    from->needs(to);
    CLI::Option* picture = app.add_option("--picture", call.picture, "Draw the route")->type_name("FILE.svg");
    app.add_option("--scen", call.scenario, "Run each row of a Moving AI scenario file")
        ->type_name("FILE")
        ->excludes(from)
        ->excludes(picture);
    app.add_option("--radius", call.radius, "The body's radius in metres (0.4)")->check(within(0, 50));
    app.add_flag("--json", call.json, "Print one line of JSON for each query");
    app.callback([&status] { status = path(call); });
}

void addPresets(CLI::App& program, int& status) {
    static PresetsCall call;
    CLI::App& app = *program.add_subcommand("presets", "List the built-in presets, or show one in full");
    app.add_option("NAME", call.name, "The preset to show");
    app.add_option("--tag", call.tags, "Only those with this tag; may be repeated")->allow_extra_args(false);
    app.add_option("--family", call.family, "Only behaviour, perception or training");
    app.add_option("--brain-kind", call.brainKind, "Only fsm or bt");
    app.add_flag("--styles", call.styles, "List the perception styles instead");
    app.add_flag("--json", call.json, "Print JSON");
    app.callback([&status] { status = presets(call); });
}

void addBake(CLI::App& program, int& status) {
    static BakeCall call;
    CLI::App& app = *program.add_subcommand("bake", "Write a mesh's navmesh, or a grid as a navigation component");
    app.add_option("LEVEL", call.level, "A map, a heightmap or a mesh; or a scene, to use its settings")->required();
    app.add_option("-o,--output", call.output, "Where to write it")->type_name("FILE")->required();
    app.callback([&status] { status = bake(call); });
}

int dispatch(int count, char** words) {
    int status = done;
    CLI::App program("Senses, memory, decisions and movement for game characters.", "wits");
    program.set_version_flag("--version", versionLine());
    program.require_subcommand(0, 1);
    addNew(program, status);
    addPlay(program, status);
    addRun(program, status);
    addReplay(program, status);
    addCheck(program, status);
    addPath(program, status);
    addBake(program, status);
    addPresets(program, status);
    try {
        program.parse(count, words);
    } catch (const CLI::ParseError& error) {
        return error.get_exit_code() == 0 ? program.exit(error) : misuse(error.what());
    }
    if (!program.get_subcommands().empty()) return status;
    std::cerr << program.help();
    return wrongUsage;
}

} // namespace
} // namespace wits::cli

int main(int count, char** words) {
    wits::cli::reserveStandardDescriptors();
    try {
        return wits::cli::dispatch(count, words);
    } catch (const std::bad_alloc&) {
        std::cerr << "error: out of memory\n";
    } catch (const std::exception& error) {
        std::cerr << "error: " << error.what() << '\n';
    }
    return wits::cli::badInput;
}
