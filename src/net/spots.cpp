// What characters know, for the peers whose debug view is open.
#include "net/session.hpp"

namespace wits::net {
namespace {

constexpr Duration spotsInterval = Duration::hz(3);
constexpr std::size_t knowersInAnItem = 256;

struct Knower {
    Entity entity;
    decltype(senses::Sensor::spots) spots;
};

[[maybe_unused]] void serialize(Columns<Knower>& columns) {
    columns.add("entity", &Knower::entity);
    columns.add("spots", &Knower::spots);
}

/// Of all who are shown here by the word of `source`, or of anyone.
void clearSpots(Session& session, std::optional<PeerId> source) {
    for (const auto& [entity, record] : session.records) {
        senses::Sensor* sensor = session.world.senses.sensors.find(session.slotOf(record));
        if (sensor != nullptr && !record.running && source.value_or(record.source) == record.source)
            sensor->spots.clear();
    }
}

void sendSpots(Session& session, std::vector<Knower> knowers, bool isFirst) {
    Archive archive(Archive::Purpose::wire);
    archive.value("knowers", knowers);
    WireWriter out;
    out.flag(isFirst).time(session.now()).blob(archive.bytes());
    for (auto& [id, peer] : session.peers.all) {
        if (peer.served && peer.watching) session.peers.send(peer, MessageType::spots, out);
    }
}

} // namespace

void setWatching(Session& session, bool open) {
    if (std::exchange(session.watching, open) == open) return;
    for (auto& [id, peer] : session.peers.all) session.peers.send(peer, MessageType::watching, WireWriter().flag(open));
    if (!open) clearSpots(session, std::nullopt);
}

void shareSpots(Session& session) {
    const auto watches = [](const auto& each) { return each.second.watching; };
    if (session.now() < session.nextSpots || std::ranges::none_of(session.peers.all, watches)) return;
    session.nextSpots = session.world.sim.clock.nextStaggeredTick(spotsInterval, 0);
    std::vector<Knower> knowers;
    bool isFirst = true;
    for (const senses::Sensor& sensor : session.world.senses.sensors) {
        const Identity& who = session.world.sim.entities.identity(sensor.slot);
        if (!who.remote && !sensor.spots.empty()) knowers.push_back({who.entity, sensor.spots});
        if (knowers.size() == knowersInAnItem)
            sendSpots(session, std::exchange(knowers, {}), std::exchange(isFirst, false));
    }
    sendSpots(session, std::move(knowers), isFirst);
}

void hearSpots(Reading& reading) {
    Session& session = reading.session;
    const bool isFirst = reading.in.flag();
    const Duration sentAt = reading.in.time();
    Archive archive(reading.in.blob(), Archive::Purpose::wire);
    if (!session.watching) return;
    archive.timeShift = session.now() - sentAt;
    std::vector<Knower> knowers;
    archive.value("knowers", knowers);
    reading.in.require(!archive.failed());
    reading.peer.strain += static_cast<double>(session.records.size());
    if (reading.in.failed()) return;
    if (isFirst) clearSpots(session, reading.peer.id);
    for (const Knower& knower : knowers) {
        const Record* record = session.find(knower.entity);
        senses::Sensor* sensor = session.world.senses.sensors.find(session.world.sim.entities.find(knower.entity));
        if (sensor != nullptr && record != nullptr && record->source == reading.peer.id) sensor->spots = knower.spots;
    }
}

} // namespace wits::net
