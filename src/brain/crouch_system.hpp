#pragma once

#include "brain/mind_impl.hpp"

namespace wits::brain {

/// Keeps track of who crouches. Other NPCs read that during their ticks, so a change takes effect at the end of its
/// phase.
class CrouchSystem final : public System {
public:
    explicit CrouchSystem(BrainServices& services);

    /// A job may call it.
    void request(Slot slot, bool crouched) {
        if (crouched || isCrouched(slot)) requestOutput_.push({slot, crouched});
    }
    [[nodiscard]] bool isCrouched(Slot slot) const { return crouchers_.has(slot); }

    void run(Phase phase) override;
    void describeEntity(EntitySpec& spec) const override { spec.crouched = isCrouched(spec.slot); }
    void onDeath(Slot slot) override { set(slot, false); }
    void beforeRowsRemoved(Slot slot) override;
    [[nodiscard]] std::uint64_t replicationKey(Slot slot) const override { return isCrouched(slot) ? 1 : 0; }
    void inspect(Slot slot, Bearing& bearing) const override { bearing.crouched = isCrouched(slot); }

private:
    struct Croucher {
        Slot slot = noSlot;
    };

    void set(Slot slot, bool crouched);
    [[nodiscard]] bool isWalking(Slot slot) const;

    BrainServices& services_;
    ComponentPool<Croucher> crouchers_{*this, {"crouchers"}, [](Columns<Croucher>& /*columns*/) {}};
    std::vector<std::pair<Slot, bool>> requests_;
    JobOutput<std::pair<Slot, bool>> requestOutput_{services_.sim.jobs, requests_};
};

} // namespace wits::brain
