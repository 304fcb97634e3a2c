// The small value types that every other header uses.
#pragma once

#include <cmath>
#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

namespace wits {

/// The library's version, such as "0.1.0".
std::string_view version();

/// A position or direction in metres, with Y up.
struct Vec3 {
    float x = 0;
    float y = 0;
    float z = 0;

    friend constexpr bool operator==(Vec3, Vec3) = default;
    friend constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend constexpr Vec3 operator-(Vec3 a) { return {-a.x, -a.y, -a.z}; }
    friend constexpr Vec3 operator*(Vec3 a, float k) { return {a.x * k, a.y * k, a.z * k}; }
    friend constexpr Vec3 operator/(Vec3 a, float k) { return {a.x / k, a.y / k, a.z / k}; }
    constexpr Vec3& operator+=(Vec3 b) { return *this = *this + b; }
    constexpr Vec3& operator-=(Vec3 b) { return *this = *this - b; }
};

constexpr float dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

inline float length(Vec3 v) {
    return std::sqrt(dot(v, v));
}

/// `v` without its height.
constexpr Vec3 flat(Vec3 v) {
    return {v.x, 0, v.z};
}

inline float groundDistance(Vec3 a, Vec3 b) {
    return length(flat(a - b));
}

/// The yaw that faces along `direction`, in radians: 0 faces +Z and π/2 faces +X.
float yawOf(Vec3 direction);

/// The level unit vector that `yaw` faces.
Vec3 forward(float yaw);

/// A span of world time, or a moment counted from the world's start. Every common frame rate divides its unit, so
/// steps add up without drift.
struct Duration {
    static constexpr std::int64_t flicksPerSecond = 705'600'000;

    std::int64_t flicks = 0;

    /// Anything that is not finite, or is beyond a century, comes out negative, and a world refuses to step by it.
    static constexpr Duration seconds(double count) {
        if (!(count > -3.2e9 && count < 3.2e9)) return {-1};
        return {static_cast<std::int64_t>(count * flicksPerSecond + (count < 0 ? -0.5 : 0.5))};
    }
    static constexpr Duration hz(double rate) { return rate > 0 ? seconds(1 / rate) : Duration{-1}; }

    [[nodiscard]] constexpr double inSeconds() const { return static_cast<double>(flicks) / flicksPerSecond; }

    friend constexpr auto operator<=>(Duration, Duration) = default;
    friend constexpr Duration operator+(Duration a, Duration b) { return {a.flicks + b.flicks}; }
    friend constexpr Duration operator-(Duration a, Duration b) { return {a.flicks - b.flicks}; }
    constexpr Duration& operator+=(Duration b) { return *this = *this + b; }
};

/// Names one thing in a world. Ids are never reused, so one that outlives its entity finds nothing.
struct Entity {
    std::uint64_t id = 0;

    explicit constexpr operator bool() const { return id != 0; }
    friend constexpr auto operator<=>(Entity, Entity) = default;
};

/// A name, such as a team, a state or a blackboard key, that compares in one instruction. Making one from text takes
/// a lock and a look-up, so keep those that a hot path uses. Each distinct spelling is stored once for the process.
class Symbol {
public:
    constexpr Symbol() = default;
    Symbol(std::string_view text);
    Symbol(const char* text) : Symbol(std::string_view(text)) {}
    Symbol(const std::string& text) : Symbol(std::string_view(text)) {}

    [[nodiscard]] std::string_view text() const { return spelling_ != nullptr ? *spelling_ : std::string_view(); }

    explicit constexpr operator bool() const { return spelling_ != nullptr; }
    friend constexpr bool operator==(Symbol, Symbol) = default;

private:
    const std::string* spelling_ = nullptr;
};

} // namespace wits
