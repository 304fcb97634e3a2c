#include "net/udp/udp_socket.hpp"

#include <fmt/format.h>

#ifdef _WIN32
#include <winsock2.h>
#include <ws2tcpip.h>
#else
#include <arpa/inet.h>
#include <netdb.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <unistd.h>
#endif

namespace wits::net {
namespace {

#ifdef _WIN32
using NativeSocket = SOCKET;
using BufferSize = int;

void startSockets() {
    [[maybe_unused]] static const int started = [] {
        WSADATA data;
        return WSAStartup(MAKEWORD(2, 2), &data);
    }();
}
bool stopBlocking(NativeSocket socket) {
    u_long yes = 1;
    return ioctlsocket(socket, FIONBIO, &yes) == 0;
}
void closeSocket(NativeSocket socket) {
    closesocket(socket);
}
/// Windows reports here that an earlier datagram was refused, or that this one was too long.
bool isHarmlessError() {
    return WSAGetLastError() == WSAECONNRESET || WSAGetLastError() == WSAEMSGSIZE;
}
#else
using NativeSocket = int;
using BufferSize = std::size_t;

void startSockets() {}
bool stopBlocking(NativeSocket socket) {
    int yes = 1;
    return ioctl(socket, FIONBIO, &yes) == 0;
}
void closeSocket(NativeSocket socket) {
    close(socket);
}
bool isHarmlessError() {
    return errno == EINTR;
}
#endif

constexpr std::array<std::uint8_t, 12> ipv4Prefix{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xFF};

union SocketAddress {
    sockaddr_in6 v6;
    sockaddr_in v4;
    sockaddr any;
};

/// Returns the size of the address that it writes.
socklen_t toSocketAddress(const Endpoint& endpoint, bool isIpv4, SocketAddress& address) {
    if (isIpv4) {
        address.v4 = {};
        address.v4.sin_family = AF_INET;
        address.v4.sin_port = htons(endpoint.port);
        std::memcpy(&address.v4.sin_addr, &endpoint.address[ipv4Prefix.size()], sizeof address.v4.sin_addr);
        return sizeof address.v4;
    }
    address.v6 = {};
    address.v6.sin6_family = AF_INET6;
    address.v6.sin6_port = htons(endpoint.port);
    std::memcpy(&address.v6.sin6_addr, endpoint.address.data(), endpoint.address.size());
    return sizeof address.v6;
}

Endpoint toEndpoint(const SocketAddress& address) {
    Endpoint endpoint;
    if (address.any.sa_family == AF_INET) {
        std::ranges::copy(ipv4Prefix, endpoint.address.begin());
        std::memcpy(&endpoint.address[ipv4Prefix.size()], &address.v4.sin_addr, sizeof address.v4.sin_addr);
    } else {
        std::memcpy(endpoint.address.data(), &address.v6.sin6_addr, endpoint.address.size());
    }
    endpoint.port = ntohs(address.any.sa_family == AF_INET ? address.v4.sin_port : address.v6.sin6_port);
    return endpoint;
}

void setOption(NativeSocket socket, int level, int option, int value) {
    setsockopt(socket, level, option, reinterpret_cast<const char*>(&value), sizeof value);
}

} // namespace

std::optional<Endpoint> Endpoint::resolve(const std::string& name, std::uint16_t port) {
    startSockets();
    addrinfo hints{};
    hints.ai_socktype = SOCK_DGRAM;
    addrinfo* first = nullptr;
    if (getaddrinfo(name.c_str(), nullptr, &hints, &first) != 0) return std::nullopt;
    const addrinfo* chosen = first;
    // A name that has both kinds of address means its IPv4 address, so that every peer takes the same.
    for (const addrinfo* each = first; each != nullptr && chosen->ai_family != AF_INET; each = each->ai_next) {
        if (each->ai_family == AF_INET) chosen = each;
    }
    SocketAddress address{};
    std::memcpy(&address, chosen->ai_addr, std::min<std::size_t>(chosen->ai_addrlen, sizeof address));
    freeaddrinfo(first);
    return Endpoint{toEndpoint(address).address, port};
}

bool Endpoint::isIpv4() const {
    return std::equal(ipv4Prefix.begin(), ipv4Prefix.end(), address.begin());
}

bool Endpoint::isLoopback() const {
    constexpr std::array<std::uint8_t, 16> ipv6Loopback{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1};
    return isIpv4() ? address[ipv4Prefix.size()] == 127 : address == ipv6Loopback;
}

Endpoint Endpoint::anyLocal() const {
    Endpoint any;
    if (isIpv4()) std::ranges::copy(ipv4Prefix, any.address.begin());
    return any;
}

std::string Endpoint::text() const {
    std::array<char, INET6_ADDRSTRLEN> name{};
    inet_ntop(isIpv4() ? AF_INET : AF_INET6, &address[isIpv4() ? ipv4Prefix.size() : 0], name.data(), name.size());
    return isIpv4() ? fmt::format("{}:{}", name.data(), port) : fmt::format("[{}]:{}", name.data(), port);
}

std::unique_ptr<UdpSocket> UdpSocket::bind(const Endpoint& local) {
    constexpr int bufferBytes = 256 << 10;
    startSockets();
    std::unique_ptr<UdpSocket> opened(new UdpSocket);
    const NativeSocket handle = socket(local.isIpv4() ? AF_INET : AF_INET6, SOCK_DGRAM, 0);
    opened->handle_ = static_cast<std::intptr_t>(handle);
    if (opened->handle_ == -1 || !stopBlocking(handle)) return nullptr;
    if (!local.isIpv4()) setOption(handle, IPPROTO_IPV6, IPV6_V6ONLY, 0);
    for (const int option : {SO_RCVBUF, SO_SNDBUF}) setOption(handle, SOL_SOCKET, option, bufferBytes);
    SocketAddress address{};
    socklen_t size = toSocketAddress(local, local.isIpv4(), address);
    if (::bind(handle, &address.any, size) != 0 || getsockname(handle, &address.any, &size) != 0) return nullptr;
    opened->local_ = toEndpoint(address);
    return opened;
}

UdpSocket::~UdpSocket() {
    if (handle_ != -1) closeSocket(static_cast<NativeSocket>(handle_));
}

void UdpSocket::send(const Endpoint& to, ByteView datagram) const {
    if (local_.isIpv4() && !to.isIpv4()) return;
    SocketAddress address{};
    const socklen_t size = toSocketAddress(to, local_.isIpv4(), address);
    sendto(static_cast<NativeSocket>(handle_), reinterpret_cast<const char*>(datagram.data()),
           static_cast<BufferSize>(datagram.size()), 0, &address.any, size);
}

std::optional<ByteView> UdpSocket::receive(Endpoint& from, std::span<std::byte> buffer) const {
    SocketAddress address{};
    socklen_t size = sizeof address;
    const auto received = recvfrom(static_cast<NativeSocket>(handle_), reinterpret_cast<char*>(buffer.data()),
                                   static_cast<BufferSize>(buffer.size()), 0, &address.any, &size);
    if (received < 0) return isHarmlessError() ? std::optional(ByteView()) : std::nullopt;
    from = toEndpoint(address);
    return buffer.first(static_cast<std::size_t>(received));
}

} // namespace wits::net
