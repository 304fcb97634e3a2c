#pragma once

#include "wits/transport.hpp"

#include <deque>
#include <functional>

namespace wits {

/// A game's own transport, over another: it can hold back what arrives, and change what is sent.
class Tap final : public Transport {
public:
    explicit Tap(std::unique_ptr<Transport> inner) : inner_(std::move(inner)) {}

    [[nodiscard]] PeerId self() const override { return inner_->self(); }
    void drop(PeerId peer, std::string_view reason) override { inner_->drop(peer, reason); }

    void send(PeerId to, Delivery delivery, std::span<const std::byte> bytes) override {
        std::vector<std::byte> message(bytes.begin(), bytes.end());
        if (alters) alters(message);
        inner_->send(to, delivery, message);
    }

    std::optional<Arrival> receive() override {
        if (!holds && !held.empty()) {
            Arrival next = std::move(held.front());
            held.pop_front();
            return next;
        }
        std::optional<Arrival> next = inner_->receive();
        for (; next && holds && holds(*next); next = inner_->receive()) held.push_back(*std::move(next));
        return next;
    }

    std::function<bool(const Arrival&)> holds;
    std::deque<Arrival> held;
    std::function<void(std::vector<std::byte>&)> alters;

private:
    std::unique_ptr<Transport> inner_;
};

} // namespace wits
