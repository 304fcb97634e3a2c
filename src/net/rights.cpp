// What a guest may do.
#include "core/text.hpp"
#include "model/field_tables.hpp"
#include "net/session.hpp"

#include <fmt/format.h>

namespace wits::net {
namespace {

static_assert(std::variant_size_v<Command> <= 64, "Rights has a bit for each");

struct Guest {
    Session& session;
    PeerId id;

    [[nodiscard]] bool owns(Entity entity) const {
        const Record* record = entity ? session.find(entity) : nullptr;
        const bool awaited = id == session.self() && session.seat && session.seat->player == entity;
        return record != nullptr && (record->title.owner == id || awaited);
    }

    [[nodiscard]] bool plays(const EntityRef& ref) const {
        const Entities& entities = session.world.sim.entities;
        const Slot slot = entities.resolve(ref);
        return slot != noSlot && owns(entities.id(slot)) && isPlayer(session.world, entities.id(slot));
    }

    [[nodiscard]] bool may(const Command& command, Entity from) const {
        if (session.rights.allow(command) || (owns(from) && !isPlayer(session.world, from))) return true;
        if (const auto* damage = std::get_if<Damage>(&command)) return plays(damage->by);
        if (const auto* noise = std::get_if<Noise>(&command)) return !noise->by || plays(noise->by);
        if (isOneOf<SetPose, Teleport, Walk, Shoot, Throw, Say>(command)) return plays(*subjectOf(command));
        // These change nothing beyond its own world.
        return venueOf(command) == Venue::here;
    }
};

} // namespace

bool isPlayer(const WorldState& world, Entity entity) {
    return world.componentSets.of(world.sim.entities.find(entity)).find<component::Player>() != nullptr;
}

bool isPlainPlayer(const WorldState& world, Slot slot) {
    return world.componentSets.of(slot).find<component::Player>() != nullptr &&
           world.brains.primaryBehavior(slot) == nullptr;
}

bool keepsPlain(const Session& session, PeerId runner, Slot slot) {
    return !session.trusts(runner) && !session.rights.allow(SetComponent{}) && isPlainPlayer(session.world, slot);
}

Rejection objectionToPlain(const Command& command) {
    const auto* removal = std::get_if<RemoveComponent>(&command);
    if (!setsOneOf<component::Brain, component::BehaviorTree, component::StateMachine>(command) &&
        !(removal != nullptr && std::holds_alternative<component::Player>(componentNamed(removal->component).kind)))
        return {};
    return "a guest's player must stay a player with no brain, tree or machine; give it to the host first";
}

Result<Rights> rightsFrom(const RoomOptions& options) {
    if (!options.guestsMay) return Rights{options.player.empty() && !options.spawnPlayerAt ? 0 : UINT64_MAX};
    const std::span<const std::string_view> names = commandNames();
    Rights rights;
    for (const std::string& name : *options.guestsMay) {
        const auto found = std::ranges::find_if(names, [&](auto each) { return equalIgnoringCase(each, name); });
        if (found == names.end())
            return makeError(
                fmt::format("guestsMay: there is no command {}{}", inQuotes(name), didYouMean(name, names)));
        rights.commands |= std::uint64_t{1} << static_cast<unsigned>(found - names.begin());
    }
    return rights;
}

Rejection objectionTo(Session& session, const Letter& letter) {
    if (letter.origin == 0 || letter.origin == session.peers.host()) return {};
    const Guest guest{session, letter.origin};
    if (const world::PendingCommand* pending = letter.pending()) {
        const Command& command = pending->timed.command;
        if (!pending->problem.empty() || guest.may(command, letter.from)) return {};
        return fmt::format(
            "the host does not let a guest send this {}: only its own player's pose, noises, speech and hits",
            inQuotes(nameOf(command)));
    }
    if (const auto* hit = std::get_if<combat::Hit>(&letter.content)) {
        const bool allowed = session.rights.allow(hit->amount < 0 ? Command(Heal{}) : Command(Damage{}));
        if (!allowed && !guest.owns(hit->by)) return "the hit is not by anyone that the guest runs";
    }
    if (const auto* sound = std::get_if<senses::Sound>(&letter.content)) {
        if (!session.rights.allow(Noise{}) && sound->by && !guest.owns(sound->by))
            return "the noise is not by anyone that the guest runs";
    }
    return {};
}

} // namespace wits::net
