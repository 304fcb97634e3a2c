#pragma once

#include "net/protocol/wire.hpp"

#include <array>

namespace wits::net {

using Secret = std::array<unsigned char, 32>;

/// Returns false if the system cannot supply random numbers.
bool initCrypto();
Secret randomSecret();
Secret hashRoomKey(std::string_view roomKey);

/// The authenticated encryption (ChaCha20-Poly1305) of one connection. Each direction's key is derived from the room
/// key and a random nonce from each end, so a recorded packet cannot be replayed, reflected, or used in another
/// connection.
class Cipher {
public:
    Cipher(const Secret& room, const Secret& initiator, const Secret& responder, bool isInitiator);

    Bytes encrypt(Delivery delivery, ByteView plain);
    /// Returns `std::nullopt` if the packet is not from the other end, is a replay, or is a reliable one out of
    /// sequence.
    std::optional<Bytes> decrypt(Delivery delivery, ByteView sealed);

private:
    Secret sendKey_{};
    Secret receiveKey_{};
    /// The sequence number of the last packet, for each `Delivery`.
    std::array<std::uint64_t, 2> sent_{};
    std::array<std::uint64_t, 2> received_{};
};

} // namespace wits::net
