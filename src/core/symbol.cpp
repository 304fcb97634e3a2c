#include "wits/types.hpp"

#include <functional>
#include <mutex>
#include <set>

namespace wits {

// The one thing that worlds share. It only spells names: symbols have no order and are saved as text, so nothing
// about it can reach a result.
Symbol::Symbol(std::string_view text) {
    if (text.empty()) return;
    static std::mutex lock;
    // Never destroyed, so that a symbol stays readable while a host's own statics are torn down.
    static auto& spellings = *new std::set<std::string, std::less<>>;

    const std::scoped_lock guard(lock);
    auto found = spellings.find(text);
    if (found == spellings.end()) found = spellings.emplace(text).first;
    spelling_ = &*found;
}

} // namespace wits
