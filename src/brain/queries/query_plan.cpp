#include "brain/queries/query_plan.hpp"

#include "core/limits.hpp"

namespace wits::brain {

void serialize(Columns<PointSource>& columns) {
    columns.add("shape", &PointSource::shape, valid::upTo(PointSource::Shape::entities));
    columns.add("centre", &PointSource::centre, valid::position);
    columns.add("radius", &PointSource::radius, ValidRange{0, worldExtent});
    columns.add("count", &PointSource::count, ValidRange{1, limits::queryPoints});
    columns.add("yaw", &PointSource::yaw, ValidRange{-10, 10});
    columns.add("spacing", &PointSource::spacing, ValidRange{0.1F, worldExtent});
    columns.add("threat", &PointSource::threat, valid::position);
    columns.add("tag", &PointSource::tag);
    columns.add("relation", &PointSource::relation, valid::upTo(Relation::friendly));
}

void serialize(Columns<PointTest>& columns) {
    columns.add("kind", &PointTest::kind, valid::upTo(PointTest::Kind::pathExposure));
    columns.add("name", &PointTest::name);
    columns.add("of", &PointTest::of, valid::position);
    columns.add("who", &PointTest::who);
    columns.add("from", &PointTest::from, valid::position);
    columns.add("hasSubject", &PointTest::hasSubject);
    columns.add("crouched", &PointTest::crouched);
    columns.add("peeking", &PointTest::peeking);
    columns.add("min", &PointTest::min);
    columns.add("max", &PointTest::max);
    columns.add("weight", &PointTest::weight);
    columns.add("curve", &PointTest::curve);
}

void serialize(Columns<QueryPlan>& columns) {
    columns.add("source", &QueryPlan::source);
    columns.add("tests", &QueryPlan::tests);
    for (const QueryPlan* plan : columns.loaded())
        columns.archive().require(plan->tests.size() <= limits::queryTests, "a position query has too many tests");
}

} // namespace wits::brain
