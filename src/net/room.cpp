#include "core/text.hpp"
#include "net/session.hpp"

namespace wits {
namespace {

Diagnostics validateRoomOptions(World& world, const RoomOptions& options) {
    if (const Rejection rejection = world::NetworkAccess::checkAttachable(world)) return makeError(*rejection);
    if (options.spawnPlayerAt && !(length(*options.spawnPlayerAt) <= worldExtent))
        return makeError("the place to spawn a player is not within the world");
    if (options.player.empty() || world::NetworkAccess::isPlayer(world, world.find(options.player))) return {};
    std::vector<std::string_view> players;
    for (const Entity entity : world.entities()) {
        if (world::NetworkAccess::isPlayer(world, entity)) players.push_back(world.name(entity));
    }
    return makeError("there is no player node called " + inQuotes(options.player) + suggest(options.player, players));
}

} // namespace

Result<Room> Room::host(World& world, Transport& transport, const RoomOptions& options) {
    if (Diagnostics problems = validateRoomOptions(world, options); !problems.empty()) return problems;
    if (transport.self() < 1 || transport.self() > highestPeer)
        return makeError("a host's transport must give it an id");
    const Result<net::Rights> rights = net::Rights::from(options, world::NetworkAccess::customCommandNames(world));
    if (!rights) return rights.diagnostics();
    return Room(std::make_unique<Session>(world, transport, options, *rights));
}

Result<Room> Room::join(World& world, Transport& transport, const RoomOptions& options) {
    if (Diagnostics problems = validateRoomOptions(world, options); !problems.empty()) return problems;
    return Room(std::make_unique<Session>(world, transport, options, std::nullopt));
}

Room::Room(std::unique_ptr<Session> session) : session_(std::move(session)) {}
Room::Room(Room&& other) noexcept = default;
Room& Room::operator=(Room&& other) noexcept = default;
Room::~Room() = default;

bool Room::ready() const {
    return session_->peers().ready;
}

std::string_view Room::refusal() const {
    return session_->membership().refusal();
}

std::span<const std::string> Room::news() const {
    return session_->news();
}

PeerId Room::self() const {
    return session_->peers().self();
}

PeerId Room::hostPeer() const {
    return session_->peers().host();
}

std::vector<PeerId> Room::peers() const {
    std::vector<PeerId> present;
    for (const auto& [id, peer] : session_->peers().all) {
        if (peer.ready) present.push_back(id);
    }
    if (ready()) present.insert(std::ranges::upper_bound(present, self()), self());
    return present;
}

Entity Room::player() const {
    return session_->membership().player();
}

void Room::setDebugView(bool open) {
    session_->setDebugViewOpen(open);
}

Traffic Room::traffic() const {
    return session_->peers().traffic;
}

} // namespace wits
