// The `describe` functions of the basic types, which define how each is written in JSON.
#include "core/field_pass.hpp"
#include "core/geometry.hpp"
#include "core/schema.hpp"
#include "core/text.hpp"

#include <fmt/format.h>

#include <cfloat>

namespace wits::inline core {
namespace {

/// The range and precision of a numeric type.
struct NumberType {
    /// The maximum magnitude.
    double limit;
    bool isInteger = false;
    /// Returns the nearest value that the type can represent.
    double (*rounded)(double) = [](double number) { return number; };
};

constexpr NumberType doubleType{DBL_MAX};
constexpr NumberType floatType{FLT_MAX, false, [](double number) -> double { return static_cast<float>(number); }};
/// Durations are limited to about thirty years, so that their sums stay far from overflow.
constexpr NumberType durationType{1e9, false, [](double number) { return Duration::seconds(number).inSeconds(); }};

/// Checks `number` against the field's bounds, and reports a failure. It compares the value as it will be stored, so a
/// value that was read also passes later validation.
bool withinBounds(const Fields& fields, double number, const NumberType& type) {
    const Bounds& bounds = fields.bounds();
    const double min = std::max(bounds.least, -type.limit);
    const double max = std::min(bounds.most, type.limit);
    const bool fits = std::abs(number) <= type.limit;
    const double stored = fits ? type.rounded(number) : number;
    const bool tooLow = bounds.leastExcluded ? stored <= type.rounded(min) : stored < type.rounded(min);
    if (fits && !tooLow && stored <= type.rounded(max)) return true;

    const char* gap = bounds.unit.empty() ? "" : " ";
    if (!std::isfinite(number)) {
        fields.fail("must be a finite number");
    } else if (tooLow) {
        fields.fail(fmt::format("must be {} {:.10g}{}{}, not {:.10g}", bounds.leastExcluded ? "more than" : "at least",
                                min, gap, bounds.unit, number));
    } else {
        fields.fail(fmt::format("must be at most {:.10g}{}{}, not {:.10g}", max, gap, bounds.unit, number));
    }
    return false;
}

/// When reading, returns the input number if it is valid. When validating, checks `current` and returns nothing.
std::optional<double> readOrCheckNumber(Fields& fields, double current, const NumberType& type) {
    const Json* input = fields.input();
    if (input == nullptr) {
        if (fields.output() == nullptr) withinBounds(fields, current, type);
        return std::nullopt;
    }
    if (!fields.expect(Json::Type::number, "a number")) return std::nullopt;
    if (SchemaWriter* schema = FieldPass::of(fields).schemaWriter()) schema->addNumber(fields.bounds(), type.isInteger);
    return withinBounds(fields, input->number(), type) ? std::optional(input->number()) : std::nullopt;
}

template <class T>
void describeInteger(Fields& fields, T& value, double limit) {
    if (Json* output = fields.output()) *output = value;
    const std::optional<double> number = readOrCheckNumber(fields, static_cast<double>(value), {limit, true});
    if (!number) return;
    if (*number != std::floor(*number)) {
        fields.fail(fmt::format("must be a whole number, not {}", *number));
    } else if (fields.input()->is(Json::Type::integer)) {
        value = static_cast<T>(fields.input()->integer());
    } else {
        value = static_cast<T>(std::min(*number, 0x1p63 - 1024)); // The largest double that fits.
    }
}

/// One component of a vector, which must lie within the world's extent.
struct Coordinate {
    float& value;
};

void describe(Fields& fields, Coordinate& coordinate) {
    describe(fields, coordinate.value);
    if (std::abs(coordinate.value) > worldExtent) fields.fail(fmt::format("must be within {} m of 0", worldExtent));
}

Value readValue(Fields& fields, const Json& input) {
    switch (input.type()) {
    case Json::Type::null: return {};
    case Json::Type::boolean: return input.boolean();
    case Json::Type::integer: return input.integer();
    case Json::Type::number: return input.number();
    case Json::Type::text: return input.text();
    default: break;
    }
    if (input.find("entity") != nullptr) {
        std::int64_t id = 0;
        fields.need("entity", id, "An entity's id", atLeast(0));
        bool sensed = false;
        fields.add("sensed", sensed, "Whether an NPC finds the entity at its last known position");
        const Entity entity{static_cast<std::uint64_t>(id)};
        return sensed ? Value::sensed(entity) : entity;
    }
    Vec3 vector;
    describe(fields, vector);
    return vector;
}

Json writeValue(const Value& value) {
    switch (value.type()) {
    case Value::Type::boolean: return value.boolean();
    case Value::Type::integer: return value.integer();
    case Value::Type::number: return value.number();
    case Value::Type::text: return value.text();
    case Value::Type::vector: return jsonOf(value.vector());
    case Value::Type::entity:
        if (value.isSensed()) return Json::object({{"entity", value.entity().id}, {"sensed", true}});
        return Json::object({{"entity", value.entity().id}});
    default: return {};
    }
}

} // namespace

Json jsonOf(float value) {
    const double shortest = parseNumber(fmt::format("{}", value)).value_or(value);
    return static_cast<float>(shortest) == value ? shortest : static_cast<double>(value);
}

Json jsonOf(Vec3 value) {
    return Json::array({jsonOf(value.x), jsonOf(value.y), jsonOf(value.z)});
}

} // namespace wits::inline core

