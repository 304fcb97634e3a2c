// Parses the address and opens the socket of a UDP transport.
#include "core/text.hpp"
#include "net/udp/peer_mesh.hpp"

#include <fmt/format.h>

#include <charconv>

namespace wits::net {
namespace {

Result<Endpoint> readAddress(const UdpOptions& options, bool joining) {
    const std::string& text = options.address;
    const std::size_t colon = text.rfind(':');
    std::string name = colon == std::string::npos || colon == 0 ? "127.0.0.1" : text.substr(0, colon);
    const bool isBracketed = name.starts_with('[') && name.ends_with(']');
    if (isBracketed) name = name.substr(1, name.size() - 2);
    const std::string_view digits = std::string_view(text).substr(colon + 1);
    std::uint16_t port = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), port);
    if (error != std::errc() || end != digits.data() + digits.size() || (joining && port == 0) ||
        (!isBracketed && name.find(':') != std::string::npos)) {
        return makeError(fmt::format("{} is not ADDR:PORT or [IPv6]:PORT with a port from {} to 65535", inQuotes(text),
                                     joining ? 1 : 0));
    }
    if (name.find('%') != std::string::npos)
        return makeError("a link-local address cannot be passed on to other peers");
    const std::optional<Endpoint> endpoint = Endpoint::resolve(name, port);
    if (!endpoint) return makeError(fmt::format("{} is not an IP address, nor a name that has one", inQuotes(name)));
    if (!endpoint->isLoopback() && options.key.empty())
        return makeError(fmt::format("{} is not loopback, so it needs a room key", inQuotes(name)));
    return *endpoint;
}

Result<std::unique_ptr<UdpTransport>> openMesh(const UdpOptions& options, bool joining) {
    if (options.patience < Duration::seconds(0.1) || options.patience > Duration::seconds(3600))
        return makeError("patience must be from 0.1 to 3600 s");
    const Result<Endpoint> given = readAddress(options, joining);
    if (!given) return given.diagnostics();
    Endpoint local = *given;
    if (joining) local = given->isLoopback() ? Endpoint{given->address} : given->anyLocal();
    std::unique_ptr<UdpSocket> socket = UdpSocket::bind(local);
    if (!socket) {
        return makeError(
            fmt::format("cannot listen on {}: the port is taken, or the address is not this machine's", local.text()));
    }
    std::unique_ptr<DtlsConfig> config = DtlsConfig::create(options.key);
    if (!config) return makeError("the network cannot be started");
    const std::chrono::milliseconds timeout(std::lround(options.patience.inSeconds() * 1000));
    return std::unique_ptr<UdpTransport>(
        std::make_unique<PeerMesh>(std::make_unique<SecureSocket>(std::move(socket), std::move(config), timeout),
                                   timeout, joining ? std::optional(*given) : std::nullopt));
}

} // namespace
} // namespace wits::net

namespace wits {

Result<std::unique_ptr<UdpTransport>> UdpTransport::host(const UdpOptions& options) {
    return net::openMesh(options, false);
}

Result<std::unique_ptr<UdpTransport>> UdpTransport::join(const UdpOptions& options) {
    return net::openMesh(options, true);
}

} // namespace wits
