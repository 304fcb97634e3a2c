// Attacks. Each waits until it is ready, shows what is coming for a while, asks the host if that acts for it, and
// lands.
#include "brain/kinds/formation.hpp"
#include "brain/kinds/node_types.hpp"
#include "brain/kinds/params.hpp"

namespace wits::brain {
namespace {

struct Attacking {
    struct State {
        /// Never, until it has begun.
        Duration landsAt;
        Entity target;
    };
    Symbol pose = "windUp";

    static void start(Tick& /*tick*/, State& state) { state = {never, {}}; }

    /// Running until the wind-up is over and the host has answered.
    Status windUp(Tick& tick, State& state, Duration span, Symbol action) const {
        if (state.landsAt == never) state.landsAt = tick.now() + span;
        if (span > Duration{}) tick.mind->showPose(pose);
        return tick.now() < state.landsAt ? Status::running : tick.mind->request(action, state.target);
    }
};

struct AttackKind : Attacking {
    Symbol action = "attack";

    static Status peek(Tick& tick, State& /*state*/) {
        const Spot* enemy = tick.mind->enemy();
        return enemy != nullptr && tick.mind->inReach(*enemy) && !isHeldBack(*tick.mind) ? Status::running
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
        // Once begun it goes through with it, which is what lets a blow be dodged.
        const Spot* spot = mind.spotOf(state.target);
        const Status status =
            spot != nullptr ? windUp(tick, state, mind.preset().combat.windUp, action) : Status::failure;
        if (status == Status::success) mind.attack(*spot);
        return status;
    }
};

struct HasShotKind {
    static bool test(Tick& tick) {
        const Mind& mind = *tick.mind;
        const Spot* enemy = mind.enemy();
        const bool inRange =
            enemy != nullptr && length(enemy->position - mind.position()) <= mind.preset().combat.range;
        return inRange && !isHeldBack(mind) && mind.hasLineTo(enemy->position, Passage::shot);
    }
};

struct ShootKind : Attacking {
    Symbol action = "shoot";

    ShootKind() : Attacking{"aim"} {}

    static Status peek(Tick& tick, State& /*state*/) {
        return HasShotKind::test(tick) ? Status::running : Status::failure;
    }
    Status tick(Tick& tick, State& state) const {
        Mind& mind = *tick.mind;
        if (peek(tick, state) == Status::failure) return Status::failure;
        const Spot& enemy = *mind.enemy();
        mind.face(enemy.position);
        if (std::exchange(state.target, enemy.who) != enemy.who) state.landsAt = never;
        const bool lined = std::abs(wrapAngle(yawOf(enemy.position - mind.position()) - mind.yaw())) < 0.2F;
        if (state.landsAt == never && !(lined && mind.readyToShoot())) return Status::running;
        mind.showAim(mind.aimPoint(enemy));
        const Status status = windUp(tick, state, mind.preset().combat.windUp, action);
        if (status == Status::success) mind.shoot(enemy);
        return status;
    }
};

struct SlamKind : Attacking {
    Symbol action = "slam";
    float radius = 4;
    float damage = 30;
    Duration signal = Duration::seconds(1);

    SlamKind() : Attacking{"slam"} {}

    Status peek(Tick& tick, State& /*state*/) const {
        const Spot* enemy = tick.mind->enemy();
        return enemy != nullptr && tick.mind->hasReacted() &&
                       length(enemy->position - tick.mind->position()) < 0.8F * radius
                   ? Status::running
                   : Status::failure;
    }
    Status tick(Tick& tick, State& state) const {
        const Status status = windUp(tick, state, signal, action);
        if (status == Status::success) tick.mind->slam(radius, damage);
        return status;
    }
};

void describe(Fields& f, SlamKind& kind) {
    f.add("radius", kind.radius, "The radius of the damaged area", distanceBounds);
    f.add("damage", kind.damage, "The damage to each entity in the radius", amountBounds);
    f.add("windUp", kind.signal, "How long the attack is telegraphed", timeBounds);
}

struct HealKind : Attacking {
    Symbol action = "heal";

    HealKind() : Attacking{"heal"} {}

    /// The most hurt that it can get a line to.
    static std::optional<Ally> patient(const Mind& mind) {
        std::optional<Ally> worst;
        for (const Ally& ally : mind.allies(mind.preset().combat.range)) {
            if (ally.health < (worst ? worst->health : 1) && mind.hasLineTo(ally.position, Passage::shot)) worst = ally;
        }
        return worst;
    }
    static Status peek(Tick& tick, State& /*state*/) { return patient(*tick.mind) ? Status::running : Status::failure; }
    Status tick(Tick& tick, State& state) const {
        Mind& mind = *tick.mind;
        const std::optional<Ally> ally = patient(mind);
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

void addFightKinds(Registry& registry) {
    registry.addKind<AttackKind>("ai.attack");
    registry.addKind<HasShotKind>("ai.has-shot");
    registry.addKind<ShootKind>("ai.shoot");
    registry.addKind<SlamKind>("ai.slam");
    registry.addKind<HealKind>("ai.heal");
}

} // namespace wits::brain
