// Parses the address and opens the socket of a UDP transport.
#include "core/text.hpp"
#include "net/udp/peer_mesh.hpp"

#include <fmt/format.h>

#include <charconv>

namespace wits::net {
namespace {

/// Half are for the room's peers, and half for connections that are opening or closing.
constexpr std::size_t connectionSlots = 128;

bool isLoopback(const ENetAddress& address) {
    return ENET_NET_TO_HOST_32(address.host) >> 24U == 127;
}

Result<ENetAddress> readAddress(const UdpOptions& options, bool joining) {
    const std::string& text = options.address;
    const std::size_t colon = text.rfind(':');
    const std::string name = colon == std::string::npos || colon == 0 ? "127.0.0.1" : text.substr(0, colon);
    const std::string_view port = std::string_view(text).substr(colon + 1);
    ENetAddress address{};
    const auto [end, error] = std::from_chars(port.data(), port.data() + port.size(), address.port);
    if (error != std::errc() || end != port.data() + port.size() || (joining && address.port == 0)) {
        return makeError(
            fmt::format("{} is not ADDR:PORT with a port from {} to 65535", inQuotes(text), joining ? 1 : 0));
    }
    if (enet_address_set_host_ip(&address, name.c_str()) != 0 && enet_address_set_host(&address, name.c_str()) != 0)
        return makeError(fmt::format("{} is not an IPv4 address, nor a name that has one", inQuotes(name)));
    if (!isLoopback(address) && options.key.empty())
        return makeError(fmt::format("{} is not loopback, so it needs a room key", inQuotes(name)));
    return address;
}

Result<std::unique_ptr<UdpTransport>> openMesh(const UdpOptions& options, bool joining) {
    if (options.patience < Duration::seconds(0.1) || options.patience > Duration::seconds(3600))
        return makeError("patience must be from 0.1 to 3600 s");
    if (!initCrypto() || enet_initialize() != 0) return makeError("the network cannot be started");
    const Result<ENetAddress> parsed = readAddress(options, joining);
    ENetAddress local = parsed ? *parsed : ENetAddress{};
    if (joining) local = {isLoopback(local) ? local.host : ENET_HOST_ANY, ENET_PORT_ANY};
    if (ENetHost* socket = parsed ? enet_host_create(&local, connectionSlots, 2, 0, 0) : nullptr) {
        return std::unique_ptr<UdpTransport>(
            std::make_unique<PeerMesh>(socket, options, joining ? std::optional(*parsed) : std::nullopt));
    }
    enet_deinitialize();
    if (!parsed) return parsed.diagnostics();
    return makeError(fmt::format("cannot listen on {}: the port is taken, or the address is not this machine's",
                                 formatAddress(local)));
}

} // namespace

std::string formatAddress(const ENetAddress& address) {
    std::array<char, 48> name{};
    enet_address_get_host_ip(&address, name.data(), name.size());
    return fmt::format("{}:{}", name.data(), address.port);
}

} // namespace wits::net

namespace wits {

Result<std::unique_ptr<UdpTransport>> UdpTransport::host(const UdpOptions& options) {
    return net::openMesh(options, false);
}

Result<std::unique_ptr<UdpTransport>> UdpTransport::join(const UdpOptions& options) {
    return net::openMesh(options, true);
}

} // namespace wits
