#include "brain/world_access.hpp"

#include "brain/nodes/params.hpp"
#include "brain/smart_objects/smart_object_system.hpp"
#include "logic/explain.hpp"
#include "logic/utility.hpp"

namespace wits::brain {
namespace {

class MindAccess final : public logic::WorldAccess {
public:
    float measure(Tick& tick, const logic::Consideration& consideration) const override {
        using Input = logic::Consideration::Input;
        constexpr float absent = logic::Consideration::absent;
        const Mind& mind = *tick.mind;
        const auto secondsOf = [](std::optional<Duration> age) { return age ? toSeconds(*age) : absent; };
        const auto isNearEnemy = [&](const Spot& spot) {
            return spot.who && !spot.dead && (spot.stance == Stance::attack || spot.stance == Stance::flee) &&
                   length(spot.position - mind.position()) <= consideration.radius;
        };
        const std::optional<Vec3> point =
            consideration.target ? locateTarget(mind, *consideration.target) : std::nullopt;
        switch (consideration.input) {
        case Input::need: return mind.need(consideration.need);
        case Input::distance: return point ? groundDistance(*point, mind.position()) : absent;
        case Input::health: return mind.health();
        case Input::allies: return static_cast<float>(mind.allies(consideration.radius).size());
        case Input::enemies: return static_cast<float>(std::ranges::count_if(mind.spots(), isNearEnemy));
        case Input::sinceDamage: return secondsOf(mind.sinceDamage());
        case Input::sinceNoise: return secondsOf(mind.sinceNoise());
        default: return static_cast<float>(mind.timeOfDay());
        }
    }

    void forEachOffer(Tick& tick, float radius, FunctionRef<void(logic::Offer, float)> visit) const override {
        const MindImpl& impl = MindImpl::of(*tick.mind);
        const SmartObjectSystem& objects = *impl.services.objects;
        const Entities& entities = impl.services.sim.entities;
        const Vec3 position = entities.position(impl.slot);
        objects.forEachObjectNear(position, radius, [&](const SmartObjectSystem::Object& object) {
            const Entity entity = entities.id(object.slot);
            const std::size_t count = std::min(object.settings->actions.size(), limits::offeredActions);
            if (count == 0 || !objects.isAvailable(impl.slot, {.object = entity})) return;
            for (std::size_t index = 0; index < count; ++index)
                visit({entity, static_cast<std::uint8_t>(index)}, length(entities.position(object.slot) - position));
        });
    }

    const PlanAction* actionOf(Tick& tick, logic::Offer offer) const override {
        const SmartObjectSystem::Object* object = MindImpl::of(*tick.mind).services.objects->find(offer.object);
        const bool exists = object != nullptr && offer.index < object->settings->actions.size();
        return exists ? &object->settings->actions[offer.index] : nullptr;
    }

    Status use(Tick& tick, Entity object) const override { return tick.mind->use({}, 0, object); }
};

} // namespace

const logic::WorldAccess& worldAccess() {
    static constexpr MindAccess access{};
    return access;
}

void BrainSystem::explainDecisions(Slot slot, std::vector<DebugValue>& values) const {
    if (!characters.has(slot)) return;
    Character copy = *characters.find(slot);
    MindImpl impl(services_, copy, nullptr, Controller::brain, 0);
    if (const Slot squad = services_.squads.settingsEntityOf(slot); squad != slot && characters.has(squad))
        copy.blackboard.setParent(&characters.find(squad)->blackboard);
    const auto add = [&](std::string_view section, std::string subject, std::string text) {
        values.push_back({std::move(subject), std::move(text), section});
    };
    for (const BehaviorSlot* each :
         std::initializer_list<const BehaviorSlot*>{brains.find(slot), machines.find(slot), trees.find(slot),
                                                    scheduleTrees_.find(slot), objectTrees_.find(slot)}) {
        if (each != nullptr) logic::explainDecisions(each->runner, impl.tick, add);
    }
}

} // namespace wits::brain
