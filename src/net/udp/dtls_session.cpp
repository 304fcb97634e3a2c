// This is the only file that includes Mbed TLS. It works with versions 2.28 and 3.6.
#include "net/udp/dtls_session.hpp"

#include <mbedtls/entropy.h>
#include <mbedtls/hmac_drbg.h>
#include <mbedtls/platform_util.h>
#include <mbedtls/ssl.h>
#include <mbedtls/ssl_cookie.h>
#include <mbedtls/version.h>

#include <chrono>

namespace wits::net {
namespace {

constexpr std::string_view pskIdentity = "wits";
constexpr std::array cipherSuites{MBEDTLS_TLS_ECDHE_PSK_WITH_CHACHA20_POLY1305_SHA256, 0};

const unsigned char* unsignedData(const void* data) {
    return static_cast<const unsigned char*>(data);
}

void useOnlyX25519(mbedtls_ssl_config& config) {
#if MBEDTLS_VERSION_MAJOR >= 3
    static constexpr std::array<std::uint16_t, 2> groups{MBEDTLS_SSL_IANA_TLS_GROUP_X25519, 0};
    mbedtls_ssl_conf_groups(&config, groups.data());
#else
    static constexpr std::array curves{MBEDTLS_ECP_DP_CURVE25519, MBEDTLS_ECP_DP_NONE};
    mbedtls_ssl_conf_curves(&config, curves.data());
#endif
}

} // namespace

struct DtlsConfig::State {
    bool configure(mbedtls_ssl_config& config, int role, const Secret& key) {
        if (mbedtls_ssl_config_defaults(&config, role, MBEDTLS_SSL_TRANSPORT_DATAGRAM, MBEDTLS_SSL_PRESET_DEFAULT) != 0)
            return false;
        mbedtls_ssl_conf_rng(&config, mbedtls_hmac_drbg_random, &random);
        mbedtls_ssl_conf_ciphersuites(&config, cipherSuites.data());
        useOnlyX25519(config);
        mbedtls_ssl_conf_handshake_timeout(&config, 200, 60'000);
        mbedtls_ssl_conf_dtls_cookies(&config, mbedtls_ssl_cookie_write, mbedtls_ssl_cookie_check, &cookies);
        return mbedtls_ssl_conf_psk(&config, key.data(), key.size(), unsignedData(pskIdentity.data()),
                                    pskIdentity.size()) == 0;
    }

    mbedtls_entropy_context entropy;
    mbedtls_hmac_drbg_context random;
    mbedtls_ssl_cookie_ctx cookies;
    mbedtls_ssl_config client;
    mbedtls_ssl_config server;
};

DtlsConfig::DtlsConfig() : state_(std::make_unique<State>()) {
    mbedtls_entropy_init(&state_->entropy);
    mbedtls_hmac_drbg_init(&state_->random);
    mbedtls_ssl_cookie_init(&state_->cookies);
    mbedtls_ssl_config_init(&state_->client);
    mbedtls_ssl_config_init(&state_->server);
}

DtlsConfig::~DtlsConfig() {
    mbedtls_ssl_config_free(&state_->server);
    mbedtls_ssl_config_free(&state_->client);
    mbedtls_ssl_cookie_free(&state_->cookies);
    mbedtls_hmac_drbg_free(&state_->random);
    mbedtls_entropy_free(&state_->entropy);
}

std::unique_ptr<DtlsConfig> DtlsConfig::create(std::string_view roomKey) {
    std::unique_ptr<DtlsConfig> config(new DtlsConfig);
    State& state = *config->state_;
    const mbedtls_md_info_t* sha256 = mbedtls_md_info_from_type(MBEDTLS_MD_SHA256);
    Secret key{};
    const bool ready =
        mbedtls_md(sha256, unsignedData(roomKey.data()), roomKey.size(), key.data()) == 0 &&
        mbedtls_hmac_drbg_seed(&state.random, sha256, mbedtls_entropy_func, &state.entropy, nullptr, 0) == 0 &&
        mbedtls_ssl_cookie_setup(&state.cookies, mbedtls_hmac_drbg_random, &state.random) == 0 &&
        state.configure(state.client, MBEDTLS_SSL_IS_CLIENT, key) &&
        state.configure(state.server, MBEDTLS_SSL_IS_SERVER, key);
    mbedtls_platform_zeroize(key.data(), key.size());
    return ready ? std::move(config) : nullptr;
}

Secret DtlsConfig::randomSecret() {
    Secret secret{};
    mbedtls_hmac_drbg_random(&state_->random, secret.data(), secret.size());
    return secret;
}

struct DtlsSession::State {
    using Clock = std::chrono::steady_clock;

