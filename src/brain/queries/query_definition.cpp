#include "brain/queries/query_definition.hpp"

#include "core/file_header.hpp"
#include "core/json_parse.hpp"
#include "core/limits.hpp"
#include "core/out_of_memory.hpp"
#include "core/schema.hpp"
#include "core/sort.hpp"
#include "core/text.hpp"

#include <fmt/format.h>

#include <cfloat>

namespace wits {
namespace {

using Shape = brain::PointSource::Shape;
using TestKind = brain::PointTest::Kind;

constexpr Bounds valueBounds = between(-brain::PointTest::limit, brain::PointTest::limit);

/// The names of the tests, in the order of `PointTest::Kind`. A game's own test has none here.
constexpr std::array<std::string_view, 12> testNames{"distance",     "angle",       "height",   "hazard", "allySpacing",
                                                     "inLineOfFire", "visibleFrom", "canShoot", "light",  "",
                                                     "pathLength",   "pathExposure"};

bool isOneOf(TestKind kind, std::initializer_list<TestKind> kinds) {
    return std::ranges::count(kinds, kind) > 0;
}

bool isTrueOrFalse(TestKind kind) {
    return isOneOf(kind, {TestKind::hazard, TestKind::inLineOfFire, TestKind::visibleFrom, TestKind::canShoot});
}

/// Returns the kind of the test called `name`. Reports an error unless that is built in or registered.
TestKind kindOfTest(Fields& f, Symbol name) {
    const std::ptrdiff_t index = std::ranges::find(testNames, name.text()) - testNames.begin();
    if (index < std::ssize(testNames)) return static_cast<TestKind>(index);
    const Registry* registry = FieldPass::of(f).registry;
    if (f.input() == nullptr || (registry != nullptr && registry->queryTests.contains(name.text())))
        return TestKind::custom;
    std::vector<std::string_view> known(testNames.begin(), testNames.end());
    std::erase(known, "");
    if (registry != nullptr) {
        for (const auto& each : registry->queryTests) known.emplace_back(each.first);
    }
    f.report(Severity::error, (*f.input())["test"].place(),
             fmt::format("unknown test {}{}", inQuotes(name.text()), suggest(name.text(), known)));
    return TestKind::custom;
}

/// Reports a key that is given although it `applies` only to another shape or test than `name`.
void requireApplies(Fields& f, std::string_view key, bool applies, std::string_view name) {
    if (!applies && f.input() != nullptr && f.input()->find(key) != nullptr)
        f.require(false, key, "does not apply to " + inQuotes(name));
}

void checkTestKeys(Fields& f, const brain::PointTest& test) {
    const TestKind kind = test.kind;
    const std::string_view name = test.name.text();
    requireApplies(f, "of",
                   !isOneOf(kind, {TestKind::hazard, TestKind::allySpacing, TestKind::light, TestKind::custom,
                                   TestKind::pathLength}),
                   name);
    requireApplies(f, "from", kind == TestKind::angle, name);
    requireApplies(f, "crouched", isOneOf(kind, {TestKind::visibleFrom, TestKind::canShoot}), name);
    requireApplies(f, "peeking", kind == TestKind::canShoot, name);
    requireApplies(f, "require", isTrueOrFalse(kind) || kind == TestKind::custom, name);
    for (const char* key : {"min", "max"}) requireApplies(f, key, !isTrueOrFalse(kind), name);
    f.require(test.min <= test.max, "max", R"(must not be below "min")");
    f.require(test.isFilter() || test.weight != 0 || f.failed(), {},
              R"(does nothing without "min", "max" or "weight")");
}

/// Adds the keys that make a test a filter or a score.
void addUse(Fields& f, brain::PointTest& test) {
    std::optional<bool> required;
    std::optional<float> min = test.min > -brain::PointTest::limit ? std::optional(test.min) : std::nullopt;
    std::optional<float> max = test.max < brain::PointTest::limit ? std::optional(test.max) : std::nullopt;
    std::optional<float> weight = test.weight != 0 ? std::optional(test.weight) : std::nullopt;
    if (isTrueOrFalse(test.kind) && (min || max)) required = min.has_value();
    if (required) min = max = std::nullopt;
    f.add("require", required, "Keeps only the points for which the test is true, or only those for which it is false");
    f.add("min", min, "Keeps only the points with at least this value", valueBounds);
    f.add("max", max, "Keeps only the points with at most this value", valueBounds);
    f.add("weight", weight, "Adds the value, times this, to the score; true counts as 1", valueBounds);
    f.add("curve", test.curve, "A response curve that maps the value before it is weighted", valueBounds);
    if (f.input() == nullptr) return;
    test.weight = weight.value_or(test.curve.points.empty() ? 0 : 1);
    if (!required && test.weight == 0 && isTrueOrFalse(test.kind)) required = true;
    test.min = required == true ? FLT_MIN : min.value_or(-brain::PointTest::limit);
    test.max = required == false ? 0 : max.value_or(brain::PointTest::limit);
}

} // namespace

void describe(Fields& f, Shape& shape) {
    describeChoice(f, shape, {"ring", "disc", "grid", "cover", "objects", "entities"});
}

void describe(Fields& f, PositionQuery::Definition::Points& points) {
    f.need("shape", points.shape, "Where the points come from");
    const Shape shape = points.shape;
    const bool isLattice = shape == Shape::grid || shape == Shape::cover;
    if (f.input() != nullptr && shape == Shape::disc) points.count = 48;
    f.add("around", points.around, "The centre of the points; by default the NPC");
    f.add("radius", points.radius, "The greatest distance of a point from the centre", above(0, "m", 1'000));
    f.add("count", points.count, "The number of points in a `ring`, or in a `disc`, which has 48 by default",
          between(1, limits::queryPoints));
    f.add("spacing", points.spacing, "The distance between the points of a `grid`, or between the samples for `cover`",
          between(0.1, 1'000, "m"));
    f.add("from", points.from, "The threat that `cover` must shield from; by default the NPC's target");
    f.add("tag", points.tag, "The tag of the smart `objects`");
    f.add("relation", points.relation, "The relation of the `entities`");
    if (f.input() == nullptr || f.failed()) return;
    const std::string_view name = (*f.input())["shape"].text();
    requireApplies(f, "count", shape == Shape::ring || shape == Shape::disc, name);
    requireApplies(f, "spacing", isLattice, name);
    requireApplies(f, "from", shape == Shape::cover, name);
    requireApplies(f, "tag", shape == Shape::objects, name);
    requireApplies(f, "relation", shape == Shape::entities, name);
    f.require(shape != Shape::objects || points.tag, {}, R"(needs a "tag")");
    f.require(!isLattice || points.radius <= brain::PointSource::maxGridRadius * points.spacing, "radius",
              R"(is past the limit of 36 times the "spacing")");
}

void describe(Fields& f, PositionQuery::Definition::Test& entry) {
    brain::PointTest& test = entry.test;
    f.need("test", test.name, "The name of a built-in test, or of one that the game has registered");
    if (f.input() != nullptr) {
        f.require(test.name || f.failed(), "test", "must not be empty");
        test.kind = kindOfTest(f, test.name);
        test.hasSubject = test.kind != TestKind::inLineOfFire || f.input()->find("of") != nullptr;
        if (isOneOf(test.kind, {TestKind::angle, TestKind::visibleFrom, TestKind::canShoot, TestKind::pathExposure}))
            entry.of.known = brain::Target::Known::target;
    }
    if (f.input() != nullptr || test.hasSubject) f.add("of", entry.of, "The target that the test measures against");
    f.add("from", entry.from, "For `angle`, the target whose direction is 0 degrees; by default the NPC");
    f.add("crouched", test.crouched, "For `visibleFrom` the NPC crouches, and for `canShoot` its target does");
    f.add("peeking", test.peeking,
          "For `canShoot`, whether it is enough to fire toward the target from beside the point");
    addUse(f, test);
    if (f.input() != nullptr && !f.failed()) checkTestKeys(f, test);
}

void describe(Fields& f, PositionQuery::Definition& definition) {
    f.need("points", definition.points, "The points to choose from");
    f.add("tests", definition.tests, "The filters and scores");
    requireAtMost(f, "tests", definition.tests.size(), limits::queryTests, "tests");
    if (f.input() != nullptr)
        stableSortBy(definition.tests, [](const PositionQuery::Definition::Test& each) { return each.test.kind; });
}

void describe(Fields& f, PositionQuery& query) {
    PositionQuery::Definition definition;
    const FieldPass& pass = FieldPass::of(f);
    if (f.input() == nullptr) {
        if (query.definition() != nullptr) describe(f, definition = *query.definition());
        return;
    }
    const bool isPath = f.input()->is(Json::Type::text);
    if (isPath && pass.schemaWriter() != nullptr) return;
    if (isPath && pass.onDocument) {
        pass.onDocument(f, std::string(f.input()->text()), &definition,
                        FieldPass::describer<PositionQuery::Definition>);
    } else {
        describe(f, definition);
    }
    query = PositionQuery(std::make_shared<const PositionQuery::Definition>(std::move(definition)));
}

Result<PositionQuery> PositionQuery::parse(std::string_view json, const Registry& registry, const std::string& file) {
    return catchOutOfMemory(file, [&]() -> Result<PositionQuery> {
        Diagnostics diagnostics;
        FieldPass pass{.diagnostics = diagnostics, .file = file, .registry = &registry};
        const std::optional<Json> document = parseJson(json, file, diagnostics);
        PositionQuery query;
        if (!document || !readFields(*document, query, pass) || diagnostics.errors() > 0) return diagnostics;
        return {std::move(query), std::move(diagnostics)};
    });
}

std::optional<brain::QueryPlan> PositionQuery::Definition::planFor(const Mind& mind) const {
    const std::optional<Vec3> centre = points.around.locate(mind);
    const std::optional<Vec3> threat = points.shape == Shape::cover ? points.from.locate(mind) : centre;
    if (!centre || !threat) return std::nullopt;
    brain::QueryPlan plan{static_cast<const brain::PointSource&>(points)};
    plan.source.centre = *centre;
    plan.source.threat = *threat;
    plan.tests.reserve(tests.size());
    for (const Test& entry : tests) {
        const std::optional<Spot> of = entry.of.spot(mind);
        const std::optional<Vec3> from = entry.from.locate(mind);
        if ((!of || !from) && entry.test.isFilter()) return std::nullopt;
        if (!of || !from) continue;
        brain::PointTest& test = plan.tests.emplace_back(entry.test);
        test.of = of->position;
        test.who = of->who;
        test.from = *from;
    }
    return plan;
}

std::uint64_t PositionQuery::Definition::key() const {
    std::uint64_t hash =
        hashCombine(static_cast<std::uint64_t>(points.shape), std::bit_cast<std::uint32_t>(points.radius));
    hash = hashCombine(hash, hashBytes(std::as_bytes(std::span(points.tag.text()))));
    for (const Test& each : tests) {
        hash = hashCombine(hashCombine(hash, static_cast<std::uint64_t>(each.test.kind)),
                           std::bit_cast<std::uint32_t>(each.test.weight));
    }
    return hash;
}

} // namespace wits
