// Attack and heal nodes. Each waits until the NPC is ready, telegraphs the action with a wind-up, asks the host if the
// host acts for the NPC, and then applies the effect.
#include "brain/nodes/fire_lines.hpp"
#include "brain/nodes/formation.hpp"
#include "brain/nodes/node_types.hpp"
#include "brain/nodes/params.hpp"

namespace wits::brain {
namespace {

/// Hysteresis: an NPC that is already attacking continues while its target is this many metres beyond its reach, or
/// this fraction beyond its range, and while it is this many metres from its squad slot.
constexpr float reachSlack = 0.75F;
constexpr float rangeSlack = 0.15F;
constexpr float slotSlack = 3;
/// A pursuing NPC starts to attack this many metres inside its reach, which is more than a crowd can squeeze it by.
constexpr float engageMargin = 0.1F;
/// The margin with which `Mind::inReach` tests only for a wall.
constexpr float anyDistance = std::numeric_limits<float>::infinity();

/// Returns the fraction of the slack that applies when a node starts: half between two attacks, and otherwise none.
float slackAtStart(const Mind& mind) {
    return mind.onCooldown() ? 0.5F : 0;
}

struct AttackTask : Targeting {
    struct State {
        /// When the wind-up ends. It is `never` until the wind-up has begun.
        Duration landsAt;
        Entity victim;
        /// The top speed at which the NPC follows its victim during the wind-up, in metres per second.
        float pace = 0;
        /// The number of shots of a burst that the node has fired. `landsAt` is then the time of the last.
        std::uint32_t shots = 0;

        void relocate(const Relocation& relocation) { relocation(victim); }
    };
    Symbol pose = "windUp";

    static void start(Tick& /*tick*/, State& state) { state = {never, {}}; }

    /// Returns `running` until the wind-up is over and the host has replied, or failure if it is interrupted.
    Status windUp(Tick& tick, State& state, Duration span, Symbol action, float radius = 0) const {
        if (state.landsAt == never) state.landsAt = tick.now() + span;
        if (span > Duration{}) {
            if (!tick.mind->windUp(action, state.landsAt - tick.now(), state.victim, radius)) return Status::failure;
            tick.mind->showPose(pose);
        }
        return tick.now() < state.landsAt ? Status::running : tick.mind->request(action, state.victim);
    }

    /// Returns the record of the victim of a wind-up that has begun, even if the NPC has chosen a new target since.
    [[nodiscard]] std::optional<Spot> victimOf(const Mind& mind, const State& state) const {
        if (target) return subject(mind);
        const Spot* spot = mind.spotOf(state.victim);
        return spot != nullptr && !spot->dead ? std::optional(*spot) : std::nullopt;
    }

    /// A squad's tokens and the reaction time apply only to the NPC's own target.
    [[nodiscard]] bool mustHold(const Mind& mind, float slack = 0) const {
        return !target && mustHoldAttack(mind, slack);
    }
    [[nodiscard]] bool isReady(const Mind& mind, bool (Mind::*ready)() const) const {
        return target ? !mind.onCooldown() : (mind.*ready)();
    }
};

/// Moves at up to `maxSpeed` so as to stay within reach of `enemy`. It matches the speed of an enemy that moves away,
/// and does not stop and start.
Progress keepInReach(Mind& mind, const Spot& enemy, float maxSpeed) {
    constexpr float catchUpPerSecond = 2;
    const Vec3 predicted = enemy.present() ? predictPosition(mind, enemy) : enemy.position;
    const Vec3 toward = flat(predicted - mind.position());
    const float receding = dot(flat(enemy.velocity), normalized(toward));
    const float speed = receding + catchUpPerSecond * (length(toward) - standOffDistance(mind, enemy, 0.7F));
    Gait gait{.speed = maxSpeed, .reportsArrival = false, .repathInterval = Duration::seconds(0.25)};
    if (receding < 0.2F || speed < 0.2F) {
        gait.arriveRadius = mind.meleeRange(enemy) - (length(toward) <= mind.meleeRange(enemy) ? 0 : 0.15F);
        return mind.moveTo(enemy.position, gait);
    }
    gait.speed = std::min(speed, maxSpeed);
    // The goal is not ahead of the enemy, since crowd avoidance would then steer around that enemy.
    gait.arriveRadius = mind.contactDistance(enemy) + 0.05F;
    gait.repathInterval = {};
    return mind.moveTo(predicted, gait);
}

/// Returns whether `enemy` will still be in reach at the end of this step, by dead reckoning.
bool staysInReach(const Mind& mind, Spot enemy) {
    enemy.position = predictPosition(mind, enemy, 0.02F);
    return mind.inReach(enemy);
}

struct AttackNode : AttackTask {
    Symbol action = "attack";
    bool pursue = false;

