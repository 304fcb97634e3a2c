#include "core/out_of_memory.hpp"
#include "replay/game_code.hpp"
#include "replay/history.hpp"
#include "world/world_access.hpp"

namespace wits {

Recorder::Recorder(World& world, const Navigation& level, RecorderOptions options) {
    replay::Recording recording{{std::move(options.name), level}, world.steps(), world.save(), {}};
    if (replay::recordsSnapshots)
        recording.header.gameCode = replay::describeGameCode(world::optionsOf(world).registry);
    history_ = std::make_unique<History>(world, std::move(recording), options.rewindBytes, options.hashEvery);
}

Recorder::Recorder(std::unique_ptr<History> history) : history_(std::move(history)) {}
Recorder::Recorder(Recorder&& other) noexcept = default;
Recorder& Recorder::operator=(Recorder&& other) noexcept = default;
Recorder::~Recorder() = default;

std::vector<std::byte> Recorder::save() const {
    return orEmpty([&] { return replay::writeRecording(history_->recording()); });
}

std::uint64_t Recorder::firstStep() const {
    return history_->firstStep();
}

std::uint64_t Recorder::lastStep() const {
    return history_->lastStep();
}

std::uint64_t Recorder::step() const {
    return history_->step();
}

Result<> Recorder::seek(std::uint64_t step) {
    return history_->seek(step);
}

std::optional<std::uint64_t> Recorder::firstDifference() const {
    return history_->firstDifference();
}

void Recorder::setBookmark(Bookmark bookmark) {
    history_->header().bookmark = std::move(bookmark);
}

const Bookmark& Recorder::bookmark() const {
    return history_->header().bookmark;
}

const std::string& Recorder::name() const {
    return history_->header().name;
}

std::size_t Recorder::bytes() const {
    return history_->bytes();
}

Result<Replay> openRecording(std::span<const std::byte> file, WorldOptions options, std::size_t rewindBytes) {
    Result<replay::Recording> recording = catchOutOfMemory({}, [&] { return replay::readRecording(file); });
    if (!recording) return recording.diagnostics();
    Result<World> created = World::create(recording->header.level, std::move(options));
    if (!created) return created.diagnostics();
    auto world = std::make_unique<World>(*std::move(created));
    world::hooksOf(*world).replaying = true;
    if (const Result<> restored = world->restore(recording->start); !restored) return restored.diagnostics();
    world::hooksOf(*world).replaying = false;

    const bool comparable = recording->header.simulation == replay::simulationVersion && !recording->header.shared;
    Recorder recorder(std::make_unique<Recorder::History>(*world, *std::move(recording), rewindBytes));
    return Replay{std::move(world), std::move(recorder), comparable};
}

} // namespace wits
