#pragma once

#include "wits/value.hpp"

#include <map>
#include <memory>
#include <optional>

struct sqlite3;

namespace wits::lua {

/// One character's persistent values, by key.
using Memory = std::map<std::string, Value, std::less<>>;
/// Every character's persistent values, by character name.
using MemoryByName = std::map<std::string, Memory, std::less<>>;

/// The SQLite database behind the `memory` module. Only one thread may use it at a time.
class Database {
public:
    struct Error {
        std::string message;
        /// Whether a retry may succeed, as after a lock or a full disk.
        bool transient = false;
    };

    /// Creates the file if it does not exist.
    std::optional<Error> open(const std::string& path);
    std::optional<Error> read(MemoryByName& all);
    /// Writes the changes in one transaction. An empty value deletes its key.
    std::optional<Error> write(const MemoryByName& changes);

private:
    struct Closer {
        void operator()(sqlite3* connection) const;
    };

    [[nodiscard]] Error lastError() const;
    [[nodiscard]] bool execute(const char* sql) const;
    [[nodiscard]] std::optional<Error> writeRows(const MemoryByName& changes) const;

    std::unique_ptr<sqlite3, Closer> connection_;
    bool hasSchema_ = false;
};

} // namespace wits::lua