    [[nodiscard]] std::optional<Spot> enemyInReach(const Mind& mind, float slack) const {
        const std::optional<Spot> enemy = presentSubject(mind);
        const float margin = slack > 0 ? slack * reachSlack : -engageMargin;
        return enemy && mind.inReach(*enemy, pursue ? margin : 0) && !mustHold(mind) ? enemy : std::nullopt;
    }
    Status peek(Tick& tick, State& /*state*/) const {
        return enemyInReach(*tick.mind, slackAtStart(*tick.mind)) ? Status::running : Status::failure;
    }
    Status tick(Tick& tick, State& state) const {
        Mind& mind = *tick.mind;
        if (state.landsAt == never) {
            if (const Status status = prepare(mind, state); status != Status::success) return status;
        }
        // An attack that has begun is completed even if the victim gets away, which lets the victim dodge it.
        const std::optional<Spot> victim = victimOf(mind, state);
        if (!victim) return Status::failure;
        const bool isBehindWall = tick.now() >= state.landsAt && !mind.inReach(*victim, anyDistance);
        if (isBehindWall) return Status::failure;
        if (state.pace > 0) {
            mind.face(victim->position);
            keepInReach(mind, *victim, state.pace);
        }
        const Status status = windUp(tick, state, mind.preset().combat.windUp, action);
        if (status == Status::success) mind.attack(*victim);
        return status;
    }

    /// Faces the enemy and waits until the attack can begin, in which case it returns success.
    Status prepare(Mind& mind, State& state) const {
        const std::optional<Spot> enemy = enemyInReach(mind, 1);
        if (!enemy) return Status::failure;
        mind.face(enemy->position);
        const float run = pursue ? mind.preset().move.run : 0;
        const bool closesIn = run > 0 && !mind.advice() && keepInReach(mind, *enemy, run) == Progress::walking;
        if (!isReady(mind, &Mind::readyToStrike)) return Status::running;
        if (pursue && !staysInReach(mind, *enemy))
            return closesIn || mind.inReach(*enemy) ? Status::running : Status::failure;
        // The NPC commits to the speed that its victim has now. A victim that speeds up escapes the blow.
        const float speed = length(flat(enemy->velocity));
        state = {never, enemy->who, speed > 0.2F ? std::min(run, 1.2F * speed + 0.2F) : 0};
        return Status::success;
    }
};

void describe(Fields& f, AttackNode& node) {
    addTarget(f, node);
    f.add(
        "pursue", node.pursue,
        "Whether the NPC follows its target between blows, and during a wind-up at the speed that the target had when "
        "it began");
}

bool isInRange(const Mind& mind, const Spot& spot, float factor = 1) {
    return length(spot.position - mind.position()) <= factor * mind.preset().combat.range;
}

struct HasShotNode : Targeting {
    bool test(Tick& tick) const {
        const Mind& mind = *tick.mind;
        const std::optional<Spot> enemy = presentSubject(mind);
        return enemy && isInRange(mind, *enemy) && (target || !mustHoldAttack(mind)) &&
               mind.lineOfFire(*enemy) == LineOfFire::clear;
    }
};

void describe(Fields& f, HasShotNode& node) {
    addTarget(f, node, "The target to test; by default the NPC's own");
}

struct FiringTask : AttackTask {
    Symbol action = "shoot";

    FiringTask() : AttackTask{{}, "aim"} {}

