// Field tables. A type lists its settings once, in `describe`, and that list reads, writes and checks it:
//
//     void describe(wits::Fields& fields, Water& water) {
//         fields.need("plot", water.plot, "Which plot to water", wits::atLeast(0));
//         fields.add("perSecond", water.perSecond, "How fast the plot fills", wits::above(0));
//     }
//
// Defaults are the values that the members already have, so reading over an existing object merges.
#pragma once

#include "wits/json.hpp"
#include "wits/value.hpp"

#include <cmath>
#include <optional>
#include <type_traits>

namespace wits {

/// What a text field names, so that a loader can see that it exists and a subtree can rename it.
enum class Names : std::uint8_t {
    nothing = 0,
    key = 1,
    entity = 2,
    newEntity = 3,
    preset = 4,
    logic = 5,
    perception = 6,
    factions = 7,
    newDocument = 8,
    script = 9,
    tactic = 10,
    team = 11,
    squad = 12,
};

/// What a field's value may be. A list or an optional passes it on to its items.
struct Bounds {
    double least = -HUGE_VAL;
    double most = HUGE_VAL;
    bool leastExcluded = false;
    std::string_view unit{};
    Names names = Names::nothing;
};

constexpr Bounds between(double least, double most, std::string_view unit = {}) {
    return {.least = least, .most = most, .unit = unit};
}
constexpr Bounds atLeast(double least, std::string_view unit = {}) {
    return {.least = least, .unit = unit};
}
constexpr Bounds above(double least, std::string_view unit = {}, double most = HUGE_VAL) {
    return {.least = least, .most = most, .leastExcluded = true, .unit = unit};
}
constexpr Bounds naming(Names what) {
    return {.names = what};
}

struct FieldPass;

/// One value's turn in a pass that reads, writes or checks.
class Fields {
public:
    /// A key that may be left out.
    template <class T>
    void add(std::string_view key, T& value, std::string_view help, const Bounds& bounds = {}) {
        member({key, help, bounds, false}, &value, describeErased<T>);
    }

    /// A key that must be given.
    template <class T>
    void need(std::string_view key, T& value, std::string_view help, const Bounds& bounds = {}) {
        member({key, help, bounds, true}, &value, describeErased<T>);
    }

    /// A rule that spans fields. `problem` completes a sentence that starts with `key`, or with this value if empty.
    void require(bool holds, std::string_view key, std::string_view problem);

    // The rest is for types that have a spelling of their own, such as a number or a word.

    /// The value being read, or null in other passes.
    [[nodiscard]] const Json* input() const { return input_; }
    /// Where to write, or null in other passes.
    [[nodiscard]] Json* output() const { return output_; }
    [[nodiscard]] const Bounds& bounds() const { return field_.bounds; }

    /// Whether the input is of `type`; if not, reports that it must be `expected`.
    bool expect(Json::Type type, std::string_view expected);
    /// Declares the value an object, though it may list no key.
    void object();
    /// Reads, writes or checks the index of one of `names`, in any letter case.
    void choice(std::size_t& index, std::span<const std::string_view> names);
    template <class T>
    void item(std::size_t index, T& value) {
        element(index, &value, describeErased<T>);
    }
    /// Names this value in the path that diagnostics give.
    void call(std::string name) { name_ = std::move(name); }
    /// Whether a key that nobody lists is an error, or only a warning, from here down.
    void unknownKeysAre(Severity severity) { unknownKeys_ = severity; }
    /// Leaves the keys that were not listed unreported.
    void ignoreOtherKeys() { ignoreOthers_ = true; }
    void report(Severity severity, Place place, std::string_view message) const;
    /// Reports that this value `problem`.
    void fail(std::string_view problem) const;
    /// Whether this value has had an error.
    [[nodiscard]] bool failed() const;
    /// Where it is, such as `Guard/brain/route[2]`.
    [[nodiscard]] std::string path() const;

private:
    friend struct FieldPass;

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
    void member(const Field& field, void* value, Describe describe);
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

void describe(Fields& fields, bool& value);
void describe(Fields& fields, int& value);
void describe(Fields& fields, std::int64_t& value);
void describe(Fields& fields, float& value);
void describe(Fields& fields, double& value);
void describe(Fields& fields, std::string& value);
void describe(Fields& fields, Symbol& value);
/// Written in seconds.
void describe(Fields& fields, Duration& value);
/// Written `[x, y, z]` or `{"x", "y", "z"}`.
void describe(Fields& fields, Vec3& value);
void describe(Fields& fields, Value& value);
void describe(Fields& fields, Json& value);

/// An enumeration numbered from 0, written as one of `names`.
template <class E>
void describeChoice(Fields& fields, E& value, std::initializer_list<std::string_view> names) {
    auto index = static_cast<std::size_t>(value);
    fields.choice(index, {names.begin(), names.size()});
    if (fields.input() != nullptr) value = static_cast<E>(index);
}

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
