// Peers coming and going.
#include "core/archive_fields.hpp"
#include "core/file_header.hpp"
#include "core/random.hpp"
#include "core/text.hpp"
#include "model/field_tables.hpp"
#include "net/session.hpp"

#include <fmt/format.h>

namespace wits::net {

std::uint64_t hashScene(Session& session) {
    WorldState& world = session.world;
    std::uint64_t hash = hashCombine(world.level.geometry().hash(), hashBytes(session.commons.pack()));
    const auto add = [&](const std::string& text) {
        hash = hashCombine(hash, hashBytes(std::as_bytes(std::span(text))));
    };
    for (const Entity entity : session.facade.entities()) {
        Archive archive(Archive::Purpose::wire);
        world.serialize(archive, world.sim.entities.find(entity));
        hash = hashCombine(hash, hashBytes(archive.bytes()));
    }
    for (const Letter& letter : session.timeline) add(fieldsToText(letter.pending()->timed));
    for (const auto& [name, preset] : world.definitions.presets.documents()) add(name + preset.json.dump());
    for (const auto& [name, document] : world.definitions.assets.documents()) {
        if (!brain::isScript(name)) continue;
        std::string text(document.json.text());
        std::erase(text, '\r');
        add(name + text);
    }
    return hash;
}

void drawIdsFromOwnRange(Session& session) {
    Entities& entities = session.world.sim.entities;
    const std::uint64_t first = static_cast<std::uint64_t>(session.self()) << Entities::idRangeBits;
    const std::uint64_t last = entities.exchangeLastId(first);
    if (last > first) entities.exchangeLastId(last);
}

void meet(Session& session, PeerId id) {
    if (id < 1 || id > highestPeer || id == session.self()) return;
    part(session, id, "it called again");
    drawIdsFromOwnRange(session);
    session.everMet = true;
    Peer& peer = session.peers.all[id] = {id};
    session.peers.send(peer, MessageType::hello,
                       WireWriter()
                           .count(protocolVersion)
                           .count(session.world.sim.seed)
                           .count(session.sceneHash)
                           .flag(session.peers.ready)
                           .flag(session.watching));
    // At once, so that it is judged even if this peer has no more to do with it.
    session.peers.flush();
    session.unsettled = true;
}

void hearHello(Reading& reading) {
    Session& session = reading.session;
    WireReader& in = reading.in;
    std::string difference;
    if (const std::uint64_t version = in.count(); version != protocolVersion) {
        difference = otherProtocol(version);
    } else if (const std::uint64_t seed = in.count(); seed != session.world.sim.seed) {
        difference = fmt::format("the seeds differ: the room has {}, not {}", session.world.sim.seed, seed);
    } else if (in.count() != session.sceneHash) {
        difference = "the scenes differ";
    }
    if (!difference.empty()) {
        // It is for those in the room to refuse. A newcomer cannot tell which of the two is wrong.
        reading.parting = session.peers.ready ? difference : "";
        return;
    }
    const bool ready = in.flag();
    reading.peer.watching = in.flag();
    reading.peer.greeted = !in.failed();
    if (ready && !in.failed()) hearReady(reading);
}

void hearReady(Reading& reading) {
    if (std::exchange(reading.peer.ready, true)) return;
    Session& session = reading.session;
    const bool back = session.missing.erase(reading.peer.id) > 0;
    if (session.peers.ready)
        session.news.push_back(fmt::format("Peer {} {}", reading.peer.id, back ? "is back" : "joins"));
    noteMembers(session);
}

void noteMembers(Session& session) {
    const PeerId host = session.peers.host();
    const PeerId before = std::exchange(session.knownHost, host);
    if (host != before && before != 0 && session.peers.ready)
        session.news.push_back(fmt::format("Peer {} is now the host", host));
    // A lower host is one that this peer has not been following, so it may know of things that this peer does not.
    Peer* peer = session.peers.find(host);
    if (peer != nullptr && host != before && (host < before || !session.peers.ready))
        session.peers.send(*peer, MessageType::ask);
    reviewAll(session);
}

void part(Session& session, PeerId id, const std::string& why) {
    const bool wasPresent = id != session.self() && session.peers.present(id);
    if (session.peers.all.erase(id) == 0) return;
    for (auto& [entity, record] : session.records) {
        if (record.running) record.running->told.erase(id);
        if (record.source == id) record.source = 0;
        if (record.guide == id) record.guide = 0;
        if (record.outbox.sentTo == id) record.outbox.sentTo = 0;
    }
    if (session.awaited) session.awaited->peers.erase(id);
    session.unsettled = true;
    if (!wasPresent) return;
    session.missing[id] = why.empty() ? distantPast : session.now();
    session.news.push_back(why.empty() ? fmt::format("Peer {} leaves", id)
                                       : fmt::format("Peer {} is lost: {}", id, printable(why)));
    noteMembers(session);
}

void expel(Session& session, PeerId id, const std::string& why) {
    const PeerId host = session.peers.host();
    session.peers.transport.drop(id, why);
    if (id == host) {
        shutOut(session, "the host had to be dropped: " + why);
        return;
    }
    session.news.push_back(fmt::format("Peer {} is dropped: {}", id, printable(why)));
    const std::size_t told = session.news.size();
    part(session, id, {});
    session.news.resize(told);
    if (host == session.self()) session.peers.broadcast(MessageType::expulsion, WireWriter().peer(id).text(why));
}

void hearExpulsion(Reading& reading) {
    Session& session = reading.session;
    const PeerId id = reading.in.peer();
    const std::string why(reading.in.text());
    reading.in.require(id != reading.peer.id);
    if (!reading.in.failed() && reading.peer.id == session.peers.host() && session.peers.find(id) != nullptr)
        expel(session, id, why);
}

void shutOut(Session& session, const std::string& why) {
    session.rejection = why.empty() ? "no reason was given" : printable(why);
    for (auto& [id, peer] : session.peers.all) session.peers.send(peer, MessageType::farewell);
    session.peers.flush();
    while (!session.peers.all.empty()) part(session, session.peers.all.rbegin()->first, {});
    session.news.clear();
}

} // namespace wits::net
