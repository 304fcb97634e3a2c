// A thousand guards shared between four peers, against sending each one's pose and state every step.
#include "measure.hpp"
#include "support/horde.hpp"
#include "wits/net.hpp"

#include <fmt/format.h>

#include <list>

namespace wits::bench {
namespace {

constexpr int sharedGuards = 1'000;
constexpr int peersInTheRoom = 4;
constexpr float promisedRange = 30;
/// Position, yaw and state, as five floats.
constexpr double baselineBytesPerEntity = 20;

struct SharingCase {
    std::string_view title;
    /// If false, the guards treat the players as friends and never stand still.
    bool fights = true;
    /// If true, each peer simulates a quarter of the guards.
    bool spread = false;
};

struct NetworkPeer {
    NetworkPeer(SimulatedNetwork& network, bool fights) : transport(network.connect()) {
        // The horde's own players are replaced by one for each peer, who outlasts the guards.
        World& world = horde.world;
        for (const Entity entity : world.entities()) {
            if (world.bearing(entity).player) world.send(Despawn{entity});
        }
        const component::Player player{fights ? "players" : "enemies"};
        if (!fights) world.send(TunePreset{"guard", Json::object({{"patrol", Json::object({{"wait", 0}})}})});
        for (int peer = 1; peer <= peersInTheRoom; ++peer) {
            const Vec3 corner{peer % 2 == 0 ? 30.F : 60.F, 0, peer > 2 ? 30.F : 60.F};
            world.send(Spawn{{fmt::format("Player{}", peer), {corner}, {player, Health{.most = 1e6F}}}});
        }
        world.step({});
        const RoomOptions options{fmt::format("Player{}", transport->self())};
        room =
            *(transport->self() == 1 ? Room::host(world, *transport, options) : Room::join(world, *transport, options));
    }

    void step(Random& random) {
        const std::optional<Body> player = horde.world.body(room->player());
        const auto side = static_cast<float>(horde.side() - 1);
        if (player && player->velocity == Vec3{})
            horde.world.send(Walk{player->entity, {random.between(0, side), 0, random.between(0, side)}, 5});
        horde.world.step(Duration::hz(30));
    }

    Horde horde{sharedGuards};
    std::unique_ptr<Transport> transport;
    std::optional<Room> room;
};

/// The distances between replicas and their true positions, in metres.
struct PositionErrors {
    Samples near;
    Samples lagged;
    Samples far;
};

class SharedHorde {
public:
    SharedHorde(const SharingCase& sharing, std::uint64_t seed) : random_(seed) {
        for (int count = 0; count < peersInTheRoom; ++count) peers_.emplace_back(network_, sharing.fights);
        for (int count = 0; count < 30; ++count) step();
        World& host = peers_.front().horde.world;
        for (const Entity entity : host.entities()) {
            if (host.bearing(entity).preset) guards_.push_back(entity);
        }
        for (std::size_t index = 0; sharing.spread && index < guards_.size(); ++index)
            host.send(SetOwner{guards_[index], static_cast<int>(index % peersInTheRoom) + 1});
        truth_.resize(guards_.size());
        for (int count = 0; count < 150; ++count) step();
    }

    void step() {
        network_.advance(Duration::hz(30));
        for (NetworkPeer& peer : peers_) peer.step(random_);
    }

    /// An update takes a step to arrive, in the baseline too, so replicas are compared with the authority's previous
    /// step.
    void measure(PositionErrors* errors) {
        for (std::size_t index = 0; index < guards_.size(); ++index) {
            const Entity guard = guards_[index];
            const int authority = peers_.front().horde.world.bearing(guard).runner;
            const World& simulating = std::next(peers_.begin(), authority - 1)->horde.world;
            const Body body = *simulating.body(guard);
            const Vec3 before = std::exchange(truth_[index], body.position);
            moving.add(body.velocity != Vec3{} ? 1 : 0);
            for (const NetworkPeer& peer : peers_) {
                const World& world = peer.horde.world;
                if (errors == nullptr || &world == &simulating) continue;
                const bool near = length(before - world.body(peer.room->player())->position) <= promisedRange;
                const Vec3 shown = world.body(guard)->position;
                (near ? errors->near : errors->far).add(length(shown - before));
                if (near) errors->lagged.add(length(shown - body.position));
            }
        }
    }

