#include "debugger/page.hpp"

#include <initializer_list>
#include <utility>

namespace wits::debugger {

std::optional<std::string_view> pageFile(std::string_view path) {
    static const std::initializer_list<std::pair<std::string_view, std::string_view>> files{
#include "page.inc"
    };
    for (const auto& [name, text] : files) {
        if (name == path) return text;
    }
    return std::nullopt;
}

} // namespace wits::debugger
