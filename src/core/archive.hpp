// Saving, loading and hashing through one list of a module's state.
//
// An archive is a tree of tagged blocks. Rows are stored a column at a time under the column's tag and type, so a save
// is not tied to a struct's layout: a column that a file lacks keeps its default, one that the code lacks is skipped,
// and one of another type of number is converted. A column that changes its meaning needs a new tag.
//
// What is loaded may have been made by anyone. Each column is checked against its `ValidRange` here; what spans
// columns, such as an index, is for the module's `serialize` to `require`.
#pragma once

#include "core/column_types.hpp"
#include "core/function_ref.hpp"
#include "wits/json.hpp"
#include "wits/value.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <functional>
#include <optional>
#include <set>

namespace wits {

// `Columns` is outside `core` because wits/blackboard.hpp declares it too.
template <class Row>
class Columns;

inline namespace core {

/// A type that lists its columns in `void serialize(Columns<T>&)`.
template <class T>
concept Serializable = requires(Columns<T>& columns) { serialize(columns); };

/// The addresses of a column's values, with their type erased. The code that handles a column is then compiled once for
/// each type of value, and not for each member of each row.
class Cells {
public:
    /// The objects that `objects` point to.
    template <class Object>
    explicit Cells(std::span<Object* const> objects)
        : pointers_(static_cast<const void*>(objects.data())), count_(objects.size()), offset_(0) {}
    /// `count` values in a row.
    template <class T>
    Cells(T* first, std::size_t count) : first_(first), count_(count), offset_(sizeof(T)) {}

    /// Returns the values at `offset` bytes into the objects. It requires cells that were made from pointers.
    [[nodiscard]] Cells membersAt(std::size_t offset) const {
        Cells members = *this;
        members.offset_ = offset;
        return members;
    }

    [[nodiscard]] std::size_t size() const { return count_; }
    [[nodiscard]] void* operator[](std::size_t index) const {
        if (pointers_ == nullptr) return static_cast<std::byte*>(first_) + index * offset_;
        std::byte* object = nullptr;
        std::memcpy(static_cast<void*>(&object), static_cast<const std::byte*>(pointers_) + index * sizeof object,
                    sizeof object);
        return object + offset_;
    }
    template <class T>
    [[nodiscard]] T& as(std::size_t index) const {
        return *static_cast<T*>((*this)[index]);
    }

private:
    const void* pointers_ = nullptr;
    void* first_ = nullptr;
    std::size_t count_;
    /// The offset within an object, or the stride from `first_`.
    std::size_t offset_;
};

/// The values that a column may hold. If it is unset, the default for the column's type applies.
using ColumnRange = std::optional<ValidRange>;

/// Writes or reads a tree of tagged blocks. The same `serialize` function drives both directions.
class Archive {
public:
    enum class Purpose : std::uint8_t {
        save,
        hash,
        wire,
        /// Like `save`, without the definitions.
        transfer
    };

    /// Creates an archive for writing.
    explicit Archive(Purpose purpose) : purpose_(purpose) {}
    /// Creates an archive that loads from `bytes`, which must outlive it.
    explicit Archive(std::span<const std::byte> bytes, Purpose purpose = Purpose::save)
        : loading_(true), purpose_(purpose), block_(bytes) {}

    [[nodiscard]] bool loading() const { return loading_; }
    /// Whether the output is for a state hash, which omits definitions and anything else that depends on how a file was
    /// written.
    [[nodiscard]] bool hashing() const { return purpose_ == Purpose::hash; }
    /// Whether the data travels between peers, which have the same code and documents.
    [[nodiscard]] bool onWire() const { return purpose_ == Purpose::wire; }
    /// Whether the reader has the writer's definitions already.
    [[nodiscard]] bool omitsDefinitions() const { return onWire() || purpose_ == Purpose::transfer; }
    [[nodiscard]] const Bytes& bytes() const { return output_; }

    /// The offset added to each loaded timestamp, because an NPC may resume in a world whose clock differs.
    Duration timeShift;
    /// If set, it is applied to each entity and position that is loaded or saved.
    const Relocation* relocation = nullptr;

    /// If set, a behaviour tree or state machine that has changed since the save restarts instead of failing the load.
    bool adapting = false;

    /// Marks the data being loaded as damaged unless `condition` is true. Nothing more is read after a failure.
    void require(bool condition, std::string_view problem);
    [[nodiscard]] bool failed() const { return failed_; }
    /// Reports that the data names a definition that is not available here, which does not mean that it is damaged.
    /// Reading continues, so that `unregistered` ends up complete.
    void reportMissing(std::string_view problem);
    [[nodiscard]] bool hasMissing() const { return hasMissing_; }
    /// Whether the data is undamaged and no definition is missing.
    [[nodiscard]] bool good() const { return !failed_ && !hasMissing_; }
    [[nodiscard]] const std::string& problem() const { return problem_; }
    /// The names that the data uses and the game has not registered.
    std::set<std::string> unregistered;

    /// Runs `body` inside the block called `tag`. When loading, skips `body` and returns false if the block is absent.
    template <class Body>
    bool section(std::string_view tag, Body body) {
        if (!enter(tag)) return false;
        body();
        leave();
        return true;
    }

    /// Serializes a single value, as a column of one row.
    template <class T, class Range = std::nullopt_t>
    void value(std::string_view tag, T& value, Range range = std::nullopt) {
        static_assert(!std::is_enum_v<T> || std::is_same_v<Range, ValidRange>, "Give an enumeration's valid::upTo");
        column<T>(tag, Cells(&value, 1), range);
    }

    /// Serializes values of type `T`. `range` applies to plain values and lists of them.
    template <class T>
    void column(std::string_view tag, const Cells& cells, const ColumnRange& range = {}) {
        if constexpr (PlainValue<T>) {
            plainColumn(tag, columnTypeOf<T>(), cells, range);
        } else if constexpr (std::is_same_v<T, Symbol>) {
            symbolColumn(tag, cells);
        } else if (enterColumn(tag, cells)) {
            compoundColumn<T>(cells, range);
            leave();
        }
    }

    /// Serializes a column with few distinct values, using dictionary encoding. Each value is stored once, as the text
    /// that `toText` returns and `fromText` takes. That text must keep its address for as long as its value lives.
    template <class At, class ToText, class FromText>
    void dictionaryColumn(std::size_t count, At at, ToText toText, FromText fromText) {
        const Dictionary read =
            dictionary(count, [&](std::size_t index) -> std::string_view { return std::invoke(toText, at(index)); });
        std::vector<std::remove_reference_t<decltype(at(0))>> values(read.texts.size());
        for (std::size_t index = 0; index < values.size(); ++index) values[index] = fromText(read.texts[index]);
        for (std::size_t index = 0; index < read.choices.size() && !failed(); ++index)
            at(index) = values[read.choices[index]];
    }

private:
    /// The distinct texts of a column, and the index among them of each row's.
    struct Dictionary {
        std::vector<std::string> texts;
        std::vector<std::uint32_t> choices;
    };

    /// A block that is being read or written.
    struct OpenBlock {
        std::string_view tag;
        /// The contents of the enclosing block, while loading.
        std::span<const std::byte> outer;
        /// The offset of this block's contents in the output, while saving.
        std::size_t start = 0;
    };

    bool enterColumn(std::string_view tag, const Cells& cells);
    void plainColumn(std::string_view tag, ColumnType type, const Cells& cells, const ColumnRange& range);
    void symbolColumn(std::string_view tag, const Cells& cells);
    /// Saves the text of each row. When loading it returns what it has read and checked, and otherwise nothing.
    Dictionary dictionary(std::size_t count, FunctionRef<std::string_view(std::size_t)> textAt);
    /// Serializes the lengths of lists whose items take `itemSize` bytes in memory. Returns their sum.
    std::size_t listSizes(std::vector<std::uint32_t>& sizes, std::size_t itemSize);

    template <class T>
    void compoundColumn(const Cells& cells, const ColumnRange& range) {
        if constexpr (Serializable<T>) {
            Columns<T> columns(*this, cells);
            serialize(columns);
        } else if constexpr (requires(T& item) { this->stream(item); }) {
            beginStream(streamedTypeOf<T>());
            for (std::size_t index = 0; index < cells.size() && !failed(); ++index) stream(cells.as<T>(index));
            endStream();
        } else {
            listColumn<T>(cells, range);
        }
    }

    /// Serializes each row's list length, and then the items of all rows as one column.
    template <class List>
    void listColumn(const Cells& cells, const ColumnRange& range) {
        using Item = typename List::value_type;
        std::vector<std::uint32_t> sizes(cells.size());
        for (std::size_t index = 0; index < cells.size(); ++index)
            sizes[index] = static_cast<std::uint32_t>(cells.as<List>(index).size());
        const std::size_t total = listSizes(sizes, sizeof(Item));
        if (failed()) return;
        std::vector<void*> items;
        items.reserve(total);
        for (std::size_t index = 0; index < cells.size(); ++index) {
            List& list = cells.as<List>(index);
            if constexpr (requires { list.resize(0); }) {
                if (loading_) list.resize(sizes[index]);
            }
            for (Item& item : list) items.push_back(&item);
        }
        require(items.size() == total, "a list is longer than it can be");
        column<Item>("items", Cells(std::span<void* const>(items)), range);
    }

    // Cells of variable size are streamed one at a time.
    template <class T>
    static constexpr ColumnType streamedTypeOf() {
        if (std::is_same_v<T, Value>) return ColumnType::value;
        if (std::is_same_v<T, Json>) return ColumnType::json;
        return std::is_same_v<T, Bytes> ? ColumnType::bytes : ColumnType::text;
    }
    void beginStream(ColumnType type);
    void endStream();
    template <PlainValue T>
    T streamPlain(T value);
    template <class Buffer>
    void streamBuffer(Buffer& buffer);
    void stream(std::string& text);
    void stream(Bytes& bytes);
    void stream(Value& value);
    void stream(Json& json);

    bool enter(std::string_view tag);
    void leave();
    std::span<std::byte> appendCells(ColumnType type, std::size_t count);
    /// Returns the current column's cells as `type`, or an empty span if they are invalid. The span is valid until the
    /// next call.
    std::span<const std::byte> takeCells(ColumnType type, std::size_t count, ValidRange range);
    std::byte* append(std::size_t size);
    std::optional<std::span<const std::byte>> find(std::string_view tag);
    const std::byte* take(std::size_t size);

    bool loading_ = false;
    Purpose purpose_;
    Bytes output_;
    std::span<const std::byte> block_;
    std::vector<OpenBlock> openBlocks_;
    Bytes converted_;
    bool failed_ = false;
    bool hasMissing_ = false;
    std::string problem_;
};

/// The part of `Columns` that is the same for every type of row, and so is compiled only once.
class UntypedColumns {
public:
    UntypedColumns(const UntypedColumns&) = delete;
    UntypedColumns& operator=(const UntypedColumns&) = delete;

    [[nodiscard]] Archive& archive() const { return archive_; }

protected:
    UntypedColumns(Archive& archive, const Cells& rows) : archive_(archive), cells_(rows) {}
    ~UntypedColumns() = default;

    /// It has hundreds of callers, and takes scalars to keep each call short. `range` may be null.
    template <class T>
    [[gnu::noinline]] void addAt(const char* tag, std::size_t tagSize, std::size_t offset, const ValidRange* range) {
        archive_.column<T>({tag, tagSize}, cells_.membersAt(offset),
                           range != nullptr ? ColumnRange(*range) : std::nullopt);
    }
    void addTimestampAt(const char* tag, std::size_t tagSize, std::size_t offset);

    Archive& archive_;
    Cells cells_;
};

} // namespace core

/// A set of rows of one type that is being saved or loaded, one column for each member.
template <class Row>
class Columns : public UntypedColumns {
public:
    Columns(Archive& archive, const Cells& rows) : UntypedColumns(archive, rows), rows_(rows.size()) {
        for (std::size_t index = 0; index < rows_.size(); ++index) rows_[index] = &rows.as<Row>(index);
        cells_ = Cells(this->rows());
    }

