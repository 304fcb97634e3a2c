// The variant type that a blackboard stores.
#pragma once

#include "wits/types.hpp"

#include <array>
#include <concepts>
#include <cstring>
#include <utility>

namespace wits {

/// A blackboard value: empty, a boolean, an integer, a floating-point number, a string, a vector or an entity. Strings
/// are reference counted, so copying never allocates. An accessor for a different type returns false, zero or an empty
/// result.
class Value {
public:
    /// The type of a value. `number` is floating point, and `text` is a string.
    enum class Type : std::uint8_t { none = 0, boolean = 1, integer = 2, number = 3, text = 4, vector = 5, entity = 6 };

    Value() = default;
    Value(bool value) { put(Type::boolean, value); }
    template <std::integral T>
    Value(T value) {
        put(Type::integer, static_cast<std::int64_t>(value));
    }
    Value(double value) { put(Type::number, value); }
    Value(Vec3 value) { put(Type::vector, value); }
    Value(Entity value) { put(Type::entity, value); }
    Value(std::string_view value);
    Value(const char* value) : Value(std::string_view(value)) {}
    Value(const std::string& value) : Value(std::string_view(value)) {}

    /// Returns an entity value that is resolved through perception: a node that moves to it goes to its last known
    /// position (its `Spot`), not to its true position.
    static Value sensed(Entity who) {
        Value value(who);
        value.bits_.back() = 1;
        return value;
    }

    Value(const Value& other) : bits_(other.bits_), type_(other.type_) {
        if (is(Type::text)) retain();
    }
    Value(Value&& other) noexcept : bits_(other.bits_), type_(std::exchange(other.type_, Type::none)) {}
    Value& operator=(Value other) noexcept {
        std::swap(bits_, other.bits_);
        std::swap(type_, other.type_);
        return *this;
    }
    ~Value() {
        if (is(Type::text)) release();
    }

    [[nodiscard]] Type type() const { return type_; }
    [[nodiscard]] bool is(Type wanted) const { return type_ == wanted; }
    /// Returns true for an integer or a floating-point number.
    [[nodiscard]] bool isNumeric() const { return is(Type::integer) || is(Type::number); }

    [[nodiscard]] bool boolean() const { return get<bool>(Type::boolean); }
    /// Returns the integer, or 0 for any other type, including a floating-point number.
    [[nodiscard]] std::int64_t integer() const { return get<std::int64_t>(Type::integer); }
    /// Returns a floating-point number or an integer as a double, or 0 for any other type.
    [[nodiscard]] double number() const {
        return is(Type::integer) ? static_cast<double>(integer()) : get<double>(Type::number);
    }
    /// Returns the string. The view is valid until this value is assigned to or destroyed.
    [[nodiscard]] std::string_view text() const;
    [[nodiscard]] Vec3 vector() const { return get<Vec3>(Type::vector); }
    [[nodiscard]] Entity entity() const { return get<Entity>(Type::entity); }
    /// Returns true if the value was created by `sensed`.
    [[nodiscard]] bool isSensed() const { return is(Type::entity) && bits_.back() != 0; }

    /// Compares two values. An integer equals a floating-point number of the same value. Other values of different
    /// types are never equal.
    bool operator==(const Value& other) const;

private:
    friend class FastCondition;
    struct Text;

    template <class T>
    void put(Type type, T value) {
        type_ = type;
        std::memcpy(bits_.data(), static_cast<const void*>(&value), sizeof value);
    }
    template <class T>
    [[nodiscard]] T get(Type type) const {
        T value{};
        if (is(type)) std::memcpy(static_cast<void*>(&value), bits_.data(), sizeof value);
        return value;
    }
    [[nodiscard]] Text* shared() const;
    void retain() const;
    void release() const;

    alignas(8) std::array<unsigned char, sizeof(Vec3)> bits_{};
    Type type_ = Type::none;
};

/// Converts the positions and entities in a character's state when it is restored into another world. See
/// `World::restoreCharacter`.
class Relocation {
public:
    virtual void operator()(Vec3& position) const = 0;
    virtual void operator()(Entity& entity) const = 0;

protected:
    Relocation() = default;
    Relocation(const Relocation&) = default;
    Relocation& operator=(const Relocation&) = default;
    ~Relocation() = default;
};

} // namespace wits
