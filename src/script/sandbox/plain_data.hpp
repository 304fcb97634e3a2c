// Lua values on their way out of the sandbox, and back.
#pragma once

#include "core/archive.hpp"
#include "script/sandbox/stack.hpp"

namespace wits::lua {

/// Tables, strings, numbers and booleans, with their sharing and their cycles. Equal data gives equal rows, whatever
/// its history, so these can be hashed.
struct PlainData {
    struct Cell {
        enum class Type : std::uint8_t { boolean = 0, integer = 1, number = 2, text = 3, table = 4 };

        Type type = Type::boolean;
        /// The value's own, or its index among `texts` or `tables`.
        std::uint64_t bits = 0;
    };
    struct Table {
        bool frozen = false;
        /// Keys and values in turn.
        std::vector<Cell> cells;
    };

    /// From the oldest, which keeps their order as keys. None stands for nil.
    std::vector<Table> tables;
    std::vector<std::string> texts;
    std::uint32_t root = 0;

    /// Whether `pushPlainData` can take it.
    [[nodiscard]] bool isSound() const;
};

void serialize(Columns<PlainData::Cell>& columns);
void serialize(Columns<PlainData::Table>& columns);
void serialize(Columns<PlainData>& columns);

/// Pops a table. What has to be left out is described in `losses`, by its path from `name`.
PlainData popPlainData(lua_State* lua, std::string_view name, std::vector<std::string>& losses);
void pushPlainData(lua_State* lua, const PlainData& data);

/// A table whose keys are 1 to n is an array. Raises an error for what JSON cannot hold.
Json jsonAt(lua_State* lua, int index);
void pushJson(lua_State* lua, const Json& json);

} // namespace wits::lua
