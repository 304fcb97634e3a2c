// Saving, loading and hashing through one list of a room's state.
//
// An archive is a tree of tagged blocks. Rows are stored a column at a time under the column's tag and type, so a save
// is not tied to a struct's layout: a column that a file lacks keeps its default, one that the code lacks is passed
// over, and one of another type of number is converted. A column that changes its meaning needs a new tag.
//
// What is loaded may have been made by anyone. Each column is held to its `Sane` range here; what spans columns, such
// as an index, is for the room's `serialize` to `require`.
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

template <class Row>
class Columns;

inline namespace core {

/// Lists its columns in `void serialize(Columns<T>&)`.
template <class T>
concept Serializable = requires(Columns<T>& columns) { serialize(columns); };

class Archive {
public:
    enum class Purpose : std::uint8_t { save, hash, wire };

    explicit Archive(Purpose purpose) : purpose_(purpose) {}
    /// One that loads from `bytes`, which must outlive it.
    explicit Archive(std::span<const std::byte> bytes, Purpose purpose = Purpose::save)
        : loading_(true), purpose_(purpose), block_(bytes) {}

    [[nodiscard]] bool loading() const { return loading_; }
    /// A hash leaves out definitions, and anything else that depends on how a file was spelt.
    [[nodiscard]] bool hashing() const { return purpose_ == Purpose::hash; }
    /// For another peer, who has the same code and documents.
    [[nodiscard]] bool onWire() const { return purpose_ == Purpose::wire; }
    [[nodiscard]] const Bytes& bytes() const { return saved_; }

    /// Added to each moment that is loaded: a character resumes in a world whose clock may read something else.
    Duration timeShift;

    /// A tree or machine that has changed since it was saved starts afresh, and does not fail the load.
    bool adapting = false;

    /// Marks what is being loaded as damaged, unless `holds`. After that nothing more is read.
    void require(bool holds, std::string_view problem);
    [[nodiscard]] bool failed() const { return failed_; }
    /// It names a definition that cannot be had here, which may be no fault of whoever made it. Reading goes on, so
    /// that all that is `unregistered` is found.
    void reportMissing(std::string_view problem);
    [[nodiscard]] bool hasMissing() const { return lacking_; }
    /// Neither damaged nor lacking.
    [[nodiscard]] bool good() const { return !failed_ && !lacking_; }
    [[nodiscard]] const std::string& problem() const { return problem_; }
    std::set<std::string> unregistered;

    /// Runs `body` inside a block. A load skips it, and answers false, if the block is absent.
    template <class Body>
    bool section(std::string_view tag, Body body) {
        if (!enter(tag)) return false;
        body();
        leave();
        return true;
    }

    template <class T, class Range = std::nullopt_t>
    void value(std::string_view tag, T& value, Range range = std::nullopt) {
        column(tag, 1, [&](std::size_t) -> T& { return value; }, range);
    }

    /// One value from each of `count` rows; `at(index)` gives a reference to it. `range` is a `Sane`, for plain values
    /// and lists of them.
    template <class At, class Range = std::nullopt_t>
    void column(std::string_view tag, std::size_t count, At at, Range range = std::nullopt) {
        using T = std::remove_reference_t<decltype(at(0))>;
        static_assert(!std::is_enum_v<T> || std::is_same_v<Range, ValidRange>, "Give an enumeration's sane::upTo");
        if ((count == 0 && onWire()) || !enter(tag)) return;
        if constexpr (PlainValue<T>) {
            plainColumn<T>(count, at, std::optional<ValidRange>(range).value_or(valid::usualFor(columnTypeOf<T>())));
        } else if constexpr (Serializable<T>) {
            Columns<T> columns(*this, count, at);
            serialize(columns);
        } else if constexpr (std::is_same_v<T, Symbol>) {
            distinctColumn(count, at, &Symbol::text, [](std::string_view text) { return Symbol(text); });
        } else if constexpr (requires(T& item) { this->stream(item); }) {
            beginStream(streamedAs<T>());
            for (std::size_t index = 0; index < count && !failed(); ++index) stream(at(index));
            endStream();
        } else {
            listColumn<T>(count, at, range);
        }
        leave();
    }

    /// A column with few distinct values, each stored once as the text that `spell` gives and `make` takes. The text
    /// must stay where it is for as long as its value does.
    template <class At, class Spell, class Make>
    void distinctColumn(std::size_t count, At at, Spell spell, Make make) {
        std::vector<std::string> texts;
        std::vector<std::uint32_t> choices(count);
        Distinct distinct;
        for (std::size_t index = 0; index < count && !loading_; ++index)
            choices[index] = distinct.choose(std::invoke(spell, at(index)), texts);
        value("texts", texts);
        column("choices", count, [&](std::size_t index) -> auto& { return choices[index]; });
        if (!loading_ || failed()) return;

        std::vector<std::remove_reference_t<decltype(at(0))>> made;
        made.reserve(texts.size());
        for (const std::string& text : texts) made.push_back(make(text));
        for (std::size_t index = 0; index < count && !failed(); ++index) {
            require(choices[index] < made.size(), "it names a value that it does not hold");
            if (!failed()) at(index) = made[choices[index]];
        }
    }

private:
    /// Numbers texts in the order that they come.
    class Distinct {
    public:
        /// Adds it to `texts` if it is new.
        std::uint32_t choose(std::string_view text, std::vector<std::string>& texts) {
            const auto address = reinterpret_cast<std::uintptr_t>(text.data());
            Recent& recent = recent_[(address * 0x9e3779b97f4a7c15U) >> 59U];
            if (recent.choice == UINT32_MAX || recent.address != address) recent = {address, lookUp(text, texts)};
            return recent.choice;
        }

    private:
        /// Most rows share their text's very characters, so a long one need not be read again.
        struct Recent {
            std::uintptr_t address = 0;
            std::uint32_t choice = UINT32_MAX;
        };

        std::uint32_t lookUp(std::string_view text, std::vector<std::string>& texts);

        std::array<Recent, 32> recent_;
        std::unordered_map<std::string_view, std::uint32_t> known_;
    };

    /// A block that is being read or written.
    struct Entered {
        std::string_view tag;
        /// Of the block around it, while loading.
        std::span<const std::byte> outer;
        /// Where its contents start, while saving.
        std::size_t start = 0;
    };

    template <class T, class At>
    void plainColumn(std::size_t count, At at, ValidRange range) {
        if (!loading_) {
            const std::span<std::byte> out = appendCells(columnTypeOf<T>(), count);
            for (std::size_t index = 0; index < count; ++index)
                std::memcpy(out.data() + index * sizeof(T), &at(index), sizeof(T));
            // Whatever is written can be read, so no peer can be led into sending what gets it dropped.
            if (!hashing()) makeSane(columnTypeOf<T>(), out, range);
            return;
        }
        const std::span<const std::byte> in = takeCells(columnTypeOf<T>(), count, range);
        for (std::size_t index = 0; index < count && !in.empty(); ++index)
            std::memcpy(static_cast<void*>(&at(index)), in.data() + index * sizeof(T), sizeof(T));
    }

    /// Each row's length, and then the items of all rows as one column.
    template <class List, class At, class Range>
    void listColumn(std::size_t count, At at, Range range) {
        // No row is anywhere near this many times larger than its cells, so a small file cannot ask for much memory.
        constexpr std::size_t mostGrowth = 64;
        std::vector<std::uint32_t> sizes(count);
        for (std::size_t index = 0; index < count; ++index) sizes[index] = static_cast<std::uint32_t>(at(index).size());
        column("sizes", count, [&](std::size_t index) -> auto& { return sizes[index]; });
        std::size_t total = 0;
        for (const std::uint32_t size : sizes) total += size;
        require(total <= block_.size() * mostGrowth / std::max(sizeof(typename List::value_type), mostGrowth),
                "a list is longer than its data");
        if (failed()) return;

        std::vector<typename List::value_type*> items;
        items.reserve(total);
        for (std::size_t index = 0; index < count; ++index) {
            if constexpr (requires(List& list) { list.resize(0); }) {
                if (loading_) at(index).resize(sizes[index]);
            }
            for (auto& item : at(index)) items.push_back(&item);
        }
        require(items.size() == total, "a list is longer than it can be");
        column("items", items.size(), [&](std::size_t index) -> auto& { return *items[index]; }, range);
    }

    // Cells whose sizes differ.
    template <class T>
    static constexpr ColumnType streamedAs() {
        if (std::is_same_v<T, Value>) return ColumnType::value;
        if (std::is_same_v<T, Json>) return ColumnType::json;
        return std::is_same_v<T, Bytes> ? ColumnType::bytes : ColumnType::text;
    }
    void beginStream(ColumnType type);
    void endStream();
    template <PlainValue T>
    T streamed(T value);
    template <class Buffer>
    void streamBuffer(Buffer& buffer);
    void stream(std::string& text);
    void stream(Bytes& bytes);
    void stream(Value& value);
    void stream(Json& json);

    bool enter(std::string_view tag);
    void leave();
    std::span<std::byte> appendCells(ColumnType type, std::size_t count);
    /// None if they are not as they should be. They last until the next call.
    std::span<const std::byte> takeCells(ColumnType type, std::size_t count, ValidRange range);
    std::byte* append(std::size_t size);
    std::optional<std::span<const std::byte>> find(std::string_view tag);
    const std::byte* take(std::size_t size);

    bool loading_ = false;
    Purpose purpose_;
    Bytes saved_;
    std::span<const std::byte> block_;
    std::vector<Entered> entered_;
    Bytes converted_;
    bool failed_ = false;
    bool lacking_ = false;
    std::string problem_;
};

} // namespace core

