#include "net/courses.hpp"

#include "core/geometry.hpp"

namespace wits {
namespace {

constexpr float stepsInAMetre = 16;
constexpr float stepsInAMetreASecond = 8;
constexpr unsigned yawBits = 6;
constexpr float stepsInARadian = (1U << yawBits) / (2 * pi);
constexpr std::int64_t mostSteps = 1 << 23;
/// A number of up to this many bits takes one more, and each further bit takes two.
constexpr unsigned usualIdBits = 3;
constexpr unsigned usualPositionBits = 9;
constexpr unsigned usualVelocityBits = 5;
/// Nobody is reckoned on for longer than this without word, in seconds.
constexpr float longestReckoning = 2.5F;

std::int64_t inSteps(float value, float steps) {
    return std::isnan(value) ? 0 : std::lround(std::clamp(value * steps, -float{mostSteps}, float{mostSteps}));
}

float roundedTo(float value, float steps) {
    return static_cast<float>(inSteps(value, steps)) / steps;
}

Vec3 roundedTo(Vec3 value, float steps) {
    return {roundedTo(value.x, steps), roundedTo(value.y, steps), roundedTo(value.z, steps)};
}

class BitWriter {
public:
    explicit BitWriter(WireWriter& out) : out_(out) {}

    void bits(std::uint64_t value, unsigned count) {
        for (; count > 0; --count, ++written_) {
            if (written_ % 8 == 0) out_.byte(0);
            out_.bytes.back() |= static_cast<std::byte>(((value >> (count - 1)) & 1U) << (written_ % 8));
        }
    }

    /// An exponential Golomb code.
    void count(std::uint64_t value, unsigned usualBits) {
        const std::uint64_t shifted = value + (std::uint64_t{1} << usualBits);
        const auto width = static_cast<unsigned>(std::bit_width(shifted));
        bits(0, width - 1 - usualBits);
        bits(shifted, width);
    }

    void integer(std::int64_t value, unsigned usualBits) { count(folded(value), usualBits); }

private:
    WireWriter& out_;
    unsigned written_ = 0;
};

class BitReader {
public:
    explicit BitReader(WireReader& in) : in_(in) {}

    std::uint64_t bits(unsigned count) {
        std::uint64_t value = 0;
        for (; count > 0; --count, ++read_) {
            if (read_ % 8 == 0) byte_ = in_.byte();
            value = value * 2 + ((byte_ >> (read_ % 8)) & 1U);
        }
        return value;
    }

    std::uint64_t count(unsigned usualBits, unsigned mostBits) {
        unsigned width = usualBits;
        while (width <= mostBits && bits(1) == 0) ++width;
        in_.require(width <= mostBits);
        return in_.failed() ? 0 : (std::uint64_t{1} << width) + bits(width) - (std::uint64_t{1} << usualBits);
    }

    float steps(unsigned usualBits) { return static_cast<float>(unfolded(count(usualBits, 25))); }

private:
    WireReader& in_;
    unsigned byte_ = 0;
    unsigned read_ = 0;
};

} // namespace

Vec3 Course::positionAt(Duration now) const {
    return position + velocity * std::clamp(secondsOf(now - time), 0.F, longestReckoning);
}

Course Course::rounded(float yawSlack) const {
    const Vec3 going = roundedTo(velocity, stepsInAMetreASecond);
    const bool facesItsWay = flat(going) != Vec3{} && std::abs(wrapAngle(yaw - yawOf(going))) < yawSlack;
    return {roundedTo(position, stepsInAMetre), going, facesItsWay ? yawOf(going) : roundedTo(yaw, stepsInARadian),
            time};
}

void writeCourses(WireWriter& out, const Courses& courses, Vec3 origin) {
    if (out.count(courses.size()); courses.empty()) return;
    origin = roundedTo(origin, 1);
    for (const float part : {origin.x, origin.y, origin.z}) out.integer(inSteps(part, 1));
    BitWriter packed(out);
    Entity before;
    for (const auto& [entity, course] : courses) {
        const Vec3 offset = course.position - origin;
        const bool hasHeight = offset.y != 0 || course.velocity.y != 0;
        const bool hasYaw = course.yaw != yawOf(course.velocity);
        packed.count(entity.id - std::exchange(before, entity).id, usualIdBits);
        packed.bits(hasHeight ? 1 : 0, 1);
        for (const auto axis : {&Vec3::x, &Vec3::z, &Vec3::y}) {
            if (axis == &Vec3::y && !hasHeight) break;
            packed.integer(inSteps(offset.*axis, stepsInAMetre), usualPositionBits);
            packed.integer(inSteps(course.velocity.*axis, stepsInAMetreASecond), usualVelocityBits);
        }
        packed.bits(hasYaw ? 1 : 0, 1);
        if (hasYaw) packed.bits(static_cast<std::uint64_t>(inSteps(course.yaw, stepsInARadian)), yawBits);
    }
}

Courses readCourses(WireReader& in, Duration time) {
    Courses courses(in.count(mostCourses));
    if (courses.empty()) return {};
    const auto metres = [&] { return static_cast<float>(in.integer(mostSteps)); };
    const Vec3 origin{metres(), metres(), metres()};
    BitReader packed(in);
    Entity before;
    for (auto& [entity, course] : courses) {
        entity.id = before.id += packed.count(usualIdBits, 62);
        course = {.position = origin, .time = time};
        const bool hasHeight = packed.bits(1) == 1;
        for (const auto axis : {&Vec3::x, &Vec3::z, &Vec3::y}) {
            if (axis == &Vec3::y && !hasHeight) break;
            course.position.*axis += packed.steps(usualPositionBits) / stepsInAMetre;
            course.velocity.*axis = packed.steps(usualVelocityBits) / stepsInAMetreASecond;
        }
        const bool hasYaw = packed.bits(1) == 1;
        course.yaw =
            hasYaw ? wrapAngle(static_cast<float>(packed.bits(yawBits)) / stepsInARadian) : yawOf(course.velocity);
    }
    return in.failed() ? Courses() : courses;
}

} // namespace wits