    /// Serializes a member of every row.
    template <class T, class Owner>
    [[gnu::always_inline]] void add(std::string_view tag, T Owner::* member) {
        static_assert(!std::is_enum_v<T>, "Give an enumeration's valid::upTo");
        addAt<T>(tag.data(), tag.size(), offsetOf(member), nullptr);
    }
    /// The same for a member that the default range of its type does not suit.
    template <class T, class Owner>
    [[gnu::always_inline]] void add(std::string_view tag, T Owner::* member, const ValidRange& range) {
        addAt<T>(tag.data(), tag.size(), offsetOf(member), &range);
    }

    /// Serializes a member whose columns are added by `addColumns`. Use it when loading the member needs more context
    /// than its `serialize` has.
    template <class T, class Owner, class AddColumns>
    void nest(std::string_view tag, T Owner::* member, AddColumns addColumns) {
        archive_.section(tag, [&] {
            Columns<T> inner(archive_, cells_.membersAt(offsetOf(member)));
            addColumns(inner);
        });
    }

    /// Serializes a point in world time, as opposed to a duration. Loading applies `Archive::timeShift` to it.
    template <class Owner>
    [[gnu::always_inline]] void addTimestamp(std::string_view tag, Duration Owner::* member) {
        addTimestampAt(tag.data(), tag.size(), offsetOf(member));
    }

