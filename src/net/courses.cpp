#include "net/courses.hpp"

#include "core/geometry.hpp"

namespace wits::net {
namespace {

constexpr float stepsInAMetre = 16;
constexpr float stepsInAMetreASecond = 8;
constexpr unsigned yawBits = 6;
constexpr float stepsInARadian = (1U << yawBits) / (2 * pi);
constexpr std::int64_t mostSteps = 1 << 23;
/// A number of up to this many bits takes one more, and each further bit takes two.
constexpr unsigned usualIdBits = 2;
constexpr unsigned usualBoundBits = 4;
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

/// How many bits the first few of `choices` take, and how many those are. The rest take one bit more.
std::pair<unsigned, std::uint64_t> codeFor(std::uint64_t choices) {
    const auto width = static_cast<unsigned>(std::bit_width(choices)) - 1;
    return {width, (std::uint64_t{2} << width) - choices};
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

    /// One of `choices`, in a truncated binary code: as few whole bits as there can be.
    void choice(std::uint64_t value, std::uint64_t choices) {
        const auto [width, shortOnes] = codeFor(choices);
        if (value < shortOnes) {
            bits(value, width);
        } else {
            bits(value + shortOnes, width + 1);
        }
    }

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

    std::uint64_t choice(std::uint64_t choices) {
        const auto [width, shortOnes] = codeFor(choices);
        const std::uint64_t value = bits(width);
        return value < shortOnes ? value : 2 * value + bits(1) - shortOnes;
    }

private:
    WireReader& in_;
    unsigned byte_ = 0;
    unsigned read_ = 0;
};

/// One number of every course. Its least and its spread go first, so one that they all share costs nothing more.
struct CourseColumn {
    Vec3 Course::* vector;
    float Vec3::* axis;
    float stepsInAUnit;

    void write(BitWriter& out, const Courses& courses) const {
        const auto stepsOf = [&](const auto& each) { return inSteps(each.second.*vector.*axis, stepsInAUnit); };
        const auto [least, most] = std::ranges::minmax(courses, {}, stepsOf);
        const auto range = static_cast<std::uint64_t>(stepsOf(most) - stepsOf(least));
        out.count(folded(stepsOf(least)), usualBoundBits);
        out.count(range, usualBoundBits);
        for (const auto& each : courses)
            out.choice(static_cast<std::uint64_t>(stepsOf(each) - stepsOf(least)), range + 1);
    }

    void read(BitReader& in, Courses& courses) const {
        const std::int64_t least = unfolded(in.count(usualBoundBits, 24));
        const std::uint64_t range = in.count(usualBoundBits, 24);
        for (auto& [entity, course] : courses)
            course.*vector.*axis =
                static_cast<float>(least + static_cast<std::int64_t>(in.choice(range + 1))) / stepsInAUnit;
    }
};

constexpr std::array<CourseColumn, 6> courseColumns{{
    {&Course::position, &Vec3::x, stepsInAMetre},
    {&Course::position, &Vec3::y, stepsInAMetre},
    {&Course::position, &Vec3::z, stepsInAMetre},
    {&Course::velocity, &Vec3::x, stepsInAMetreASecond},
    {&Course::velocity, &Vec3::y, stepsInAMetreASecond},
    {&Course::velocity, &Vec3::z, stepsInAMetreASecond},
}};

} // namespace

Vec3 Course::positionAt(Duration now) const {
    return position + velocity * std::clamp(toSeconds(now - time), 0.F, longestReckoning);
}

Course Course::rounded(float yawSlack) const {
    const Vec3 going = roundedTo(velocity, stepsInAMetreASecond);
    const bool facesItsWay = flat(going) != Vec3{} && std::abs(wrapAngle(yaw - yawOf(going))) < yawSlack;
    return {roundedTo(position, stepsInAMetre), going, facesItsWay ? yawOf(going) : roundedTo(yaw, stepsInARadian),
            time};
}

void writeCourses(WireWriter& out, const Courses& courses) {
    if (out.count(courses.size()); courses.empty()) return;
    BitWriter packed(out);
    for (const CourseColumn& column : courseColumns) column.write(packed, courses);
    Entity before;
    for (const auto& [entity, course] : courses) {
        const bool hasYaw = course.yaw != yawOf(course.velocity);
        packed.count(entity.id - std::exchange(before, entity).id - 1, usualIdBits);
        packed.bits(hasYaw ? 1 : 0, 1);
        if (hasYaw) packed.bits(static_cast<std::uint64_t>(inSteps(course.yaw, stepsInARadian)), yawBits);
    }
}

Courses readCourses(WireReader& in, Duration time) {
    Courses courses(in.count(mostCourses));
    if (courses.empty()) return {};
    BitReader packed(in);
    for (const CourseColumn& column : courseColumns) column.read(packed, courses);
    Entity before;
    for (auto& [entity, course] : courses) {
        entity.id = before.id += 1 + packed.count(usualIdBits, 62);
        const bool hasYaw = packed.bits(1) == 1;
        course.yaw =
            hasYaw ? wrapAngle(static_cast<float>(packed.bits(yawBits)) / stepsInARadian) : yawOf(course.velocity);
        course.time = time;
    }
    return in.failed() ? Courses() : courses;
}

} // namespace wits::net
