// Converts Lua values to and from the forms that they have outside the sandbox: `PlainData` and JSON.
#pragma once

#include "core/archive.hpp"
#include "script/sandbox/stack.hpp"

namespace wits::lua {

/// A serializable graph of tables, strings, numbers and booleans, which keeps shared references and cycles. The form is
/// canonical, so it can be hashed: equal data gives equal rows.
struct PlainData {
    struct Cell {
        enum class Type : std::uint8_t { boolean = 0, integer = 1, number = 2, text = 3, table = 4 };

        Type type = Type::boolean;
        /// The bits of the value, or its index in `texts` or `tables`.
        std::uint64_t bits = 0;
    };
    struct Table {
        bool frozen = false;
        /// Alternating keys and values.
        std::vector<Cell> cells;
    };

    /// Oldest first, which preserves the order of tables that are used as keys. An empty list stands for nil.
    std::vector<Table> tables;
    std::vector<std::string> texts;
    std::uint32_t root = 0;

    /// Returns whether the data is well formed, as `pushPlainData` requires.
    [[nodiscard]] bool isValid() const;
};

void serialize(Columns<PlainData::Cell>& columns);
void serialize(Columns<PlainData::Table>& columns);
void serialize(Columns<PlainData>& columns);

/// Pops and packs a table. Anything that is not plain data is left out, and described in `losses` by its path from
/// `name`.
PlainData popPlainData(lua_State* lua, std::string_view name, std::vector<std::string>& losses);
void pushPlainData(lua_State* lua, const PlainData& data);

/// Converts the value at `index`. A table with the keys 1 to n becomes an array. Raises an error for a value that JSON
/// cannot hold.
Json jsonAt(lua_State* lua, int index);
void pushJson(lua_State* lua, const Json& json);

} // namespace wits::lua