    /// Serializes a definition that many rows share. Hashes omit it. See `Archive::dictionaryColumn`.
    template <class T, class ToText, class FromText>
    void addDefinition(std::string_view tag, T Row::* member, ToText toText, FromText fromText) {
        if (archive_.hashing()) return;
        archive_.section(tag, [&] {
            archive_.dictionaryColumn(
                rows_.size(), [&](std::size_t index) -> T& { return rows_[index]->*member; }, toText, fromText);
        });
    }

    [[nodiscard]] std::span<Row* const> rows() const { return rows_; }
    /// Returns the rows if they have just been loaded without error, and otherwise none. Use it to validate them and to
    /// rebuild derived data.
    [[nodiscard]] std::span<Row* const> loaded() const {
        return archive_.loading() && !archive_.failed() ? rows_ : std::span<Row* const>();
    }

private:
    template <class T, class Owner>
    [[gnu::always_inline]] static std::size_t offsetOf(T Owner::* member) {
        alignas(Row) std::array<std::byte, sizeof(Row)> storage; // NOLINT(*-member-init): only its address is used.
        const auto* row = reinterpret_cast<const Row*>(storage.data());
        return reinterpret_cast<std::uintptr_t>(&(row->*member)) - reinterpret_cast<std::uintptr_t>(row);
    }

    std::vector<Row*> rows_;
};

} // namespace wits
