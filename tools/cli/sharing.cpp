// `--host` and `--join`.
#include "attachment.hpp"
#include "core/text.hpp"
#include "scene/files.hpp"
#include "terminal.hpp"
#include "wits/net.hpp"

#include <chrono>
#include <thread>

namespace wits::cli {

#ifdef WITS_WITH_NETWORK
namespace {

/// Without the blanks and the line ending that an editor may have put round it.
Result<std::string> readRoomKey(const std::string& path) {
    constexpr std::size_t longestKey = 4'096;
    if (path.empty()) return std::string();
    Result<std::string> text = scene::readText(path, longestKey);
    if (!text) return text;
    const std::string& key = *text;
    const std::size_t first = key.find_first_not_of(" \t\r\n");
    if (first == std::string::npos) return makeError("it holds no key", path);
    return key.substr(first, key.find_last_not_of(" \t\r\n") + 1 - first);
}

class Sharing final : public Attachment {
public:
    Sharing(std::unique_ptr<UdpTransport> transport, Room room)
        : transport_(std::move(transport)), room_(std::move(room)) {}

    /// Steps by nothing until the room's state and this peer's player have come, so that time begins in the room.
    Diagnostics enter(World& world, bool wantsPlayer) {
        const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(30);
        while (!room_.ready() || (wantsPlayer && !room_.player())) {
            if (std::chrono::steady_clock::now() > deadline)
                return makeError("cannot join: the room did not answer in 30 s");
            world.step({});
            if (!room_.refusal().empty()) return makeError("cannot join: " + std::string(room_.refusal()));
            std::this_thread::sleep_for(std::chrono::milliseconds(5));
        }
        if (room_.hostPeer() != room_.self()) printLine("Joined as peer " + std::to_string(room_.self()), stderr);
        announceHosting();
        return {};
    }

    Diagnostics afterStep() override {
        for (const std::string& line : room_.news()) printLine(printable(line), stderr);
        announceHosting();
        return room_.refusal().empty() ? Diagnostics()
                                       : makeError("put out of the room: " + std::string(room_.refusal()));
    }

    [[nodiscard]] Entity player() const override { return room_.player(); }
    void setDebugView(bool open) override { room_.setDebugView(open); }

private:
    /// Also when this peer succeeds the first host, since newcomers must then call here.
    void announceHosting() {
        const bool hosts = room_.hostPeer() == room_.self() && room_.refusal().empty();
        if (std::exchange(hosts_, hosts) != hosts && hosts)
            printLine("Hosting at " + transport_->address() + " as peer " + std::to_string(room_.self()), stderr);
    }
    std::unique_ptr<UdpTransport> transport_;
    Room room_;
    bool hosts_ = false;
};

} // namespace

Attached share(const SharedFlags& flags, const Scene& scene, World& world, std::optional<Vec3> spawnPlayerAt) {
    const bool hosts = !flags.host.empty();
    const Result<std::string> key = readRoomKey(flags.keyFile);
    if (!key) return key.diagnostics();
    Result<std::unique_ptr<UdpTransport>> transport =
        hosts ? UdpTransport::host({flags.host, *key}) : UdpTransport::join({flags.join, *key});
    if (!transport) return makeError((hosts ? "--host: " : "--join: ") + transport.diagnostics().begin()->message);

    const RoomOptions options{flags.player, spawnPlayerAt};
    Result<Room> room = hosts ? Room::host(world, **transport, options) : Room::join(world, **transport, options);
    if (!room) return room.diagnostics().placed(scene.file, {});
    auto sharing = std::make_unique<Sharing>(*std::move(transport), *std::move(room));
    if (Diagnostics problems = sharing->enter(world, !flags.player.empty() || spawnPlayerAt); !problems.empty())
        return problems;
    return std::unique_ptr<Attachment>(std::move(sharing));
}
#else
Attached share(const SharedFlags& /*flags*/, const Scene& /*scene*/, World& /*world*/, std::optional<Vec3> /*at*/) {
    return makeError("this build has no --host or --join: it was made without WITS_NETWORK");
}
#endif

} // namespace wits::cli
