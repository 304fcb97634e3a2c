// The nodes that claim and use smart objects.
#include "brain/nodes/node_types.hpp"
#include "brain/nodes/params.hpp"

namespace wits::brain {
namespace {

/// The parameters that say which smart objects a node accepts.
struct ObjectChoice {
    Symbol tag;
    float within = 30;
    std::optional<Target> target;

    /// Returns the object that `target` names, or a null entity to choose by tag, or nothing if the target is missing.
    [[nodiscard]] std::optional<Entity> object(const Mind& mind) const {
        const Entity named = target ? target->spot(mind).value_or(Spot{}).who : Entity{};
        return named || !target ? std::optional(named) : std::nullopt;
    }
    [[nodiscard]] Status claim(Mind& mind) const {
        const std::optional<Entity> wanted = object(mind);
        return wanted ? mind.claim(tag, within, *wanted) : Status::failure;
    }
};

void addObjectChoice(Fields& f, ObjectChoice& choice) {
    f.add("tag", choice.tag, "A tag of the smart objects to choose from");
    f.add("within", choice.within, "With `tag`, the greatest distance to an object, in a straight line",
          distanceBounds);
    f.add("target", choice.target, "The one smart object to use, instead of choosing by tag");
    f.require(static_cast<bool>(choice.tag) != choice.target.has_value() || f.failed(), {},
              R"(needs exactly one of "tag" and "target")");
    f.require(!choice.target || !choice.target->point, "target", "must be an entity, and not a point");
}

struct ClaimNode : ObjectChoice {
    bool test(Tick& tick) const { return claim(*tick.mind) == Status::success; }
};

void describe(Fields& f, ClaimNode& node) {
    addObjectChoice(f, node);
}

struct UseNode : ObjectChoice, InterruptingTask {
    Speed speed = walkingSpeed;
    bool hold = false;

    Status peek(Tick& tick) const { return claim(*tick.mind) == Status::failure ? Status::failure : Status::running; }
    Status tick(Tick& tick) const {
        const std::optional<Entity> wanted = object(*tick.mind);
        return wanted ? tick.mind->use(tag, within, *wanted, speed.of(*tick.mind), hold) : Status::failure;
    }
};

void describe(Fields& f, UseNode& node) {
    addObjectChoice(f, node);
    addWalkSpeed(f, node.speed);
    f.add("hold", node.hold, "Whether the NPC stays at the object until the node is aborted");
}

} // namespace

void addObjectNodes(Registry& registry) {
    registry.addKind<ClaimNode>("ai.claim");
    registry.addKind<UseNode>("ai.use");
}

} // namespace wits::brain
