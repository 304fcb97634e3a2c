#include "core/symbol_table.hpp"

#include "core/immortal.hpp"
#include "core/memory_scope.hpp"
#include "wits/types.hpp"

#include <atomic>
#include <functional>
#include <mutex>
#include <optional>
#include <set>

namespace wits {
namespace {

/// All worlds share the table. It cannot affect a simulation's results, because symbols have no ordering and are saved
/// as text.
struct SymbolTable {
    std::mutex mutex;
    /// Optional, because some standard libraries allocate for an empty set.
    std::optional<std::set<std::string, std::less<>>> interned;
    std::atomic<bool> shutDown = false;
};

} // namespace

Symbol::Symbol(std::string_view text) {
    if (text.empty()) return;
    auto& table = immortal<SymbolTable>();
    const MemoryScope scope(Subsystem::symbols);
    const std::scoped_lock lock(table.mutex);
    auto& interned = table.interned ? *table.interned : table.interned.emplace();
    auto found = interned.find(text);
    if (found == interned.end()) found = interned.emplace(text).first;
    spelling_ = &*found;
}

void shutdown() {
    auto& table = immortal<SymbolTable>();
    const std::scoped_lock lock(table.mutex);
    table.interned.reset();
    table.shutDown = true;
}

bool core::hasShutDown() {
    return immortal<SymbolTable>().shutDown;
}

} // namespace wits
