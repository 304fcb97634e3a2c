#pragma once

#include "core/archive.hpp"
#include "script/memory/memory_file.hpp"

namespace wits::lua {

/// The durable memory as one world has it. It is saved and hashed with the world; the file only fills it at the start,
/// and is told of changes.
class Memories {
public:
    /// `file` may be null.
    Memories(const bool& replaying, MemoryFile* file)
        : replaying_(replaying), file_(file), all_(file != nullptr ? file->contents() : MemoryByName()) {}

    [[nodiscard]] bool empty() const { return all_.empty(); }
    [[nodiscard]] const Memory& of(const std::string& name) const;
    /// An empty value deletes the key.
    void set(const std::string& name, std::string_view key, const Value& value);
    /// Without telling the file.
    void forgetAll() { all_.clear(); }

    /// Gives the file the changes since the last call, and answers with what it has to report.
    std::vector<LogLine> handOver();

    void serialize(Archive& archive);
    /// One character's. Loading it counts as changing it.
    void serialize(Archive& archive, const std::string& name);

private:
    const bool& replaying_;
    MemoryFile* file_;
    MemoryByName all_;
    MemoryByName changes_;
    Memory none_;
};

} // namespace wits::lua
