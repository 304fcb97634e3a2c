#include "net/protocol/dead_reckoning.hpp"

#include "core/geometry.hpp"

namespace wits::net {
namespace {

/// Quantization steps per metre, per metre per second, and per radian.
constexpr float positionScale = 16;
constexpr float velocityScale = 8;
constexpr unsigned yawBits = 6;
constexpr float yawScale = (1U << yawBits) / (2 * pi);
constexpr std::int64_t maxSteps = 1 << 23;
/// The orders of the exponential Golomb codes. A number of up to this many bits takes one more, and each further bit
/// takes two.
constexpr unsigned idGolombOrder = 2;
constexpr unsigned boundGolombOrder = 4;
/// Extrapolation stops this many seconds after the last update.
constexpr float maxExtrapolation = 2.5F;

std::int64_t toSteps(float value, float scale) {
    return std::isnan(value) ? 0 : std::lround(std::clamp(value * scale, -float{maxSteps}, float{maxSteps}));
}

float quantize(float value, float scale) {
    return static_cast<float>(toSteps(value, scale)) / scale;
}

Vec3 quantize(Vec3 value, float scale) {
    return {quantize(value.x, scale), quantize(value.y, scale), quantize(value.z, scale)};
}

/// Returns the width of the short codes for `choices` values, and how many values get one. The rest take one bit more.
std::pair<unsigned, std::uint64_t> truncatedBinaryCode(std::uint64_t choices) {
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

    /// Writes an exponential Golomb code.
    void expGolomb(std::uint64_t value, unsigned order) {
        const std::uint64_t shifted = value + (std::uint64_t{1} << order);
        const auto width = static_cast<unsigned>(std::bit_width(shifted));
        bits(0, width - 1 - order);
        bits(shifted, width);
    }

    /// Writes a value below `choices` in a truncated binary code.
    void truncatedBinary(std::uint64_t value, std::uint64_t choices) {
        const auto [width, shortCodes] = truncatedBinaryCode(choices);
        if (value < shortCodes) {
            bits(value, width);
        } else {
            bits(value + shortCodes, width + 1);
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

    std::uint64_t expGolomb(unsigned order, unsigned maxBits) {
        unsigned width = order;
        while (width <= maxBits && bits(1) == 0) ++width;
        in_.require(width <= maxBits);
        return in_.failed() ? 0 : (std::uint64_t{1} << width) + bits(width) - (std::uint64_t{1} << order);
    }

    std::uint64_t truncatedBinary(std::uint64_t choices) {
        const auto [width, shortCodes] = truncatedBinaryCode(choices);
        const std::uint64_t value = bits(width);
        return value < shortCodes ? value : 2 * value + bits(1) - shortCodes;
    }

private:
    WireReader& in_;
    unsigned byte_ = 0;
    unsigned read_ = 0;
};

/// One component of every state in a batch. The minimum and the range come first (frame-of-reference coding), so a
/// value that all states share costs nothing more.
struct MotionColumn {
    Vec3 DeadReckoningState::* vector;
    float Vec3::* axis;
    float scale;

    void write(BitWriter& out, const MotionBatch& batch) const {
        const auto stepsOf = [&](const auto& each) { return toSteps(each.second.*vector.*axis, scale); };
        const auto [min, max] = std::ranges::minmax(batch, {}, stepsOf);
        const auto range = static_cast<std::uint64_t>(stepsOf(max) - stepsOf(min));
        out.expGolomb(zigzagEncode(stepsOf(min)), boundGolombOrder);
        out.expGolomb(range, boundGolombOrder);
        for (const auto& each : batch)
            out.truncatedBinary(static_cast<std::uint64_t>(stepsOf(each) - stepsOf(min)), range + 1);
    }

    void read(BitReader& in, MotionBatch& batch) const {
        const std::int64_t min = zigzagDecode(in.expGolomb(boundGolombOrder, 24));
        const std::uint64_t range = in.expGolomb(boundGolombOrder, 24);
        for (auto& [entity, motion] : batch)
            motion.*vector.*axis =
                static_cast<float>(min + static_cast<std::int64_t>(in.truncatedBinary(range + 1))) / scale;
    }
};

constexpr std::array<MotionColumn, 6> motionColumns{{
    {&DeadReckoningState::position, &Vec3::x, positionScale},
    {&DeadReckoningState::position, &Vec3::y, positionScale},
    {&DeadReckoningState::position, &Vec3::z, positionScale},
    {&DeadReckoningState::velocity, &Vec3::x, velocityScale},
    {&DeadReckoningState::velocity, &Vec3::y, velocityScale},
    {&DeadReckoningState::velocity, &Vec3::z, velocityScale},
}};

} // namespace

Vec3 DeadReckoningState::positionAt(Duration now) const {
    return position + velocity * std::clamp(toSeconds(now - time), 0.F, maxExtrapolation);
}

DeadReckoningState DeadReckoningState::quantized(float yawTolerance) const {
    const Vec3 quantizedVelocity = quantize(velocity, velocityScale);
    const bool facesVelocity =
        flat(quantizedVelocity) != Vec3{} && std::abs(wrapAngle(yaw - yawOf(quantizedVelocity))) < yawTolerance;
    return {quantize(position, positionScale), quantizedVelocity,
            facesVelocity ? yawOf(quantizedVelocity) : quantize(yaw, yawScale), time};
}

void writeMotionBatch(WireWriter& out, const MotionBatch& batch) {
    if (out.varint(batch.size()); batch.empty()) return;
    BitWriter packed(out);
    for (const MotionColumn& column : motionColumns) column.write(packed, batch);
    Entity previous;
    for (const auto& [entity, motion] : batch) {
        const bool hasYaw = motion.yaw != yawOf(motion.velocity);
        packed.expGolomb(entity.id - std::exchange(previous, entity).id - 1, idGolombOrder);
        packed.bits(hasYaw ? 1 : 0, 1);
        if (hasYaw) packed.bits(static_cast<std::uint64_t>(toSteps(motion.yaw, yawScale)), yawBits);
    }
}

MotionBatch readMotionBatch(WireReader& in, Duration time) {
    MotionBatch batch(in.varint(maxMotionBatch));
    if (batch.empty()) return {};
    BitReader packed(in);
    for (const MotionColumn& column : motionColumns) column.read(packed, batch);
    Entity previous;
    for (auto& [entity, motion] : batch) {
        entity.id = previous.id += 1 + packed.expGolomb(idGolombOrder, 62);
        const bool hasYaw = packed.bits(1) == 1;
        motion.yaw = hasYaw ? wrapAngle(static_cast<float>(packed.bits(yawBits)) / yawScale) : yawOf(motion.velocity);
        motion.time = time;
    }
    return in.failed() ? MotionBatch() : batch;
}

} // namespace wits::net
