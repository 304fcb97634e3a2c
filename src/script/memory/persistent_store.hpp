#pragma once

#include "core/archive.hpp"
#include "script/memory/memory_file.hpp"

namespace wits::lua {

/// One world's copy of the values behind the `memory` module. It is saved and hashed with the world. The file only
/// supplies the initial values and receives the changes.
class PersistentStore {
public:
    /// `file` may be null.
    PersistentStore(const bool& replaying, MemoryFile* file)
        : replaying_(replaying), file_(file), all_(file != nullptr ? file->contents() : MemoryByName()) {}

    [[nodiscard]] bool empty() const { return all_.empty(); }
    [[nodiscard]] const Memory& of(const std::string& name) const;
    /// An empty value deletes the key.
    void set(const std::string& name, std::string_view key, const Value& value);
    /// Removes all values, but leaves the file as it is.
    void clear() { all_.clear(); }

    /// Submits the changes since the last call to the file, and returns the file's log messages.
    std::vector<LogLine> flush();

    void serialize(Archive& archive);
    /// Saves or loads one character's values. Loaded values count as changes, and so reach the file.
    void serialize(Archive& archive, const std::string& name);

private:
    const bool& replaying_;
    MemoryFile* file_;
    MemoryByName all_;
    MemoryByName changes_;
    Memory none_;
};

} // namespace wits::lua
