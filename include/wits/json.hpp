// JSON values that keep their source location, for error messages.
#pragma once

#include "wits/result.hpp"

#include <concepts>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace wits {

/// A JSON value. Objects preserve key order, and the integer `3` is distinct from the number `3.0`. An accessor for a
/// different type returns false, zero or an empty result. References, spans and string views into a value are valid
/// until it is modified or destroyed.
class Json {
public:
    /// The type of a value. `number` is floating point, and `text` is a string.
    enum class Type : std::uint8_t { null = 0, boolean = 1, integer = 2, number = 3, text = 4, array = 5, object = 6 };
    struct Member;

    /// Constructs a JSON null.
    Json();
    Json(bool value);
    Json(std::int64_t value);
    template <std::integral T>
    Json(T value) : Json(static_cast<std::int64_t>(value)) {}
    Json(double value);
    Json(std::string value);
    Json(std::string_view value);
    Json(const char* value);
    Json(const Json& other);
    Json(Json&& other) noexcept;
    Json& operator=(const Json& other);
    Json& operator=(Json&& other) noexcept;
    ~Json();

    /// Returns an array of `items`.
    static Json array(std::initializer_list<Json> items = {});
    /// Returns an object of `members`, such as `Json::object({{"count", 3}})`.
    static Json object(std::initializer_list<Member> members = {});

    /// Parses a document in UTF-8, or in UTF-16 with a byte-order mark. A byte-order mark, comments and trailing commas
    /// are accepted. `file` is used only in diagnostics.
    static Result<Json> parse(std::string_view bytes, const std::string& file = {});

    [[nodiscard]] Type type() const { return static_cast<Type>(value_.index()); }
    [[nodiscard]] bool is(Type wanted) const { return type() == wanted; }
    /// Returns true for an integer or a floating-point number.
    [[nodiscard]] bool isNumeric() const { return is(Type::integer) || is(Type::number); }

    [[nodiscard]] bool boolean() const;
    /// Returns the integer, or 0 for any other type, including a floating-point number.
    [[nodiscard]] std::int64_t integer() const;
    /// Returns a floating-point number or an integer as a double, or 0 for any other type.
    [[nodiscard]] double number() const;
    [[nodiscard]] std::string_view text() const;
    /// Returns the elements of an array.
    [[nodiscard]] std::span<const Json> items() const;
    /// Returns the members of an object, in order.
    [[nodiscard]] std::span<const Member> members() const;
    /// Returns the value of the member `key`, or a null pointer if there is none. The search is linear.
    [[nodiscard]] const Json* find(std::string_view key) const;
    /// Returns the value of the member `key`, or a JSON null if there is none, so lookups can be chained.
    const Json& operator[](std::string_view key) const;

    /// Appends `item` and returns the stored element. A value that is not an array is first replaced by an empty one.
    Json& push(Json item);
    /// Adds or replaces the member `key` and returns the stored value. A value that is not an object is first replaced
    /// by an empty one.
    Json& set(std::string_view key, Json value);

    /// Merges `changes` into this value. Two objects are merged recursively by key. In any other case, `changes`
    /// replaces the value.
    void merge(const Json& changes);

    /// Returns the value as JSON text: on one line if `indent` is 0, and otherwise with `indent` spaces per level.
    /// Numbers that are not finite are written as null.
    [[nodiscard]] std::string dump(int indent = 0) const;

    /// Returns the value's location in the parsed text, or zeros if it was not parsed.
    [[nodiscard]] Place place() const { return place_; }

private:
    friend class JsonBuilder;

    std::variant<std::monostate, bool, std::int64_t, double, std::string, std::vector<Json>, std::vector<Member>>
        value_;
    Place place_;
};

/// One key and value of an object.
struct Json::Member {
    std::string key;
    Json value;
    /// The location of the key in the parsed text.
    Place place{};
};

} // namespace wits
