#pragma once

#include "core/fixed_vector.hpp"
#include "level/bvh.hpp"
#include "model/entities.hpp"

namespace wits::level {

/// A light that has been placed in the world. It follows its entity.
struct LightSource {
    Slot slot = noSlot;
    component::Light::Type type = component::Light::Type::point;
    bool on = true;
    /// Whether this is the glow of a hazard, which does not by itself make the rest of a scene dark.
    bool glow = false;
    float brightness = 1;
    float range = 10;
    /// The unit direction toward a directional light, or of a spotlight's beam relative to its entity's yaw.
    Vec3 direction;
    /// The cosine of the half-angle of a spotlight's cone.
    float cosine = 0;

    // The rest is derived, and not saved.
    /// Whether the entity has a body, and so may move in any phase.
    bool carried = false;
    /// Whether the hierarchy of fixed lights holds this one where it is now.
    mutable bool isFixed = false;
    /// The entity's position at the last `LightIndex::update`.
    mutable Vec3 position{};

    [[nodiscard]] bool shinesEverywhere() const { return type <= component::Light::Type::directional; }
};

/// Finds the lights that may reach a point. It has one bounding volume hierarchy for the fixed lights, and another for
/// the loose ones, which are carried or have lately been added or moved. So a torch never rebuilds a city's lamps.
class LightIndex {
public:
    /// Indices of rows, in ascending order.
    using Rows = FixedVector<std::uint32_t, 32>;

    LightIndex(const SparseSet<LightSource>& sources, const Entities& entities)
        : sources_(sources), entities_(entities) {}

    /// Notes that a light has been added, changed or moved, or is about to be removed.
    void markChanged(const LightSource& source) {
        source.isFixed = false;
        ++changes_;
        looseChanged_ = true;
    }
    /// Takes in the changes, and the positions of the loose lights.
    void update();

    /// Returns whether any light is more than a glow.
    [[nodiscard]] bool hasLamps() const { return hasLamps_; }
    /// Returns the first rows from `firstRow` on whose lights are on and have `point` in range. If the result is full,
    /// there may be more.
    [[nodiscard]] Rows find(Vec3 point, std::uint32_t firstRow) const;

private:
    struct Layer {
        Bvh hierarchy;
        std::vector<Slot> slots;
        /// Where each light was when the hierarchy was built.
        std::vector<Vec3> positions;
    };

    void build(Layer& layer, bool fixed);

    const SparseSet<LightSource>& sources_;
    const Entities& entities_;
    Layer fixed_;
    Layer loose_;
    /// The number of changes since `fixed_` was built.
    std::size_t changes_ = 0;
    bool looseChanged_ = false;
    bool hasLamps_ = false;
};

} // namespace wits::level
