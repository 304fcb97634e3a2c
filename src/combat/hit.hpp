// What combat resolves: hits, projectiles and lobs, with their areas and effects.
#pragma once

#include "core/archive.hpp"
#include "core/geometry.hpp"

#include <algorithm>

namespace wits::combat {

/// An area on the ground.
struct Shape {
    enum class Kind : std::uint8_t { none = 0, circle = 1, cone = 2, line = 3 };

    Kind kind = Kind::none;
    /// The centre of a circle, or the start of a cone or a line.
    Vec3 origin;
    float yaw = 0;
    /// The radius of a circle, or the length of a cone or a line, in metres.
    float length = 0;
    /// The full angle of a cone in degrees, or the width of a line in metres.
    float width = 0;

    /// Returns whether a body that stands at `feet` is inside the area, after that is grown by `margin` metres.
    [[nodiscard]] bool covers(Vec3 feet, float margin = 0) const;
};

/// What a hit does besides changing health. Times are in seconds.
struct Effects {
    float stun = 0;
    /// The fraction of its speed that the victim loses, and for how long.
    float slow = 0;
    float slowTime = 0;
    /// In metres, away from where the hit comes from.
    float knockback = 0;
    float threat = 0;
    float taunt = 0;

    [[nodiscard]] bool any() const { return stun > 0 || slow > 0 || knockback > 0 || threat > 0 || taunt > 0; }
};

inline constexpr std::array effectMembers{&Effects::stun,      &Effects::slow,   &Effects::slowTime,
                                          &Effects::knockback, &Effects::threat, &Effects::taunt};

/// A queued melee hit, area hit or heal.
struct Hit {
    Entity by;
    /// Null for an area hit. That damages everyone in the area but the attacker, or heals the attacker's side.
    Entity target;
    /// A negative amount heals.
    float amount = 0;
    Symbol type;
    Vec3 from;
    /// The hit misses a target that is more than this many metres from `from` when the hit is resolved.
    float radius = INFINITY;
    /// The rest of the `Shape` of an area hit.
    Shape::Kind shape = Shape::Kind::circle;
    float yaw = 0;
    float width = 0;
    Effects effects;
};

/// What a projectile or a lob does on arrival, besides its damage.
struct Payload {
    float heal = 0;
    Effects effects;
    /// The radius of its blast in metres, or 0 if it affects only whom it hits.
    float blastRadius = 0;
    /// The ability and the noise of the `Impact` that it reports. It reports none if both are empty.
    Symbol ability;
    Symbol noise;
};

struct Projectile {
    Entity by;
    Symbol team;
    Vec3 position;
    Vec3 direction;
    /// In metres per second. A speed of 0 means hitscan.
    float speed = 0;
    float rangeLeft = 0;
    float damage = 0;
    Symbol type;
    Payload payload;
};

/// Something that is thrown in an arc, such as a grenade. Nothing stops it on its way.
struct Lob {
    Entity by;
    Symbol team;
    Vec3 from;
    Vec3 to;
    Duration thrownAt;
    Duration landsAt;
    Duration burstsAt;
    float damage = 0;
    Symbol type;
    Payload payload;

    /// Returns the point of the arc from `from` to `to` at a fraction of the flight.
    static Vec3 pointOnArc(Vec3 from, Vec3 to, float fraction) {
        return raised(lerp(from, to, fraction), groundDistance(from, to) * fraction * (1 - fraction) * 1.2F);
    }
    [[nodiscard]] Vec3 positionAt(Duration now) const {
        return now < landsAt && now > thrownAt
                   ? pointOnArc(from, to, toSeconds(now - thrownAt) / toSeconds(landsAt - thrownAt))
                   : (now < landsAt ? from : to);
    }
    [[nodiscard]] Shape blast() const { return {Shape::Kind::circle, to, 0, payload.blastRadius}; }
};

/// Where a projectile or a lob has ended.
struct Impact {
    Entity by;
    Symbol team;
    Vec3 position;
    Symbol ability;
    Symbol noise;
};

void serialize(Columns<Shape>& columns);
void serialize(Columns<Effects>& columns);
void serialize(Columns<Hit>& columns);
void serialize(Columns<Payload>& columns);
void serialize(Columns<Projectile>& columns);
void serialize(Columns<Lob>& columns);

} // namespace wits::combat
