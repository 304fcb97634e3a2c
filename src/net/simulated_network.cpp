// An in-process network with seeded delay, jitter, loss, duplication and partitions.
#include "core/clock.hpp"
#include "core/random.hpp"
#include "wits/transport.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <utility>

namespace wits {

struct SimulatedNetwork::Wires {
    struct InFlightPacket {
        Duration due;
        Arrival arrival;
    };

    /// One direction of the connection between two peers.
    struct SimLink {
        std::deque<InFlightPacket> ordered;
        std::multimap<Duration, Arrival> unordered;
        bool open = false;
        bool closedPermanently = false;
        /// How many connections the two peers have had, and how many of those the receiving end has been told about.
        int connections = 0;
        int announced = 0;
        Duration partitionedAt = never;
    };

    struct Endpoint {
        int side = 0;
        bool gone = false;
        std::deque<Arrival> inbox;
    };

    NetworkConditions conditions;
    Random random{conditions.seed};
    Duration now;
    std::vector<Endpoint> endpoints;
    std::map<std::pair<PeerId, PeerId>, SimLink> links;

    Endpoint& endpoint(PeerId peer) { return endpoints[static_cast<std::size_t>(peer) - 1]; }
    bool isPartitioned(PeerId a, PeerId b) { return endpoint(a).side != endpoint(b).side; }
    Duration randomUpTo(Duration max) { return Duration::seconds(max.inSeconds() * random.unit()); }
    Duration arrivalTime() { return now + conditions.delay + randomUpTo(conditions.jitter); }

    void sendInOrder(SimLink& link, Arrival arrival) {
        constexpr int maxTries = 32;
        const Duration retry = conditions.delay + conditions.delay + conditions.jitter + Duration::seconds(0.03);
        Duration due = arrivalTime();
        for (int tries = 0; tries < maxTries && random.unit() < conditions.loss; ++tries) due += retry;
        link.ordered.push_back({due, std::move(arrival)});
    }

    void send(PeerId from, PeerId to, Delivery delivery, std::span<const std::byte> bytes) {
        const auto found = links.find({from, to});
        if (found == links.end() || !found->second.open) return;
        SimLink& link = found->second;
        // Until the sender learns of this connection, its packets belong to the previous one and are lost.
        if (links[{to, from}].announced != link.connections) return;
        Arrival arrival{Arrival::Kind::message, from, {bytes.begin(), bytes.end()}};
        if (delivery == Delivery::reliable) {
            sendInOrder(link, std::move(arrival));
            return;
        }
        for (int copies = random.unit() < conditions.duplication ? 2 : 1; copies > 0; --copies) {
            if (random.unit() >= conditions.loss) link.unordered.emplace(arrivalTime(), arrival);
        }
    }

    void close(PeerId from, PeerId to, Arrival::Kind how, std::string_view reason) {
        if (!links.contains({from, to}) || links[{from, to}].closedPermanently) return;
        SimLink& out = links[{from, to}];
        if (out.open) sendInOrder(out, {how, from, {}, std::string(reason)});
        out.closedPermanently = true;
        links[{to, from}] = {.closedPermanently = true};
    }

    void deliverDue(PeerId to, SimLink& link) {
        std::deque<Arrival>& inbox = endpoint(to).inbox;
        for (; !link.ordered.empty() && link.ordered.front().due <= now; link.ordered.pop_front()) {
            Arrival& arrival = link.ordered.front().arrival;
            if (arrival.kind == Arrival::Kind::left || arrival.kind == Arrival::Kind::refused) link.open = false;
            inbox.push_back(std::move(arrival));
        }
        for (auto next = link.unordered.begin(); next != link.unordered.end() && next->first <= now;) {
            if (link.open && link.announced == link.connections) inbox.push_back(std::move(next->second));
            next = link.unordered.erase(next);
        }
    }

