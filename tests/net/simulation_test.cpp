// Seeded rooms on a bad network, with partitions, joins, leaves and crashes. WITS_ROOMS says how many.
#include "net_fixture.hpp"

#include "core/random.hpp"

#include <fmt/format.h>

#include <cstring>
#include <numeric>
#include <set>

namespace wits {
namespace {

// The nth hit on a target deals 4^n damage, so its final health shows how many times each hit was applied.
constexpr int targets = 4;
constexpr int hitsPerTarget = 11;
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

class RandomRoom {
public:
    /// A quarter of rooms have a dedicated server, and in a third nobody is cut off or crashes.
    explicit RandomRoom(std::uint64_t seed)
        : fixture_(shootingRange(), badNetwork(seed)), random_(seed), dedicated_(seed % 4 == 0),
          faultFree_(seed % 3 == 0) {}

    void run() {
        fixture_.arrive({dedicated_ ? "" : "Founder"});
        join();
        join();
        for (int beat = 0; beat < 100; ++beat) {
            fixture_.run(0.25);
            if (random_.below(7) == 0) injectFault();
            if (NetFixture::Member& peer = anyone(); peer.room->player() || (dedicated_ && peer.room->self() == 1))
                act(peer);
        }
        for (const auto& [id, peer] : fixture_.members) fixture_.network.setSide(id, 0);
        fixture_.run(15);
        fixture_.members.begin()->second.world.send(SetActive{"Guard", false});
        fixture_.run(5);
        fixture_.runUntil(20, [&] { return fixture_.disagreements().empty(); });
    }

    void check() {
        EXPECT_THAT(fixture_.disagreements(), IsEmpty());
        const NetFixture::Member& first = fixture_.members.begin()->second;
        for (const Entity entity : first.world.entities()) {
            const auto runsIt = [&](const auto& each) {
                return each.second.world.bearing(entity).runner == each.first;
            };
            EXPECT_EQ(std::ranges::count_if(fixture_.members, runsIt), 1) << first.world.name(entity);
        }
        for (const auto& [id, peer] : fixture_.members) {
            EXPECT_EQ(peer.room->refusal(), "");
            EXPECT_EQ(peer.room->peers().size(), fixture_.members.size());
        }
        for (const Hit& hit : hits_) checkHit(first, hit);
        for (const auto& [name, origin] : spawns_) {
            EXPECT_TRUE(first.world.find(name) || !fixture_.members.contains(origin)) << name;
        }
    }

    std::size_t expectedHits = 0;

private:
    struct Hit {
        int target;
        int amount;
        PeerId origin;
    };

    NetFixture::Member& anyone() {
        const auto count = static_cast<std::uint32_t>(fixture_.members.size());
        return std::next(fixture_.members.begin(), random_.below(count))->second;
    }

    void join() { fixture_.arrive({.spawnPlayerAt = Vec3{random_.between(-3, 3), 0, 0}}); }

    void leave(PeerId peer) {
        // Two peers may each believe that they are the next host, if one of them is still joining.
        const auto knowsAll = [&](const auto& each) {
            return each.second.room->peers().size() >= fixture_.members.size();
        };
        if (peer == fixture_.members.begin()->first && !std::ranges::all_of(fixture_.members, knowsAll))
            singleAuthority_ = false;
        fixture_.leave(peer);
    }

    void injectFault() {
        const auto ready =
            std::ranges::count_if(fixture_.members, [](const auto& each) { return each.second.room->ready(); });
        const std::uint32_t kind = random_.below(faultFree_ ? 2 : 5);
        if (kind == 0 && fixture_.members.size() < 5) join();
        if (kind == 1 && ready > 2) leave(anyone().room->self());
        if (kind == 2 && ready > 2) fixture_.crash(anyone().room->self());
        for (const auto& [id, peer] : fixture_.members) {
            if (kind >= 3) fixture_.network.setSide(id, kind == 3 ? static_cast<int>(random_.below(3)) : 0);
        }
    }

