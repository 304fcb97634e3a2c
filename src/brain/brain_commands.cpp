// The commands and components that `BrainSystem` handles.
#include "brain/brain_system.hpp"
#include "core/text.hpp"

#include <fmt/format.h>

namespace wits::brain {
namespace {

struct BrainCommands {
    BrainSystem& brains;
    Definitions& definitions;
    BrainServices& services;
    const CommandCall& call;
    Slot slot = call.slot;
    Brain* brain = brains.brains.find(slot);

    Rejection operator()(const Set& command) const {
        if (Rejection rejection = call.requireExists(command.refersTo)) return rejection;
        if (!command.key) return "it names no key";
        const Value value = command.refersTo ? call.entityOf(command.refersTo) : command.value;
        brains.character(slot).blackboard.set(command.key, value, command.lifetime);
        return {};
    }

    Rejection operator()(const SetRoute& command) const {
        return rejectUnless(brains.setRoute(slot, command.route), "it has no brain or patrol");
    }

    Rejection operator()(const SetTeam& command) const {
        call.entities.identity(slot).team = command.team;
        services.sim.systems.markDirty(slot);
        if (brain != nullptr) brain->ownTeam = true;
        return {};
    }

    Rejection operator()(const SetActive& command) const {
        if (services.motion.paramsOf(slot).dead) return "it is dead";
        const bool hasBehavior = brains.setActive(slot, command.active);
        const bool senses = services.senses.setActive(slot, command.active);
        return rejectUnless(senses || hasBehavior, "it has no brain, tree, machine or perceiver");
    }

    Rejection operator()(const SetState& command) const {
        if (brains.force(slot, command.state, command.reason)) return {};
        return fmt::format("it runs no machine with a state called {}", inQuotes(command.state.text()));
    }

    Rejection operator()(const FinishAction& command) const {
        return rejectUnless(brains.finishAction(command.ticket, command.succeeded),
                            "no action with that ticket is under way");
    }

    Rejection operator()(const SetPreset& command) const {
        if (brain == nullptr) return "it has no brain";
        const auto resolved = definitions.presets.resolve(command.preset, brain->resolved->settings);
        if (resolved) brains.setPreset(slot, *resolved);
        return rejectionFrom(resolved.diagnostics());
    }

    Rejection operator()(const SetLeader& command) const {
        if (Rejection rejection = call.requireExists(command.leader)) return rejection;
        if (brain != nullptr) brains.setLeader(*brain, call.entityOf(command.leader));
        return rejectUnless(brain != nullptr, "it has no brain");
    }

    Rejection operator()(const SetScript& command) const {
        if (brain == nullptr) return "it has no brain";
        if (Rejection rejection =
                command.script ? rejectionFrom(definitions.assets.script(command.script)) : Rejection())
            return rejection;
        brains.setScript(slot, command.script);
        return {};
    }

    Rejection operator()(const JoinSquad& command) const {
        if (brain != nullptr)
            services.squads.join(slot, command.squad, command.role ? command.role : services.squads.assignedRole(slot));
        return rejectUnless(brain != nullptr, "it has no brain");
    }
};

} // namespace

void BrainSystem::apply(CommandCall& call) {
    call.dispatch(BrainCommands{*this, definitions_, services_, call});
    const CustomData* custom = call.customCommand();
    if (custom == nullptr) return;
    const detail::CustomType* type = findCustomType(services_.sim.extensions.commands, custom->name.text());
    if (!type->ownedBySystem) call.finish(applyCustom(call.slot, *readCustom(*type, custom->fields)));
}

/// Runs a game's command as one tick of a node, with a mind for the command's entity.
Rejection BrainSystem::applyCustom(Slot slot, const CustomValue& command) {
    // Earlier commands of this step may have moved or spawned the entities that the mind can find.
    services_.combat.invalidateIndex();
    MindImpl impl(services_, character(slot), brains.find(slot), Controller::command, services_.sim.seedOf(slot));
    Rejection rejection;
    if (const auto thrown =
            catchAllButOutOfMemory([&] { rejection = command.type->apply(command.object.get(), impl.tick); }))
        rejection = "the game's own code threw: " + *thrown;
    if (impl.brain != nullptr) publishState(*impl.brain);
    return rejection;
}

void BrainSystem::attach(const Attachment& attachment) {
    const Slot slot = attachment.slot;
    if (const auto* tree = attachment.as<component::BehaviorTree>())
        add(slot, Controller::tree, *tree, *definitions_.assets.behavior(tree->asset));
    if (const auto* machine = attachment.as<component::StateMachine>())
        add(slot, Controller::machine, *machine, *definitions_.assets.behavior(machine->asset));
    // These entities can respawn, so they need a home.
    if (attachment.as<component::Player>() != nullptr || attachment.as<Health>() != nullptr) character(slot);

    const auto* settings = attachment.as<component::Brain>();
    if (settings == nullptr) return;
    const auto resolved = *definitions_.presets.resolve(*settings);
    add(slot, *settings, resolved);
    services_.senses.configure(slot, resolved->senses);
    services_.senses.setActive(slot, settings->active);
    services_.squads.join(slot, settings->squad, settings->role);
    if (const Symbol team = settings->team ? settings->team : resolved->preset.team)
        services_.sim.entities.identity(slot).team = team;
}

bool BrainSystem::detach(Slot slot, const Component& type) {
    if (isA<component::BehaviorTree>(type)) return remove(slot, Controller::tree);
    if (isA<component::StateMachine>(type)) return remove(slot, Controller::machine);
    return isA<component::Brain>(type) && remove(slot, Controller::brain);
}

} // namespace wits::brain
