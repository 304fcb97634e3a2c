// ENet, which gives reliable and unreliable messages over datagrams. Its own platform layer has neither IPv6 nor
// encryption, so Wits compiles the rest of it over a `SecureSocket`. An `ENetAddress` holds a link's id as its `host`.
#pragma once

#include "net/udp/secure_socket.hpp"

#include <wits_enet_names.h> // It renames ENet's functions, so that a game can link an ENet of its own.

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): ENet chooses these names.
#define __ENET_UNIX_H__
#define __ENET_WIN32_H__

using ENetSocket = wits::net::SecureSocket*;
using ENetSocketSet = int;
struct ENetBuffer {
    void* data;
    std::size_t dataLength;
};
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

namespace wits::net {

/// Converts between network order and the little-endian order of every platform that Wits runs on.
template <class Integer>
constexpr Integer swapBytes(Integer value) {
    auto bytes = std::bit_cast<std::array<std::byte, sizeof value>>(value);
    std::ranges::reverse(bytes);
    return std::bit_cast<Integer>(bytes);
}

} // namespace wits::net

#define ENET_API extern
#define ENET_CALLBACK
#define ENET_SOCKET_NULL (reinterpret_cast<ENetSocket>(-1))
#define ENET_HOST_TO_NET_16(value) wits::net::swapBytes(static_cast<std::uint16_t>(value))
#define ENET_HOST_TO_NET_32(value) wits::net::swapBytes(static_cast<std::uint32_t>(value))
#define ENET_NET_TO_HOST_16 ENET_HOST_TO_NET_16
#define ENET_NET_TO_HOST_32 ENET_HOST_TO_NET_32

#include <enet/enet.h>
#include <enet/time.h>
