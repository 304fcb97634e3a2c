#pragma once

#include "support/files.hpp"
#include "support/sim.hpp"
#include "wits/net.hpp"

#include <map>

namespace wits {

/// An open yard with a guard, a dummy, a gate, and players called Ann, Bob and Cy, who are far from everyone.
std::string yard(const std::string& moreNodes = {});

/// Peers of one room in this process, all stepped at 30 Hz.
class Party {
public:
    struct Member : Sim {
        Member(Sim sim, std::unique_ptr<Transport> given) : Sim(std::move(sim)), transport(std::move(given)) {}

        [[nodiscard]] Bearing bearing(const std::string& name) const { return world.bearing(world.find(name)); }
        [[nodiscard]] float health(const std::string& name) const { return bearing(name).health.value_or(-1); }
        [[nodiscard]] int runner(const std::string& name) const { return bearing(name).runner; }

        std::unique_ptr<Transport> transport;
        std::optional<Room> room;
        Texts news;
    };

    /// `nodes` is the inside of the scene's list of nodes.
    explicit Party(std::string nodes, const NetworkConditions& conditions = {})
        : network(conditions), nodes_(std::move(nodes)) {}

    /// The first hosts, and the rest join. `transport` is by default the next of the network's.
    Member& arrive(const RoomOptions& options = {}, std::unique_ptr<Transport> transport = nullptr);
    Member& arrive(Sim sim, const RoomOptions& options, std::unique_ptr<Transport> transport = nullptr);
    /// One peer for each player, or none for an empty name; then waits until they all know each other.
    void gather(const Texts& players);
    void leave(PeerId peer) { members.erase(peer); }
    void crash(PeerId peer);

    void step();
    void run(double seconds, const std::function<void()>& afterEachStep = {});
    bool runUntil(double seconds, const std::function<bool()>& done);

    Member& operator[](PeerId peer) { return members.at(peer); }
    /// A line for each thing on which two peers differ. Positions and yaws may differ by `tolerance`.
    [[nodiscard]] Texts disagreements(float tolerance = 1e-3F) const;

    SimulatedNetwork network;
    WorldOptions worldOptions;
    std::map<PeerId, Member> members;

private:
    std::string nodes_;
    bool founded_ = false;
};

/// A fifth of all messages lost, 200 ms late, and some doubled or out of order.
NetworkConditions badNetwork(std::uint64_t seed = 1);

} // namespace wits
