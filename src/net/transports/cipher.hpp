#pragma once

#include "net/protocol/wire.hpp"

#include <array>

namespace wits::net {

using Secret = std::array<unsigned char, 32>;

/// Answers false if the system has no randomness to give.
bool startCrypto();
Secret freshSecret();
Secret secretOf(std::string_view roomKey);

/// One connection's encryption. Its keys come from the room's and from a fresh number of each end, so what is recorded
/// from one connection means nothing in another, nor when it is sent back or sent again.
class Cipher {
public:
    Cipher(const Secret& room, const Secret& caller, const Secret& answerer, bool calling);

    Bytes encrypt(Delivery delivery, ByteView plain);
    /// Nothing, if it is not the other end's, or is no newer than the last.
    std::optional<Bytes> decrypt(Delivery delivery, ByteView sealed);

private:
    Secret sending_{};
    Secret receiving_{};
    /// The number of the last message, for each kind of delivery.
    std::array<std::uint64_t, 2> sent_{};
    std::array<std::uint64_t, 2> received_{};
};

} // namespace wits::net
