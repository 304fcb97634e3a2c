#pragma once

#include "zones/border.hpp"
#include "zones/replicas.hpp"

namespace wits::zones {

/// Carries hits, commands, sounds and reports across a zone's borders. Its world calls it during each step.
class Effects final : public world::NetHook {
public:
    Effects(ZoneContext& context, const Replicas& replicas, Border& border);
    Effects(const Effects&) = delete;
    Effects& operator=(const Effects&) = delete;
    ~Effects() override { context_.access.setHook(nullptr); }

    /// Keeps a message's effects for the next step.
    void receive(ZoneId from, BorderMessage& message);

    void open(Duration dt) override;
    void close() override;
    bool take(const world::PendingCommand& pending, Entity from) override;
    Rejection setOwner(Slot /*slot*/, int /*peer*/) override { return "an entity's zone follows from its position"; }

private:
    struct Received {
        Delivery delivery;
        ZoneId from = 0;
        Duration until;
    };

    /// Returns false if the subject is between two zones, so that the delivery has to wait.
    bool deliver(const Received& received);
    /// Applies a command that another zone has forwarded.
    void apply(const Delivery& delivery, Vec3 offset);
    /// Notes that a command is about to be applied to one of the zone's own entities.
    void markChanged(const Command& command, Entity subject);
    /// Calls `add` with the message for each neighbour that lies within `reach` metres of a point.
    void forEachNeighbourWithin(float reach, Vec3 point, FunctionRef<void(BorderMessage&)> add);

    ZoneContext& context_;
    const Replicas& replicas_;
    Border& border_;
    Duration dt_;
    std::vector<Received> deliveries_;
    std::vector<senses::Sound> sounds_;
    std::vector<senses::Report> reports_;
};

} // namespace wits::zones
