// The network inside one process.
#include "core/clock.hpp"
#include "core/random.hpp"
#include "wits/transport.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <utility>

namespace wits {

struct SimulatedNetwork::Wires {
    struct Flight {
        Duration due;
        Arrival arrival;
    };

    /// One direction of one pair.
    struct Lane {
        std::deque<Flight> ordered;
        std::multimap<Duration, Arrival> loose;
        bool open = false;
        bool closedForGood = false;
        /// How many connections the pair has had, and how many of those the receiving end has been told of.
        int connections = 0;
        int told = 0;
        Duration cutAt = never;
    };

    struct End {
        int side = 0;
        bool gone = false;
        std::deque<Arrival> inbox;
    };

    NetworkConditions conditions;
    Random random{conditions.seed};
    Duration now;
    std::vector<End> ends;
    std::map<std::pair<PeerId, PeerId>, Lane> lanes;

    End& end(PeerId peer) { return ends[static_cast<std::size_t>(peer) - 1]; }
    bool cut(PeerId a, PeerId b) { return end(a).side != end(b).side; }
    Duration upTo(Duration most) { return Duration::seconds(most.inSeconds() * random.unit()); }
    Duration arrivalTime() { return now + conditions.delay + upTo(conditions.jitter); }

    void sendInOrder(Lane& lane, Arrival arrival) {
        constexpr int mostTries = 32;
        const Duration retry = conditions.delay + conditions.delay + conditions.jitter + Duration::seconds(0.03);
        Duration due = arrivalTime();
        for (int tries = 0; tries < mostTries && random.unit() < conditions.loss; ++tries) due += retry;
        lane.ordered.push_back({due, std::move(arrival)});
    }

    void send(PeerId from, PeerId to, Delivery delivery, std::span<const std::byte> bytes) {
        const auto found = lanes.find({from, to});
        if (found == lanes.end() || !found->second.open) return;
        Lane& lane = found->second;
        // Until the sender hears of this connection, it is talking into the last one.
        if (lanes[{to, from}].told != lane.connections) return;
        Arrival arrival{Arrival::Kind::message, from, {bytes.begin(), bytes.end()}};
        if (delivery == Delivery::reliable) {
            sendInOrder(lane, std::move(arrival));
            return;
        }
        for (int copies = random.unit() < conditions.duplication ? 2 : 1; copies > 0; --copies) {
            if (random.unit() >= conditions.loss) lane.loose.emplace(arrivalTime(), arrival);
        }
    }

    void close(PeerId from, PeerId to, Arrival::Kind how, std::string_view reason) {
        if (!lanes.contains({from, to}) || lanes[{from, to}].closedForGood) return;
        Lane& out = lanes[{from, to}];
        if (out.open) sendInOrder(out, {how, from, {}, std::string(reason)});
        out.closedForGood = true;
        lanes[{to, from}] = {.closedForGood = true};
    }

    void carry(PeerId to, Lane& lane) {
        std::deque<Arrival>& inbox = end(to).inbox;
        for (; !lane.ordered.empty() && lane.ordered.front().due <= now; lane.ordered.pop_front()) {
            Arrival& arrival = lane.ordered.front().arrival;
            if (arrival.kind == Arrival::Kind::left || arrival.kind == Arrival::Kind::refused) lane.open = false;
            inbox.push_back(std::move(arrival));
        }
        for (auto next = lane.loose.begin(); next != lane.loose.end() && next->first <= now;) {
            if (lane.open && lane.told == lane.connections) inbox.push_back(std::move(next->second));
            next = lane.loose.erase(next);
        }
    }

    /// One end notices a little before the other, but neither connects again until both have.
    void tend(PeerId from, PeerId to, Lane& lane) {
        Lane& back = lanes[{to, from}];
        const bool halfClosed = lane.open && !back.open && !lane.closedForGood;
        if (!cut(from, to) && !halfClosed) {
            lane.cutAt = never;
            if (!lane.open && !back.open && !lane.closedForGood) {
                connect(lane, from);
                connect(back, to);
            }
            carry(to, lane);
        } else if (lane.cutAt == never) {
            lane.cutAt = now - upTo(conditions.jitter);
        } else if (lane.open && now >= lane.cutAt + conditions.patience) {
            const bool unannounced = !lane.ordered.empty() && lane.ordered[0].arrival.kind == Arrival::Kind::joined;
            if (unannounced) ++lane.told;
            if (!unannounced) end(to).inbox.push_back({Arrival::Kind::left, from, {}, "it stopped answering"});
            lane.ordered.clear();
            lane.loose.clear();
            lane.open = false;
        }
    }

    void connect(Lane& lane, PeerId from) {
        lane.open = true;
        lane.cutAt = never;
        ++lane.connections;
        sendInOrder(lane, {Arrival::Kind::joined, from});
    }
};

namespace {

class SimulatedEnd final : public Transport {
public:
    SimulatedEnd(std::shared_ptr<SimulatedNetwork::Wires> wires, PeerId self) : wires_(std::move(wires)), self_(self) {}
    SimulatedEnd(const SimulatedEnd&) = delete;
    SimulatedEnd& operator=(const SimulatedEnd&) = delete;
    ~SimulatedEnd() override {
        for (PeerId other = 1; other <= std::ssize(wires_->ends); ++other)
            wires_->close(self_, other, Arrival::Kind::left, {});
        wires_->end(self_).inbox.clear();
        wires_->end(self_).gone = true;
    }

    [[nodiscard]] PeerId self() const override { return self_; }
    void send(PeerId to, Delivery delivery, std::span<const std::byte> bytes) override {
        wires_->send(self_, to, delivery, bytes);
    }
    void drop(PeerId peer, std::string_view reason) override {
        wires_->close(self_, peer, Arrival::Kind::refused, reason);
        std::erase_if(wires_->end(self_).inbox, [&](const Arrival& arrival) { return arrival.peer == peer; });
    }

    std::optional<Arrival> receive() override {
        std::deque<Arrival>& inbox = wires_->end(self_).inbox;
        if (inbox.empty()) return std::nullopt;
        Arrival next = std::move(inbox.front());
        inbox.pop_front();
        if (next.kind == Arrival::Kind::joined) ++wires_->lanes[{next.peer, self_}].told;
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
    wires_->ends.emplace_back();
    const auto self = static_cast<PeerId>(wires_->ends.size());
    for (PeerId other = 1; other < self; ++other) {
        const bool gone = wires_->end(other).gone;
        wires_->lanes[{self, other}].closedForGood = wires_->lanes[{other, self}].closedForGood = gone;
    }
    return std::make_unique<SimulatedEnd>(wires_, self);
}

void SimulatedNetwork::advance(Duration dt) {
    wires_->now += std::max(dt, Duration{});
    for (auto& [pair, lane] : wires_->lanes) wires_->tend(pair.first, pair.second, lane);
}

void SimulatedNetwork::setSide(PeerId peer, int side) {
    if (peer >= 1 && peer <= std::ssize(wires_->ends)) wires_->end(peer).side = side;
}

} // namespace wits