    Status fireAt(Tick& tick, State& state, const Spot& enemy, LineOfFire line) const {
        Mind& mind = *tick.mind;
        mind.face(enemy.position);
        state.victim = enemy.who;
        const bool onTarget = std::abs(wrapAngle(yawOf(enemy.position - mind.position()) - mind.yaw())) < 0.2F;
        if (state.landsAt == never && !(onTarget && isReady(mind, &Mind::readyToShoot))) return Status::running;
        if (line == LineOfFire::allyInWay) return Status::running;
        // A burst that an earlier run began ends sooner, with the long cooldown.
        if (state.shots > 0 && mind.onCooldown())
            return tick.now() - Duration::seconds(0.2) < state.landsAt ? Status::running : Status::success;
        mind.showAim(mind.aimPoint(enemy));
        const Status status = windUp(tick, state, mind.preset().combat.windUp, action);
        if (status != Status::success) return status;
        mind.shoot(enemy);
        state.landsAt = tick.now();
        return std::cmp_less(++state.shots, mind.preset().combat.burst) ? Status::running : Status::success;
    }
};

void describe(Fields& f, FiringTask& node) {
    addTarget(f, node);
}

struct ShootNode : FiringTask {
    [[nodiscard]] LineOfFire lineTo(const Mind& mind, const std::optional<Spot>& enemy, float slack) const {
        const bool allowed = enemy && enemy->present() && isInRange(mind, *enemy, 1 + slack * rangeSlack);
        return allowed && !mustHold(mind, slack * slotSlack) ? mind.lineOfFire(*enemy) : LineOfFire::blocked;
    }
    Status peek(Tick& tick, State& /*state*/) const {
        const Mind& mind = *tick.mind;
        return lineTo(mind, subject(mind), slackAtStart(mind)) != LineOfFire::blocked ? Status::running
                                                                                      : Status::failure;
    }
    Status tick(Tick& tick, State& state) const {
        Mind& mind = *tick.mind;
        std::optional<Spot> enemy = state.landsAt != never ? victimOf(mind, state) : std::nullopt;
        LineOfFire line = lineTo(mind, enemy, 1);
        if (line == LineOfFire::blocked) {
            state = {never, {}};
            enemy = subject(mind);
            line = lineTo(mind, enemy, 1);
        }
        if (!enemy || line == LineOfFire::blocked) return Status::failure;
        return fireAt(tick, state, *enemy, line);
    }
};

/// Fires at where the target was last known to be, for as long as the shots get close to that place.
struct SuppressNode : FiringTask {
    /// Returns what to shoot at, and whether the NPC can.
    [[nodiscard]] std::pair<Spot, LineOfFire> aimOf(const Mind& mind) const {
        const std::optional<Spot> enemy = subject(mind);
        if (!enemy || !isInRange(mind, *enemy)) return {{}, LineOfFire::blocked};
        const LineOfFire direct = enemy->present() ? mind.lineOfFire(*enemy) : LineOfFire::blocked;
        if (direct != LineOfFire::blocked) return {*enemy, direct};
        return {{.position = enemy->position, .time = mind.now()},
                mind.lineOfFire({.position = justShortOf(enemy->position, mind.position())})};
    }
    Status peek(Tick& tick, State& /*state*/) const {
        return aimOf(*tick.mind).second == LineOfFire::clear ? Status::running : Status::failure;
    }
    Status tick(Tick& tick, State& state) const {
        const auto [aim, line] = aimOf(*tick.mind);
        return line == LineOfFire::clear ? fireAt(tick, state, aim, line) : Status::failure;
    }
};

struct ReadyToShootNode {
    static bool test(Tick& tick) { return tick.mind->readyToShoot(); }
};

struct SlamNode : AttackTask {
    Symbol action = "slam";
    float radius = 4;
    float damage = 30;
    Duration windUpTime = Duration::seconds(1);

    SlamNode() : AttackTask{{}, "slam"} {}

