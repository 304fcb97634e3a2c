#pragma once

#include "script/memory/database.hpp"
#include "wits/scripts.hpp"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace wits::lua {

/// Writes changes to the database on a thread of its own, so that no step waits for the disk. What cannot be written is
/// kept, and tried again. Any thread may call it.
class MemoryFile {
public:
    /// A file that cannot be read just now gives a warning and null: writing to it unread would overwrite what it
    /// holds.
    static Result<std::unique_ptr<MemoryFile>> open(const std::string& path);

    MemoryFile(std::string path, Database database, MemoryByName contents);
    MemoryFile(const MemoryFile&) = delete;
    MemoryFile& operator=(const MemoryFile&) = delete;
    ~MemoryFile() { close(); }

    /// With every change that has been handed over.
    [[nodiscard]] MemoryByName contents() const;
    /// An empty value deletes its key. Answers with what there is to report since the last call.
    std::vector<LogLine> handOver(const MemoryByName& changes);
    /// Tries once more to write what is left, and answers as `handOver` does.
    std::vector<LogLine> close();

private:
    void keepWriting();
    void note(LogLine::Level level, std::string text);

    const std::string path_;
    /// The writer's alone.
    Database database_;

    mutable std::mutex mutex_;
    std::condition_variable closed_;
    MemoryByName contents_;
    MemoryByName unwritten_;
    std::vector<LogLine> news_;
    bool closing_ = false;

    std::thread writer_;
};

/// Sets a key, or deletes it for an empty value. A character with no keys has no entry.
void change(MemoryByName& all, const std::string& name, std::string_view key, const Value& value);

} // namespace wits::lua
