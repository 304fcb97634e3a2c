#pragma once

#include "script/sandbox/stack.hpp"

#include <array>

namespace wits::lua {

/// A backtracking matcher for Lua patterns that charges its work to the budget. Lua's own matcher can take exponential
/// time without running a single instruction.
class Matcher {
public:
    static constexpr std::size_t noMatch = std::string_view::npos;

    /// `subject` and `pattern` must outlive the matcher.
    Matcher(lua_State* lua, std::string_view subject, std::string_view pattern)
        : lua_(lua), subject_(subject), pattern_(pattern) {}

    /// Returns the end offset of a match that begins at `start`, or `noMatch`.
    std::size_t matchAt(std::size_t start);

    // The captures of the last match.

    [[nodiscard]] int captureCount() const { return count_; }
    /// Pushes one capture. In a pattern without captures, capture 0 is the whole match.
    void pushCapture(int index) const;
    /// Pushes all captures, and returns their number.
    [[nodiscard]] int pushCaptures() const;

private:
    struct Capture {
        enum class Type : std::uint8_t { open, text, position };

        Type type;
        std::size_t start;
        std::size_t end;
    };

    // `at` is an offset into the subject, and `item` an offset into the pattern. Each returns the end of its match, or
    // `noMatch`.
    std::size_t matchRest(std::size_t at, std::size_t item);
    std::size_t matchItems(std::size_t at, std::size_t item);
    std::size_t matchRepeated(std::size_t at, std::size_t item, std::size_t end);
    std::size_t openCapture(std::size_t at, std::size_t item);
    std::size_t closeCapture(std::size_t at, std::size_t item);
    /// Matches `%b`, `%f` or a back-reference, and moves `item` past it.
    std::size_t matchSpecial(std::size_t at, std::size_t& item);
    std::size_t matchBalanced(std::size_t at, char opener, char closer);

    /// Returns the pattern's character at `item`, or 0 past the end.
    [[nodiscard]] char patternAt(std::size_t item) const { return item < pattern_.size() ? pattern_[item] : '\0'; }
    /// Returns the offset just past the character, class or set that starts at `item`.
    std::size_t endOfClass(std::size_t item);
    bool accepts(std::size_t item, std::size_t end, char character);
    bool acceptsAt(std::size_t item, std::size_t end, std::size_t at) {
        return at < subject_.size() && accepts(item, end, subject_[at]);
    }
    void chargeSteps(std::size_t steps);

    lua_State* lua_;
    std::string_view subject_;
    std::string_view pattern_;
    std::string_view whole_;
    std::array<Capture, 32> captures_{};
    int count_ = 0;
    int depth_ = 0;
    std::size_t unchargedSteps_ = 0;
};

} // namespace wits::lua
