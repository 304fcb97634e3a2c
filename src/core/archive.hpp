// Saving, loading and hashing through one list of a room's state.
//
// An archive is a tree of tagged blocks. Rows are stored a column at a time under the column's tag, so a save is not
// tied to a struct's layout: a column that a file lacks keeps its default, and one that the code lacks is passed over.
#pragma once

#include "core/clock.hpp"
#include "wits/json.hpp"
#include "wits/value.hpp"

#include <bit>
#include <cstddef>
#include <cstring>
#include <functional>
#include <unordered_map>

namespace wits {

static_assert(std::endian::native == std::endian::little, "Archives are little-endian");

using Bytes = std::vector<std::byte>;

template <class Row>
class Columns;

/// Stored as its bytes. Only types that have no padding belong here.
template <class T>
concept Plain = std::is_arithmetic_v<T> || std::is_enum_v<T> || std::is_same_v<T, Vec3> ||
                std::is_same_v<T, Duration> || std::is_same_v<T, Entity>;

/// Lists its columns in `void visit(Columns<T>&)`.
template <class T>
concept Visited = requires(Columns<T>& columns) { visit(columns); };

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
    /// For another peer, who has the documents already. What comes from one must hold only sane numbers.
    [[nodiscard]] bool onWire() const { return purpose_ == Purpose::wire; }
    [[nodiscard]] const Bytes& bytes() const { return saved_; }

    /// Added to each moment that is loaded: a character resumes in a world whose clock may read something else.
    Duration timeShift;

    /// Marks a load as failed, unless `holds`. After that nothing more is read.
    void require(bool holds, std::string_view problem);
    [[nodiscard]] bool failed() const { return !problem_.empty(); }
    [[nodiscard]] const std::string& problem() const { return problem_; }

    /// Runs `body` inside a block. A load skips it if the block is absent.
    template <class Body>
    void section(std::string_view tag, Body body) {
        if (loading_) {
            const auto inner = find(tag);
            if (!inner) return;
            const auto outer = std::exchange(block_, *inner);
            body();
            block_ = outer;
        } else {
            const std::size_t start = open(tag);
            body();
            close(start);
        }
    }

    template <class T>
    void value(std::string_view tag, T& value) {
        column(tag, 1, [&](std::size_t) -> T& { return value; });
    }

    /// One value from each of `count` rows; `at(index)` gives a reference to it.
    template <class At>
    void column(std::string_view tag, std::size_t count, At at) {
        using T = std::remove_reference_t<decltype(at(0))>;
        if (count == 0 && onWire()) return;
        section(tag, [&] {
            if constexpr (Plain<T>) {
                plainColumn<T>(count, at);
            } else if constexpr (Visited<T>) {
                Columns<T> columns(*this, count, at);
                visit(columns);
            } else if constexpr (std::is_same_v<T, Symbol>) {
                distinctColumn(count, at, &Symbol::text, [](std::string_view text) { return Symbol(text); });
            } else if constexpr (requires(T& item) { this->stream(item); }) {
                for (std::size_t index = 0; index < count && !failed(); ++index) stream(at(index));
            } else {
                listColumn<T>(count, at);
            }
        });
    }