    /// Delivers due packets, or times out a partitioned link. One end may time out a little before the other, and they
    /// reconnect only after both have.
    void updateLink(PeerId from, PeerId to, SimLink& link) {
        SimLink& reverse = links[{to, from}];
        const bool halfClosed = link.open && !reverse.open && !link.closedPermanently;
        if (!isPartitioned(from, to) && !halfClosed) {
            link.partitionedAt = never;
            if (!link.open && !reverse.open && !link.closedPermanently) {
                connect(link, from);
                connect(reverse, to);
            }
            deliverDue(to, link);
        } else if (link.partitionedAt == never) {
            link.partitionedAt = now - randomUpTo(conditions.jitter);
        } else if (link.open && now >= link.partitionedAt + conditions.patience) {
            const bool unannounced = !link.ordered.empty() && link.ordered[0].arrival.kind == Arrival::Kind::joined;
            if (unannounced) ++link.announced;
            if (!unannounced) endpoint(to).inbox.push_back({Arrival::Kind::left, from, {}, "it stopped answering"});
            link.ordered.clear();
            link.unordered.clear();
            link.open = false;
        }
    }

    void connect(SimLink& link, PeerId from) {
        link.open = true;
        link.partitionedAt = never;
        ++link.connections;
        sendInOrder(link, {Arrival::Kind::joined, from});
    }
};

namespace {

class SimulatedTransport final : public Transport {
public:
    SimulatedTransport(std::shared_ptr<SimulatedNetwork::Wires> wires, PeerId self)
        : wires_(std::move(wires)), self_(self) {}
    SimulatedTransport(const SimulatedTransport&) = delete;
    SimulatedTransport& operator=(const SimulatedTransport&) = delete;
    ~SimulatedTransport() override {
        for (PeerId other = 1; other <= std::ssize(wires_->endpoints); ++other)
            wires_->close(self_, other, Arrival::Kind::left, {});
        wires_->endpoint(self_).inbox.clear();
        wires_->endpoint(self_).gone = true;
    }

    [[nodiscard]] PeerId self() const override { return self_; }
    void send(PeerId to, Delivery delivery, std::span<const std::byte> bytes) override {
        wires_->send(self_, to, delivery, bytes);
    }
    void drop(PeerId peer, std::string_view reason) override {
        wires_->close(self_, peer, Arrival::Kind::refused, reason);
        std::erase_if(wires_->endpoint(self_).inbox, [&](const Arrival& arrival) { return arrival.peer == peer; });
    }

    std::optional<Arrival> receive() override {
        std::deque<Arrival>& inbox = wires_->endpoint(self_).inbox;
        if (inbox.empty()) return std::nullopt;
        Arrival next = std::move(inbox.front());
        inbox.pop_front();
        if (next.kind == Arrival::Kind::joined) ++wires_->links[{next.peer, self_}].announced;
        return next;
    }

private:
    std::shared_ptr<SimulatedNetwork::Wires> wires_;
    PeerId self_;
};

} // namespace

SimulatedNetwork::SimulatedNetwork(const NetworkConditions& conditions) : wires_(std::make_shared<Wires>()) {
    wires_->conditions = conditions;
    wires_->random = Random(conditions.seed);
}

std::unique_ptr<Transport> SimulatedNetwork::connect() {
    wires_->endpoints.emplace_back();
    const auto self = static_cast<PeerId>(wires_->endpoints.size());
    for (PeerId other = 1; other < self; ++other) {
        const bool gone = wires_->endpoint(other).gone;
        wires_->links[{self, other}].closedPermanently = wires_->links[{other, self}].closedPermanently = gone;
    }
    return std::make_unique<SimulatedTransport>(wires_, self);
}

void SimulatedNetwork::advance(Duration dt) {
    wires_->now += std::max(dt, Duration{});
    for (auto& [pair, link] : wires_->links) wires_->updateLink(pair.first, pair.second, link);
}

void SimulatedNetwork::setSide(PeerId peer, int side) {
    if (peer >= 1 && peer <= std::ssize(wires_->endpoints)) wires_->endpoint(peer).side = side;
}

} // namespace wits
