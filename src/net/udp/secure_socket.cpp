#include "net/udp/secure_socket.hpp"

namespace wits::net {
namespace {

using SteadyTime = std::chrono::steady_clock;

/// The first byte of a record, from RFC 5246.
enum class ContentType : std::uint8_t { changeCipherSpec = 20, alert = 21, handshake = 22, applicationData = 23 };

constexpr std::size_t recordHeaderBytes = 13;
constexpr std::size_t maxLinks = 512;

std::optional<ContentType> contentTypeOf(ByteView datagram) {
    constexpr std::byte dtlsMajorVersion{0xFE};
    if (datagram.size() <= recordHeaderBytes || datagram[1] != dtlsMajorVersion) return std::nullopt;
    return static_cast<ContentType>(datagram[0]);
}

/// Returns the random value of a ClientHello, or nothing for any other datagram.
ByteView clientRandomOf(ByteView datagram) {
    constexpr std::size_t start = recordHeaderBytes + 12 + 2; // The message's header and its version come before it.
    constexpr std::size_t size = 32;
    const bool isHello = contentTypeOf(datagram) == ContentType::handshake && datagram.size() >= start + size &&
                         datagram[3] == std::byte{0} && datagram[4] == std::byte{0} &&
                         datagram[recordHeaderBytes] == std::byte{1};
    return isHello ? datagram.subspan(start, size) : ByteView();
}

} // namespace

Endpoint SecureSocket::endpointOf(LinkId link) const {
    const auto found = links_.find(link);
    return found != links_.end() ? found->second.endpoint : Endpoint{};
}

SecureSocket::LinkId SecureSocket::linkTo(const Endpoint& endpoint) {
    const auto [found, isNew] = ids_.try_emplace(endpoint, lastId_ + 1);
    if (isNew) links_.emplace(++lastId_, Link{endpoint});
    return found->second;
}

SecureSocket::Link* SecureSocket::find(const Endpoint& endpoint) {
    const auto found = ids_.find(endpoint);
    return found != ids_.end() ? &links_.at(found->second) : nullptr;
}

SecureSocket::LinkId SecureSocket::connect(const Endpoint& endpoint) {
    const LinkId id = linkTo(endpoint);
    Link& link = links_.at(id);
    const Time now = SteadyTime::now();
    if ((link.open && now < link.heardAt + timeout_ / 4) || (link.handshake.session && now < link.handshake.deadline))
        return id;
    link.open.reset();
    const auto transmit = [this, &link](ByteView datagram) {
        if (const ByteView random = clientRandomOf(datagram); !random.empty())
            link.handshake.random.assign(random.begin(), random.end());
        socket_->send(link.endpoint, datagram);
    };
    link.handshake = {std::make_unique<DtlsSession>(*config_, true, endpoint, transmit), true, {}, now + timeout_};
    advance(link, {});
    return id;
}

void SecureSocket::send(LinkId link, ByteView payload) {
    const auto found = links_.find(link);
    if (found == links_.end()) return;
    if (found->second.open) {
        found->second.open->send(payload);
    } else {
        found->second.waiting.assign(payload.begin(), payload.end());
    }
}

std::optional<SecureSocket::Payload> SecureSocket::receive(std::span<std::byte> buffer) {
    constexpr int maxDatagrams = 256;
    std::array<std::byte, 2 * maxDatagramBytes> received; // NOLINT(*-member-init): it is written before it is read.
    for (int count = 0; count < maxDatagrams; ++count) {
        Endpoint from;
        const std::optional<ByteView> datagram = socket_->receive(from, received);
        if (!datagram) break;
        const std::optional<ContentType> type = contentTypeOf(*datagram);
        Link* link = find(from);
        if (type && link != nullptr) lastHeard_ = SteadyTime::now();
        if (!type) {
            if (link == nullptr && !datagram->empty()) refuseStranger(from);
        } else if (!clientRandomOf(*datagram).empty()) {
            receiveHello(from, *datagram);
        } else if (link != nullptr && link->handshake.session && type != ContentType::applicationData) {
            advance(*link, *datagram);
        } else if (const ByteView payload =
                       link != nullptr && link->open ? link->open->decrypt(*datagram, buffer) : ByteView();
                   !payload.empty()) {
            link->heardAt = SteadyTime::now();
            return Payload{ids_.at(from), payload};
        }
    }
    return std::nullopt;
}

void SecureSocket::refuseStranger(const Endpoint& from) {
    if (SteadyTime::now() < nextStranger_) return;
    nextStranger_ = SteadyTime::now() + std::chrono::seconds(5);
    refusals_.push_back({from, false, "the other end is not a Wits peer, or is of a release without DTLS"});
}

void SecureSocket::receiveHello(const Endpoint& from, ByteView datagram) {
    const ByteView random = clientRandomOf(datagram);
    Link* link = find(from);
    if (link != nullptr && link->handshake.session) {
        const Handshake& current = link->handshake;
        // Of two ends that dial each other at once, the one with the higher random value stays the client.
        if (current.isClient && !std::ranges::lexicographical_compare(current.random, random)) return;
        if (std::ranges::equal(current.random, random)) {
            advance(*link, datagram);
            return;
        }
    }
    if (link == nullptr && links_.size() >= maxLinks) return;
    // Nothing is kept until the sender has shown with a cookie that it receives at its address.
    const auto transmit = [this, from](ByteView answer) { socket_->send(from, answer); };
    auto session = std::make_unique<DtlsSession>(*config_, false, from, transmit);
    if (session->advance(datagram) != DtlsSession::Status::handshaking || !session->hasSent()) return;
    links_.at(linkTo(from)).handshake = {
        std::move(session), false, {random.begin(), random.end()}, SteadyTime::now() + timeout_};
}

void SecureSocket::advance(Link& link, ByteView datagram) {
    const DtlsSession::Status status = link.handshake.session->advance(datagram);
    if (status == DtlsSession::Status::handshaking) return;
    Handshake ended = std::exchange(link.handshake, {});
    if (status == DtlsSession::Status::wrongKey)
        refusals_.push_back({link.endpoint, ended.isClient, "the room key is wrong"});
    if (status != DtlsSession::Status::open) return;
    link.open = std::move(ended.session);
    link.heardAt = SteadyTime::now();
    if (!link.waiting.empty()) link.open->send(std::exchange(link.waiting, {}));
}

void SecureSocket::maintain() {
    const Time now = SteadyTime::now();
    for (auto next = links_.begin(); next != links_.end();) {
        Link& link = next->second;
        if (link.handshake.session && now >= link.handshake.deadline) link.handshake = {};
        if (link.handshake.session) advance(link, {});
        const bool isForgotten = !link.handshake.session && (!link.open || now > link.heardAt + 8 * timeout_);
        if (isForgotten) ids_.erase(link.endpoint);
        next = isForgotten ? links_.erase(next) : std::next(next);
    }
}

} // namespace wits::net
