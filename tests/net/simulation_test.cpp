// Seeded rooms on a bad network, with partitions, joins, leaves and crashes. WITS_ROOMS says how many.
#include "party.hpp"

#include "core/random.hpp"

#include <fmt/format.h>

#include <cstring>
#include <numeric>
#include <set>

namespace wits {
namespace {

// The nth blow at a target is of 4^n, so its health at the end tells how many times each one counted.
constexpr int targets = 4;
constexpr int blowsAtEach = 11;
constexpr int fullHealth = 1 << 23;

std::string targetName(int target) {
    return fmt::format("Target{}", target);
}

std::string shootingRange() {
    std::string nodes = R"({"components": [{"component": "navigation", "size": {"x": 40, "z": 40}},
                                           {"component": "settings", "maxRemoteDamage": 10000000}]},
        {"name": "Guard", "transform": {"position": [-15, 0, -15]}, "components": [{"component": "brain", "team": "players",
         "route": [[-15, 0, -15], [15, 0, -15], [0, 0, -10]]}]},
        {"name": "Founder", "components": [{"component": "player"}]})";
    for (int target = 0; target < targets; ++target) {
        nodes += fmt::format(R"(, {{"name": "{}", "transform": {{"position": [{}, 0, 12]}}, "components": [
            {{"component": "brain", "preset": "dummy"}}, {{"component": "health", "max": {}}}]}})",
                             targetName(target), target * 8 - 12, fullHealth);
    }
    return nodes;
}

class Ordeal {
public:
    /// A quarter of rooms have a dedicated server, and in a third nobody is cut off or crashes.
    explicit Ordeal(std::uint64_t seed)
        : party_(shootingRange(), badNetwork(seed)), random_(seed), dedicated_(seed % 4 == 0), calm_(seed % 3 == 0) {}

    void run() {
        party_.arrive({dedicated_ ? "" : "Founder"});
        join();
        join();
        for (int beat = 0; beat < 100; ++beat) {
            party_.run(0.25);
            if (random_.below(7) == 0) upset();
            if (Party::Member& peer = anyone(); peer.room->player() || (dedicated_ && peer.room->self() == 1))
                act(peer);
        }
        for (const auto& [id, peer] : party_.members) party_.network.setSide(id, 0);
        party_.run(15);
        party_.members.begin()->second.world.send(SetActive{"Guard", false});
        party_.run(5);
        party_.runUntil(20, [&] { return party_.disagreements().empty(); });
    }

    void check() {
        EXPECT_THAT(party_.disagreements(), IsEmpty());
        const Party::Member& first = party_.members.begin()->second;
        for (const Entity entity : first.world.entities()) {
            const auto runsIt = [&](const auto& each) {
                return each.second.world.bearing(entity).runner == each.first;
            };
            EXPECT_EQ(std::ranges::count_if(party_.members, runsIt), 1) << first.world.name(entity);
        }
        for (const auto& [id, peer] : party_.members) {
            EXPECT_EQ(peer.room->refusal(), "");
            EXPECT_EQ(peer.room->peers().size(), party_.members.size());
        }
        for (const Blow& blow : blows_) checkBlow(first, blow);
        for (const auto& [name, origin] : spawns_) {
            EXPECT_TRUE(first.world.find(name) || !party_.members.contains(origin)) << name;
        }
    }

    std::size_t blowsOwed = 0;

private:
    struct Blow {
        int target;
        int amount;
        PeerId origin;
    };

    Party::Member& anyone() {
        const auto count = static_cast<std::uint32_t>(party_.members.size());
        return std::next(party_.members.begin(), random_.below(count))->second;
    }

    void join() { party_.arrive({.spawnPlayerAt = Vec3{random_.between(-3, 3), 0, 0}}); }

    void leave(PeerId peer) {
        // Two may each take themselves for the next host, if one of them is still on its way in.
        const auto knowsAll = [&](const auto& each) {
            return each.second.room->peers().size() >= party_.members.size();
        };
        if (peer == party_.members.begin()->first && !std::ranges::all_of(party_.members, knowsAll)) undivided_ = false;
        party_.leave(peer);
    }

    void upset() {
        const auto ready =
            std::ranges::count_if(party_.members, [](const auto& each) { return each.second.room->ready(); });
        const std::uint32_t kind = random_.below(calm_ ? 2 : 5);
        if (kind == 0 && party_.members.size() < 5) join();
        if (kind == 1 && ready > 2) leave(anyone().room->self());
        if (kind == 2 && ready > 2) party_.crash(anyone().room->self());
        for (const auto& [id, peer] : party_.members) {
            if (kind >= 3) party_.network.setSide(id, kind == 3 ? static_cast<int>(random_.below(3)) : 0);
        }
    }