    /// A column with few distinct values, each stored once as the text that `spell` gives and `make` takes. The text
    /// must stay where it is for as long as its value does.
    template <class At, class Spell, class Make>
    void distinctColumn(std::size_t count, At at, Spell spell, Make make) {
        std::vector<std::string> texts;
        std::vector<std::uint32_t> choices(count);
        std::unordered_map<std::string_view, std::uint32_t> known;
        std::string_view last;
        for (std::size_t index = 0; index < count && !loading_; ++index) {
            const std::string_view text = std::invoke(spell, at(index));
            if (index > 0 && text.data() == last.data()) {
                choices[index] = choices[index - 1];
                continue;
            }
            const auto [found, added] = known.try_emplace(text, static_cast<std::uint32_t>(texts.size()));
            if (added) texts.emplace_back(text);
            choices[index] = found->second;
            last = text;
        }
        value("texts", texts);
        column("choices", count, [&](std::size_t index) -> auto& { return choices[index]; });
        if (!loading_) return;

        std::vector<std::remove_reference_t<decltype(at(0))>> made;
        made.reserve(texts.size());
        for (const std::string& text : texts) made.push_back(make(text));
        for (std::size_t index = 0; index < count && !failed(); ++index) {
            require(choices[index] < made.size(), "it names a value that it does not hold");
            if (!failed()) at(index) = made[choices[index]];
        }
    }

private:
    template <class T, class At>
    void plainColumn(std::size_t count, At at) {
        if (!loading_) {
            std::byte* out = append(count * sizeof(T));
            for (std::size_t index = 0; index < count; ++index)
                std::memcpy(out + index * sizeof(T), &at(index), sizeof(T));
            return;
        }
        const std::byte* in = take(count * sizeof(T));
        for (std::size_t index = 0; index < count && in != nullptr; ++index) {
            if constexpr (std::is_same_v<T, bool>) {
                at(index) = in[index] != std::byte{0};
            } else {
                std::memcpy(static_cast<void*>(&at(index)), in + index * sizeof(T), sizeof(T));
            }
            if constexpr (std::is_same_v<T, float> || std::is_same_v<T, Vec3>) {
                if (onWire()) requireSane(at(index));
            }
        }
    }

    /// Each row's length, and then the items of all rows as one column.
    template <class List, class At>
    void listColumn(std::size_t count, At at) {
        std::vector<std::uint32_t> sizes(count);
        for (std::size_t index = 0; index < count; ++index) sizes[index] = static_cast<std::uint32_t>(at(index).size());
        column("sizes", count, [&](std::size_t index) -> auto& { return sizes[index]; });
        std::size_t total = 0;
        for (const std::uint32_t size : sizes) total += size;
        if (loading_) require(total <= block_.size(), "a list is longer than its data");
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
        column("items", items.size(), [&](std::size_t index) -> auto& { return *items[index]; });
    }

    template <Plain T>
    T streamed(T value) {
        plainColumn<T>(1, [&](std::size_t) -> T& { return value; });
        return value;
    }
    template <class Buffer>
    void streamBuffer(Buffer& buffer);
    void stream(std::string& text);
    void stream(Bytes& bytes);
    void stream(Value& value);
    void stream(Json& json);

    void requireSane(float number);
    void requireSane(Vec3 vector);

    std::size_t open(std::string_view tag);
    void close(std::size_t start);
    std::byte* append(std::size_t size);
    std::optional<std::span<const std::byte>> find(std::string_view tag);
    const std::byte* take(std::size_t size);

    bool loading_ = false;
    Purpose purpose_;
    Bytes saved_;
    std::span<const std::byte> block_;
    std::string problem_;
};

/// Some rows of one type, on their way into or out of an archive.
template <class Row>
class Columns {
public:
    template <class At>
    Columns(Archive& archive, std::size_t count, At at) : archive_(archive), rows_(count) {
        for (std::size_t index = 0; index < count; ++index) rows_[index] = &at(index);
    }

    template <class T, class Owner>
    void add(std::string_view tag, T Owner::* member) {
        archive_.column(tag, rows_.size(), [&](std::size_t index) -> T& { return rows_[index]->*member; });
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
    void addMoment(std::string_view tag, Duration Owner::* member) {
        add(tag, member);
        for (Row* row : loaded()) {
            Duration& moment = row->*member;
            archive_.require(moment >= longAgo && moment <= never, "it holds an impossible time");
            if (moment > longAgo && moment < never) moment += archive_.timeShift;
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
    /// The rows, if they have just been loaded without fault: for checking them and filling in what is derived.
    [[nodiscard]] std::span<Row* const> loaded() const {
        return archive_.loading() && !archive_.failed() ? rows_ : std::span<Row* const>();
    }

private:
    Archive& archive_;
    std::vector<Row*> rows_;
};

} // namespace wits
