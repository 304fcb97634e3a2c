// Basic value types: vectors, durations, entity handles and interned strings.
#pragma once

#include <cmath>
#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

namespace wits {

/// Returns the library's version, such as "0.1.0". The string is static.
std::string_view version();

/// A position or a direction. Wits space is right-handed, with Y up, and is measured in metres.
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

/// Returns `v` projected onto the horizontal plane, with Y set to 0.
constexpr Vec3 flat(Vec3 v) {
    return {v.x, 0, v.z};
}

/// Returns the horizontal distance between two points, ignoring height.
inline float groundDistance(Vec3 a, Vec3 b) {
    return length(flat(a - b));
}

/// Returns the yaw that faces along `direction`, in radians: 0 faces +Z and π/2 faces +X.
float yawOf(Vec3 direction);

/// Returns the horizontal unit vector that a yaw in radians faces.
Vec3 forward(float yaw);

/// A span of world time, or a point in time measured from the start of the world. It is stored as an integer number of
/// flicks, in which every common frame time is exact, so steps add up without drift.
struct Duration {
    static constexpr std::int64_t flicksPerSecond = 705'600'000;

    std::int64_t flicks = 0;

    /// Converts from seconds, rounding to the nearest flick. A value that is not finite, or is longer than about a
    /// century, gives a negative duration, which `World::step` rejects.
    static constexpr Duration seconds(double count) {
        if (!(count > -3.2e9 && count < 3.2e9)) return {-1};
        return {static_cast<std::int64_t>(count * flicksPerSecond + (count < 0 ? -0.5 : 0.5))};
    }
    /// Returns the period of `rate` events per second, or a negative duration if `rate` is not positive.
    static constexpr Duration hz(double rate) { return rate > 0 ? seconds(1 / rate) : Duration{-1}; }

    [[nodiscard]] constexpr double inSeconds() const { return static_cast<double>(flicks) / flicksPerSecond; }

    friend constexpr auto operator<=>(Duration, Duration) = default;
    friend constexpr Duration operator+(Duration a, Duration b) { return {a.flicks + b.flicks}; }
    friend constexpr Duration operator-(Duration a, Duration b) { return {a.flicks - b.flicks}; }
    constexpr Duration& operator+=(Duration b) { return *this = *this + b; }
};

/// A handle to an entity in a world. An id of 0 is the null entity. Ids are never reused, so a stale handle is safe: it
/// refers to nothing.
struct Entity {
    std::uint64_t id = 0;

    /// Returns true if the handle is not null. It does not check that the entity exists.
    explicit constexpr operator bool() const { return id != 0; }
    friend constexpr auto operator<=>(Entity, Entity) = default;
};

/// An interned string, used for names such as teams, states and blackboard keys. Comparison is a case-sensitive pointer
/// comparison. Constructing a symbol from text is thread-safe, but takes a lock and a lookup, so cache the symbols that
/// hot code uses. Each distinct string is stored until the process exits, or calls `shutdown`.
class Symbol {
public:
    constexpr Symbol() = default;
    Symbol(std::string_view text);
    Symbol(const char* text) : Symbol(std::string_view(text)) {}
    Symbol(const std::string& text) : Symbol(std::string_view(text)) {}

    /// Returns the string, which stays valid until `shutdown`.
    [[nodiscard]] std::string_view text() const { return spelling_ != nullptr ? *spelling_ : std::string_view(); }

    /// Returns true if the string is not empty.
    explicit constexpr operator bool() const { return spelling_ != nullptr; }
    friend constexpr bool operator==(Symbol, Symbol) = default;

private:
    const std::string* spelling_ = nullptr;
};

} // namespace wits
