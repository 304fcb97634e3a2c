#include "viewer/editing/json_spans.hpp"

#include <algorithm>

namespace wits::viewer {
namespace {

using namespace std::string_view_literals;

std::size_t skipBlanks(std::string_view text, std::size_t at) {
    for (std::size_t before = std::string_view::npos; at != before;) {
        before = at;
        at = commentEnd(text, std::min(text.find_first_not_of(" \t\r\n", at), text.size()));
    }
    return at;
}

std::size_t scalarEnd(std::string_view text, std::size_t at) {
    if (text[at] != '"') return std::min(text.find_first_of(" \t\r\n,]}/\0"sv, at), text.size());
    for (++at; text[at] != '"';) at += text[at] == '\\' ? 2 : 1;
    return at + 1;
}

JsonSpan spanFrom(std::string_view text, std::size_t entry, const Json& value, bool hasKey) {
    JsonSpan span{&value, entry, hasKey ? skipBlanks(text, skipBlanks(text, scalarEnd(text, entry)) + 1) : entry};
    const bool isObject = value.is(Json::Type::object);
    if (!isObject && !value.is(Json::Type::array)) {
        span.end = scalarEnd(text, span.begin);
        return span;
    }
    std::size_t at = skipBlanks(text, span.begin + 1);
    for (std::size_t index = 0; index < value.members().size() + value.items().size(); ++index) {
        JsonSpan& child = span.children.emplace_back(
            spanFrom(text, at, isObject ? value.members()[index].value : value.items()[index], isObject));
        at = skipBlanks(text, child.end);
        if (text[at] != ',') continue;
        child.comma = at;
        at = skipBlanks(text, at + 1);
    }
    span.end = at + 1;
    return span;
}

} // namespace

std::size_t commentEnd(std::string_view text, std::size_t at) {
    if (text.substr(at, 2) == "//") return std::min(text.find_first_of("\r\n", at), text.size());
    return text.substr(at, 2) == "/*" ? std::min(text.find("*/", at + 2), text.size() - 2) + 2 : at;
}

JsonSpan spansOf(std::string_view text, const Json& root) {
    constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
    std::size_t start = 0;
    while (text.substr(start).starts_with(byteOrderMark)) start += byteOrderMark.size();
    return spanFrom(text, skipBlanks(text, start), root, false);
}

} // namespace wits::viewer
