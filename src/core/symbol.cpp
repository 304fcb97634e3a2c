#include "wits/types.hpp"

#include <functional>
#include <mutex>
#include <set>

namespace wits {

// Interns the text in a table that all worlds share. The table cannot affect a simulation's results, because symbols
// have no ordering and are saved as text.
Symbol::Symbol(std::string_view text) {
    if (text.empty()) return;
    static std::mutex mutex;
    // Never destroyed, so that a symbol stays readable while a host's own statics are torn down.
    static auto& interned = *new std::set<std::string, std::less<>>;

    const std::scoped_lock lock(mutex);
    auto found = interned.find(text);
    if (found == interned.end()) found = interned.emplace(text).first;
    spelling_ = &*found;
}

} // namespace wits