    void act(Party::Member& peer) {
        const PeerId self = peer.room->self();
        const int target = static_cast<int>(random_.below(targets));
        const std::uint32_t kind = random_.below(10);
        if (kind < 5 && struck_[target] < blowsAtEach) {
            const int amount = 1 << (2 * struck_[target]++);
            const Entity player = peer.room->player();
            const bool shoots = kind < 2 && player;
            peer.world.send(shoots ? Command(Shoot{player, EntityRef(targetName(target)), static_cast<float>(amount)})
                                   : Command(Damage{targetName(target), static_cast<float>(amount), player}));
            blows_.push_back({target, amount, self});
        } else if (kind < 9) {
            peer.world.send(SetOwner{kind < 8 ? targetName(target) : "Guard", kind == 5 ? 0 : anyone().room->self()});
        } else if (!dedicated_) {
            spawns_.emplace_back(fmt::format("Crate{}", spawns_.size()), self);
            peer.world.send(Spawn{{spawns_.back().first, {{0, 0, -19}}, {Health{}}}});
        }
    }

    /// A shot at what its own peer runs is sent nowhere, and is lost with that state if another peer's prevails.
    bool wasSentNowhere(const Blow& blow) {
        const Party::Member& origin = party_[blow.origin];
        return std::ranges::any_of(
            origin.all(EventType::damaged, targetName(blow.target)), [&](const Sim::Happening& hurt) {
                return hurt.event.amount() == static_cast<float>(blow.amount) &&
                       std::ranges::any_of(origin.all(EventType::acted), [&](const Sim::Happening& shot) {
                           return shot.time == hurt.time && shot.event.entity == origin.room->player() &&
                                  shot.event.target() == hurt.event.entity;
                       });
            });
    }

    void checkBlow(const Party::Member& first, const Blow& blow) {
        const std::string name = targetName(blow.target);
        const int times = (fullHealth - static_cast<int>(first.health(name))) / blow.amount % 4;
        const bool owed = party_.members.contains(blow.origin) && (undivided_ || !wasSentNowhere(blow));
        blowsOwed += owed ? 1 : 0;
        EXPECT_TRUE(times == 1 || (times == 0 && !owed)) << "peer " << blow.origin << "'s blow of " << blow.amount
                                                         << " at " << name << " counted " << times << " times";
        // While no state is lost nothing need be done again, so no screen shows a blow twice.
        for (const auto& [id, peer] : party_.members) {
            const auto isIt = [&](const Sim::Happening& each) {
                return each.event.amount() == static_cast<float>(blow.amount);
            };
            EXPECT_TRUE(!undivided_ || std::ranges::count_if(peer.all(EventType::damaged, name), isIt) <= 1)
                << "peer " << id << " saw the blow of " << blow.amount << " at " << name << " twice";
        }
    }

    Party party_;
    Random random_;
    bool dedicated_;
    bool calm_;
    /// Nothing has had two runners at once.
    bool undivided_ = calm_;
    std::array<int, targets> struck_{};
    std::vector<Blow> blows_;
    std::vector<std::pair<std::string, PeerId>> spawns_;
};

std::uint64_t numberFromEnvironment(const char* name, std::uint64_t otherwise) {
    const char* given = std::getenv(name);
    return given != nullptr ? std::strtoull(given, nullptr, 10) : otherwise;
}

TEST(Simulation, RoomsSettleWithOneRunnerEachAndEveryBlowCountedOnce) {
    const std::uint64_t first = numberFromEnvironment("WITS_FIRST_ROOM", 1);
    const std::uint64_t rooms = numberFromEnvironment("WITS_ROOMS", 12);
    std::size_t blows = 0;
    for (std::uint64_t seed = first; seed < first + rooms; ++seed) {
        SCOPED_TRACE(fmt::format("WITS_FIRST_ROOM={}", seed));
        Ordeal ordeal(seed);
        ordeal.run();
        ordeal.check();
        blows += ordeal.blowsOwed;
    }
    EXPECT_GT(blows, 5 * rooms);
    fmt::print("{} rooms, with {} blows that had to count exactly once\n", rooms, blows);
}

TEST(SimulatedNetwork, LosesDoublesAndReordersOnlyWhatIsUnreliable) {
    SimulatedNetwork network(badNetwork());
    const std::unique_ptr<Transport> sender = network.connect();
    const std::unique_ptr<Transport> receiver = network.connect();
    std::array<std::vector<int>, 2> received;
    for (int step = -100; step < 1'300; ++step) {
        network.advance(Duration::hz(30));
        sender->receive();
        for (const Delivery delivery : {Delivery::reliable, Delivery::unreliable}) {
            const std::array message{static_cast<int>(delivery), step};
            if (step >= 0 && step < 1'000) sender->send(2, delivery, std::as_bytes(std::span(message)));
        }
        while (const std::optional<Arrival> arrival = receiver->receive()) {
            std::array<int, 2> message{};
            if (arrival->kind != Arrival::Kind::message) continue;
            std::memcpy(message.data(), arrival->bytes.data(), sizeof message);
            received.at(message[0]).push_back(message[1]);
        }
    }
    std::vector<int> all(1'000);
    std::iota(all.begin(), all.end(), 0);
    EXPECT_EQ(received[0], all);
    const std::set<int> distinct(received[1].begin(), received[1].end());
    EXPECT_NEAR(static_cast<double>(distinct.size()), 816, 50);
    EXPECT_GT(received[1].size(), distinct.size() + 30);
    EXPECT_FALSE(std::ranges::is_sorted(received[1]));
}

} // namespace
} // namespace wits