    [[nodiscard]] Traffic traffic() const {
        Traffic sum;
        for (const NetworkPeer& peer : peers_) {
            const Traffic each = peer.room->traffic();
            sum = {sum.state + each.state, sum.checkpoints + each.checkpoints, sum.commands + each.commands,
                   sum.debug + each.debug, sum.upkeep + each.upkeep};
        }
        return sum;
    }

    Samples moving;

private:
    SimulatedNetwork network_;
    std::list<NetworkPeer> peers_;
    Random random_;
    std::vector<Entity> guards_;
    std::vector<Vec3> truth_;
};

/// The results of one run. Rates are in kB/s.
struct SharedRun {
    double state = 0;
    double commands = 0;
    double upkeep = 0;
    double checkpoints = 0;
    double moving = 0;
    double stepSeconds = 0;

    [[nodiscard]] double total() const { return state + commands + upkeep; }
};

SharedRun runShared(const SharingCase& sharing, std::uint64_t seed, PositionErrors& errors) {
    constexpr int seconds = 20;
    SharedHorde shared(sharing, seed);
    shared.measure(nullptr);
    const Traffic before = shared.traffic();
    double cpu = 0;
    for (int step = 0; step < seconds * 30; ++step) {
        cpu += cpuSeconds([&] { shared.step(); });
        shared.measure(&errors);
    }
    const Traffic after = shared.traffic();
    const auto rate = [](std::uint64_t bytes) { return static_cast<double>(bytes) / seconds / 1000; };
    return {rate(after.state - before.state),
            rate(after.commands + after.debug - before.commands - before.debug),
            rate(after.upkeep - before.upkeep),
            rate(after.checkpoints - before.checkpoints),
            shared.moving.mean(),
            cpu / seconds / 30};
}

/// Traffic depends on how many guards the players alert, which varies widely, so the target applies to the most
/// expensive run.
void benchSharing(const SharingCase& sharing) {
    constexpr double plain = baselineBytesPerEntity * sharedGuards * 30 * (peersInTheRoom - 1) / 1000;
    PositionErrors errors;
    std::vector<SharedRun> runs;
    for (std::uint64_t seed = 1; seed <= 5; ++seed) runs.push_back(runShared(sharing, seed, errors));
    std::ranges::sort(runs, {}, &SharedRun::total);
    std::string shares;
    for (const SharedRun& run : runs)
        shares += fmt::format("1/{:.1f} ({:.0f}%)  ", plain / run.total(), 100 * run.moving);
    const SharedRun& dearest = runs.back();

    printHeading(sharing.title);
    printFigure("Floats every step", fmt::format("{:.0f} kB/s", plain));
    printFigure("Share, and how many move", shares);
    printFigure("Ours, at its dearest",
                fmt::format("{:.1f} kB/s: state {:.1f}, hits, noises and effects {:.1f}, upkeep {:.1f}",
                            dearest.total(), dearest.state, dearest.commands, dearest.upkeep));
    printTarget("Share of the bytes", fmt::format("1/{:.1f}", plain / dearest.total()), "at most 1/20",
                dearest.total() * 20 <= plain);
    printTarget("Worst error within 30 m",
                fmt::format("{:.3f} m (mean {:.3f})", errors.near.quantile(1), errors.near.mean()), "under 0.25 m",
                errors.near.quantile(1) < 0.25);
    printFigure("With that step's delay",
                fmt::format("mean {:.2f} m, worst {:.2f}", errors.lagged.mean(), errors.lagged.quantile(1)));
    printFigure("Error further off",
                fmt::format("mean {:.2f} m, worst {:.2f}", errors.far.mean(), errors.far.quantile(1)));
    printFigure("Checkpoints, apart", fmt::format("{:.1f} kB/s", dearest.checkpoints));
    printFigure("A step of all four", fmt::format("{:.2f} ms", dearest.stepSeconds * 1000));
}

void benchNetwork(const std::string& /*data*/) {
    benchSharing({"Network: 1,000 guards that walk their rounds, run by the host of four peers", false});
    benchSharing({"Network: the same, but they mob the players"});
    benchSharing({"Network: that mob, with a quarter run by each", true, true});
}

const BenchRow networkRow("network", benchNetwork);

} // namespace
} // namespace wits::bench