    void act(NetFixture::Member& peer) {
        const PeerId self = peer.room->self();
        const int target = static_cast<int>(random_.below(targets));
        const std::uint32_t kind = random_.below(10);
        if (kind < 5 && hitCounts_[target] < hitsPerTarget) {
            const int amount = 1 << (2 * hitCounts_[target]++);
            const Entity player = peer.room->player();
            const bool shoots = kind < 2 && player;
            peer.world.send(shoots ? Command(Shoot{player, EntityRef(targetName(target)), static_cast<float>(amount)})
                                   : Command(Damage{targetName(target), static_cast<float>(amount), player}));
            hits_.push_back({target, amount, self});
        } else if (kind < 9) {
            peer.world.send(SetOwner{kind < 8 ? targetName(target) : "Guard", kind == 5 ? 0 : anyone().room->self()});
        } else if (!dedicated_) {
            spawns_.emplace_back(fmt::format("Crate{}", spawns_.size()), self);
            peer.world.send(Spawn{{spawns_.back().first, {{0, 0, -19}}, {Health{}}}});
        }
    }

    /// A shot at an entity that the shooter's peer simulates is never sent, so it is lost if another peer's state wins.
    bool wasSentNowhere(const Hit& hit) {
        const NetFixture::Member& origin = fixture_[hit.origin];
        return std::ranges::any_of(
            origin.all(EventType::damaged, targetName(hit.target)), [&](const Sim::Happening& hurt) {
                return hurt.event.amount() == static_cast<float>(hit.amount) &&
                       std::ranges::any_of(origin.all(EventType::acted), [&](const Sim::Happening& shot) {
                           return shot.time == hurt.time && shot.event.entity == origin.room->player() &&
                                  shot.event.target() == hurt.event.entity;
                       });
            });
    }

    void checkHit(const NetFixture::Member& first, const Hit& hit) {
        const std::string name = targetName(hit.target);
        const int times = (fullHealth - static_cast<int>(first.health(name))) / hit.amount % 4;
        const bool expected = fixture_.members.contains(hit.origin) && (singleAuthority_ || !wasSentNowhere(hit));
        expectedHits += expected ? 1 : 0;
        EXPECT_TRUE(times == 1 || (times == 0 && !expected)) << "peer " << hit.origin << "'s blow of " << hit.amount
                                                             << " at " << name << " counted " << times << " times";
        // If no state is lost, no command is repeated, so no peer sees a hit twice.
        for (const auto& [id, peer] : fixture_.members) {
            const auto isIt = [&](const Sim::Happening& each) {
                return each.event.amount() == static_cast<float>(hit.amount);
            };
            EXPECT_TRUE(!singleAuthority_ || std::ranges::count_if(peer.all(EventType::damaged, name), isIt) <= 1)
                << "peer " << id << " saw the blow of " << hit.amount << " at " << name << " twice";
        }
    }

    NetFixture fixture_;
    Random random_;
    bool dedicated_;
    bool faultFree_;
    /// Whether no entity has had two authorities at once.
    bool singleAuthority_ = faultFree_;
    std::array<int, targets> hitCounts_{};
    std::vector<Hit> hits_;
    std::vector<std::pair<std::string, PeerId>> spawns_;
};

std::uint64_t numberFromEnvironment(const char* name, std::uint64_t otherwise) {
    const char* given = std::getenv(name);
    return given != nullptr ? std::strtoull(given, nullptr, 10) : otherwise;
}

TEST(Simulation, RoomsSettleWithOneAuthorityEachAndEveryHitCountedOnce) {
    const std::uint64_t first = numberFromEnvironment("WITS_FIRST_ROOM", 1);
    const std::uint64_t rooms = numberFromEnvironment("WITS_ROOMS", 12);
    std::size_t blows = 0;
    for (std::uint64_t seed = first; seed < first + rooms; ++seed) {
        SCOPED_TRACE(fmt::format("WITS_FIRST_ROOM={}", seed));
        RandomRoom ordeal(seed);
        ordeal.run();
        ordeal.check();
        blows += ordeal.expectedHits;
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
