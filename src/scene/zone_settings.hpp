// The `zones` of a project file.
#pragma once

#include "wits/fields.hpp"

namespace wits::scene {

/// The place of a scene's own origin in the whole world, in metres. It needs more range than a `Vec3` has.
struct Origin {
    double x = 0;
    double y = 0;
    double z = 0;
};

struct ZonedScene {
    std::string name;
    std::string scene;
    Origin origin;
};

/// A doorway between two scenes. Its position and yaw are in the scene `from`.
struct Portal {
    std::string from;
    std::string to;
    Vec3 position;
    float yaw = 0;
    float width = 4;
};

struct ZoneSettings {
    std::optional<float> size;
    std::optional<float> margin;
    bool sleeps = true;
    std::vector<ZonedScene> scenes;
    std::vector<Portal> portals;

    [[nodiscard]] float marginOrDefault() const { return margin.value_or(std::min(32.F, size.value_or(INFINITY))); }
    /// Returns the index of the scene with that name, or the number of scenes.
    [[nodiscard]] std::size_t indexOf(const std::string& name) const;
    /// Returns what must be added to a position in one scene to give the same place in another.
    [[nodiscard]] Vec3 offsetBetween(std::size_t from, std::size_t to) const;
};

void describe(Fields& f, ZoneSettings& zones);

/// Returns whether a name can be one token of a NATS subject, and part of a bucket's name.
bool isPlainName(std::string_view name);
inline constexpr std::string_view plainNameRule = "must be 1 to 64 letters, digits, hyphens or underscores";

} // namespace wits::scene
