// Field tables. A type lists its fields once, in a `describe` function found by argument-dependent lookup. Wits uses
// that list to read the type from JSON, to write it as JSON and to validate it:
//
//     void describe(wits::Fields& fields, Water& water) {
//         fields.need("plot", water.plot, "Which plot to water", wits::atLeast(0));
//         fields.add("perSecond", water.perSecond, "How fast the plot fills", wits::above(0));
//     }
//
// A member whose key is absent keeps its value, so member initialisers are the defaults, and reading into an existing
// object merges.
#pragma once

#include "wits/json.hpp"
#include "wits/value.hpp"

#include <cmath>
#include <optional>
#include <type_traits>

namespace wits {

/// What a string field refers to. The loader uses it to check references, and subtrees use it to remap blackboard keys.
enum class Names : std::uint8_t {
    /// Plain text.
    nothing = 0,
    /// A blackboard key.
    key = 1,
    /// The name of an existing entity.
    entity = 2,
    /// The name of the entity that is being defined.
    newEntity = 3,
    preset = 4,
    /// A behaviour tree, a state machine or a brain.
    logic = 5,
    /// A perception document.
    perception = 6,
    /// A factions document.
    factions = 7,
    /// The name of the document that is being defined.
    newDocument = 8,
    /// The id of a Lua brain.
    script = 9,
    tactic = 10,
    team = 11,
    squad = 12,
};

/// Constraints on a field's value. For a list or an optional, they apply to the contained values.
struct Bounds {
    /// The minimum, inclusive unless `leastExcluded` is set.
    double least = -HUGE_VAL;
    /// The inclusive maximum.
    double most = HUGE_VAL;
    bool leastExcluded = false;
    /// The unit shown in messages and schemas, such as "m/s". The string is not copied.
    std::string_view unit{};
    /// What a string value refers to.
    Names names = Names::nothing;
};

/// Returns bounds that accept `least <= value <= most`.
constexpr Bounds between(double least, double most, std::string_view unit = {}) {
    return {.least = least, .most = most, .unit = unit};
}
/// Returns bounds that accept `least <= value`.
constexpr Bounds atLeast(double least, std::string_view unit = {}) {
    return {.least = least, .unit = unit};
}
/// Returns bounds that accept `least < value <= most`.
constexpr Bounds above(double least, std::string_view unit = {}, double most = HUGE_VAL) {
    return {.least = least, .most = most, .leastExcluded = true, .unit = unit};
}
/// Returns bounds that mark a string field as a reference to `what`.
constexpr Bounds naming(Names what) {
    return {.names = what};
}

struct FieldPass;

/// The visitor passed to `describe`. It represents one value during a pass that reads, writes or validates, and is
/// valid only during that call. Errors are collected as diagnostics, and the pass continues.
class Fields {
public:
    /// Declares an optional key that is stored in `value`. `help` describes the key in generated schemas.
    template <class T>
    void add(std::string_view key, T& value, std::string_view help, const Bounds& bounds = unbounded) {
        if (!keepsHelp) help = {};
        member(key.data(), key.size(), &value, describeErased<T>, bounds, help.data(), help.size(), false);
    }

    /// Declares a required key. If it is absent from the input, the error message includes `help`.
    template <class T>
    void need(std::string_view key, T& value, std::string_view help, const Bounds& bounds = unbounded) {
        member(key.data(), key.size(), &value, describeErased<T>, bounds, help.data(), help.size(), true);
    }

    /// Reports an error unless `holds` is true. Use it for rules that involve several fields. The message is `key`
    /// followed by `problem`, such as "must not be empty". An empty `key` refers to the current value. Does nothing
    /// while writing.
    void require(bool holds, std::string_view key, std::string_view problem);

    // The remaining functions are for types with a custom JSON representation, such as a single number or string.

    /// Returns the JSON value that is being read, or null if this pass does not read.
    [[nodiscard]] const Json* input() const { return input_; }
    /// Returns the JSON value to write to, or null if this pass does not write.
    [[nodiscard]] Json* output() const { return output_; }
    /// Returns the bounds that were declared for the current value.
    [[nodiscard]] const Bounds& bounds() const { return field_.bounds; }

