#pragma once

#include "script/memory/database.hpp"
#include "wits/scripts.hpp"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace wits::lua {

/// A write-behind cache of the database. A background thread does the writing, so that no step waits for the disk, and
/// retries writes that fail. It is thread-safe.
class MemoryFile {
public:
    /// Opens and reads the file. A transient read error gives a warning and null, because writing to a file that was
    /// not read would overwrite its values.
    static Result<std::unique_ptr<MemoryFile>> open(const std::string& path);

    MemoryFile(std::string path, Database database, MemoryByName contents);
    MemoryFile(const MemoryFile&) = delete;
    MemoryFile& operator=(const MemoryFile&) = delete;
    ~MemoryFile() { close(); }

    /// Returns all values, including submitted changes that are not written yet.
    [[nodiscard]] MemoryByName contents() const;
    /// Queues changes for writing; an empty value deletes its key. Returns the log messages since the last call.
    std::vector<LogLine> submit(const MemoryByName& changes);
    /// Makes a last attempt to write, stops the thread, and returns the remaining log messages.
    std::vector<LogLine> close();

private:
    void writeLoop();
    void addMessage(LogLine::Level level, std::string text);

    const std::string path_;
    /// Used only by the writer thread.
    Database database_;

    mutable std::mutex mutex_;
    std::condition_variable closed_;
    MemoryByName contents_;
    MemoryByName unwritten_;
    std::vector<LogLine> messages_;
    bool closing_ = false;

    std::thread writer_;
};

/// Sets a key, or deletes it for an empty value. A character with no keys has no entry.
void applyChange(MemoryByName& all, const std::string& name, std::string_view key, const Value& value);

} // namespace wits::lua
