#pragma once

#include "scene/formats/formats.hpp"

#include <map>
#include <set>

namespace wits::scene {

/// An upright box.
struct ObjectBox {
    /// The centre of the bottom face.
    Vec3 base;
    Vec3 halfExtents;
    float yaw = 0;

    /// Returns the box that encloses some points, with its X axis along the horizontal part of `side`. Around points
    /// that are level, it is as high as a door.
    static ObjectBox around(std::span<const Vec3> points, Vec3 side);
};

/// Returns the yaw of something whose own X axis points along `side`.
float yawOfSide(Vec3 side);

/// Something that was placed in a level editor, in world space.
struct LevelObject {
    Place place;
    /// The name from `ObjectNodes::claim`.
    std::string name;
    std::string_view className;
    Vec3 position;
    float yaw = 0;
    /// The space that the object takes up, unless it is a point.
    std::optional<ObjectBox> box{};
    /// The waypoints of its patrol, which is a loop.
    std::vector<Vec3> route{};
    /// Whether `route` is only the object's own outline, which is ignored unless its class can patrol.
    bool routeIsImplied = false;
    /// Its custom properties, of which later ones override earlier ones.
    std::vector<Json::Member> properties{};
};

/// Turns the objects of a level file into nodes, in the same way for every format.
class ObjectNodes {
public:
    /// The most properties of one object, counting those nested in others.
    static constexpr std::size_t maxProperties = 256;

    ObjectNodes(const ObjectRequest& request, const std::string& path, Diagnostics& diagnostics);

    /// Returns a unique name for the node that an object becomes, or an empty string if its class makes no node.
    std::string claim(std::string_view className, std::string_view name, double id, Place place);
    /// Adds the node of an object that was claimed.
    void add(const LevelObject& object);

    /// Counts data that the nodes are made from, which templates and shared routes can multiply. Returns whether the
    /// total is within the limit.
    bool spend(std::size_t bytes, Place place);
    /// Returns whether an object's number of properties is within the limit.
    bool checkPropertyCount(std::size_t count, const LevelObject& object);
    /// Returns whether a limit was passed, which has been reported, and after which no more nodes are made.
    [[nodiscard]] bool isFull() const { return full_; }
    /// Reports an error in a property.
    void fail(const LevelObject& object, std::string_view property, std::string_view problem);

private:
    using Components = std::vector<Json>;

    const std::optional<Components>& componentsOf(std::string_view className, Place place);
    [[nodiscard]] std::optional<Components> findClass(const std::string& className) const;
    void warnIfMisspelt(std::string_view className, Place place);
    [[nodiscard]] bool isComponentName(std::string_view name) const;
    bool applyProperties(const LevelObject& object, Components& components);
    Node readNode(const LevelObject& object, Components components);
    bool checkLimit(bool isWithin, Place place, std::string_view message);

    const ObjectRequest& request_;
    const std::string& path_;
    Diagnostics& diagnostics_;
    std::set<std::string, std::less<>> presets_;
    std::map<std::string, std::optional<Components>, std::less<>> classes_;
    std::set<std::string> names_;
    std::size_t claimed_ = 0;
    std::size_t bytes_ = 0;
    bool full_ = false;
};

} // namespace wits::scene
