#include "script/memory/database.hpp"

#include <sqlite3.h>

#include <filesystem>

namespace wits::lua {
namespace {

/// With a write-ahead log, a commit survives a crash of the process without waiting for the disk, and readers never
/// block it.
constexpr const char* schemaSql = R"(
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    CREATE TABLE IF NOT EXISTS wits_memory (
        name TEXT NOT NULL, key TEXT NOT NULL, value NOT NULL, is_boolean INTEGER NOT NULL DEFAULT 0,
        PRIMARY KEY (name, key)
    ) WITHOUT ROWID)";

constexpr int lockWaitMilliseconds = 250;

using Statement = std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)>;

/// Returns null on failure.
Statement prepare(sqlite3* connection, const char* sql) {
    sqlite3_stmt* statement = nullptr;
    sqlite3_prepare_v2(connection, sql, -1, &statement, nullptr);
    return {statement, sqlite3_finalize};
}

void bindText(sqlite3_stmt* statement, int index, std::string_view text) {
    sqlite3_bind_text(statement, index, text.data(), static_cast<int>(text.size()), nullptr);
}

void bindValue(sqlite3_stmt* statement, const Value& value) {
    if (value.is(Value::Type::text)) {
        bindText(statement, 3, value.text());
    } else if (value.is(Value::Type::number)) {
        sqlite3_bind_double(statement, 3, value.number());
    } else {
        sqlite3_bind_int64(statement, 3, value.boolean() ? 1 : value.integer());
    }
    sqlite3_bind_int(statement, 4, value.is(Value::Type::boolean) ? 1 : 0);
}

std::string textIn(sqlite3_stmt* row, int column) {
    const auto* text = reinterpret_cast<const char*>(sqlite3_column_text(row, column));
    return text != nullptr ? std::string(text, sqlite3_column_bytes(row, column)) : std::string();
}

Value valueIn(sqlite3_stmt* row) {
    if (sqlite3_column_int(row, 3) != 0) return sqlite3_column_int64(row, 2) != 0;
    switch (sqlite3_column_type(row, 2)) {
    case SQLITE_INTEGER: return sqlite3_column_int64(row, 2);
    case SQLITE_FLOAT: return sqlite3_column_double(row, 2);
    default: return textIn(row, 2);
    }
}

} // namespace

void Database::Closer::operator()(sqlite3* connection) const {
    sqlite3_close(connection);
}

Database::Error Database::lastError() const {
    const int code = sqlite3_errcode(connection_.get());
    return {sqlite3_errmsg(connection_.get()), code == SQLITE_BUSY || code == SQLITE_FULL || code == SQLITE_IOERR};
}

bool Database::execute(const char* sql) const {
    return sqlite3_exec(connection_.get(), sql, nullptr, nullptr, nullptr) == SQLITE_OK;
}

std::optional<Database::Error> Database::open(const std::string& path) {
    std::error_code ignored;
    const auto status = std::filesystem::status(std::u8string(path.begin(), path.end()), ignored);
    if (exists(status) && !is_regular_file(status)) return Error{"it is not a plain file"};
    // SQLite would read these names as a URI and as an in-memory database.
    const std::string name = path.starts_with("file:") || path.starts_with(':') ? "./" + path : path;
    sqlite3* connection = nullptr;
    const int code = sqlite3_open_v2(name.c_str(), &connection, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, nullptr);
    connection_.reset(connection);
    if (code != SQLITE_OK) return lastError();
    sqlite3_busy_timeout(connection, lockWaitMilliseconds);
    return {};
}

std::optional<Database::Error> Database::read(MemoryByName& all) {
    const Statement table = prepare(connection_.get(), "SELECT 1 FROM sqlite_master WHERE name = 'wits_memory'");
    int code = table ? sqlite3_step(table.get()) : SQLITE_ERROR;
    if (code == SQLITE_DONE) return {};
    if (code != SQLITE_ROW) return lastError();
    const Statement rows = prepare(connection_.get(), "SELECT name, key, value, is_boolean FROM wits_memory");
    while (rows && (code = sqlite3_step(rows.get())) == SQLITE_ROW)
        all[textIn(rows.get(), 0)][textIn(rows.get(), 1)] = valueIn(rows.get());
    return code == SQLITE_DONE ? std::nullopt : std::optional(lastError());
}

std::optional<Database::Error> Database::write(const MemoryByName& changes) {
    hasSchema_ = hasSchema_ || execute(schemaSql);
    if (!hasSchema_ || !execute("BEGIN IMMEDIATE")) return lastError();
    std::optional<Error> failed = writeRows(changes);
    if (!failed && !execute("COMMIT")) failed = lastError();
    if (failed) static_cast<void>(execute("ROLLBACK")); // SQLite may have rolled back already.
    return failed;
}

std::optional<Database::Error> Database::writeRows(const MemoryByName& changes) const {
    const Statement set = prepare(connection_.get(), "INSERT OR REPLACE INTO wits_memory VALUES (?1, ?2, ?3, ?4)");
    if (!set) return lastError();
    const Statement erase = prepare(connection_.get(), "DELETE FROM wits_memory WHERE name = ?1 AND key = ?2");
    if (!erase) return lastError();
    for (const auto& [name, memory] : changes) {
        for (const auto& [key, value] : memory) {
            sqlite3_stmt* statement = value.is(Value::Type::none) ? erase.get() : set.get();
            bindText(statement, 1, name);
            bindText(statement, 2, key);
            if (statement == set.get()) bindValue(statement, value);
            if (sqlite3_step(statement) != SQLITE_DONE) return lastError();
            sqlite3_reset(statement);
        }
    }
    return {};
}

} // namespace wits::lua
