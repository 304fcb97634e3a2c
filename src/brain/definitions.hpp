#pragma once

#include "brain/preset_store.hpp"
#include "model/sim_context.hpp"

namespace wits::brain {

/// The world-wide data that entities refer to: documents, presets, settings and factions.
class Definitions final : public System {
public:
    Definitions(SimContext& sim, Registry registry)
        : System(sim, Subsystem::decisions), assets(std::move(registry)), sim_(sim) {}

    /// Copies the documents and presets of `other` that this world lacks.
    void addMissing(const Definitions& other);

    void apply(CommandCall& call) override;
    Rejection validate(const Component& component) override;
    void attach(const Attachment& attachment) override;
    void serialize(Archive& archive, SerializeScope scope) override;
    void onDefinitionsChanged() override { ++generation; }

    AssetStore assets;
    PresetStore presets{assets};
    /// Counts the changes to the documents and presets, for the viewer's caches. It is not saved.
    std::uint64_t generation = 0;

private:
    /// Finishes a command that has defined `name`, or has failed to.
    Rejection finishDefining(const CommandCall& call, const std::string& name, bool replaces,
                             const Diagnostics& problems);

    SimContext& sim_;
};

} // namespace wits::brain
