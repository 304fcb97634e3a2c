// Compiles ENet itself, from the folder in WITS_ENET_SOURCE, and supplies its platform layer. See enet_api.hpp.
#include "net/udp/enet_api.hpp"

// NOLINTBEGIN(bugprone-suspicious-include)
#include <host.c>
#include <list.c>
#include <packet.c>
#include <peer.c>
#include <protocol.c>
// NOLINTEND(bugprone-suspicious-include)

// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)

void* enet_malloc(std::size_t size) {
    return ::operator new(size, std::nothrow);
}

void enet_free(void* memory) {
    ::operator delete(memory);
}

enet_uint32 enet_time_get() {
    const auto now = std::chrono::steady_clock::now().time_since_epoch();
    return static_cast<enet_uint32>(std::chrono::floor<std::chrono::milliseconds>(now).count());
}

enet_uint32 enet_host_random_seed() {
    return enet_time_get();
}

// The owner of an `ENetHost` sets its socket, and owns that too.

ENetSocket enet_socket_create(ENetSocketType /*type*/) {
    return nullptr;
}

int enet_socket_bind(ENetSocket /*socket*/, const ENetAddress* /*address*/) {
    return 0;
}

int enet_socket_get_address(ENetSocket /*socket*/, ENetAddress* /*address*/) {
    return 0;
}

int enet_socket_set_option(ENetSocket /*socket*/, ENetSocketOption /*option*/, int /*value*/) {
    return 0;
}

void enet_socket_destroy(ENetSocket /*socket*/) {}

int enet_socket_wait(ENetSocket /*socket*/, enet_uint32* condition, enet_uint32 /*timeout*/) {
    *condition = ENET_SOCKET_WAIT_NONE;
    return 0;
}

int enet_socket_send(ENetSocket socket, const ENetAddress* address, const ENetBuffer* buffers, std::size_t count) {
    std::array<std::byte, ENET_PROTOCOL_MAXIMUM_MTU> payload; // NOLINT(*-member-init): it is written before it is read.
    std::size_t size = 0;
    for (const ENetBuffer& buffer : std::span(buffers, count)) {
        if (size + buffer.dataLength > payload.size()) return 0;
        std::memcpy(payload.data() + size, buffer.data, buffer.dataLength);
        size += buffer.dataLength;
    }
    socket->send(address->host, std::span(payload).first(size));
    return static_cast<int>(size);
}

int enet_socket_receive(ENetSocket socket, ENetAddress* address, ENetBuffer* buffers, std::size_t /*count*/) {
    const auto payload = socket->receive({static_cast<std::byte*>(buffers->data), buffers->dataLength});
    if (!payload) return 0;
    *address = {payload->link, 0};
    return static_cast<int>(payload->bytes.size());
}

// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
