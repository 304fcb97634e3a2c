// The field tables of obstacles, doors, areas and links.
#include "model/component_fields.hpp"

#include <fmt/format.h>

namespace wits::inline model {

void describe(Fields& f, Passage& passage) {
    describeChoice(f, passage, {"walk", "sight", "shot", "light", "sound"});
}

void addHalfExtents(Fields& f, Vec3& halfExtents) {
    f.add("halfExtents", halfExtents, "Half the box's size along each axis", atLeast(0, "m"));
}

void describe(Fields& f, component::PhysicsBody::Shape& shape) {
    f.add("type", shape.type, "The shape type; only a box blocks anything");
    shape.type = lowerCase(shape.type);
    if (shape.type == "box") {
        addHalfExtents(f, shape.halfExtents);
    } else if (const Json* input = f.input()) {
        f.ignoreOtherKeys();
        f.report(Severity::warning, (*input)["type"].place(),
                 fmt::format("the shape {} is skipped: only a \"box\" blocks anything", inQuotes(shape.type)));
    }
}

void describe(Fields& f, component::PhysicsBody& body) {
    f.add("shape", body.shape, "The collision shape");
    f.add("blocks", body.blocks, "The collision channels that the obstacle blocks");
}

void describe(Fields& f, component::Door& door) {
    addHalfExtents(f, door.halfExtents);
    f.add("open", door.open, "Whether the door starts open");
    f.add("blocks", door.blocks, "The collision channels that the closed door blocks");
    f.add("opensFor", door.opensFor, "The teams and tags of the characters that may open the door");
    f.add("openSeconds", door.openSeconds, "How long a character takes to open the door", between(0, 600, "s"));
    f.add("closeBehind", door.closeBehind, "Whether a character that opens the door closes it after its last ally");
    f.add("locked", door.locked, "Whether characters fail to open the door, which they learn by trying");
    f.add("noticed", door.noticed, "Whether NPCs investigate the door if they see that it has changed");
}

void describe(Fields& f, component::Area& area) {
    f.add("halfExtents", area.halfExtents, "Half the box's size along each axis", atLeast(0, "m"));
    f.add("radius", area.radius, "The radius, for a circular area", distanceBounds);
    f.need("tag", area.tag, "The key under which a preset's move.costs gives the pathfinding cost");
    f.require(area.halfExtents.has_value() != area.radius.has_value() || f.failed(), {},
              R"(needs exactly one of "halfExtents" and "radius")");
}

void describe(Fields& f, component::Link& link) {
    f.need("to", link.to, "The far end of the link, in world space");
    f.add("twoWay", link.twoWay, "Whether the link can also be crossed from its far end");
    f.add("tag", link.tag, "The kind of link, such as `ladder`, `jump` or `teleport`");
    f.add("seconds", link.seconds, "How long a crossing takes; by default a body crosses at its own speed",
          between(0, 3'600, "s"));
    f.add("maxRadius", link.maxRadius, "The radius of the widest body that may cross", radiusBounds);
}

} // namespace wits::inline model
