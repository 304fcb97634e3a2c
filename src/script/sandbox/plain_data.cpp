#include "script/sandbox/plain_data.hpp"

#include "script/sandbox/sandbox.hpp"
#include "script/sandbox/tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace wits::lua {
namespace {

using CellType = PlainData::Cell::Type;

/// Packs tables breadth first, so that deep nesting cannot overflow the stack.
class Packer {
public:
    Packer(lua_State* lua, std::string_view name, std::vector<std::string>& losses)
        : lua_(lua), name_(name), losses_(losses) {}

    PlainData pop() {
        lua_newtable(lua_);
        queue_ = lua_gettop(lua_);
        cellAt(queue_ - 1);
        for (; current_ < data_.tables.size(); ++current_) packTable();
        lua_pop(lua_, 2);
        sortByAge();
        return std::move(data_);
    }

private:
    /// The path by which a table was first reached, for messages, and its allocation serial number.
    struct Origin {
        std::uint64_t serial;
        std::size_t parent;
        std::string key;
    };

    std::optional<PlainData::Cell> cellAt(int index) {
        switch (lua_type(lua_, index)) {
        case LUA_TBOOLEAN: return {{CellType::boolean, isTrue(lua_, index) ? 1U : 0U}};
        case LUA_TNUMBER:
            if (lua_isinteger(lua_, index) != 0)
                return {{CellType::integer, static_cast<std::uint64_t>(lua_tointeger(lua_, index))}};
            return {{CellType::number, std::bit_cast<std::uint64_t>(lua_tonumber(lua_, index))}};
        case LUA_TSTRING: {
            const auto [found, added] = textIndex_.try_emplace(textAt(lua_, index), data_.texts.size());
            if (added) data_.texts.emplace_back(found->first);
            return {{CellType::text, found->second}};
        }
        case LUA_TTABLE: {
            const void* table = lua_topointer(lua_, index);
            const auto [found, added] = tableIndex_.try_emplace(table, data_.tables.size());
            if (added) {
                origins_.push_back({Heap::serialOf(table), current_, data_.tables.empty() ? "" : keyAsStep()});
                data_.tables.emplace_back();
                lua_pushvalue(lua_, index);
                lua_rawseti(lua_, queue_, std::ssize(data_.tables));
            }
            return {{CellType::table, found->second}};
        }
        default: return {};
        }
    }

    void packTable() {
        lua_rawgeti(lua_, queue_, static_cast<lua_Integer>(current_) + 1);
        data_.tables[current_].frozen = isFrozen(lua_, -1);
        if (hasMetatable(lua_, -1)) recordLoss("", "has a metatable");
        pushContents(lua_, -1);
        const lua_Integer count = pushSortedKeys(lua_, -1);
        for (lua_Integer at = 1; at <= count; ++at, lua_pop(lua_, 2)) {
            lua_rawgeti(lua_, -1, at);
            lua_pushvalue(lua_, -1);
            lua_rawget(lua_, -4);
            if (!isPlain(-2)) {
                recordLoss("", fmt::format("has a {} as a key", luaL_typename(lua_, -2)));
            } else if (!isPlain(-1)) {
                recordLoss(keyAsStep(), fmt::format("is a {}", luaL_typename(lua_, -1)));
            } else {
                for (const PlainData::Cell cell : {*cellAt(-2), *cellAt(-1)})
                    data_.tables[current_].cells.push_back(cell);
            }
        }
        lua_settop(lua_, queue_);
    }

    [[nodiscard]] bool isPlain(int index) const {
        return lua_isstring(lua_, index) != 0 || lua_isboolean(lua_, index) || lua_istable(lua_, index);
    }

    /// Formats the key of the key-value pair on top of the stack as one step of a path.
    [[nodiscard]] std::string keyAsStep() const {
        if (isText(lua_, -2)) return fmt::format(".{}", textAt(lua_, -2).substr(0, 40));
        return lua_isinteger(lua_, -2) != 0 ? fmt::format("[{}]", lua_tointeger(lua_, -2)) : "[?]";
    }

    void recordLoss(std::string path, std::string_view what) {
        if (losses_.size() >= 8) return;
        std::size_t table = current_;
        for (; table != 0 && path.size() < 200; table = origins_[table].parent) path.insert(0, origins_[table].key);
        losses_.push_back(fmt::format("{}{}{} {}", name_, table != 0 ? ".." : "", path, what));
    }

