#pragma once

#include "model/reservations.hpp"
#include "motion/motion_system.hpp"

namespace wits::brain {

/// The points that NPCs have claimed with position queries. A claim is a reservation of the patch of ground that holds
/// the point. It lasts while its NPC is near the point or on its way there.
class PointClaims final : public System {
public:
    PointClaims(SimContext& sim, const motion::MotionSystem& motion, Reservations& reservations)
        : System(sim, Subsystem::decisions), sim_(sim), motion_(motion), reservations_(reservations) {}

    /// Replaces the NPC's claim. It holds until `until` even if the NPC does not set off.
    void claim(Slot slot, Vec3 point, Duration until);
    [[nodiscard]] std::optional<Vec3> pointOf(Slot slot) const {
        return claims_.has(slot) ? std::optional(claims_.find(slot)->point) : std::nullopt;
    }
    /// Returns whether an ally has a claim, made before `before`, so near `point` that there is no room for both.
    [[nodiscard]] bool isTaken(Slot slot, Vec3 point, Duration before = never) const;

    void run(Phase phase) override;
    void onDeath(Slot slot) override { release(slot); }
    void onSleepChanged(Slot slot) override { release(slot); }

private:
    struct Claim {
        Slot slot = noSlot;
        Vec3 point;
        Duration since;
        Duration until;

        friend void serialize(Columns<Claim>& columns) {
            columns.add("point", &Claim::point, valid::position);
            columns.addTimestamp("since", &Claim::since);
            columns.addTimestamp("until", &Claim::until);
        }
    };

    void release(Slot slot);
    [[nodiscard]] bool isInUse(const Claim& claim) const;

    SimContext& sim_;
    const motion::MotionSystem& motion_;
    Reservations& reservations_;
    ComponentPool<Claim> claims_{*this, {"pointClaims"}};
};

} // namespace wits::brain
