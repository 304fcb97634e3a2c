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
#include "wits/json.hpp"
#include "wits/value.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <functional>
#include <set>
#include <unordered_map>

namespace wits {

// `Columns` is outside `core` because wits/blackboard.hpp declares it too.
template <class Row>
class Columns;

inline namespace core {

/// A type that lists its columns in `void serialize(Columns<T>&)`.
template <class T>
concept Serializable = requires(Columns<T>& columns) { serialize(columns); };

/// Writes or reads a tree of tagged blocks. The same `serialize` function drives both directions.
class Archive {
public:
    enum class Purpose : std::uint8_t { save, hash, wire };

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
    [[nodiscard]] const Bytes& bytes() const { return output_; }

    /// The offset added to each loaded timestamp, because an NPC may resume in a world whose clock differs.
    Duration timeShift;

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
        column(tag, 1, [&](std::size_t) -> T& { return value; }, range);
    }

    /// Serializes one value from each of `count` rows; `at(index)` returns a reference to it. `range` is a
    /// `ValidRange`, and applies to plain values and lists of them.
    template <class At, class Range = std::nullopt_t>
    void column(std::string_view tag, std::size_t count, At at, Range range = std::nullopt) {
        using T = std::remove_reference_t<decltype(at(0))>;
        static_assert(!std::is_enum_v<T> || std::is_same_v<Range, ValidRange>, "Give an enumeration's valid::upTo");
        if ((count == 0 && onWire()) || !enter(tag)) return;
        if constexpr (PlainValue<T>) {
            plainColumn<T>(count, at, std::optional<ValidRange>(range).value_or(valid::defaultFor(columnTypeOf<T>())));
        } else if constexpr (Serializable<T>) {
            Columns<T> columns(*this, count, at);
            serialize(columns);
        } else if constexpr (std::is_same_v<T, Symbol>) {
            dictionaryColumn(count, at, &Symbol::text, [](std::string_view text) { return Symbol(text); });
        } else if constexpr (requires(T& item) { this->stream(item); }) {
            beginStream(streamedTypeOf<T>());
            for (std::size_t index = 0; index < count && !failed(); ++index) stream(at(index));
            endStream();
        } else {
            listColumn<T>(count, at, range);
        }
        leave();
    }

    /// Serializes a column with few distinct values, using dictionary encoding. Each value is stored once, as the text
    /// that `toText` returns and `fromText` takes. That text must keep its address for as long as its value lives.
    template <class At, class ToText, class FromText>
    void dictionaryColumn(std::size_t count, At at, ToText toText, FromText fromText) {
        std::vector<std::string> texts;
        std::vector<std::uint32_t> indices(count);
        Dictionary dictionary;
        for (std::size_t index = 0; index < count && !loading_; ++index)
            indices[index] = dictionary.indexOf(std::invoke(toText, at(index)), texts);
        value("texts", texts);
        column("choices", count, [&](std::size_t index) -> auto& { return indices[index]; });
        if (!loading_ || failed()) return;

        std::vector<std::remove_reference_t<decltype(at(0))>> values;
        values.reserve(texts.size());
        for (const std::string& text : texts) values.push_back(fromText(text));
        for (std::size_t index = 0; index < count && !failed(); ++index) {
            require(indices[index] < values.size(), "it names a value that it does not hold");
            if (!failed()) at(index) = values[indices[index]];
        }
    }

private:
    /// Assigns indices to texts in order of first appearance.
    class Dictionary {
    public:
        /// Returns the index of `text`, and appends it to `texts` if it is new.
        std::uint32_t indexOf(std::string_view text, std::vector<std::string>& texts) {
            const auto address = reinterpret_cast<std::uintptr_t>(text.data());
            CacheEntry& cached = cache_[(address * 0x9e3779b97f4a7c15U) >> 59U];
            if (cached.textIndex == UINT32_MAX || cached.address != address) cached = {address, lookUp(text, texts)};
            return cached.textIndex;
        }

    private:
        /// An entry in a cache keyed by address. Most rows point at the same characters, so a long text need not be
        /// hashed again.
        struct CacheEntry {
            std::uintptr_t address = 0;
            std::uint32_t textIndex = UINT32_MAX;
        };

        std::uint32_t lookUp(std::string_view text, std::vector<std::string>& texts);

        std::array<CacheEntry, 32> cache_;
        std::unordered_map<std::string_view, std::uint32_t> indices_;
    };

    /// A block that is being read or written.
    struct OpenBlock {
        std::string_view tag;
        /// The contents of the enclosing block, while loading.
        std::span<const std::byte> outer;
        /// The offset of this block's contents in the output, while saving.
        std::size_t start = 0;
    };

    template <class T, class At>
    void plainColumn(std::size_t count, At at, ValidRange range) {
        if (!loading_) {
            const std::span<std::byte> out = appendCells(columnTypeOf<T>(), count);
            for (std::size_t index = 0; index < count; ++index)
                std::memcpy(out.data() + index * sizeof(T), &at(index), sizeof(T));
            // Clamping keeps all output loadable, so a peer cannot be tricked into sending data that gets it
            // disconnected.
            if (!hashing()) clampToRange(columnTypeOf<T>(), out, range);
            return;
        }
        const std::span<const std::byte> in = takeCells(columnTypeOf<T>(), count, range);
        for (std::size_t index = 0; index < count && !in.empty(); ++index)
            std::memcpy(static_cast<void*>(&at(index)), in.data() + index * sizeof(T), sizeof(T));
    }

    /// Serializes each row's list length, and then the items of all rows as one column.
    template <class List, class At, class Range>
    void listColumn(std::size_t count, At at, Range range) {
        // No item takes anywhere near this many times its stored size in memory. The bound keeps a small file from
        // causing a large allocation.
        constexpr std::size_t maxExpansion = 64;
        std::vector<std::uint32_t> sizes(count);
        for (std::size_t index = 0; index < count; ++index) sizes[index] = static_cast<std::uint32_t>(at(index).size());
        column("sizes", count, [&](std::size_t index) -> auto& { return sizes[index]; });
        std::uint64_t total = 0; // A forged sum must not wrap on a 32-bit target.
        for (const std::uint32_t size : sizes) total += size;
        require(total <= std::uint64_t{block_.size()} * maxExpansion /
                             std::max(sizeof(typename List::value_type), maxExpansion),
                "a list is longer than its data");
        if (failed()) return;

        std::vector<typename List::value_type*> items;
        items.reserve(static_cast<std::size_t>(total));
        for (std::size_t index = 0; index < count; ++index) {
            if constexpr (requires(List& list) { list.resize(0); }) {
                if (loading_) at(index).resize(sizes[index]);
            }
            for (auto& item : at(index)) items.push_back(&item);
        }
        require(items.size() == total, "a list is longer than it can be");
        column("items", items.size(), [&](std::size_t index) -> auto& { return *items[index]; }, range);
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

} // namespace core

/// A set of rows of one type that is being saved or loaded, one column for each member.
template <class Row>
class Columns {
public:
    template <class At>
    Columns(Archive& archive, std::size_t count, At at) : archive_(archive), rows_(count) {
        for (std::size_t index = 0; index < count; ++index) rows_[index] = &at(index);
    }

    /// Serializes a member of every row. Pass a `ValidRange` as `range` if the default for the member's type does not
    /// suit it.
    template <class T, class Owner, class Range = std::nullopt_t>
    void add(std::string_view tag, T Owner::* member, Range range = std::nullopt) {
        archive_.column(tag, rows_.size(), [&](std::size_t index) -> T& { return rows_[index]->*member; }, range);
    }

    /// Serializes a member whose columns are added by `addColumns`. Use it when loading the member needs more context
    /// than its `serialize` has.
    template <class T, class Owner, class AddColumns>
    void nest(std::string_view tag, T Owner::* member, AddColumns addColumns) {
        archive_.section(tag, [&] {
            Columns<T> inner(archive_, rows_.size(), [&](std::size_t index) -> T& { return rows_[index]->*member; });
            addColumns(inner);
        });
    }

    /// Serializes a point in world time, as opposed to a duration. Loading applies `Archive::timeShift` to it.
    template <class Owner>
    void addTimestamp(std::string_view tag, Duration Owner::* member) {
        add(tag, member, valid::timestamp);
        if (archive_.timeShift == Duration{}) return;
        for (Row* row : loaded()) {
            Duration& timestamp = row->*member;
            if (timestamp > distantPast && timestamp < never)
                timestamp = std::clamp(timestamp + archive_.timeShift, distantPast, never);
        }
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

    [[nodiscard]] Archive& archive() const { return archive_; }
    [[nodiscard]] std::span<Row* const> rows() const { return rows_; }
    /// Returns the rows if they have just been loaded without error, and otherwise none. Use it to validate them and to
    /// rebuild derived data.
    [[nodiscard]] std::span<Row* const> loaded() const {
        return archive_.loading() && !archive_.failed() ? rows_ : std::span<Row* const>();
    }

private:
    Archive& archive_;
    std::vector<Row*> rows_;
};

} // namespace wits
