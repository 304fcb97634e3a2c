#include "script/memory/memories.hpp"

namespace wits::lua {
namespace {

struct Remembered {
    std::string name;
    std::string key;
    Value value;

    friend void serialize(Columns<Remembered>& columns) {
        columns.add("name", &Remembered::name);
        columns.add("key", &Remembered::key);
        columns.add("value", &Remembered::value);
    }
};

void listMemory(const std::string& name, const Memory& memory, std::vector<Remembered>& rows) {
    for (const auto& [key, value] : memory) rows.push_back({name, key, value});
}

} // namespace

const Memory& Memories::of(const std::string& name) const {
    const auto found = all_.find(name);
    return found != all_.end() ? found->second : none_;
}

void Memories::set(const std::string& name, std::string_view key, const Value& value) {
    if (file_ != nullptr && !replaying_) changes_[name].insert_or_assign(std::string(key), value);
    change(all_, name, key, value);
}

std::vector<LogLine> Memories::handOver() {
    if (file_ == nullptr || replaying_) return {};
    return file_->handOver(std::exchange(changes_, {}));
}

void Memories::serialize(Archive& archive) {
    std::vector<Remembered> rows;
    for (const auto& [name, memory] : all_) listMemory(name, memory, rows);
    archive.value("memory", rows);
    if (!archive.loading()) return;
    for (const Remembered& row : rows) change(all_, row.name, row.key, row.value);
}

void Memories::serialize(Archive& archive, const std::string& name) {
    std::vector<Remembered> before;
    listMemory(name, of(name), before);
    std::vector<Remembered> rows = archive.loading() ? std::vector<Remembered>() : before;
    archive.value("memory", rows);
    if (!archive.loading() || archive.failed()) return;
    for (const Remembered& row : before) set(name, row.key, {});
    for (const Remembered& row : rows) set(name, row.key, row.value);
}

} // namespace wits::lua
