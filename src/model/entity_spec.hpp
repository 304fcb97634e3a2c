#pragma once

#include "model/sense_profile.hpp"
#include "model/sparse_set.hpp"

namespace wits::inline model {

/// Returns the first of `components` that is a `Type`, or null.
template <class Type>
const Type* findComponent(std::span<const Component> components) {
    for (const Component& each : components) {
        if (const Type* found = std::get_if<Type>(&each.kind)) return found;
    }
    return nullptr;
}

template <class Type>
bool isA(const Component& component) {
    return std::holds_alternative<Type>(component.kind);
}

/// The fraction of its height that a crouching body has for sight and shots.
inline constexpr float crouchRatio = 0.55F;

/// What an entity is made of. Systems derive their rows from this, so components may be added and removed in any order.
/// Everything that it points to stays valid until the entity is next rebuilt.
struct EntitySpec {
    /// The settings that come from a `brain` component.
    struct Brain {
        const Preset* preset;
        const std::shared_ptr<const SenseProfile>* senses;
        Symbol group;
        std::span<const Symbol> tags;
        Vec3 leashCentre;
        bool addsHealth;
        Agency actedBy;
    };

    Slot slot = noSlot;
    /// The components that hold only settings and no state.
    std::span<const Component> components{};
    /// The senses of a `perceiver` component, which override those of a brain. May be null.
    const std::shared_ptr<const SenseProfile>* perceiverSenses = nullptr;
    std::optional<Brain> brain{};
    /// Whether a behaviour moves the entity, so that it needs a body even without a `body` component.
    bool walks = false;
    bool crouched = false;

    // A system's `rebuild` sets these for the systems after it.
    bool dead = false;
    bool asleep = false;

    template <class Type>
    [[nodiscard]] const Type* find() const {
        return findComponent<Type>(components);
    }
    [[nodiscard]] bool isPlayer() const { return find<component::Player>() != nullptr; }
    [[nodiscard]] bool hasBody() const { return walks || brain || isPlayer() || find<component::Body>() != nullptr; }
    [[nodiscard]] bool hasSenses() const { return perceiverSenses != nullptr || brain; }
    [[nodiscard]] bool isPerceivable() const {
        return brain || isPlayer() || find<component::Perceivable>() != nullptr || find<component::Hazard>() != nullptr;
    }

    // The size of the body in metres. A `body` component overrides the preset.

    [[nodiscard]] float radius() const {
        const auto* body = find<component::Body>();
        return body != nullptr && body->radius ? *body->radius : (brain ? brain->preset->move.radius : 0.4F);
    }
    [[nodiscard]] float height() const {
        const auto* body = find<component::Body>();
        return body != nullptr && body->height ? *body->height : (brain ? brain->preset->look.height : 1.8F);
    }
    [[nodiscard]] float heightRatio() const { return crouched ? crouchRatio : 1; }
};

} // namespace wits::inline model
