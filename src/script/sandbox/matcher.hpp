#pragma once

#include "script/sandbox/stack.hpp"

#include <array>

namespace wits::lua {

/// Lua's patterns, matched under the budget. The stock matcher can backtrack for years without running an instruction.
class Matcher {
public:
    static constexpr std::size_t noMatch = std::string_view::npos;

    /// Both texts must outlive it.
    Matcher(lua_State* lua, std::string_view subject, std::string_view pattern)
        : lua_(lua), subject_(subject), pattern_(pattern) {}

    /// Where a match that begins at `start` ends.
    std::size_t matchAt(std::size_t start);

    // These are about the last match.

    [[nodiscard]] int captureCount() const { return count_; }
    /// A pattern with no capture has the whole match as its first.
    void pushCapture(int index) const;
    /// Answers with how many it pushed.
    [[nodiscard]] int pushCaptures() const;

private:
    struct Capture {
        enum class Kind : std::uint8_t { open, text, position };

        Kind kind;
        std::size_t start;
        std::size_t end;
    };

    // `at` is an offset into the subject, and `item` one into the pattern.
    std::size_t matchRest(std::size_t at, std::size_t item);
    std::size_t matchItems(std::size_t at, std::size_t item);
    std::size_t matchRepeated(std::size_t at, std::size_t item, std::size_t end);
    std::size_t openCapture(std::size_t at, std::size_t item);
    std::size_t closeCapture(std::size_t at, std::size_t item);
    /// Matches `%b`, `%f` or a back-reference, and moves `item` past it.
    std::size_t matchSpecial(std::size_t at, std::size_t& item);
    std::size_t matchBalanced(std::size_t at, char opener, char closer);

    /// The pattern's character, or 0 past its end.
    [[nodiscard]] char letter(std::size_t item) const { return item < pattern_.size() ? pattern_[item] : '\0'; }
    /// Just past the character, class or set that starts at `item`.
    std::size_t endOfClass(std::size_t item);
    bool accepts(std::size_t item, std::size_t end, char character);
    bool acceptsAt(std::size_t item, std::size_t end, std::size_t at) {
        return at < subject_.size() && accepts(item, end, subject_[at]);
    }
    void spend(std::size_t steps);

    lua_State* lua_;
    std::string_view subject_;
    std::string_view pattern_;
    std::string_view whole_;
    std::array<Capture, 32> captures_{};
    int count_ = 0;
    int depth_ = 0;
    std::size_t unpaid_ = 0;
};

} // namespace wits::lua
