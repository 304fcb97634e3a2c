// `--host` and `--join`.
#include "core/text.hpp"
#include "run_plugin.hpp"
#include "scene/files.hpp"
#include "terminal.hpp"
#include "wits/net.hpp"

#include <chrono>
#include <thread>

namespace wits::cli {

#ifdef WITS_WITH_NETWORK
namespace {

/// Reads the session key, and trims the whitespace that an editor may have added.
Result<std::string> readSessionKey(const std::string& path) {
    constexpr std::size_t maxKeyBytes = 4'096;
    if (path.empty()) return std::string();
    Result<std::string> text = scene::readText(path, maxKeyBytes);
    if (!text) return text;
    const std::string& key = *text;
    const std::size_t first = key.find_first_not_of(" \t\r\n");
    if (first == std::string::npos) return makeError("it holds no key", path);
    return key.substr(first, key.find_last_not_of(" \t\r\n") + 1 - first);
}

/// Keeps a network session and its transport alive, and prints the session's notices.
class MultiplayerPlugin final : public RunPlugin {
public:
    MultiplayerPlugin(std::unique_ptr<UdpTransport> transport, Room room)
        : transport_(std::move(transport)), room_(std::move(room)) {}

    /// Takes zero-length steps until the session's state and this peer's player have arrived, so that no time is
    /// simulated before joining.
    Diagnostics waitUntilJoined(World& world, bool wantsPlayer) {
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
    [[nodiscard]] std::span<const std::string> news() const override { return room_.news(); }
    void setDebugView(bool open) override { room_.setDebugView(open); }

private:
    /// Prints the address when this peer becomes the host. That includes host migration, since new peers must then
    /// connect here.
    void announceHosting() {
        const bool isHost = room_.hostPeer() == room_.self() && room_.refusal().empty();
        if (std::exchange(isHost_, isHost) != isHost && isHost)
            printLine("Hosting at " + transport_->address() + " as peer " + std::to_string(room_.self()), stderr);
    }
    std::unique_ptr<UdpTransport> transport_;
    Room room_;
    bool isHost_ = false;
};

} // namespace

PluginResult makeMultiplayerPlugin(const CommonFlags& flags, const Scene& scene, World& world,
                                   std::optional<Vec3> spawnPlayerAt) {
    const bool isHost = !flags.host.empty();
    const Result<std::string> key = readSessionKey(flags.keyFile);
    if (!key) return key.diagnostics();
    Result<std::unique_ptr<UdpTransport>> transport =
        isHost ? UdpTransport::host({flags.host, *key}) : UdpTransport::join({flags.join, *key});
    if (!transport) return makeError((isHost ? "--host: " : "--join: ") + transport.diagnostics().begin()->message);

    const RoomOptions options{flags.player, spawnPlayerAt};
    Result<Room> room = isHost ? Room::host(world, **transport, options) : Room::join(world, **transport, options);
    if (!room) return room.diagnostics().placed(scene.file, {});
    auto plugin = std::make_unique<MultiplayerPlugin>(*std::move(transport), *std::move(room));
    if (Diagnostics problems = plugin->waitUntilJoined(world, !flags.player.empty() || spawnPlayerAt);
        !problems.empty())
        return problems;
    return std::unique_ptr<RunPlugin>(std::move(plugin));
}
#else
PluginResult makeMultiplayerPlugin(const CommonFlags& /*flags*/, const Scene& /*scene*/, World& /*world*/,
                                   std::optional<Vec3> /*at*/) {
    return makeError("this build has no --host or --join: it was made without WITS_NETWORK");
}
#endif

} // namespace wits::cli
