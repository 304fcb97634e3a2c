#include "brain/definitions.hpp"

#include "brain/script_system.hpp"

namespace wits::brain {

void Definitions::addMissing(const Definitions& other) {
    assets.addMissing(other.assets);
    presets.addMissing(other.presets);
}

void Definitions::apply(CommandCall& call) {
    call.dispatch(Overloads{
        [&](const Define& command) {
            const bool replaces = assets.contains(command.name);
            assets.scriptSettings = sim_.settings.scripts;
            return finishDefining(call, command.name, replaces,
                                  assets.define(command.name, {command.document, command.name}));
        },
        [&](const DefinePreset& command) {
            const bool replaces = presets.contains(command.name);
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
        sim_.reportMessage(EventType::reloaded, {}, call.ticket, name, call.timed.file.empty() ? name : call.timed.file,
                           call.timed.line);
    }
    return {};
}

Rejection Definitions::validate(const Component& component) {
    const Overloads check{
        [&](const std::derived_from<component::Logic> auto& logic) {
            return assets.behavior(logic.asset).diagnostics();
        },
        [&](const component::Brain& brain) {
            Diagnostics problems = presets.resolve(brain).diagnostics();
            return problems.errors() == 0 && brain.script ? assets.script(brain.script) : problems;
        },
        [&](const component::Squad& squad) { return assets.tactic(squad.tactic); },
        [&](const component::SmartObject& object) {
            return object.tree.empty() ? Diagnostics() : assets.behavior(object.tree).diagnostics();
        },
        [&](const component::Perceiver& perceiver) {
            return perceiver.asset.empty() ? Diagnostics() : assets.perception(perceiver.asset).diagnostics();
        },
        [&](const component::Factions& factions) {
            return factions.asset.empty() ? Diagnostics() : assets.factions(factions.asset).diagnostics();
        },
        [](const auto& /*other*/) { return Diagnostics(); }};
    return rejectionFrom(std::visit(check, component.kind));
}

void Definitions::attach(const Attachment& attachment) {
    if (const auto* settings = attachment.as<component::Settings>()) sim_.settings = *settings;
    if (const auto* factions = attachment.as<component::Factions>())
        sim_.relations.declare(factions->asset.empty() ? *factions : *assets.factions(factions->asset));
}

void Definitions::serialize(Archive& archive, SerializeScope /*scope*/) {
    if (archive.omitsDefinitions()) return;
    assets.serialize(archive);
    presets.serialize(archive);
}

} // namespace wits::brain
