// Reading what the transport brings.
#include "core/text.hpp"
#include "net/session.hpp"

namespace wits::net {
namespace {

// Strain is in bytes. A message counts for more than its length, and so does a patch that unpacks to a great deal.
constexpr double strainOfAMessage = 1'000;
constexpr double strainForgivenASecond = 1 << 20;
constexpr double strainForgivenForEachEntity = 4'096;
constexpr double secondsOfStrainBorne = 4;

double strainRate(const Session& session) {
    return strainForgivenASecond + strainForgivenForEachEntity * static_cast<double>(session.records.size());
}

void hearItem(Reading& reading, MessageType item) {
    switch (item) {
    case MessageType::hello: hearHello(reading); break;
    case MessageType::ready: hearReady(reading); break;
    case MessageType::ask: oweWelcome(reading.session, reading.peer); break;
    case MessageType::welcome: hearWelcome(reading); break;
    case MessageType::welcomed: hearWelcomed(reading); break;
    case MessageType::farewell: reading.parting = ""; break;
    case MessageType::expulsion: hearExpulsion(reading); break;
    case MessageType::roll: hearRoll(reading); break;
    case MessageType::watching: reading.peer.watching = reading.in.flag(); break;
    case MessageType::checkpoint: hearCheckpoint(reading); break;
    case MessageType::copy: hearCopy(reading); break;
    case MessageType::grave: hearGrave(reading); break;
    case MessageType::looks: hearLooks(reading); break;
    case MessageType::courses: hearCourses(reading); break;
    case MessageType::missed: hearMissed(reading); break;
    case MessageType::letter: hearLetter(reading); break;
    case MessageType::refusal: hearRefusal(reading); break;
    case MessageType::effect: hearEffect(reading); break;
    case MessageType::footstep: hearFootstep(reading); break;
    case MessageType::spots: hearSpots(reading); break;
    default: reading.in.require(false);
    }
}

/// The clock follows the quickest messages at once, and slower ones by degrees, which evens out jitter.
void setClock(Peer& peer, Duration time) {
    if (time <= peer.latest) return;
    peer.latest = time;
    peer.clock = peer.clock < time ? time : peer.clock - Duration{(peer.clock - time).flicks / 8};
}

/// Answers with why the peer must go, if it must.
std::optional<std::string> hearMessage(Session& session, Peer& peer, ByteView bytes) {
    if (bytes.size() > longestMessage) return "it sent a message that is too long";
    peer.strain += strainOfAMessage + static_cast<double>(bytes.size());
    WireReader in(bytes);
    Reading reading{session, peer, in, readMessageTime(in)};
    in.require(in.more());
    setClock(peer, reading.time);
    while (in.more() && !reading.parting) {
        // The host has all there is to send, and a guest that minds can leave.
        if (peer.strain > secondsOfStrainBorne * strainRate(session) && peer.id != session.peers.host())
            return "it sent too much too fast";
        const auto item = static_cast<MessageType>(in.byte());
        if (isUnreliable(item) && !peer.greeted) return {}; // It has overtaken the greeting.
        in.require((item == MessageType::hello) != peer.greeted);
        if (!in.failed()) hearItem(reading, item);
    }
    return in.failed() ? "it sent a malformed message" : reading.parting;
}

void hearArrival(Session& session, const Arrival& arrival) {
    Peers& peers = session.peers;
    Peer* peer = peers.find(arrival.peer);
    const bool fromTheHost = (!peers.ready || arrival.peer < session.self()) &&
                             (peers.all.empty() || arrival.peer <= peers.all.begin()->first);
    if (arrival.kind == Arrival::Kind::joined) {
        meet(session, arrival.peer);
    } else if (arrival.kind == Arrival::Kind::refused && fromTheHost) {
        shutOut(session, arrival.reason);
    } else if (arrival.kind != Arrival::Kind::message) {
        if (arrival.peer == 0) session.news.push_back(printable(arrival.reason));
        part(session, arrival.peer, arrival.reason.empty() ? "it hung up" : arrival.reason);
    } else if (const auto parting = peer != nullptr ? hearMessage(session, *peer, arrival.bytes) : std::nullopt) {
        (parting->empty() ? part : expel)(session, arrival.peer, *parting);
    }
}

} // namespace

void strainWithTrial(Peer& peer) {
    peer.strain += 10 * strainOfAMessage;
}

void oweWelcome(const Session& session, Peer& peer) {
    peer.wantsWelcome = true;
    peer.strain += strainRate(session) / 2;
}

Heard& heardOf(Reading& reading, Entity entity) {
    constexpr std::size_t mostUnknown = 20'000;
    Peer& peer = reading.peer;
    reading.in.require(peer.heard.size() <= reading.session.records.size() + mostUnknown ||
                       peer.id == reading.session.peers.host());
    return peer.heard[entity];
}

void hearAll(Session& session) {
    const double forgiven = strainRate(session) * session.secondsPassed();
    for (auto& [id, peer] : session.peers.all) {
        peer.strain = std::max(0.0, peer.strain - forgiven);
        peer.clock = std::min(peer.clock + session.stepLength, peer.latest + Peer::longestSilence);
    }
    // Bounded, so that a step ends however fast messages come. The rest wait for the next.
    constexpr int mostArrivals = 20'000;
    for (int count = 0; count < mostArrivals; ++count) {
        const std::optional<Arrival> arrival = session.peers.transport.receive();
        if (!arrival) break;
        if (session.rejection.empty()) hearArrival(session, *arrival);
    }
}

} // namespace wits::net
