#pragma once

#include "logic/comparison.hpp"
#include "wits/blackboard.hpp"

namespace wits {

/// A comparison of a key with a fixed number or boolean. Trees spend most of their time on these, so it is reduced to
/// one range check on the value's bits, for as long as the key holds that type at the place where it is expected.
class QuickTest {
public:
    /// Nothing, for a comparison that has no such form.
    static std::optional<QuickTest> of(Symbol key, logic::Comparison comparison, const Value& fixed);

    [[nodiscard]] Symbol key() const { return key_; }
    /// Where on a blackboard to look first.
    void expectAt(std::uint32_t place) { offset_ = place * static_cast<std::uint32_t>(sizeof(Blackboard::Entry)); }

    /// What `find` reads of a blackboard, to keep at hand over a run of tests.
    struct Board {
        explicit Board(const Blackboard& blackboard)
            : entries(std::as_bytes(std::span(blackboard.entries_))), now(blackboard.now_) {}

        std::span<const std::byte> entries;
        Duration now;
    };

    /// The value, if it is one that `passes` can judge.
    [[nodiscard]] const Value* find(const Board& board) const {
        if (offset_ >= board.entries.size()) [[unlikely]]
            return nullptr;
        const auto& entry = *reinterpret_cast<const Blackboard::Entry*>(board.entries.data() + offset_);
        if (entry.key != key_ || entry.expires <= board.now || !entry.value.is(type_)) [[unlikely]]
            return nullptr;
        return &entry.value;
    }

    [[nodiscard]] bool passes(const Value& value) const { return rankOf(value) - low_ <= width_; }

private:
    /// Counts up with the value, wrapping at zero. The bits of a negative double count the other way, and are flipped.
    [[nodiscard]] std::uint64_t rankOf(const Value& value) const {
        std::int64_t bits = 0;
        std::memcpy(&bits, value.bits_.data(), sizeof bits);
        return static_cast<std::uint64_t>(bits ^ ((bits >> 63) & flip_));
    }

    Symbol key_;
    std::int64_t flip_ = 0;
    std::uint64_t low_ = 0;
    std::uint64_t width_ = 0;
    std::uint32_t offset_ = UINT32_MAX;
    Value::Type type_ = Value::Type::none;
};

} // namespace wits
