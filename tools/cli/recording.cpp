// `--record` and `wits replay`.
#include "recording.hpp"

#include "core/text.hpp"
#include "registry.hpp"
#include "run_plugin.hpp"
#include "scene/files.hpp"
#include "terminal.hpp"
#include "wits/playtest.hpp"
#include "world/world_inspector.hpp"

#include <fmt/format.h>

namespace wits::cli {
namespace {

class RecordingPlugin final : public RunPlugin {
public:
    RecordingPlugin(std::string path, const Scene& scene, World& world)
        : path_(std::move(path)), recorder_(world, scene.navigation, {scene.name.empty() ? scene.file : scene.name}) {}

    Diagnostics finish() override { return writeRecording(path_, recorder_); }

private:
    std::string path_;
    Recorder recorder_;
};

Result<Replay> readRecording(const std::string& path, const Registry& registry) {
    const Result<std::string> file = scene::readFile(path, scene::maxSavedFileBytes);
    if (!file) return file.diagnostics();
    Result<Replay> opened = openRecording(std::as_bytes(std::span(*file)), {.registry = registry});
    if (!opened) return opened.diagnostics().placed(path, {});
    return opened;
}

/// Plays a recording to its end, or until `afterStep` returns false, and shows a progress bar.
Diagnostics playThrough(Recorder& recorder, const std::function<bool()>& afterStep) {
    ProgressBar progress("Replaying");
    while (recorder.step() < recorder.lastStep()) {
        if (const Result<> result = recorder.seek(recorder.step() + 1); !result) return result.diagnostics();
        if (!afterStep()) break;
        progress.show(static_cast<double>(recorder.step() - recorder.firstStep()) /
                      static_cast<double>(recorder.lastStep() - recorder.firstStep()));
    }
    return {};
}

} // namespace

Diagnostics writeRecording(const std::string& path, const Recorder& recorder) {
    const std::vector<std::byte> bytes = recorder.save();
    if (bytes.empty()) throw std::bad_alloc(); // main reports it, and an earlier recording is kept.
    return scene::writeFile(path, {reinterpret_cast<const char*>(bytes.data()), bytes.size()}).diagnostics();
}

PluginResult makeRecordingPlugin(const std::string& path, const Scene& scene, World& world) {
    if (const Result<> writable = scene::checkWritable(path); !writable) return writable.diagnostics();
    return std::unique_ptr<RunPlugin>(std::make_unique<RecordingPlugin>(path, scene, world));
}

int replay(const ReplayArgs& args) {
    const std::string& file = args.file;
    const Result<Registry> registry = makeRegistry();
    if (!report(registry.diagnostics())) return exitBadInput;
    Result<Replay> opened = readRecording(file, *registry);
    if (!report(opened.diagnostics())) return exitBadInput;
    Recorder& recorder = opened->recorder;
    BlunderDetector detector;
    std::vector<Blunder> blunders;
    const auto afterStep = [&] {
        if (args.blunders) std::ranges::copy(detector.observe(*opened->world), std::back_inserter(blunders));
        return !recorder.firstDifference();
    };
    if (!report(playThrough(recorder, afterStep).placed(file, {}))) return exitBadInput;
    for (const Blunder& each : blunders)
        printLine(fmt::format("{:6.1f} s  {}: {}", each.time.inSeconds(), nameOf(each.kind), each.text));
    if (args.blunders) printLine(blunders.empty() ? "No blunders." : pluralize(blunders.size(), "blunder") + ".");

    if (const std::optional<std::uint64_t> step = recorder.firstDifference()) {
        printLine(
            fmt::format("Step {} differs from the recording, at {:.3f} s.", *step, opened->world->now().inSeconds()));
        for (const std::string& name : world::WorldInspector(*opened->world).assets().unregistered())
            printLine(
                fmt::format("The recording uses {}, which is not built in. Replay it in the game that registers it.",
                            inQuotes(name)));
        return flushOutput(exitBadInput);
    }
    printLine(fmt::format(
        "Replayed {} of {}. {}", pluralize(recorder.lastStep() - recorder.firstStep(), "step"),
        printable(recorder.name().empty() ? file : recorder.name()),
        opened->comparable
            ? fmt::format("Every hash is the same; the last is {:016x}.", opened->world->hash())
            : "It is of a multiplayer session or another version of the simulation, so no hash was checked."));
    return flushOutput(blunders.empty() ? exitSuccess : exitBadInput);
}

} // namespace wits::cli