namespace wits {

void describe(Fields& fields, bool& value) {
    if (Json* output = fields.output()) *output = value;
    if (fields.input() != nullptr && fields.expect(Json::Type::boolean, "true or false"))
        value = fields.input()->boolean();
}

void describe(Fields& fields, int& value) {
    describeInteger(fields, value, INT32_MAX);
}

void describe(Fields& fields, std::int64_t& value) {
    describeInteger(fields, value, 0x1p63);
}

void describe(Fields& fields, float& value) {
    if (Json* output = fields.output()) *output = jsonOf(value);
    if (const auto number = readOrCheckNumber(fields, value, floatType)) value = static_cast<float>(*number);
}

void describe(Fields& fields, double& value) {
    if (Json* output = fields.output()) *output = value;
    if (const auto number = readOrCheckNumber(fields, value, doubleType)) value = *number;
}

void describe(Fields& fields, Duration& value) {
    if (Json* output = fields.output()) *output = value.inSeconds();
    if (const auto number = readOrCheckNumber(fields, value.inSeconds(), durationType))
        value = Duration::seconds(*number);
}

void describe(Fields& fields, std::string& value) {
    if (Json* output = fields.output()) *output = value;
    if (fields.input() == nullptr || !fields.expect(Json::Type::text, "text")) return;
    value = fields.input()->text();
    const Names names = fields.bounds().names;
    if (names >= Names::logic && names <= Names::tactic) std::ranges::replace(value, '\\', '/'); // These may be paths.
    if (names == Names::key && value.empty()) fields.fail("must not be empty");
    if (names != Names::nothing && !value.empty() && FieldPass::of(fields).onName)
        FieldPass::of(fields).onName(fields, names, value);
}

void describe(Fields& fields, Symbol& value) {
    if (Json* output = fields.output(); output != nullptr && value) *output = value.text();
    if (fields.input() == nullptr) return;
    std::string text(value.text());
    describe(fields, text);
    value = text;
}

void describe(Fields& fields, Vec3& value) {
    if (Json* output = fields.output()) {
        *output = jsonOf(value);
        return;
    }
    const Json* input = fields.input();
    if (SchemaWriter* schema = FieldPass::of(fields).schemaWriter()) {
        if (input->is(Json::Type::object) || fields.expect(Json::Type::array, "a vector")) schema->addVector();
        return;
    }
    if (input != nullptr) value = {};
    Coordinate x{value.x};
    Coordinate y{value.y};
    Coordinate z{value.z};
    if (input == nullptr || input->is(Json::Type::object)) {
        fields.add("x", x, "The X component", fields.bounds());
        fields.add("y", y, "The Y component, which points up", fields.bounds());
        fields.add("z", z, "The Z component", fields.bounds());
    } else if (input->items().size() == 3) {
        fields.item(0, x);
        fields.item(1, y);
        fields.item(2, z);
    } else {
        fields.fail(R"(must be a vector: three numbers [x, y, z], or {"x", "y", "z"})");
    }
}

void describe(Fields& fields, Json& value) {
    if (Json* output = fields.output()) *output = value;
    if (const Json* input = fields.input()) value = *input;
}

void describe(Fields& fields, Value& value) {
    if (FieldPass::of(fields).schemaWriter() != nullptr) return; // A `Value` may be of any JSON type.
    if (const Json* input = fields.input()) {
        value = readValue(fields, *input);
    } else if (Json* output = fields.output()) {
        *output = writeValue(value);
    } else if (value.is(Value::Type::vector)) {
        Vec3 vector = value.vector();
        describe(fields, vector);
    } else {
        withinBounds(fields, value.number(), doubleType);
    }
}

} // namespace wits
