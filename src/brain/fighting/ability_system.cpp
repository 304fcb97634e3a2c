// The life of a cast in `AbilitySystem`: its start, its wind-up, its effect and its end.
#include "brain/fighting/ability_system.hpp"

#include <fmt/format.h>

namespace wits::brain {
namespace {

constexpr motion::RequestOwner castOwner = requestOwnerOf(Controller::ability);
/// A blow still lands on a target that has got this many metres out of range during the wind-up.
constexpr float landingSlack = 0.5F;

} // namespace

AbilitySystem::AbilitySystem(BrainServices& services, BrainSystem& brains, ControlSystem& control, ThreatSystem& threat)
    : System(services.sim, Subsystem::combat), services_(services), sim_(services.sim), brains_(brains),
      control_(control), threat_(threat),
      users_(*this, {"abilityUsers"}, [](Columns<User>& columns) { columns.add("timers", &User::timers); }),
      casts_(*this, {.tag = "casts", .simulated = true}, listCastColumns), startingOutput_(sim_.jobs, starting_) {
    services.abilities = this;
}

void AbilitySystem::rebuild(EntitySpec& spec) {
    const auto* player = spec.find<component::Player>();
    std::span<const Ability> abilities = spec.brain ? spec.brain->preset->abilities : std::span<const Ability>();
    if (player != nullptr && !player->abilities.empty()) abilities = player->abilities;
    if (abilities.empty()) {
        users_.remove(spec.slot);
    } else {
        users_.ensure(spec.slot).abilities = abilities;
    }
}

MindImpl AbilitySystem::contextOf(Slot slot) {
    Brain* brain = brains_.brains.find(slot);
    return {services_, brains_.character(slot), brain, Controller::ability,
            brain != nullptr ? brain->seed : sim_.seedOf(slot)};
}

Status AbilitySystem::use(MindImpl& tick, Symbol name, Entity target) {
    Cast* cast = casts_.find(tick.slot);
    if (cast != nullptr && !cast->timedByNode && cast->owner == tick.requestOwner()) {
        if (cast->stage == Stage::windUp && cast->waitsForHost && sim_.now() >= cast->landsAt) {
            const Status answer = tick.mind.request(cast->ability, cast->target);
            cast->waitsForHost = answer != Status::success;
            if (answer == Status::failure) interrupt(*cast);
        }
        if (cast->isActive()) return Status::running;
        cast->owner = motion::noOwner;
        return cast->stage == Stage::done ? Status::success : Status::failure;
    }
    const Choice choice =
        cast != nullptr && cast->isActive() && !cast->timedByNode ? Choice{} : choose(tick, name, target);
    if (choice.ability == nullptr) return Status::failure;
    Cast wanted = castOf(tick, *choice.ability, choice.target);
    wanted.owner = tick.requestOwner();
    wanted.waitsForHost = tick.brain != nullptr && tick.brain->actedBy == Agency::host;
    startingOutput_.push(wanted);
    return Status::running;
}

bool AbilitySystem::telegraph(MindImpl& tick, Symbol action, Duration remaining, Entity target, float radius) {
    const Duration landsAt = sim_.now() + std::clamp(remaining, Duration{}, Duration::seconds(1e6));
    Cast* cast = casts_.find(tick.slot);
    if (cast != nullptr && cast->timedByNode && cast->owner == tick.requestOwner() && cast->ability == action) {
        cast->endsAt = tick.leaseEnd();
        if (cast->stage == Stage::interrupted) cast->owner = motion::noOwner;
        if (cast->stage == Stage::interrupted || remaining <= Duration{} || landsAt == cast->landsAt)
            return cast->stage != Stage::interrupted;
    }
    if (remaining <= Duration{}) return true;
    const Spot* known = tick.mind.spotOf(target);
    const Vec3 position = tick.mind.position();
    startingOutput_.push({.slot = tick.slot,
                          .ability = action,
                          .target = target,
                          .aim = known != nullptr ? known->position : position,
                          .area = {radius > 0 ? combat::Shape::Kind::circle : combat::Shape::Kind::none, position, 0,
                                   radius > 0 ? std::min(radius, worldExtent) : 0},
                          .startedAt = sim_.now(),
                          .landsAt = landsAt,
                          .endsAt = tick.leaseEnd(),
                          .owner = tick.requestOwner(),
                          .timedByNode = true});
    return true;
}

void AbilitySystem::run(Phase phase) {
    if (phase == Phase::plan) {
        interruptibleCasters_.clear();
        for (const Cast& cast : users_.empty() ? std::span<Cast>() : casts_.live()) {
            if (cast.stage == Stage::windUp && cast.interruptible && !cast.timedByNode && cast.landsAt > sim_.now())
                interruptibleCasters_.push_back(cast.slot);
        }
    }
    if (phase == Phase::think || phase == Phase::endOfStep) {
        for (const Cast& cast : starting_) start(cast);
        starting_.clear();
    }
    for (std::size_t row = casts_.size(); phase == Phase::move && row-- > 0;) {
        if (Cast& cast = casts_.row(row); !sim_.entities.identity(cast.slot).remote && !advance(cast))
            casts_.remove(cast.slot);
    }
    if (phase == Phase::act || phase == Phase::endOfStep) applyEffects();
}

void AbilitySystem::start(const Cast& cast) {
    Cast* previous = casts_.find(cast.slot);
    if (!sim_.entities.id(cast.slot) || services_.combat.isDead(cast.slot) ||
        (previous != nullptr && previous->isActive() && !previous->timedByNode))
        return;
    if (previous != nullptr && previous->stage == Stage::windUp && previous->landsAt > sim_.now()) interrupt(*previous);
    const motion::NavAgent* agent = services_.motion.agents.find(cast.slot);
    if (!cast.timedByNode && agent != nullptr && agent->inReflex()) services_.motion.stop(cast.slot);
    casts_.ensure(cast.slot) = cast;
    sim_.report(EventType::abilityStarted, cast.slot,
                {.other = cast.target, .position = cast.aim, .name = cast.ability});
    if (!cast.timedByNode)
        control_.root(cast.slot, cast.waitsForHost ? cast.landsAt + sim_.settings.actionTimeout : cast.endsAt);
}

bool AbilitySystem::advance(Cast& cast) {
    const Duration now = sim_.now();
    if (cast.timedByNode && cast.area.kind != combat::Shape::Kind::none)
        cast.area.origin = sim_.entities.position(cast.slot);
    if (cast.timedByNode || !cast.isActive()) {
        if (!cast.timedByNode) freeBody(cast.slot);
        return cast.owner != motion::noOwner && now < cast.endsAt;
    }
    const Ability* ability = find(cast.slot, cast.ability);
    if (ability == nullptr ||
        (cast.waitsForHost && now >= cast.landsAt + sim_.settings.actionTimeout + Duration::seconds(1))) {
        interrupt(cast);
        return true;
    }
    if (cast.stage == Stage::windUp && now >= cast.landsAt && !cast.waitsForHost) land(cast, *ability);
    // The user turns after a single target, and keeps to the direction of an area.
    const Slot target = cast.area.kind == combat::Shape::Kind::none ? sim_.entities.find(cast.target) : noSlot;
    const Vec3 toward =
        flat((target != noSlot ? sim_.entities.position(target) : cast.aim) - sim_.entities.position(cast.slot));
    if (toward != Vec3{} && services_.motion.agents.has(cast.slot))
        services_.motion.face(cast.slot, yawOf(toward), castOwner);
    if (cast.stage == Stage::recovering && now >= cast.endsAt) {
        cast.stage = Stage::done;
        cast.endsAt = contextOf(cast.slot).leaseEnd();
    }
    return true;
}

void AbilitySystem::land(Cast& cast, const Ability& ability) {
    MindImpl user = contextOf(cast.slot);
    Aiming aiming{
        {.who = cast.target, .position = cast.aim, .time = sim_.now()}, rangeOf(user, ability, cast.target), cast.area};
    // An area stays where it was telegraphed, and a lob flies there. Anything else follows its target.
    if (cast.area.kind == combat::Shape::Kind::none && ability.delivery != Ability::Delivery::lob && cast.target) {
        const Spot* known = user.mind.spotOf(cast.target);
        aiming.target = known != nullptr ? *known : user.mind.spotFor(cast.target).value_or(aiming.target);
    }
    aiming.reach = ability.delivery == Ability::Delivery::projectile ? shotRangeFactor * aiming.reach
                                                                     : aiming.reach + landingSlack;
    release(user, ability, aiming);
    if (ability.delivery == Ability::Delivery::instant) spawnFor(cast.slot, ability, aiming.target.position);
    startCooldown(cast.slot, ability, true);
    cast.stage = Stage::recovering;
    cast.endsAt = sim_.now() + ability.recover;
    control_.root(cast.slot, cast.endsAt);
}

void AbilitySystem::startCooldown(Slot slot, const Ability& ability, bool spendsCharge) {
    std::vector<Timer>& timers = users_.find(slot)->timers;
    auto timer = std::ranges::find(timers, ability.name, &Timer::ability);
    if (timer == timers.end()) timer = timers.insert(timer, {ability.name});
    timer->readyAt = sim_.now() + ability.cooldown;
    if (!spendsCharge || ability.charges == 0 || ++timer->spent < ability.charges) return;
    timer->spent = 0;
    timer->readyAt = ability.reload ? std::max(timer->readyAt, sim_.now() + *ability.reload) : never;
}

/// A wind-up that cannot be interrupted goes on without its node, and so does a recovery.
void AbilitySystem::abandon(Cast& cast) {
    cast.owner = motion::noOwner;
    if (cast.stage != Stage::windUp || (!cast.interruptible && !cast.waitsForHost)) return;
    if (!cast.timedByNode || cast.landsAt > sim_.now())
        sim_.report(EventType::abilityInterrupted, cast.slot, {.other = cast.target, .name = cast.ability});
    cast.stage = Stage::interrupted;
}

void AbilitySystem::interrupt(Cast& cast) {
    sim_.report(EventType::abilityInterrupted, cast.slot, {.other = cast.target, .name = cast.ability});
    cast.stage = Stage::interrupted;
    if (cast.timedByNode) return;
    cast.endsAt = sim_.now() + Duration::seconds(1) + Duration::hz(sim_.settings.thinkRate);
    if (const Ability* ability = find(cast.slot, cast.ability)) startCooldown(cast.slot, *ability, false);
}

void AbilitySystem::freeBody(Slot slot) {
    services_.motion.release(slot, castOwner);
    control_.root(slot, distantPast);
}

void AbilitySystem::cancel(Slot slot) {
    Cast* cast = casts_.find(slot);
    if (cast == nullptr) return;
    if (cast->stage == Stage::windUp) interrupt(*cast);
    if (!cast->timedByNode) freeBody(slot);
    casts_.remove(slot);
}

void AbilitySystem::reset(Slot slot) {
    cancel(slot);
    control_.clear(slot);
    if (User* user = users_.find(slot)) user->timers.clear();
}

std::uint64_t AbilitySystem::replicationKey(Slot slot) const {
    const Cast* cast = casts_.find(slot);
    // The pose is enough to show a stock blow or shot, and costs far less to send.
    const bool isShown = cast != nullptr && cast->stage == Stage::windUp &&
                         (!cast->timedByNode || cast->area.kind != combat::Shape::Kind::none);
    return isShown ? 1 + static_cast<std::uint64_t>(cast->startedAt.flicks) : 0;
}

void AbilitySystem::inspect(Slot slot, Bearing& bearing) const {
    static const std::array<Symbol, 4> shapes{Symbol(), "circle", "cone", "line"};
    const Cast* cast = casts_.find(slot);
    if (cast == nullptr || cast->stage != Stage::windUp ||
        (sim_.entities.identity(slot).remote && replicationKey(slot) == 0))
        return;
    bearing.ability = cast->ability;
    bearing.windUpProgress = cast->progressAt(sim_.now());
    if (const Ability* ability = cast->timedByNode ? nullptr : find(slot, cast->ability)) bearing.pose = ability->pose;
    if (cast->area.kind == combat::Shape::Kind::none) return;
    bearing.areaShape = shapes[static_cast<std::size_t>(cast->area.kind)];
    bearing.areaOrigin = cast->area.origin;
    bearing.areaYaw = cast->area.yaw;
    bearing.areaLength = cast->area.length;
    (cast->area.kind == combat::Shape::Kind::cone ? bearing.areaAngle : bearing.areaWidth) = cast->area.width;
}

void AbilitySystem::listDebugValues(Slot slot, std::vector<DebugValue>& values) const {
    for (const Ability& ability : abilitiesOf(slot)) {
        const std::vector<Timer>& timers = users_.find(slot)->timers;
        const auto found = std::ranges::find(timers, ability.name, &Timer::ability);
        const Timer timer = found != timers.end() ? *found : Timer{};
        std::string text = timer.readyAt == never ? "used up" : "ready";
        if (timer.readyAt > sim_.now() && timer.readyAt < never)
            text += fmt::format(" in {:.1f} s", toSeconds(timer.readyAt - sim_.now()));
        if (ability.charges > 0 && timer.readyAt < never)
            text += fmt::format(", {} of {}", ability.charges - timer.spent, ability.charges);
        values.push_back({std::string(ability.name.text()), std::move(text)});
    }
}

void AbilitySystem::listCastColumns(Columns<Cast>& columns) {
    columns.add("ability", &Cast::ability);
    columns.add("target", &Cast::target);
    columns.add("aim", &Cast::aim, valid::position);
    columns.add("area", &Cast::area);
    columns.addTimestamp("startedAt", &Cast::startedAt);
    columns.addTimestamp("landsAt", &Cast::landsAt);
    columns.addTimestamp("endsAt", &Cast::endsAt);
    columns.add("stage", &Cast::stage, valid::upTo(Stage::interrupted));
    columns.add("owner", &Cast::owner);
    columns.add("interruptible", &Cast::interruptible);
    columns.add("timedByNode", &Cast::timedByNode);
    columns.add("waitsForHost", &Cast::waitsForHost);
}

} // namespace wits::brain
