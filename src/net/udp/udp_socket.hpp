// UDP over IPv4 and IPv6, on the operating system's sockets.
#pragma once

#include "net/protocol/wire.hpp"

#include <array>

namespace wits::net {

/// An address and a port. An IPv4 address is stored in its IPv6-mapped form, `::ffff:a.b.c.d`.
struct Endpoint {
    std::array<std::uint8_t, 16> address{};
    std::uint16_t port = 0;

    /// Looks up an address or a host name.
    static std::optional<Endpoint> resolve(const std::string& name, std::uint16_t port);

    [[nodiscard]] bool isIpv4() const;
    [[nodiscard]] bool isLoopback() const;
    /// Returns the address that stands for every local address of the same family, with port 0.
    [[nodiscard]] Endpoint anyLocal() const;
    /// Returns `ADDR:PORT`, with an IPv6 address in square brackets.
    [[nodiscard]] std::string text() const;

    friend auto operator<=>(const Endpoint&, const Endpoint&) = default;
};

/// A socket that never blocks.
class UdpSocket {
public:
    /// Returns null if the address cannot be bound. A socket on `[::]` takes IPv4 too.
    static std::unique_ptr<UdpSocket> bind(const Endpoint& local);

    UdpSocket(const UdpSocket&) = delete;
    UdpSocket& operator=(const UdpSocket&) = delete;
    ~UdpSocket();

    [[nodiscard]] const Endpoint& local() const { return local_; }
    /// A datagram that cannot be sent is lost, as it could be on its way.
    void send(const Endpoint& to, ByteView datagram) const;
    /// Reads a datagram into `buffer`, and returns the part that it fills. Returns nothing if none is waiting.
    std::optional<ByteView> receive(Endpoint& from, std::span<std::byte> buffer) const;

private:
    UdpSocket() = default;

    std::intptr_t handle_ = -1;
    Endpoint local_;
};

} // namespace wits::net