/// Some rows of one type, on their way into or out of an archive.
template <class Row>
class Columns {
public:
    template <class At>
    Columns(Archive& archive, std::size_t count, At at) : archive_(archive), rows_(count) {
        for (std::size_t index = 0; index < count; ++index) rows_[index] = &at(index);
    }

    /// `range` is a `Sane`, for a member that the usual one of its type does not suit.
    template <class T, class Owner, class Range = std::nullopt_t>
    void add(std::string_view tag, T Owner::* member, Range range = std::nullopt) {
        archive_.column(tag, rows_.size(), [&](std::size_t index) -> T& { return rows_[index]->*member; }, range);
    }

    /// A member whose own columns `list` adds, for one that needs more than its type to be loaded.
    template <class T, class Owner, class List>
    void nest(std::string_view tag, T Owner::* member, List list) {
        archive_.section(tag, [&] {
            Columns<T> inner(archive_, rows_.size(), [&](std::size_t index) -> T& { return rows_[index]->*member; });
            list(inner);
        });
    }

    /// A moment of world time, as opposed to a span.
    template <class Owner>
    void addTimestamp(std::string_view tag, Duration Owner::* member) {
        add(tag, member, valid::timestamp);
        if (archive_.timeShift == Duration{}) return;
        for (Row* row : loaded()) {
            Duration& moment = row->*member;
            if (moment > distantPast && moment < never)
                moment = std::clamp(moment + archive_.timeShift, distantPast, never);
        }
    }

    /// A definition that many rows share. See `Archive::distinctColumn`.
    template <class T, class Spell, class Make>
    void addDefinition(std::string_view tag, T Row::* member, Spell spell, Make make) {
        if (archive_.hashing()) return;
        archive_.section(tag, [&] {
            archive_.distinctColumn(
                rows_.size(), [&](std::size_t index) -> T& { return rows_[index]->*member; }, spell, make);
        });
    }

    [[nodiscard]] Archive& archive() const { return archive_; }
    [[nodiscard]] std::span<Row* const> rows() const { return rows_; }
    /// The rows, if they have just been loaded without fault: for checking them and filling in what is derived.
    [[nodiscard]] std::span<Row* const> loaded() const {
        return archive_.loading() && !archive_.failed() ? rows_ : std::span<Row* const>();
    }

private:
    Archive& archive_;
    std::vector<Row*> rows_;
};

} // namespace wits
