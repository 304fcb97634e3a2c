#include "net/look.hpp"

#include "core/geometry.hpp"

namespace wits::net {
namespace {

/// The bits of the byte that heads a look.
enum LookPart : std::uint8_t {
    statePart = 1,
    posePart = 2,
    alertPart = 4,
    aimPart = 8,
    healthPart = 16,
    placementPart = 32,
    afreshPart = 64,
};

} // namespace

void writeLook(WireWriter& out, const std::optional<Look>& before, const Look& look,
               const std::optional<Placement>& placement) {
    const Look old = before.value_or(Look{});
    const auto bit = [](bool changed, LookPart part) { return changed ? unsigned{part} : 0U; };
    const unsigned parts = bit(look.state != old.state || look.label != old.label, statePart) |
                           bit(look.pose != old.pose || look.phase != old.phase, posePart) |
                           bit(look.alert != old.alert, alertPart) | bit(look.aimPoint != old.aimPoint, aimPart) |
                           bit(look.health != old.health, healthPart) | bit(placement.has_value(), placementPart) |
                           bit(!before, afreshPart);
    out.byte(static_cast<std::uint8_t>(parts));
    if ((parts & statePart) != 0) {
        out.symbol(look.state).flag(look.label != look.state);
        if (look.label != look.state) out.symbol(look.label);
    }
    if ((parts & posePart) != 0) out.symbol(look.pose).integer(look.phase);
    if ((parts & alertPart) != 0) out.byte(look.alert);
    if ((parts & aimPart) != 0) {
        out.flag(look.aimPoint.has_value());
        if (look.aimPoint) out.place(*look.aimPoint);
    }
    if ((parts & healthPart) != 0) out.amount(look.health);
    if (!placement) return;
    const Course& course = placement->course;
    out.flag(placement->leapt).place(course.position).real(wrapAngle(course.yaw)).flag(course.velocity != Vec3{});
    if (course.velocity != Vec3{}) out.place(course.velocity);
}

std::optional<Placement> readLook(WireReader& in, Look& look, Duration time) {
    const unsigned parts = in.byte();
    if ((parts & afreshPart) != 0) look = {};
    if ((parts & statePart) != 0) {
        look.state = in.symbol();
        look.label = in.flag() ? in.symbol() : look.state;
    }
    if ((parts & posePart) != 0) {
        look.pose = in.symbol();
        look.phase = static_cast<int>(in.integer(std::int64_t{INT32_MAX} + 1));
    }
    if ((parts & alertPart) != 0) look.alert = static_cast<std::uint8_t>(in.count(100));
    if ((parts & aimPart) != 0) look.aimPoint = in.flag() ? std::optional(in.place()) : std::nullopt;
    if ((parts & healthPart) != 0) look.health = std::abs(in.real(largestAmount));
    if ((parts & placementPart) == 0) return {};
    const bool leapt = in.flag();
    Course course{.position = in.place(), .yaw = in.real(2 * pi), .time = time};
    if (in.flag()) course.velocity = in.place();
    return Placement{course, leapt};
}

} // namespace wits::net
