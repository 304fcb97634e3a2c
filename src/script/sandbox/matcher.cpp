#include "script/sandbox/matcher.hpp"

#include "script/sandbox/sandbox.hpp"

namespace wits::lua {
namespace {

constexpr std::size_t stepsPerInstruction = 8;
constexpr int maxMatchDepth = 200;

/// Returns whether the class `%name` matches the character. Classes are ASCII, whatever the locale.
bool isInClass(char name, char character) {
    const auto within = [&](char first, char last) { return character >= first && character <= last; };
    const bool isLetter = within('a', 'z') || within('A', 'Z');
    const bool negated = name >= 'A' && name <= 'Z';
    switch (negated ? name - 'A' + 'a' : name) {
    case 'a': return isLetter != negated;
    case 'c': return (within('\0', '\x1f') || character == '\x7f') != negated;
    case 'd': return within('0', '9') != negated;
    case 'g': return within('!', '~') != negated;
    case 'l': return within('a', 'z') != negated;
    case 'p': return (within('!', '~') && !isLetter && !within('0', '9')) != negated;
    case 's': return (within('\t', '\r') || character == ' ') != negated;
    case 'u': return within('A', 'Z') != negated;
    case 'w': return (isLetter || within('0', '9')) != negated;
    case 'x': return (within('0', '9') || within('a', 'f') || within('A', 'F')) != negated;
    case 'z': return (character == '\0') != negated;
    default: return name == character;
    }
}

/// Returns whether the two characters start `%b`, `%f` or a back-reference.
bool isSpecial(char first, char second) {
    return first == '%' && (second == 'b' || second == 'f' || (second >= '0' && second <= '9'));
}

/// `set` is the text between the brackets.
bool isInSet(std::string_view set, char character) {
    const bool negated = set.starts_with('^');
    const auto code = [](char each) { return static_cast<unsigned char>(each); };
    for (std::size_t at = negated ? 1 : 0; at < set.size(); ++at) {
        bool found = set[at] == character;
        if (set[at] == '%') {
            found = isInClass(++at < set.size() ? set[at] : ']', character);
        } else if (at + 2 < set.size() && set[at + 1] == '-') {
            found = code(set[at]) <= code(character) && code(character) <= code(set[at + 2]);
            at += 2;
        }
        if (found) return !negated;
    }
    return negated;
}

} // namespace

void Matcher::chargeSteps(std::size_t steps) {
    unchargedSteps_ += steps;
    if (unchargedSteps_ >= 4 * stepsPerInstruction)
        charge(lua_, std::exchange(unchargedSteps_, 0) / stepsPerInstruction);
}

std::size_t Matcher::matchAt(std::size_t start) {
    count_ = depth_ = 0;
    const std::size_t end = matchRest(start, 0);
    if (end != noMatch) whole_ = subject_.substr(start, end - start);
    return end;
}

std::size_t Matcher::matchRest(std::size_t at, std::size_t item) {
    if (++depth_ > maxMatchDepth) raise(lua_, "pattern too complex");
    chargeSteps(1);
    const std::size_t end = matchItems(at, item);
    --depth_;
    return end;
}

std::size_t Matcher::matchItems(std::size_t at, std::size_t item) {
    while (item < pattern_.size() && at != noMatch) {
        chargeSteps(1);
        const char first = pattern_[item];
        if (first == '(') return openCapture(at, item + 1);
        if (first == ')') return closeCapture(at, item + 1);
        if (first == '$' && item + 1 == pattern_.size()) return at == subject_.size() ? at : noMatch;
        if (isSpecial(first, patternAt(item + 1))) {
            at = matchSpecial(at, item);
            continue;
        }
        const std::size_t end = endOfClass(item);
        const char suffix = patternAt(end);
        if (suffix != '?' && suffix != '*' && suffix != '+' && suffix != '-') {
            at = acceptsAt(item, end, at) ? at + 1 : noMatch;
            item = end;
        } else if (acceptsAt(item, end, at)) {
            return matchRepeated(at, item, end);
        } else {
            if (suffix == '+') return noMatch;
            item = end + 1;
        }
    }
    return at;
}

std::size_t Matcher::matchRepeated(std::size_t at, std::size_t item, std::size_t end) {
    const char suffix = pattern_[end];
    if (suffix == '-') {
        for (;; ++at) {
            const std::size_t found = matchRest(at, end + 1);
            if (found != noMatch || !acceptsAt(item, end, at)) return found;
        }
    }
    std::size_t furthest = at + 1;
    while (suffix != '?' && acceptsAt(item, end, furthest)) ++furthest;
    for (const std::size_t nearest = suffix == '+' ? at + 1 : at;; --furthest) {
        const std::size_t found = matchRest(furthest, end + 1);
        if (found != noMatch || furthest == nearest) return found;
    }
}

std::size_t Matcher::openCapture(std::size_t at, std::size_t item) {
    if (count_ == std::ssize(captures_)) raise(lua_, "too many captures");
    const bool isPosition = patternAt(item) == ')';
    captures_[count_++] = {isPosition ? Capture::Type::position : Capture::Type::open, at, at};
    const std::size_t found = matchRest(at, isPosition ? item + 1 : item);
    if (found == noMatch) --count_;
    return found;
}

std::size_t Matcher::closeCapture(std::size_t at, std::size_t item) {
    int index = count_ - 1;
    while (index >= 0 && captures_[index].type != Capture::Type::open) --index;
    if (index < 0) raise(lua_, "invalid pattern capture");
    captures_[index].type = Capture::Type::text;
    captures_[index].end = at;
    const std::size_t found = matchRest(at, item);
    if (found == noMatch) captures_[index].type = Capture::Type::open;
    return found;
}

std::size_t Matcher::matchSpecial(std::size_t at, std::size_t& item) {
    const char name = pattern_[item + 1];
    item += 2;
    if (name == 'b') {
        item += 2;
        if (item > pattern_.size()) raise(lua_, "malformed pattern (missing arguments to '%b')");
        return matchBalanced(at, pattern_[item - 2], pattern_[item - 1]);
    }
    if (name == 'f') {
        if (patternAt(item) != '[') raise(lua_, "missing '[' after '%f' in pattern");
        const std::size_t end = endOfClass(item);
        const std::size_t first = std::exchange(item, end);
        const bool before = accepts(first, end, at > 0 ? subject_[at - 1] : '\0');
        return !before && accepts(first, end, at < subject_.size() ? subject_[at] : '\0') ? at : noMatch;
    }
    const int index = name - '1';
    if (index < 0 || index >= count_ || captures_[index].type == Capture::Type::open)
        raise(lua_, std::string("invalid capture index %") + name + " in pattern");
    const Capture& capture = captures_[index];
    const std::string_view earlier = subject_.substr(capture.start, capture.end - capture.start);
    chargeSteps(1 + earlier.size() / 8);
    return capture.type == Capture::Type::text && subject_.substr(at).starts_with(earlier) ? at + earlier.size()
                                                                                           : noMatch;
}

std::size_t Matcher::matchBalanced(std::size_t at, char opener, char closer) {
    if (!subject_.substr(at).starts_with(opener)) return noMatch;
    for (int open = 1; ++at < subject_.size();) {
        chargeSteps(1);
        if (subject_[at] == closer) {
            if (--open == 0) return at + 1;
        } else if (subject_[at] == opener) {
            ++open;
        }
    }
    return noMatch;
}

std::size_t Matcher::endOfClass(std::size_t item) {
    if (pattern_[item] == '%' && item + 1 == pattern_.size()) raise(lua_, "malformed pattern (ends with '%')");
    if (pattern_[item] != '[') return item + (pattern_[item] == '%' ? 2 : 1);
    const std::size_t first = item + (patternAt(item + 1) == '^' ? 2 : 1);
    for (std::size_t at = first; at < pattern_.size(); at += pattern_[at] == '%' ? 2 : 1) {
        chargeSteps(1);
        if (pattern_[at] == ']' && at != first) return at + 1;
    }
    raise(lua_, "malformed pattern (missing ']')");
}

bool Matcher::accepts(std::size_t item, std::size_t end, char character) {
    chargeSteps(1 + (end - item) / 4);
    switch (pattern_[item]) {
    case '.': return true;
    case '%': return isInClass(pattern_[item + 1], character);
    case '[': return isInSet(pattern_.substr(item + 1, end - item - 2), character);
    default: return pattern_[item] == character;
    }
}

void Matcher::pushCapture(int index) const {
    if (index >= count_) {
        if (index > 0) raise(lua_, "invalid capture index %" + std::to_string(index + 1) + " in replacement string");
        push(lua_, whole_);
        return;
    }
    const Capture& capture = captures_[index];
    switch (capture.type) {
    case Capture::Type::open: raise(lua_, "unfinished capture");
    case Capture::Type::position: push(lua_, capture.start + 1); break;
    case Capture::Type::text: push(lua_, subject_.substr(capture.start, capture.end - capture.start)); break;
    }
}

int Matcher::pushCaptures() const {
    const int count = std::max(count_, 1);
    luaL_checkstack(lua_, count, "too many captures");
    charge(lua_, count);
    for (int index = 0; index < count; ++index) pushCapture(index);
    return count;
}

} // namespace wits::lua
