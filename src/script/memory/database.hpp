#pragma once

#include "wits/value.hpp"

#include <map>
#include <memory>
#include <optional>

struct sqlite3;

namespace wits::lua {

/// One character's memory, by key.
using Memory = std::map<std::string, Value, std::less<>>;
/// By the characters' names.
using MemoryByName = std::map<std::string, Memory, std::less<>>;

/// The durable memory as SQLite holds it. One thread uses it at a time.
class Database {
public:
    struct Fault {
        std::string message;
        /// It may pass, as a lock or a full disk may.
        bool passing = false;
    };

    /// Makes the file if there is none.
    std::optional<Fault> open(const std::string& path);
    std::optional<Fault> read(MemoryByName& all);
    /// All of the changes or none. An empty value deletes its key.
    std::optional<Fault> write(const MemoryByName& changes);

private:
    struct Closer {
        void operator()(sqlite3* connection) const;
    };

    [[nodiscard]] Fault fault() const;
    [[nodiscard]] bool execute(const char* sql) const;
    [[nodiscard]] std::optional<Fault> writeRows(const MemoryByName& changes) const;

    std::unique_ptr<sqlite3, Closer> connection_;
    bool laidOut_ = false;
};

} // namespace wits::lua
