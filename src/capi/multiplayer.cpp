// The functions of the C API for multiplayer sessions, over a transport of C callbacks.
#include "capi/inputs.hpp"
#include "wits/net.hpp"

#include <fmt/ranges.h>

using namespace wits;
using namespace wits::capi;

#ifdef WITS_WITH_NETWORK

namespace wits::capi {

struct NetworkSession final : Transport {
    explicit NetworkSession(const WitsRoomOptions& given) : callbacks(given) {}
    NetworkSession(const NetworkSession&) = delete;
    NetworkSession& operator=(const NetworkSession&) = delete;
    /// The room may use its transport while it closes.
    ~NetworkSession() override { room.reset(); }

    [[nodiscard]] PeerId self() const override { return callbacks.self(callbacks.user); }

    void send(PeerId to, Delivery delivery, std::span<const std::byte> bytes) override {
        callbacks.send(callbacks.user, to, delivery == Delivery::reliable ? 1 : 0, bytes.data(), bytes.size());
    }

    void flush() override {
        if (callbacks.flush != nullptr) callbacks.flush(callbacks.user);
    }

    std::optional<Arrival> receive() override {
        WitsArrival arrival{};
        if (callbacks.receive(callbacks.user, &arrival) == 0) return std::nullopt;
        const auto* bytes = static_cast<const std::byte*>(arrival.bytes);
        // An unknown kind ends the connection, since a reliable message may have been lost with it.
        const bool isKnown = arrival.kind >= WITS_ARRIVAL_JOINED && arrival.kind <= WITS_ARRIVAL_MESSAGE;
        if (!isKnown)
            return Arrival{Arrival::Kind::left, arrival.peer, {}, "the transport gave an unknown kind of arrival"};
        return Arrival{static_cast<Arrival::Kind>(arrival.kind),
                       arrival.peer,
                       {bytes, bytes + (bytes != nullptr ? arrival.byte_count : 0)},
                       arrival.reason != nullptr ? arrival.reason : ""};
    }

    void drop(PeerId peer, std::string_view reason) override {
        callbacks.drop(callbacks.user, peer, std::string(reason).c_str());
    }

    WitsRoomOptions callbacks;
    std::optional<Room> room;
};

namespace {

WitsStatus openRoom(WitsWorld world, const WitsRoomOptions* given, bool hosts) {
    return withWorld(world, [&](WorldEntry& entry) {
        if (entry.recorder)
            return report(WITS_BAD_ARGUMENT, "a multiplayer session cannot be recorded, so stop the recording first");
        const WitsRoomOptions cOptions = readSized(given);
        if (cOptions.self == nullptr || cOptions.send == nullptr || cOptions.receive == nullptr ||
            cOptions.drop == nullptr)
            return reportNull("one of the transport's self, send, receive and drop");
        RoomOptions options{cOptions.player != nullptr ? cOptions.player : ""};
        if (cOptions.spawn_player_at != nullptr) options.spawnPlayerAt = fromC(*cOptions.spawn_player_at);
        if (cOptions.guests_may != nullptr) options.guestsMay = linesOf(cOptions.guests_may);
        auto session = std::make_shared<NetworkSession>(cOptions);
        Result<Room> room =
            hosts ? Room::host(entry.world, *session, options) : Room::join(entry.world, *session, options);
        if (room) {
            session->room = std::move(*room);
            entry.session = std::move(session);
        }
        return report(room.diagnostics());
    });
}

const Room& roomOf(const WorldEntry& entry) {
    if (!entry.session) refuse(WITS_BAD_ARGUMENT, "the world is not in a session");
    return *entry.session->room;
}

} // namespace
} // namespace wits::capi

WitsStatus wits_host(WitsWorld world, const WitsRoomOptions* options) {
    return openRoom(world, options, true);
}

WitsStatus wits_join(WitsWorld world, const WitsRoomOptions* options) {
    return openRoom(world, options, false);
}

WitsStatus wits_room(WitsWorld world, WitsRoom* room) {
    return withWorld(world, [&](WorldEntry& entry) {
        const Room& joined = roomOf(entry);
        return writeSized(room, {0, joined.ready() ? 1 : 0, joined.self(), joined.hostPeer(), joined.player().id,
                                 entry.out.intern(joined.refusal()),
                                 entry.out.intern(fmt::format("{}", fmt::join(joined.news(), "\n"))),
                                 joined.traffic().total()});
    });
}

WitsStatus wits_peers(WitsWorld world, int32_t* peers, size_t capacity, size_t* count) {
    return withWorld(world, [&](WorldEntry& entry) {
        const std::vector<PeerId> all = roomOf(entry).peers();
        return fillArray(peers, capacity, sizeof *peers, count, all.size(),
                         [&](std::size_t index) { return all[index]; });
    });
}

#else

WitsStatus wits_host(WitsWorld /*world*/, const WitsRoomOptions* /*options*/) {
    return report(WITS_FAILED, "this Wits was built with WITS_NETWORK off");
}

WitsStatus wits_join(WitsWorld world, const WitsRoomOptions* options) {
    return wits_host(world, options);
}

WitsStatus wits_room(WitsWorld world, WitsRoom* /*room*/) {
    return wits_host(world, nullptr);
}

WitsStatus wits_peers(WitsWorld world, int32_t* /*peers*/, size_t /*capacity*/, size_t* /*count*/) {
    return wits_host(world, nullptr);
}

#endif

WitsStatus wits_leave(WitsWorld world) {
    return withWorldEvenIfDamaged(world, [&](WorldEntry& entry) {
        entry.session.reset();
        return report(WITS_OK);
    });
}