    Status peek(Tick& tick, State& /*state*/) const {
        const Mind& mind = *tick.mind;
        const std::optional<Spot> enemy = presentSubject(mind);
        const bool wouldHit = enemy && length(enemy->position - mind.position()) < 0.8F * radius &&
                              mind.lineOfFire(*enemy) != LineOfFire::blocked;
        return wouldHit && (target || mind.hasReacted()) ? Status::running : Status::failure;
    }
    Status tick(Tick& tick, State& state) const {
        const Status status = windUp(tick, state, windUpTime, action, radius);
        if (status == Status::success) tick.mind->slam(radius, damage);
        return status;
    }
};

void describe(Fields& f, SlamNode& node) {
    addTarget(f, node, "The target that must be close for the slam to begin; by default the NPC's own");
    f.add("radius", node.radius, "The radius of the damaged area", distanceBounds);
    f.add("damage", node.damage, "The damage to each entity in the radius", amountBounds);
    f.add("windUp", node.windUpTime, "How long the attack is telegraphed", timeBounds);
}

struct HealNode : AttackTask {
    Symbol action = "heal";

    HealNode() : AttackTask{{}, "heal"} {}

    /// Returns the injured ally with the lowest health, among those in range with a clear line of fire.
    [[nodiscard]] std::optional<Ally> mostHurtAlly(const Mind& mind, float slack) const {
        const std::optional<Spot> named = target ? subject(mind) : std::nullopt;
        std::optional<Ally> worst;
        for (const Ally& ally : mind.allies(mind.preset().combat.range + slack * reachSlack)) {
            if (target && !(named && (named->who ? named->who == ally.entity : named->position == ally.position)))
                continue;
            if (ally.health < (worst ? worst->health : 1) &&
                mind.lineOfFire({.who = ally.entity, .position = ally.position}) != LineOfFire::blocked)
                worst = ally;
        }
        return worst;
    }
    Status peek(Tick& tick, State& /*state*/) const {
        return mostHurtAlly(*tick.mind, slackAtStart(*tick.mind)) ? Status::running : Status::failure;
    }
    Status tick(Tick& tick, State& state) const {
        Mind& mind = *tick.mind;
        const std::optional<Ally> ally = mostHurtAlly(mind, 1);
        if (!ally) return Status::failure;
        mind.face(ally->position);
        state.victim = ally->entity;
        if (state.landsAt == never && mind.onCooldown()) return Status::running;
        const Status status = windUp(tick, state, mind.preset().combat.windUp, action);
        if (status == Status::success) mind.heal(ally->entity);
        return status;
    }
};

void describe(Fields& f, HealNode& node) {
    addTarget(f, node, "The ally to heal; by default the one in range with the lowest health");
}

struct AbilityNode : Targeting, InterruptingTask {
    Symbol name;

    /// Returns the entity that `target` names, or a null one to choose by the ability's rule, or nothing if it is
    /// missing.
    [[nodiscard]] std::optional<Entity> victim(const Mind& mind) const {
        const Entity named = target ? subject(mind).value_or(Spot{}).who : Entity{};
        return named || !target ? std::optional(named) : std::nullopt;
    }
    Status peek(Tick& tick) const {
        const std::optional<Entity> wanted = victim(*tick.mind);
        return wanted && tick.mind->readyAbility(name, *wanted) ? Status::running : Status::failure;
    }
    Status tick(Tick& tick) const { return tick.mind->useAbility(name, victim(*tick.mind).value_or(Entity{})); }
};

void describe(Fields& f, AbilityNode& node) {
    f.add("name", node.name, "One of the preset's abilities; by default the best that is ready");
    addTarget(f, node, "The entity to use it on; by default the one that the ability's rule chooses");
    f.require(!node.target || !node.target->point, "target", "must be an entity, and not a point");
}

} // namespace

void addCombatNodes(Registry& registry) {
    registry.addKind<AttackNode>("ai.attack");
    registry.addKind<HasShotNode>("ai.has-shot");
    registry.addKind<ShootNode>("ai.shoot");
    registry.addKind<SuppressNode>("ai.suppress");
    registry.addKind<ReadyToShootNode>("ai.ready-to-shoot");
    registry.addKind<SlamNode>("ai.slam");
    registry.addKind<HealNode>("ai.heal");
    registry.addKind<AbilityNode>("ai.ability");
}

} // namespace wits::brain
