#include "brain/mind_impl.hpp"

#include "brain/daily_life/conversation_system.hpp"
#include "brain/daily_life/schedule_system.hpp"
#include "brain/fighting/ability_system.hpp"
#include "brain/queries/query_system.hpp"
#include "brain/smart_objects/smart_object_system.hpp"
#include "core/catch_all.hpp"

namespace wits {

void MindImpl::emitted(Symbol event, const std::shared_ptr<const Json>& payload) {
    services.sim.report(EventType::emitted, slot, {.name = event, .data = payload});
}

void MindImpl::stateChanged(Symbol from, Symbol to, Symbol reason) {
    services.sim.report(EventType::stateChanged, slot, {.name = reason, .from = from, .to = to});
}

void MindImpl::left(std::uint32_t node) {
    const motion::RequestOwner owner = brain::requestOwnerOf(controller, node);
    services.motion.release(slot, owner);
    services.objects->interrupt(slot, owner);
    services.abilities->letGo(slot, owner);
    services.queries->cancel(slot, owner);
    services.tokens.releaseOwnedBy(slot, owner);
    services.schedules->leave(slot, owner);
    services.conversations->leave(slot, owner);
    cancelAction(owner);
    if (character.poseOwner != owner) return;
    character.pose = {};
    character.aiming = false;
}

void MindImpl::threw(std::string_view what) {
    if (caughtOutOfMemory()) rethrow(); // The runner calls this while it handles the exception.
    const Json problem = Json::object({{"message", "the game's own code threw: " + std::string(what)}});
    services.sim.report(EventType::scriptFailed, slot, {.data = std::make_shared<const Json>(problem)});
}

void MindImpl::reportAction(Symbol action, Entity target, Vec3 position) const {
    services.sim.report(EventType::acted, slot, {.other = target, .position = position, .name = action});
}

Duration MindImpl::leaseEnd() const {
    const SimContext& sim = services.sim;
    const Duration interval = brain != nullptr && brain->script()
                                  ? Duration::seconds(sim.settings.scripts.maxTickMilliseconds / 1e3)
                                  : sim.lodInterval(Duration::hz(sim.settings.thinkRate), slot);
    return sim.now() + std::max(Duration::seconds(1), interval + interval + sim.clock.dt);
}

void MindImpl::cancelAction(motion::RequestOwner owner) const {
    if (brain == nullptr || brain->actions.find() == nullptr) return;
    std::erase_if(brain->actions.edit(), [&](const brain::HostAction& each) {
        if (each.owner == owner && each.result == Status::running) {
            services.sim.report(EventType::actionCancelled, slot,
                                {.other = each.target, .name = each.action, .ticket = each.ticket});
        }
        return each.owner == owner;
    });
}

} // namespace wits

namespace wits::brain {

const void* findCustomData(const CustomComponents& components, Slot slot, const Brain* brain, const void* tag) {
    const void* component = components.find(slot, tag);
    return component != nullptr || brain == nullptr ? component : findCustomObject(brain->resolved->blocks, tag);
}

} // namespace wits::brain
