#pragma once

#include "brain/presets.hpp"
#include "model/stage.hpp"

namespace wits {

/// The world-wide data that entities refer to: documents, presets, settings and factions.
class Definitions final : public System {
public:
    Definitions(Stage& stage, Registry registry) : System(stage), library(std::move(registry)), stage_(stage) {}

    /// Takes the documents and presets of `other` that this world lacks.
    void addMissing(const Definitions& other);

    void apply(CommandCall& call) override;
    Refusal validate(const Component& component) override;
    void attach(const Attachment& attachment) override;
    void serialize(Archive& archive, Scope scope) override;

    Library library;
    Presets presets{library};

private:
    /// Finishes a command that has defined `name`, or has failed to.
    Refusal finishDefining(const CommandCall& call, const std::string& name, bool replaces,
                           const Diagnostics& problems);

    Stage& stage_;
};

} // namespace wits
