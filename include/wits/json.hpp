// Parsed documents that remember where each value stood.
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

/// One JSON value. Objects keep their order, and `3` stays distinct from `3.0`. Asking for the wrong type gives zero
/// or nothing.
class Json {
public:
    enum class Type : std::uint8_t { null = 0, boolean = 1, integer = 2, number = 3, text = 4, array = 5, object = 6 };
    struct Member;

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

    static Json array(std::initializer_list<Json> items = {});
    static Json object(std::initializer_list<Member> members = {});

    /// Reads JSON as people save it: with a byte-order mark, in UTF-16, with comments or trailing commas. `file` names
    /// it in diagnostics.
    static Result<Json> parse(std::string_view bytes, const std::string& file = {});

    [[nodiscard]] Type type() const { return static_cast<Type>(value_.index()); }
    [[nodiscard]] bool is(Type wanted) const { return type() == wanted; }
    [[nodiscard]] bool isNumeric() const { return is(Type::integer) || is(Type::number); }

    [[nodiscard]] bool boolean() const;
    [[nodiscard]] std::int64_t integer() const;
    /// Of an integer too.
    [[nodiscard]] double number() const;
    [[nodiscard]] std::string_view text() const;
    [[nodiscard]] std::span<const Json> items() const;
    [[nodiscard]] std::span<const Member> members() const;
    [[nodiscard]] const Json* find(std::string_view key) const;
    /// The member called `key`, or null.
    const Json& operator[](std::string_view key) const;

    /// These make the value an array or an object if it is not one, and return what they stored.
    Json& push(Json item);
    Json& set(std::string_view key, Json value);

    /// Lays `changes` over this value: objects merge key by key, and anything else is replaced.
    void merge(const Json& changes);

    /// On one line, or spread over several by `indent` spaces a level.
    [[nodiscard]] std::string dump(int indent = 0) const;

    [[nodiscard]] Place place() const { return place_; }

private:
    friend class JsonBuilder;

    std::variant<std::monostate, bool, std::int64_t, double, std::string, std::vector<Json>, std::vector<Member>>
        value_;
    Place place_;
};

struct Json::Member {
    std::string key;
    Json value;
    Place place{}; ///< Of the key.
};

} // namespace wits