    void sortByAge() {
        std::vector<std::uint32_t> order(origins_.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::sort(order, {}, [&](std::uint32_t each) { return origins_[each].serial; });
        std::vector<std::uint32_t> moved(order.size());
        for (std::uint32_t at = 0; at < order.size(); ++at) moved[order[at]] = at;
        std::vector<PlainData::Table> tables(order.size());
        for (std::size_t at = 0; at < order.size(); ++at) {
            for (PlainData::Cell& cell : data_.tables[at].cells) {
                if (cell.type == CellType::table) cell.bits = moved[static_cast<std::size_t>(cell.bits)];
            }
            tables[moved[at]] = std::move(data_.tables[at]);
        }
        data_.tables = std::move(tables);
        data_.root = moved.front();
    }

    lua_State* lua_;
    std::string_view name_;
    std::vector<std::string>& losses_;
    PlainData data_;
    std::vector<Origin> origins_;
    std::size_t current_ = 0;
    /// The stack index of the list of tables found so far.
    int queue_ = 0;
    // These are never iterated, so their order cannot affect determinism.
    std::unordered_map<const void*, std::size_t> tableIndex_;
    std::unordered_map<std::string_view, std::size_t> textIndex_;
};

} // namespace

PlainData popPlainData(lua_State* lua, std::string_view name, std::vector<std::string>& losses) {
    return Packer(lua, name, losses).pop();
}

bool PlainData::isValid() const {
    for (const Table& table : tables) {
        if (table.cells.size() % 2 != 0) return false;
        for (std::size_t at = 0; at < table.cells.size(); ++at) {
            const auto [type, bits] = table.cells[at];
            if ((type == CellType::table && bits >= tables.size()) ||
                (type == CellType::text && bits >= texts.size()) ||
                (type == CellType::number && at % 2 == 0 && std::isnan(std::bit_cast<double>(bits))))
                return false;
        }
    }
    return tables.empty() || root < tables.size();
}

void pushPlainData(lua_State* lua, const PlainData& data) {
    // A scratch table holds the new tables at keys from 1 up, and the strings at keys from 0 down.
    lua_newtable(lua);
    const int scratch = lua_gettop(lua);
    for (std::ptrdiff_t at = 0; at < std::ssize(data.tables); ++at) {
        lua_newtable(lua);
        lua_rawseti(lua, scratch, at + 1);
    }
    for (std::ptrdiff_t at = 0; at < std::ssize(data.texts); ++at) {
        push(lua, data.texts[at]);
        lua_rawseti(lua, scratch, -at);
    }
    for (std::ptrdiff_t at = 0; at < std::ssize(data.tables); ++at) {
        lua_rawgeti(lua, scratch, at + 1);
        for (const auto [type, bits] : data.tables[at].cells) {
            switch (type) {
            case CellType::boolean: push(lua, bits != 0); break;
            case CellType::integer: push(lua, bits); break;
            case CellType::number: push(lua, std::bit_cast<double>(bits)); break;
            case CellType::text: lua_rawgeti(lua, scratch, -static_cast<lua_Integer>(bits)); break;
            case CellType::table: lua_rawgeti(lua, scratch, static_cast<lua_Integer>(bits) + 1); break;
            }
            if (lua_gettop(lua) == scratch + 3) lua_rawset(lua, scratch + 1);
        }
        if (data.tables[at].frozen) freeze(lua, -1);
        lua_pop(lua, 1);
    }
    lua_rawgeti(lua, scratch, data.root + 1);
    lua_remove(lua, scratch);
}

void serialize(Columns<PlainData::Cell>& columns) {
    columns.add("type", &PlainData::Cell::type, valid::upTo(CellType::table));
    columns.add("bits", &PlainData::Cell::bits);
}

void serialize(Columns<PlainData::Table>& columns) {
    columns.add("frozen", &PlainData::Table::frozen);
    columns.add("cells", &PlainData::Table::cells);
}

void serialize(Columns<PlainData>& columns) {
    columns.add("tables", &PlainData::tables);
    columns.add("texts", &PlainData::texts);
    columns.add("root", &PlainData::root);
    for (const PlainData* data : columns.loaded())
        columns.archive().require(data->isValid(), "a script's state is damaged");
}

} // namespace wits::lua
