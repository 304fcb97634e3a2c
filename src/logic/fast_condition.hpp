#pragma once

#include "logic/comparison.hpp"
#include "wits/blackboard.hpp"

namespace wits {

/// A comparison of a blackboard key with a constant number or boolean. Behaviour trees spend most of their time on
/// these, so it is reduced to one range check on the value's bits. That applies while the key is in its predicted slot
/// and has the constant's type; otherwise the interpreter falls back on the node's leaf.
class FastCondition {
public:
    /// Returns nothing if the comparison cannot be reduced to a range check.
    static std::optional<FastCondition> of(Symbol key, logic::Comparison comparison, const Value& constant);

    [[nodiscard]] Symbol key() const { return key_; }
    /// Sets the index of the blackboard entry in which the key is expected.
    void predictSlot(std::uint32_t slot) { offset_ = slot * static_cast<std::uint32_t>(sizeof(Blackboard::Entry)); }

    /// The parts of a blackboard that `find` reads, cached over a series of conditions.
    struct BlackboardView {
        explicit BlackboardView(const Blackboard& blackboard)
            : entries(std::as_bytes(std::span(blackboard.entries_))), now(blackboard.now_) {}

        std::span<const std::byte> entries;
        Duration now;
    };

    /// Returns the key's value, or null if it is not in the predicted slot, has expired or has another type.
    [[nodiscard]] const Value* find(const BlackboardView& view) const {
        if (offset_ >= view.entries.size()) [[unlikely]]
            return nullptr;
        const auto& entry = *reinterpret_cast<const Blackboard::Entry*>(view.entries.data() + offset_);
        if (entry.key != key_ || entry.expires <= view.now || !entry.value.is(type_)) [[unlikely]]
            return nullptr;
        return &entry.value;
    }

    [[nodiscard]] bool passes(const Value& value) const { return rankOf(value) - low_ <= width_; }

private:
    /// Maps a value to an integer that increases with it, modulo 2^64. The bits of a negative double decrease as it
    /// increases, so they are flipped.
    [[nodiscard]] std::uint64_t rankOf(const Value& value) const {
        std::int64_t bits = 0;
        std::memcpy(&bits, value.bits_.data(), sizeof bits);
        return static_cast<std::uint64_t>(bits ^ ((bits >> 63) & flipMask_));
    }

    Symbol key_;
    std::int64_t flipMask_ = 0;
    std::uint64_t low_ = 0;
    std::uint64_t width_ = 0;
    std::uint32_t offset_ = UINT32_MAX;
    Value::Type type_ = Value::Type::none;
};

} // namespace wits
