#include "net/udp/cipher.hpp"

#include <sodium.h>

#include <algorithm>

namespace wits::net {
namespace {

using Nonce = std::array<unsigned char, crypto_aead_chacha20poly1305_ietf_NPUBBYTES>;
constexpr std::size_t tagBytes = crypto_aead_chacha20poly1305_ietf_ABYTES;
static_assert(sizeof(Secret) == crypto_aead_chacha20poly1305_ietf_KEYBYTES);

Nonce nonceOf(Delivery delivery, std::uint64_t number) {
    Nonce nonce{static_cast<unsigned char>(delivery)};
    std::memcpy(&nonce[4], &number, sizeof number);
    return nonce;
}

Secret deriveKey(const Secret& room, const Secret& initiator, const Secret& responder, bool fromInitiator) {
    std::array<unsigned char, 2 * sizeof(Secret) + 1> input{static_cast<unsigned char>(fromInitiator)};
    std::ranges::copy(responder, std::ranges::copy(initiator, input.begin() + 1).out);
    Secret key{};
    crypto_generichash(key.data(), key.size(), input.data(), input.size(), room.data(), room.size());
    return key;
}

} // namespace

bool initCrypto() {
    return sodium_init() >= 0;
}

Secret randomSecret() {
    Secret secret{};
    randombytes_buf(secret.data(), secret.size());
    return secret;
}

Secret hashRoomKey(std::string_view roomKey) {
    Secret secret{};
    crypto_generichash(secret.data(), secret.size(), reinterpret_cast<const unsigned char*>(roomKey.data()),
                       roomKey.size(), nullptr, 0);
    return secret;
}

Cipher::Cipher(const Secret& room, const Secret& initiator, const Secret& responder, bool isInitiator)
    : sendKey_(deriveKey(room, initiator, responder, isInitiator)),
      receiveKey_(deriveKey(room, initiator, responder, !isInitiator)) {}

Bytes Cipher::encrypt(Delivery delivery, ByteView plain) {
    const std::uint64_t number = ++sent_[static_cast<std::size_t>(delivery)];
    WireWriter out;
    const std::size_t start = out.varint(number).size();
    out.bytes.resize(start + plain.size() + tagBytes);
    crypto_aead_chacha20poly1305_ietf_encrypt(reinterpret_cast<unsigned char*>(&out.bytes[start]), nullptr,
                                              reinterpret_cast<const unsigned char*>(plain.data()), plain.size(),
                                              nullptr, 0, nullptr, nonceOf(delivery, number).data(), sendKey_.data());
    return std::move(out.bytes);
}

std::optional<Bytes> Cipher::decrypt(Delivery delivery, ByteView sealed) {
    std::uint64_t& last = received_[static_cast<std::size_t>(delivery)];
    WireReader in(sealed);
    const std::uint64_t number = in.varint();
    const ByteView body = in.rest();
    if (body.size() <= tagBytes || (delivery == Delivery::reliable ? number != last + 1 : number <= last)) return {};
    Bytes plain(body.size() - tagBytes);
    if (crypto_aead_chacha20poly1305_ietf_decrypt(reinterpret_cast<unsigned char*>(plain.data()), nullptr, nullptr,
                                                  reinterpret_cast<const unsigned char*>(body.data()), body.size(),
                                                  nullptr, 0, nonceOf(delivery, number).data(),
                                                  receiveKey_.data()) != 0)
        return {};
    last = number;
    return plain;
}

} // namespace wits::net
