#include "zones/zone.hpp"

#include "core/file_header.hpp"
#include "core/out_of_memory.hpp"
#include "core/text.hpp"

namespace wits::zones {
namespace {

constexpr FileFormat checkpointFormat{"ZONE", "zone checkpoint", 1};
constexpr Duration scanInterval = Duration::seconds(0.2);
/// A zone keeps running for this long after the last player has gone.
constexpr Duration sleepDelay = Duration::seconds(10);

} // namespace

// The first part starts with the size of the file in it.
Result<std::array<std::span<const std::byte>, 2>> splitCheckpoint(std::span<const std::byte> stored) {
    std::uint64_t size = 0;
    if (stored.size() >= sizeof size) std::memcpy(&size, stored.data(), sizeof size);
    if (stored.size() < sizeof size || size > stored.size() - sizeof size)
        return makeError("this checkpoint is cut short");
    const auto files = stored.subspan(sizeof size);
    return std::array{files.first(static_cast<std::size_t>(size)), files.subspan(static_cast<std::size_t>(size))};
}

Zone::Zone(const Layout& layout, ZoneId id, World world, std::uint64_t tenure)
    : world_(std::move(world)), context_(layout, id, world_), border_(context_, tenure) {}

void Zone::serialize(Archive& archive) {
    replicas_.serialize(archive);
    border_.serialize(archive);
    transfers_.serialize(archive);
}

Result<> Zone::restore(std::span<const std::byte> saved) {
    const auto contents = unwrapFile(checkpointFormat, saved);
    if (!contents) return contents.diagnostics();
    Archive archive(*contents);
    serialize(archive);
    context_.access.flush();
    return archive.good() ? Result<>(Done{}) : makeError("this checkpoint cannot be loaded: " + archive.problem());
}

Checkpoint Zone::save() {
    catchUpDayClock();
    Archive archive(Archive::Purpose::save);
    serialize(archive);
    Checkpoint checkpoint{wrapFile(checkpointFormat, archive.bytes()), world_.save()};
    if (checkpoint[1].empty()) throwOutOfMemory();
    const auto size = std::bit_cast<std::array<std::byte, 8>>(std::uint64_t{checkpoint[0].size()});
    checkpoint[0].insert(checkpoint[0].begin(), size.begin(), size.end());
    return checkpoint;
}

void Zone::catchUpDayClock() {
    if (idle_ > Duration{}) context_.access.advanceDayClock(std::exchange(idle_, {}));
}

bool Zone::isAwake() const {
    return !context_.layout.settings().sleeps || context_.elapsed < playerNearAt_ + sleepDelay;
}

std::size_t Zone::characterCount() const {
    return context_.access.agentCount() - replicas_.bodyCount() + transfers_.waitingCount();
}

void Zone::step(Duration dt, bool mayTransfer) {
    context_.elapsed += dt;
    const bool awake = isAwake();
    if (awake) {
        catchUpDayClock();
        replicas_.advance(dt);
    } else {
        idle_ += dt;
    }
    if (!world_.step(awake ? dt : Duration{})) throwOutOfMemory();

    const bool scans = context_.elapsed >= nextScan_;
    if (scans) scan();
    if (awake || scans) border_.sendPoses(dt);
    if (scans && mayTransfer) {
        for (const auto& [zone, slots] : border_.findLeavers()) transfers_.send(zone, slots, departures_);
    }
    for (auto& [zone, message] : std::exchange(context_.outgoing, {}))
        appendParcels(std::move(message), zone, messages_);
}

void Zone::scan() {
    constexpr std::uint64_t scansPerSecond = 5;
    nextScan_ = context_.elapsed + scanInterval;
    replicas_.expire();
    if (++scans_ % scansPerSecond == 0) {
        transfers_.retryWaiting();
        transfers_.leadVisitorsHome();
    }
    border_.scan();
    players_.clear();
    for (const Slot slot : context_.access.players()) {
        if (context_.isLocal(slot) || replicas_.isInTransit(slot)) players_.push_back(context_.access.idOf(slot));
    }
    if (!players_.empty()) playerNearAt_ = context_.elapsed;
}

bool Zone::receive(ZoneId from, std::span<const std::byte> message) {
    std::optional<BorderMessage> read = readBorderMessage(message, context_.layout.offsetBetween(from, context_.id));
    if (!read) return false;
    if (read->hasPlayer) playerNearAt_ = context_.elapsed;
    replicas_.receive(from, *read);
    border_.answer(from, read->requests);
    effects_.receive(from, *read);
    return true;
}

Result<> Zone::arrive(ZoneId from, std::span<const std::byte> transfer) {
    Result<std::vector<EntityState>> characters = readTransfer(transfer);
    if (!characters) return characters.diagnostics();
    if (transfers_.receive(from, *std::move(characters))) nextScan_ = context_.elapsed;
    return Done{};
}

Result<> Zone::repeatDeparture(ZoneId to, std::span<const std::byte> transfer) {
    const Result<std::vector<EntityState>> characters = readTransfer(transfer);
    if (!characters) return characters.diagnostics();
    transfers_.repeatDeparture(to, *characters);
    return Done{};
}

} // namespace wits::zones