    static int send(void* self, const unsigned char* data, std::size_t size) {
        static_cast<State*>(self)->hasSent = true;
        static_cast<State*>(self)->transmit(std::as_bytes(std::span(data, size)));
        return static_cast<int>(size);
    }
    static int receive(void* self, unsigned char* data, std::size_t capacity) {
        const ByteView datagram = std::exchange(static_cast<State*>(self)->input, {});
        if (datagram.empty() || datagram.size() > capacity) return MBEDTLS_ERR_SSL_WANT_READ;
        std::memcpy(data, datagram.data(), datagram.size());
        return static_cast<int>(datagram.size());
    }
    static void setTimer(void* self, std::uint32_t /*intermediate*/, std::uint32_t milliseconds) {
        static_cast<State*>(self)->deadline =
            milliseconds > 0 ? std::optional(Clock::now() + std::chrono::milliseconds(milliseconds)) : std::nullopt;
    }
    /// Returns -1 if the timer is off, 0 while it runs, and 2 once it has expired.
    static int readTimer(void* self) {
        const std::optional<Clock::time_point>& deadline = static_cast<State*>(self)->deadline;
        if (!deadline) return -1;
        return Clock::now() >= *deadline ? 2 : 0;
    }

    mbedtls_ssl_context ssl;
    bool isSetUp = false;
    bool hasSent = false;
    Transmit transmit;
    ByteView input;
    std::optional<Clock::time_point> deadline;
};

DtlsSession::DtlsSession(DtlsConfig& config, bool isClient, const Endpoint& other, Transmit transmit)
    : state_(std::make_unique<State>()) {
    mbedtls_ssl_context* ssl = &state_->ssl;
    state_->transmit = std::move(transmit);
    mbedtls_ssl_init(ssl);
    const std::string address = other.text();
    state_->isSetUp =
        mbedtls_ssl_setup(ssl, isClient ? &config.state_->client : &config.state_->server) == 0 &&
        (isClient || mbedtls_ssl_set_client_transport_id(ssl, unsignedData(address.data()), address.size()) == 0);
    mbedtls_ssl_set_bio(ssl, state_.get(), State::send, State::receive, nullptr);
    mbedtls_ssl_set_timer_cb(ssl, state_.get(), State::setTimer, State::readTimer);
    mbedtls_ssl_set_mtu(ssl, maxDatagramBytes);
}

DtlsSession::~DtlsSession() {
    mbedtls_ssl_free(&state_->ssl);
}

DtlsSession::Status DtlsSession::advance(ByteView datagram) {
    if (!state_->isSetUp) return Status::failed;
    state_->input = datagram;
    int result = mbedtls_ssl_handshake(&state_->ssl);
    // A retransmission that was due has come first.
    if (result == MBEDTLS_ERR_SSL_WANT_READ && !state_->input.empty()) result = mbedtls_ssl_handshake(&state_->ssl);
    state_->input = {};
    switch (result) {
    case 0: return Status::open;
    case MBEDTLS_ERR_SSL_WANT_READ: return Status::handshaking;
    case MBEDTLS_ERR_SSL_HELLO_VERIFY_REQUIRED: return Status::sentCookie;
    // The server cannot read the client's first encrypted message, and answers with an alert.
    case MBEDTLS_ERR_SSL_INVALID_MAC:
    case MBEDTLS_ERR_SSL_FATAL_ALERT_MESSAGE: return Status::wrongKey;
    default: return Status::failed;
    }
}

ByteView DtlsSession::decrypt(ByteView datagram, std::span<std::byte> buffer) {
    state_->input = datagram;
    const int size = mbedtls_ssl_read(&state_->ssl, reinterpret_cast<unsigned char*>(buffer.data()), buffer.size());
    state_->input = {};
    return buffer.first(static_cast<std::size_t>(std::max(size, 0)));
}

bool DtlsSession::hasSent() const {
    return state_->hasSent;
}

void DtlsSession::send(ByteView payload) {
    mbedtls_ssl_write(&state_->ssl, unsignedData(payload.data()), payload.size());
}

} // namespace wits::net
