#pragma once

#include "model/sim_context.hpp"

namespace wits::inline model {

/// Sets the world's `DayClock` from the `clock` setting and the `setClock` command.
class ClockSystem final : public System {
public:
    explicit ClockSystem(SimContext& sim) : System(sim), sim_(sim) {}

    /// Replaces the clock, and tells every system.
    void set(const DayClock& clock);
    /// Takes the length of a day from settings that are about to replace the world's, if they change it.
    void followDayLength(const component::Settings& next);

    void apply(CommandCall& call) override;
    /// It must run before `SimContext::settings` are replaced, since only a changed key changes the clock.
    void attach(const Attachment& attachment) override;

private:
    /// Returns the clock seconds at which the time of day next is, or has just been, `hours`.
    [[nodiscard]] double nextOccurrenceOf(double hours) const;

    SimContext& sim_;
};

} // namespace wits::inline model
