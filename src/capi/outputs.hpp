// Converts results to C, and stores them through a function's output parameters. Each of the `Result` structs has a
// `check`, which refuses the call before it has had any effect, and a `write`.
#pragma once

#include "capi/common.hpp"
#include "model/field_tables.hpp"

namespace wits::capi {

template <class T>
    requires std::is_arithmetic_v<T> || std::is_enum_v<T>
auto toC(Output& /*out*/, T value) {
    return static_cast<std::conditional_t<std::is_enum_v<T> || std::is_same_v<T, bool>, std::int32_t, T>>(value);
}

inline double toC(Output& /*out*/, Duration span) {
    return span.inSeconds();
}
inline WitsVec3 toC(Output& /*out*/, Vec3 vector) {
    return toC(vector);
}
inline WitsEntity toC(Output& /*out*/, Entity entity) {
    return entity.id;
}
inline const char* toC(Output& /*out*/, Symbol symbol) {
    return toC(symbol);
}
inline const char* toC(Output& out, std::string_view text) {
    return out.intern(text);
}
inline const char* toC(Output& out, const std::string& text) {
    return out.intern(text);
}
inline const char* toC(Output& out, const Json& json) {
    return out.intern(json.dump());
}
inline const char* toC(Output& out, const Preset& preset) {
    return toC(out, writeFields(preset));
}

inline const WitsVec3* toC(Output& out, const std::vector<Vec3>& points) {
    static_assert(sizeof(WitsVec3) == sizeof(Vec3));
    out.points = points;
    return reinterpret_cast<const WitsVec3*>(out.points.data());
}

inline WitsValue toC(Output& out, const Value& value) {
    return {.type = static_cast<std::int32_t>(value.type()),
            .sensed = value.isSensed() ? 1 : 0,
            .integer = value.boolean() ? 1 : value.integer(),
            .number = value.number(),
            .text = out.intern(value.text()),
            .entity = value.entity().id,
            .vector = toC(value.vector())};
}

struct NoResult {
    static void check() {}
};

template <class Item>
struct OneResult {
    Item* place;
    std::size_t size = sizeof(Item);

    void check() const {
        if (place == nullptr) refuse(WITS_BAD_ARGUMENT, "the place for the result is null");
        if (!isValidStructSize<Item>(size))
            refuse(WITS_BAD_ARGUMENT, "the size of the result is not the sizeof of its struct");
    }
    template <class T>
    WitsStatus write(Output& out, const T& value) const {
        writeItem<Item>(place, 0, size, toC(out, value));
        return report(WITS_OK);
    }
};

/// A struct that has a `size` member.
template <class Item>
struct SizedResult {
    Item* place;

    void check() const { readSized(place); }
    template <class T>
    WitsStatus write(Output& out, const T& value) const {
        return writeSized(place, toC(out, value));
    }
};

/// A result that C++ gives as an optional or a pointer.
template <class Item>
struct OptionalResult {
    OneResult<Item> item;
    std::int32_t* found;

    void check() const {
        item.check();
        OneResult<std::int32_t>{found}.check();
    }
    template <class T>
    WitsStatus write(Output& out, const T& value) const {
        *found = value ? 1 : 0;
        return value ? item.write(out, *value) : report(WITS_OK);
    }
};

template <class Item>
struct ListResult {
    Item* items;
    std::size_t capacity;
    std::size_t stride;
    std::size_t* count;

    /// No function that returns a list changes anything, so `write` does the checks.
    static void check() {}
    template <class List>
    WitsStatus write(Output& out, const List& list) const {
        return fillArray(items, capacity, stride, count, list.size(),
                         [&](std::size_t index) { return toC(out, list[index]); });
    }
};

} // namespace wits::capi
