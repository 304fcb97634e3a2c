#pragma once

#include "support/files.hpp"
#include "support/sim.hpp"
#include "wits/net.hpp"

#include <map>

namespace wits {

/// Returns the nodes of an open yard with a guard, a dummy, a gate, and the players Ann, Bob and Cy, who are far from
/// everyone.
std::string yard(const std::string& moreNodes = {});

/// The peers of one room on a simulated network, all stepped at 30 Hz.
class NetFixture {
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

    /// `nodes` is the content of the scene's JSON array of nodes, without the brackets.
    explicit NetFixture(std::string nodes, const NetworkConditions& conditions = {})
        : network(conditions), nodes_(std::move(nodes)) {}

    /// Adds a peer. The first one hosts, and the rest join. By default `transport` is a new connection to `network`.
    Member& arrive(const RoomOptions& options = {}, std::unique_ptr<Transport> transport = nullptr);
    Member& arrive(Sim sim, const RoomOptions& options, std::unique_ptr<Transport> transport = nullptr);
    /// Adds a peer for each name, with no player if the name is empty, and steps until all peers know each other.
    void gather(const Texts& players);
    void leave(PeerId peer) { members.erase(peer); }
    void crash(PeerId peer);

    void step();
    void run(double seconds, const std::function<void()>& afterEachStep = {});
    bool runUntil(double seconds, const std::function<bool()>& done);

    Member& operator[](PeerId peer) { return members.at(peer); }
    /// Returns a line for each difference between two peers. Positions and yaws may differ by `tolerance`.
    [[nodiscard]] Texts disagreements(float tolerance = 1e-3F) const;

    SimulatedNetwork network;
    WorldOptions worldOptions;
    std::map<PeerId, Member> members;

private:
    std::string nodes_;
    bool hasHost_ = false;
};

/// Returns conditions with 20% packet loss, 200 ms of delay, and some duplication and reordering.
NetworkConditions badNetwork(std::uint64_t seed = 1);

} // namespace wits
