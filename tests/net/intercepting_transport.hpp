#pragma once

#include "wits/transport.hpp"

#include <deque>
#include <functional>

namespace wits {

/// Wraps a transport so that a test can delay what arrives and modify what is sent.
class InterceptingTransport final : public Transport {
public:
    explicit InterceptingTransport(std::unique_ptr<Transport> inner) : inner_(std::move(inner)) {}

    [[nodiscard]] PeerId self() const override { return inner_->self(); }
    void drop(PeerId peer, std::string_view reason) override { inner_->drop(peer, reason); }

    void send(PeerId to, Delivery delivery, std::span<const std::byte> bytes) override {
        std::vector<std::byte> message(bytes.begin(), bytes.end());
        if (modifyOutgoing) modifyOutgoing(message);
        inner_->send(to, delivery, message);
    }

    std::optional<Arrival> receive() override {
        if (!shouldHold && !held.empty()) {
            Arrival next = std::move(held.front());
            held.pop_front();
            return next;
        }
        std::optional<Arrival> next = inner_->receive();
        for (; next && shouldHold && shouldHold(*next); next = inner_->receive()) held.push_back(*std::move(next));
        return next;
    }

    std::function<bool(const Arrival&)> shouldHold;
    std::deque<Arrival> held;
    std::function<void(std::vector<std::byte>&)> modifyOutgoing;

private:
    std::unique_ptr<Transport> inner_;
};

} // namespace wits
