// `--record` and `wits replay`.
#include "recording.hpp"

#include "attachment.hpp"
#include "core/text.hpp"
#include "scene/files.hpp"
#include "session.hpp"
#include "terminal.hpp"

#include <fmt/format.h>

namespace wits::cli {
namespace {

class Recording final : public Attachment {
public:
    Recording(std::string path, const Scene& scene, World& world)
        : path_(std::move(path)), recorder_(world, scene.navigation, {scene.name.empty() ? scene.file : scene.name}) {}

    Diagnostics finish() override { return writeRecording(path_, recorder_); }

private:
    std::string path_;
    Recorder recorder_;
};

} // namespace

Result<Replay> readRecording(const std::string& path, const Registry& registry, std::size_t rewindBytes) {
    const Result<std::string> file = scene::readFile(path, std::size_t{1} << 32U);
    if (!file) return file.diagnostics();
    Result<Replay> opened = openRecording(std::as_bytes(std::span(*file)), {.registry = registry}, rewindBytes);
    if (!opened) return opened.diagnostics().placed(path, {});
    return opened;
}

Diagnostics writeRecording(const std::string& path, const Recorder& recorder) {
    const std::vector<std::byte> bytes = recorder.save();
    if (bytes.empty()) throw std::bad_alloc(); // main reports it, and an earlier recording is kept.
    return scene::writeFile(path, {reinterpret_cast<const char*>(bytes.data()), bytes.size()}).diagnostics();
}

Diagnostics playThrough(Recorder& recorder, const std::function<bool()>& afterStep) {
    ProgressBar progress("Replaying");
    while (recorder.step() < recorder.lastStep()) {
        if (const Result<> sought = recorder.seek(recorder.step() + 1); !sought) return sought.diagnostics();
        if (!afterStep()) break;
        progress.show(static_cast<double>(recorder.step() - recorder.firstStep()) /
                      static_cast<double>(recorder.lastStep() - recorder.firstStep()));
    }
    return {};
}

Attached record(const std::string& path, const Scene& scene, World& world) {
    if (const Result<> writable = scene::checkWritable(path); !writable) return writable.diagnostics();
    return std::unique_ptr<Attachment>(std::make_unique<Recording>(path, scene, world));
}

int replay(const std::string& file) {
    const Result<Registry> registry = programRegistry();
    if (!report(registry.diagnostics())) return badInput;
    Result<Replay> opened = readRecording(file, *registry);
    if (!report(opened.diagnostics())) return badInput;
    Recorder& recorder = opened->recorder;
    if (!report(playThrough(recorder, [&] { return !recorder.firstDifference(); }).placed(file, {}))) return badInput;

    if (const std::optional<std::uint64_t> step = recorder.firstDifference()) {
        printLine(
            fmt::format("Step {} differs from the recording, at {:.3f} s.", *step, opened->world->now().inSeconds()));
        return flushed(badInput);
    }
    printLine(fmt::format("Replayed {} of {}. {}", counted(recorder.lastStep() - recorder.firstStep(), "step"),
                          printable(recorder.name().empty() ? file : recorder.name()),
                          opened->comparable
                              ? fmt::format("Every hash is the same; the last is {:016x}.", opened->world->hash())
                              : "Another version of the simulation recorded it, so no hash was checked."));
    return flushed(done);
}

} // namespace wits::cli
