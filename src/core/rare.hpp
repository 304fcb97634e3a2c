#pragma once

#include "core/archive.hpp"
#include "core/immortal.hpp"

#include <memory>

namespace wits::inline core {

/// A member that is empty in most rows, such as a list. It takes one pointer until it is first edited.
template <class T>
class Rare {
public:
    /// Returns the value, which is a default `T` if it has never been edited.
    [[nodiscard]] const T& get() const { return value_ ? *value_ : sharedDefault<T>(); }
    T& edit() {
        if (!value_) value_ = std::make_unique<T>();
        return *value_;
    }
    /// Returns the value for editing, or null if it has never been edited.
    [[nodiscard]] T* find() { return value_.get(); }

    /// Replaces the value. An empty one takes no memory.
    void set(T value) {
        bool isEmpty = false;
        if constexpr (requires { value.empty(); }) {
            isEmpty = value.empty();
        } else if constexpr (std::is_constructible_v<bool, T>) {
            isEmpty = !value;
        } else {
            isEmpty = value == T{};
        }
        value_ = isEmpty ? nullptr : std::make_unique<T>(std::move(value));
    }

private:
    std::unique_ptr<T> value_;
};

/// Serializes a `Rare<T>` member as a column of `T`.
template <class Row, class T>
void addRare(Columns<Row>& columns, std::string_view tag, Rare<T> Row::* member, const ColumnRange& range = {}) {
    Archive& archive = columns.archive();
    const auto rows = columns.rows();
    std::vector<T> loaded(archive.loading() ? rows.size() : 0);
    std::vector<void*> values(rows.size());
    // Saving only reads the values.
    for (std::size_t index = 0; index < rows.size(); ++index)
        values[index] = archive.loading() ? &loaded[index] : const_cast<T*>(&(rows[index]->*member).get());
    archive.column<T>(tag, Cells(std::span<void* const>(values)), range);
    for (std::size_t index = 0; index < loaded.size(); ++index) (rows[index]->*member).set(std::move(loaded[index]));
}

} // namespace wits::inline core
