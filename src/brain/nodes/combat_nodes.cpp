// Attack and heal nodes. Each waits until the NPC is ready, telegraphs the action with a wind-up, asks the host if the
// host acts for the NPC, and then applies the effect.
#include "brain/nodes/formation.hpp"
#include "brain/nodes/node_types.hpp"
#include "brain/nodes/params.hpp"

namespace wits::brain {
namespace {

struct AttackTask {
    struct State {
        /// When the wind-up ends. It is `never` until the wind-up has begun.
        Duration landsAt;
        Entity target;
    };
    Symbol pose = "windUp";

    static void start(Tick& /*tick*/, State& state) { state = {never, {}}; }

    /// Returns `running` until the wind-up is over and the host has replied.
    Status windUp(Tick& tick, State& state, Duration span, Symbol action) const {
        if (state.landsAt == never) state.landsAt = tick.now() + span;
        if (span > Duration{}) tick.mind->showPose(pose);
        return tick.now() < state.landsAt ? Status::running : tick.mind->request(action, state.target);
    }
};

struct AttackNode : AttackTask {
    Symbol action = "attack";

    static Status peek(Tick& tick, State& /*state*/) {
        const Spot* enemy = tick.mind->enemy();
        return enemy != nullptr && tick.mind->inReach(*enemy) && !mustHoldAttack(*tick.mind) ? Status::running
                                                                                             : Status::failure;
    }
    Status tick(Tick& tick, State& state) const {
        Mind& mind = *tick.mind;
        if (state.landsAt == never) {
            if (peek(tick, state) == Status::failure) return Status::failure;
            mind.face(mind.enemy()->position);
            if (!mind.readyToStrike()) return Status::running;
            state.target = mind.enemy()->who;
        }
        // An attack that has begun is completed even if the target moves away, which lets the target dodge it.
        const Spot* spot = mind.spotOf(state.target);
        const Status status =
            spot != nullptr ? windUp(tick, state, mind.preset().combat.windUp, action) : Status::failure;
        if (status == Status::success) mind.attack(*spot);
        return status;
    }
};

struct HasShotNode {
    static bool test(Tick& tick) {
        const Mind& mind = *tick.mind;
        const Spot* enemy = mind.enemy();
        const bool inRange =
            enemy != nullptr && length(enemy->position - mind.position()) <= mind.preset().combat.range;
        return inRange && !mustHoldAttack(mind) && mind.hasLineTo(enemy->position, Passage::shot);
    }
};

struct ShootNode : AttackTask {
    Symbol action = "shoot";

    ShootNode() : AttackTask{"aim"} {}

    static Status peek(Tick& tick, State& /*state*/) {
        return HasShotNode::test(tick) ? Status::running : Status::failure;
    }
    Status tick(Tick& tick, State& state) const {
        Mind& mind = *tick.mind;
        if (peek(tick, state) == Status::failure) return Status::failure;
        const Spot& enemy = *mind.enemy();
        mind.face(enemy.position);
        if (std::exchange(state.target, enemy.who) != enemy.who) state.landsAt = never;
        const bool onTarget = std::abs(wrapAngle(yawOf(enemy.position - mind.position()) - mind.yaw())) < 0.2F;
        if (state.landsAt == never && !(onTarget && mind.readyToShoot())) return Status::running;
        mind.showAim(mind.aimPoint(enemy));
        const Status status = windUp(tick, state, mind.preset().combat.windUp, action);
        if (status == Status::success) mind.shoot(enemy);
        return status;
    }
};

struct SlamNode : AttackTask {
    Symbol action = "slam";
    float radius = 4;
    float damage = 30;
    Duration windUpTime = Duration::seconds(1);

    SlamNode() : AttackTask{"slam"} {}

    Status peek(Tick& tick, State& /*state*/) const {
        const Spot* enemy = tick.mind->enemy();
        return enemy != nullptr && tick.mind->hasReacted() &&
                       length(enemy->position - tick.mind->position()) < 0.8F * radius
                   ? Status::running
                   : Status::failure;
    }
    Status tick(Tick& tick, State& state) const {
        const Status status = windUp(tick, state, windUpTime, action);
        if (status == Status::success) tick.mind->slam(radius, damage);
        return status;
    }
};

void describe(Fields& f, SlamNode& node) {
    f.add("radius", node.radius, "The radius of the damaged area", distanceBounds);
    f.add("damage", node.damage, "The damage to each entity in the radius", amountBounds);
    f.add("windUp", node.windUpTime, "How long the attack is telegraphed", timeBounds);
}

struct HealNode : AttackTask {
    Symbol action = "heal";

    HealNode() : AttackTask{"heal"} {}

    /// Returns the injured ally with the lowest health, among those in range with a clear line of fire.
    static std::optional<Ally> mostHurtAlly(const Mind& mind) {
        std::optional<Ally> worst;
        for (const Ally& ally : mind.allies(mind.preset().combat.range)) {
            if (ally.health < (worst ? worst->health : 1) && mind.hasLineTo(ally.position, Passage::shot)) worst = ally;
        }
        return worst;
    }
    static Status peek(Tick& tick, State& /*state*/) {
        return mostHurtAlly(*tick.mind) ? Status::running : Status::failure;
    }
    Status tick(Tick& tick, State& state) const {
        Mind& mind = *tick.mind;
        const std::optional<Ally> ally = mostHurtAlly(mind);
        if (!ally) return Status::failure;
        mind.face(ally->position);
        state.target = ally->entity;
        if (state.landsAt == never && mind.onCooldown()) return Status::running;
        const Status status = windUp(tick, state, mind.preset().combat.windUp, action);
        if (status == Status::success) mind.heal(ally->entity);
        return status;
    }
};

} // namespace

void addCombatNodes(Registry& registry) {
    registry.addKind<AttackNode>("ai.attack");
    registry.addKind<HasShotNode>("ai.has-shot");
    registry.addKind<ShootNode>("ai.shoot");
    registry.addKind<SlamNode>("ai.slam");
    registry.addKind<HealNode>("ai.heal");
}

} // namespace wits::brain
