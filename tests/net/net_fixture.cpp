#include "net_fixture.hpp"

#include "core/geometry.hpp"

#include <fmt/format.h>

namespace wits {
namespace {

std::string describeEntity(const World& world, Entity entity) {
    const Bearing b = world.bearing(entity);
    return fmt::format("{} run by {}: {} {} {}/{} {} phase {} aiming {} dead {} squad {}", world.name(entity), b.runner,
                       b.team.text(), b.preset.text(), b.state.text(), b.label, b.pose.text(), b.phase,
                       b.aimPoint.has_value(), b.dead, b.squad.text());
}

void compareEntity(const World& ours, const World& theirs, Entity entity, float tolerance, Texts& differences) {
    const std::string name(ours.name(entity));
    const auto expectNear = [&](std::string_view what, float gap, float most) {
        if (!(std::abs(gap) <= most)) differences.push_back(fmt::format("the {} of {} is out by {}", what, name, gap));
    };
    if (describeEntity(ours, entity) != describeEntity(theirs, entity))
        differences.push_back(describeEntity(ours, entity) + " against " + describeEntity(theirs, entity));
    expectNear("position", length(ours.body(entity)->position - theirs.body(entity)->position), tolerance);
    expectNear("yaw", wrapAngle(ours.body(entity)->yaw - theirs.body(entity)->yaw), tolerance);
    expectNear("health", ours.bearing(entity).health.value_or(-1) - theirs.bearing(entity).health.value_or(-1),
               tolerance);
    expectNear("alert", ours.bearing(entity).alert - theirs.bearing(entity).alert, std::max(0.11F, tolerance));
}

} // namespace

std::string yard(const std::string& moreNodes) {
    return R"({"name": "Map", "components": [{"component": "navigation", "size": {"x": 120, "z": 120}}]},
        {"name": "Guard", "transform": {"position": [0, 0, 0]}, "components": [{"component": "brain", "preset": "guard"}]},
        {"name": "Dummy", "transform": {"position": [-40, 0, 40]},
         "components": [{"component": "brain", "preset": "dummy"}, {"component": "health", "max": 1000000}]},
        {"name": "Gate", "transform": {"position": [40, 1, 40]}, "components": [{"component": "door", "halfExtents": [2, 1, 0.2]}]},
        {"name": "Ann", "transform": {"position": [-50, 0, -50]}, "components": [{"component": "player"}]},
        {"name": "Bob", "transform": {"position": [0, 0, -50]}, "components": [{"component": "player"}]},
        {"name": "Cy", "transform": {"position": [50, 0, -50]}, "components": [{"component": "player"}]})" +
           (moreNodes.empty() ? "" : ", " + moreNodes);
}

NetworkConditions badNetwork(std::uint64_t seed) {
    return {.delay = Duration::seconds(0.2),
            .jitter = Duration::seconds(0.1),
            .loss = 0.2F,
            .duplication = 0.1F,
            .seed = seed};
}

NetFixture::Member& NetFixture::arrive(const RoomOptions& options, std::unique_ptr<Transport> transport) {
    return arrive(Sim::of(nodes_, worldOptions), options, std::move(transport));
}

NetFixture::Member& NetFixture::arrive(Sim sim, const RoomOptions& options, std::unique_ptr<Transport> transport) {
    if (!transport) transport = network.connect();
    const PeerId id = transport->self();
    Member& member = members.try_emplace(id, std::move(sim), std::move(transport)).first->second;
    Result<Room> room = std::exchange(hasHost_, true) ? Room::join(member.world, *member.transport, options)
                                                      : Room::host(member.world, *member.transport, options);
    if (!room) throw std::runtime_error(room.diagnostics().text());
    member.room = *std::move(room);
    return member;
}

void NetFixture::gather(const Texts& players) {
    for (const std::string& player : players) arrive({player});
    const auto knowEachOther = [&] {
        return std::ranges::all_of(members, [&](const auto& each) {
            const Member& member = each.second;
            const Member& first = members.begin()->second;
            const auto agreed = [&](const std::string& player) {
                return member.runner(player) == first.runner(player);
            };
            return member.room->peers().size() == members.size() && std::ranges::all_of(players, agreed);
        });
    };
    const auto seated = [&] {
        auto member = std::prev(members.end(), std::ssize(players));
        return std::ranges::all_of(players, [&](const std::string& player) {
            return static_cast<bool>(member++->second.room->player()) == !player.empty();
        });
    };
    if (!runUntil(20, [&] { return knowEachOther() && seated(); })) throw std::runtime_error("the peers never met");
    run(0.2);
}

void NetFixture::crash(PeerId peer) {
    network.setSide(peer, -peer);
    members.erase(peer);
}

void NetFixture::step() {
    network.advance(Duration::hz(30));
    for (auto& [id, member] : members) {
        member.step();
        if (member.room) member.news.insert(member.news.end(), member.room->news().begin(), member.room->news().end());
    }
}

void NetFixture::run(double seconds, const std::function<void()>& afterEachStep) {
    runUntil(seconds, [&] {
        if (afterEachStep) afterEachStep();
        return false;
    });
}

bool NetFixture::runUntil(double seconds, const std::function<bool()>& done) {
    for (long steps = std::lround(seconds * 30); steps > 0; --steps) {
        step();
        if (done()) return true;
    }
    return false;
}

Texts NetFixture::disagreements(float tolerance) const {
    Texts differences;
    const World& first = members.begin()->second.world;
    for (const auto& [id, member] : members) {
        if (member.world.entities() != first.entities()) {
            differences.push_back(fmt::format("peer {} has other entities", id));
            continue;
        }
        for (const Entity entity : first.entities()) compareEntity(first, member.world, entity, tolerance, differences);
    }
    return differences;
}

} // namespace wits
