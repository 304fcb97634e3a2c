#include "combat/hit.hpp"

namespace wits::combat {

bool Shape::covers(Vec3 feet, float margin) const {
    const Vec3 offset = feet - origin;
    if (kind == Kind::none) return false;
    if (kind == Kind::circle) return wits::length(offset) <= length + margin;
    const float ahead = dot(offset, forward(yaw));
    const float aside = std::abs(dot(offset, forward(yaw + pi / 2)));
    if (kind == Kind::line)
        return ahead >= -margin && ahead <= length + margin && aside <= width / 2 + margin &&
               std::abs(offset.y) <= length;
    // The point's distance outside the nearer edge of the cone is negative if it is inside.
    const float half = radians(width / 2);
    return wits::length(offset) <= length + margin && aside * cosine(half) - ahead * sine(half) <= margin &&
           (half > pi / 2 || ahead >= -margin);
}

void serialize(Columns<Shape>& columns) {
    columns.add("kind", &Shape::kind, valid::upTo(Shape::Kind::line));
    columns.add("origin", &Shape::origin, valid::position);
    columns.add("yaw", &Shape::yaw);
    columns.add("length", &Shape::length, valid::distance);
    columns.add("width", &Shape::width, valid::distance);
}

void serialize(Columns<Effects>& columns) {
    columns.add("stun", &Effects::stun, valid::distance);
    columns.add("slow", &Effects::slow, valid::fraction);
    columns.add("slowTime", &Effects::slowTime, valid::distance);
    columns.add("knockback", &Effects::knockback, valid::distance);
    columns.add("threat", &Effects::threat, valid::amount);
    columns.add("taunt", &Effects::taunt, valid::distance);
}

void serialize(Columns<Payload>& columns) {
    columns.add("heal", &Payload::heal, valid::amount);
    columns.add("effects", &Payload::effects);
    columns.add("blastRadius", &Payload::blastRadius, valid::distance);
    columns.add("ability", &Payload::ability);
    columns.add("noise", &Payload::noise);
}

void serialize(Columns<Hit>& columns) {
    columns.add("by", &Hit::by);
    columns.add("target", &Hit::target);
    columns.add("amount", &Hit::amount, valid::amount);
    columns.add("type", &Hit::type);
    columns.add("from", &Hit::from, valid::position);
    columns.add("radius", &Hit::radius, ValidRange{0, HUGE_VAL});
    columns.add("shape", &Hit::shape, valid::upTo(Shape::Kind::line));
    columns.add("yaw", &Hit::yaw);
    columns.add("width", &Hit::width, valid::distance);
    columns.add("effects", &Hit::effects);
}

void serialize(Columns<Projectile>& columns) {
    columns.add("by", &Projectile::by);
    columns.add("team", &Projectile::team);
    columns.add("position", &Projectile::position);
    columns.add("direction", &Projectile::direction, valid::direction);
    columns.add("speed", &Projectile::speed, valid::distance);
    columns.add("rangeLeft", &Projectile::rangeLeft, valid::distance);
    columns.add("damage", &Projectile::damage, valid::amount);
    columns.add("type", &Projectile::type);
    columns.add("payload", &Projectile::payload);
}

void serialize(Columns<Lob>& columns) {
    columns.add("by", &Lob::by);
    columns.add("team", &Lob::team);
    columns.add("from", &Lob::from);
    columns.add("to", &Lob::to);
    columns.addTimestamp("thrownAt", &Lob::thrownAt);
    columns.addTimestamp("landsAt", &Lob::landsAt);
    columns.addTimestamp("burstsAt", &Lob::burstsAt);
    columns.add("damage", &Lob::damage, valid::amount);
    columns.add("type", &Lob::type);
    columns.add("payload", &Lob::payload);
}

} // namespace wits::combat
