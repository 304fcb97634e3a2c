#include "script/memory/persistent_store.hpp"

namespace wits::lua {
namespace {

struct MemoryRow {
    std::string name;
    std::string key;
    Value value;

    friend void serialize(Columns<MemoryRow>& columns) {
        columns.add("name", &MemoryRow::name);
        columns.add("key", &MemoryRow::key);
        columns.add("value", &MemoryRow::value);
    }
};

void listMemory(const std::string& name, const Memory& memory, std::vector<MemoryRow>& rows) {
    for (const auto& [key, value] : memory) rows.push_back({name, key, value});
}

} // namespace

const Memory& PersistentStore::of(const std::string& name) const {
    const auto found = all_.find(name);
    return found != all_.end() ? found->second : none_;
}

void PersistentStore::set(const std::string& name, std::string_view key, const Value& value) {
    if (file_ != nullptr && !replaying_) changes_[name].insert_or_assign(std::string(key), value);
    applyChange(all_, name, key, value);
}

std::vector<LogLine> PersistentStore::flush() {
    if (file_ == nullptr || replaying_) return {};
    return file_->submit(std::exchange(changes_, {}));
}

void PersistentStore::serialize(Archive& archive) {
    std::vector<MemoryRow> rows;
    for (const auto& [name, memory] : all_) listMemory(name, memory, rows);
    archive.value("memory", rows);
    if (!archive.loading()) return;
    for (const MemoryRow& row : rows) applyChange(all_, row.name, row.key, row.value);
}

void PersistentStore::serialize(Archive& archive, const std::string& name) {
    std::vector<MemoryRow> before;
    listMemory(name, of(name), before);
    std::vector<MemoryRow> rows = archive.loading() ? std::vector<MemoryRow>() : before;
    archive.value("memory", rows);
    if (!archive.loading() || archive.failed()) return;
    for (const MemoryRow& row : before) set(name, row.key, {});
    for (const MemoryRow& row : rows) set(name, row.key, row.value);
}

} // namespace wits::lua
