#include "brain/definitions.hpp"

#include "brain/scripts.hpp"

namespace wits {

void Definitions::addMissing(const Definitions& other) {
    library.complete(other.library);
    presets.complete(other.presets);
}

void Definitions::apply(CommandCall& call) {
    call.dispatch(Overloads{
        [&](const Define& command) {
            const bool replaces = library.knows(command.name);
            library.scriptSettings = sim_.settings.scripts;
            return finishDefining(call, command.name, replaces,
                                  library.define(command.name, {command.document, command.name}));
        },
        [&](const DefinePreset& command) {
            const bool replaces = presets.knows(command.name);
            return finishDefining(call, command.name, replaces, presets.define(command.name, command.settings));
        },
        [&](const TunePreset& command) {
            return finishDefining(call, command.name, false, presets.tune(command.name, command.settings));
        }});
}

Rejection Definitions::finishDefining(const CommandCall& call, const std::string& name, bool replaces,
                                    const Diagnostics& problems) {
    const auto error = std::ranges::find(problems, Severity::error, &Diagnostic::severity);
    if (error != problems.end() && isScript(name) && error->place.line > 0) {
        // The event points at the line in the script, and not at the command.
        sim_.reportMessage(EventType::rejected, {}, call.ticket, error->message, error->file, error->place.line);
        return {};
    }
    if (error != problems.end()) return error->message;
    sim_.systems.reloadDefinitions();
    if (replaces && sim_.clock.steps > 0) {
        sim_.reportMessage(EventType::reloaded, {}, call.ticket, name,
                             call.timed.file.empty() ? name : call.timed.file, call.timed.line);
    }
    return {};
}

Rejection Definitions::validate(const Component& component) {
    const Overloads check{
        [&](const std::derived_from<component::Logic> auto& logic) {
            return library.behavior(logic.asset).diagnostics();
        },
        [&](const component::Brain& brain) {
            Diagnostics problems = presets.profile(brain).diagnostics();
            return problems.errors() == 0 && brain.script ? library.script(brain.script) : problems;
        },
        [&](const component::Squad& squad) { return library.tactic(squad.tactic); },
        [&](const component::Perceiver& perceiver) {
            return perceiver.asset.empty() ? Diagnostics() : library.perception(perceiver.asset).diagnostics();
        },
        [&](const component::Factions& factions) {
            return factions.asset.empty() ? Diagnostics() : library.factions(factions.asset).diagnostics();
        },
        [](const auto& /*other*/) { return Diagnostics(); }};
    return rejectionFrom(std::visit(check, component.kind));
}

void Definitions::attach(const Attachment& attachment) {
    if (const auto* settings = attachment.as<component::Settings>()) sim_.settings = *settings;
    if (const auto* factions = attachment.as<component::Factions>())
        sim_.relations.declare(factions->asset.empty() ? *factions : *library.factions(factions->asset));
}

void Definitions::serialize(Archive& archive, SerializeScope /*scope*/) {
    if (archive.onWire()) return;
    library.serialize(archive);
    presets.serialize(archive);
}

} // namespace wits