    /// Returns true if the input has the given type. An integer counts as a number. Otherwise reports that the value
    /// must be `expected`, such as "a list", and returns false. Null for an optional string returns false without an
    /// error. Call it only when `input()` is not null.
    bool expect(Json::Type type, std::string_view expected);
    /// Declares that the value is a JSON object, even if it has no keys. `add` and `need` imply this.
    void object();
    /// Reads, writes or validates `index` as the string `names[index]`. Reading ignores letter case.
    void choice(std::size_t& index, std::span<const std::string_view> names);
    /// Visits `value` as element `index` of an array. While reading, the input must have that element. While writing,
    /// the element is appended.
    template <class T>
    void item(std::size_t index, T& value) {
        element(index, &value, describeErased<T>);
    }
    /// Sets the name that identifies the current value in the paths of diagnostics.
    void call(std::string name) { name_ = std::move(name); }
    /// Sets whether an undeclared key is an error or a warning, for this value and those nested in it.
    void unknownKeysAre(Severity severity) { unknownKeys_ = severity; }
    /// Accepts undeclared keys in this object without a diagnostic.
    void ignoreOtherKeys() { ignoreOthers_ = true; }
    /// Adds a diagnostic at `place`, with the path of the current value appended to `message`.
    void report(Severity severity, Place place, std::string_view message) const;
    /// Reports an error whose message is the current value's name followed by `problem`.
    void fail(std::string_view problem) const;
    /// Returns true if an error has been reported for the current value or one nested in it.
    [[nodiscard]] bool failed() const;
    /// Returns the path of the current value in its document, such as `Guard/brain/route[2]`.
    [[nodiscard]] std::string path() const;

private:
    friend struct FieldPass;

#ifdef WITS_SMALL // That build writes no schemas, and only they show the help of an optional key.
    static constexpr bool keepsHelp = false;
#else
    static constexpr bool keepsHelp = true;
#endif

    /// One shared object, so that no caller has to build its own.
    static constexpr Bounds unbounded{};

    using Describe = void (*)(Fields&, void*);
    template <class T>
    static void describeErased(Fields& fields, void* value) {
        describe(fields, *static_cast<T*>(value));
    }

    struct Field {
        std::string_view key;
        std::string_view help;
        Bounds bounds;
        bool required = false;
    };

    Fields(FieldPass& pass, const Fields* parent, const Field& field);
    /// It has a thousand callers, and takes scalars so that none of them has to build a `Field`.
    void member(const char* key, std::size_t keySize, void* value, Describe describe, const Bounds& bounds,
                const char* help, std::size_t helpSize, bool required);
    void element(std::size_t index, void* value, Describe describe);
    void visit(const Json* input, Json* output, void* value, Describe describe);
    void reportUnknownKeys() const;
    [[nodiscard]] std::string subject() const;

    FieldPass* pass_;
    const Fields* parent_;
    Field field_;
    const Json* input_ = nullptr;
    Json* output_ = nullptr;
    std::optional<std::size_t> index_;
    std::string name_;
    std::vector<std::string_view> known_;
    std::size_t errorsBefore_;
    Severity unknownKeys_;
    bool isObject_ = false;
    bool ignoreOthers_ = false;
};

/// Field tables of the basic types. Numbers are checked against the field's `Bounds`.
void describe(Fields& fields, bool& value);
void describe(Fields& fields, int& value);
void describe(Fields& fields, std::int64_t& value);
void describe(Fields& fields, float& value);
void describe(Fields& fields, double& value);
void describe(Fields& fields, std::string& value);
void describe(Fields& fields, Symbol& value);
/// A duration is written as a number of seconds.
void describe(Fields& fields, Duration& value);
/// A vector is written as `[x, y, z]`, or as an object with the keys `x`, `y` and `z`.
void describe(Fields& fields, Vec3& value);
void describe(Fields& fields, Value& value);
void describe(Fields& fields, Json& value);

/// Describes an enumeration that is written as a string. Its values must count from 0, in the order of `names`.
template <class E>
void describeChoice(Fields& fields, E& value, std::initializer_list<std::string_view> names) {
    auto index = static_cast<std::size_t>(value);
    fields.choice(index, {names.begin(), names.size()});
    if (fields.input() != nullptr) value = static_cast<E>(index);
}

/// Describes an optional value. Reading null resets it, and an unset value is not written.
template <class T>
void describe(Fields& fields, std::optional<T>& value) {
    if (const Json* input = fields.input()) {
        if (input->is(Json::Type::null)) {
            value.reset();
        } else if (!value) {
            value = T{};
        }
    }
    if (value) describe(fields, *value);
}

/// Describes a vector as a JSON array. Reading replaces all of its elements.
template <class T>
void describe(Fields& fields, std::vector<T>& values) {
    if (const Json* input = fields.input()) {
        if (!fields.expect(Json::Type::array, "a list")) return;
        values.clear();
        values.resize(input->items().size());
    }
    if (Json* output = fields.output()) *output = Json::array();
    for (std::size_t index = 0; index < values.size(); ++index) fields.item(index, values[index]);
}

} // namespace wits
