// How `SmartObjectSystem` takes an NPC through a use, and what a completed use does.
#include "brain/daily_life/conversation_system.hpp"
#include "brain/daily_life/need_system.hpp"
#include "brain/smart_objects/smart_object_system.hpp"
#include "model/object_commands.hpp"

namespace wits::brain {
namespace {

/// In multiplayer a use waits this long after its claim, so that a rival claim from another peer arrives first.
constexpr Duration rivalClaimDelay = Duration::seconds(0.6);
/// After an alarm, those who raised it or heard it raise no other for this long.
constexpr Duration alarmQuietTime = Duration::seconds(30);
/// A user that is moved this many metres from where it began has been interrupted.
constexpr float maxUserShift = 1.5F;

} // namespace

Status SmartObjectSystem::use(MindImpl& tick, const Wanted& wanted, float speed) {
    User* user = users_.find(tick.slot);
    const bool isOwn = isUsing(tick.slot, tick.requestOwner());
    if (user != nullptr && user->isBusy() && !isOwn) return Status::failure;
    const Object* current = isOwn ? objectOf(*user) : nullptr;
    if (current == nullptr || !(wanted.object ? wanted.object == user->used.object : current->hasTag(wanted.tag))) {
        tick.left(tick.tick.node); // Drops the move and the pose of any use that has just ended.
        if (const Status claimed = claim(tick, wanted); claimed != Status::success) return claimed;
        if (user->stage == Stage::ended) return Status::running;
        *user = {.slot = tick.slot,
                 .used = user->reserved,
                 .objectSlot = sim_.entities.find(user->reserved.object),
                 .stage = Stage::walking,
                 .owner = tick.requestOwner(),
                 .since = user->reservedAt};
    }
    const Object& object = *objectOf(*user);
    Status status = user->stage == Stage::walking ? approach(tick, *user, object, speed) : Status::success;
    if (status == Status::success) status = work(tick, *user, object, wanted.holds);
    if (status == Status::running) return status;
    end(*user, status == Status::success);
    if (status == Status::success && wanted.holds) {
        applyEffects(tick, object);
        start(*user, object);
        return Status::running;
    }
    tick.left(tick.tick.node);
    if (status == Status::success) applyEffects(tick, object);
    return status;
}

void SmartObjectSystem::finishHolding(MindImpl& tick) {
    const Object* object = isUsing(tick.slot, tick.requestOwner()) ? objectInUse(tick.slot) : nullptr;
    if (object != nullptr && !object->settings->seconds && object->settings->tree.empty()) {
        end(*users_.find(tick.slot), true);
        applyEffects(tick, *object);
    }
    tick.left(tick.tick.node);
}

const SmartObjectSystem::Object* SmartObjectSystem::objectInUse(Slot slot) const {
    const User* user = users_.find(slot);
    return user != nullptr && user->hasStarted() ? objectOf(*user) : nullptr;
}

Slot SmartObjectSystem::companionOf(Slot slot) const {
    const Object* object = objectInUse(slot);
    if (object == nullptr || object->slotCount() != 2) return noSlot;
    const Slot other = holderOf(*object, users_.find(slot)->used.place == 0 ? 1 : 0);
    return other != slot && objectInUse(other) == object ? other : noSlot;
}

float SmartObjectSystem::facingAt(const Object& object, std::uint32_t place, Vec3 from) const {
    const Placement placement = placementOf(object, place);
    const Vec3 toObject = flat(sim_.entities.position(object.slot) - from);
    return placement.facesObject && length(toObject) > 0.3F ? yawOf(toObject) : placement.yaw;
}

void SmartObjectSystem::turnUser(Slot slot, std::optional<Vec3> toward) {
    const Object* object = objectInUse(slot);
    if (object == nullptr) return;
    const User& user = *users_.find(slot);
    const Vec3 position = sim_.entities.position(slot);
    services_.motion.face(slot, toward ? yawOf(*toward - position) : facingAt(*object, user.used.place, position),
                          user.owner);
}

Status SmartObjectSystem::approach(MindImpl& tick, User& user, const Object& object, float speed) {
    Mind& mind = tick.mind;
    const Placement place = placementOf(object, user.used.place);
    const Progress progress = speed > 0 ? mind.moveTo(place.position, {speed, 0.1F, 0.3F, false})
                                        : (mind.hasReached(place.position) ? Progress::arrived : Progress::unreachable);
    if (progress == Progress::walking) return Status::running;
    if (progress != Progress::arrived) return Status::failure;
    const float yaw = facingAt(object, user.used.place, mind.position());
    mind.face(yaw);
    const bool isShared = sim_.entities.identity(tick.slot).authority != 0;
    // The game turns a body that it moves, and may never match the facing exactly.
    const bool isTurned = mind.faces(yaw) || services_.motion.paramsOf(tick.slot).movedBy == Agency::host;
    if (!isTurned || (isShared && sim_.now() < user.since + rivalClaimDelay)) return Status::running;
    user.position = mind.position();
    if (object.settings->pose) mind.showPose(object.settings->pose);
    start(user, object);
    return Status::success;
}

void SmartObjectSystem::start(User& user, const Object& object) {
    user.stage = Stage::starting;
    user.since = sim_.now();
    user.treeStatus = object.settings->tree.empty() ? Status::success : Status::running;
    sim_.report(EventType::useStarted, user.slot,
                {.other = user.used.object, .position = placementOf(object, user.used.place).position});
}

Status SmartObjectSystem::work(MindImpl& tick, User& user, const Object& object, bool holds) {
    const component::SmartObject& settings = *object.settings;
    const Duration seconds = settings.seconds.value_or(settings.tree.empty() && !holds ? Duration::seconds(1) : never);
    const bool isTimeUp =
        sim_.now() - user.since >= seconds && (holds || !services_.conversations->isTalking(user.slot));
    if (!settings.tree.empty()) return isTimeUp ? Status::success : user.treeStatus;
    if (length(tick.mind.position() - user.position) > maxUserShift) return Status::failure;
    if (tick.brain == nullptr || tick.brain->actedBy == Agency::wits)
        return isTimeUp ? Status::success : Status::running;
    const std::size_t pending = tick.brain->actions.get().size();
    const Status status = tick.mind.request("use", user.used.object);
    // The game has the length of the use on top of the usual timeout.
    if (tick.brain->actions.get().size() > pending) {
        Duration& deadline = tick.brain->actions.edit().back().deadline;
        deadline = seconds == never ? never : deadline + seconds;
    }
    return status;
}

void SmartObjectSystem::runTree(User& user) {
    if (!user.hasStarted() || (user.stage == Stage::working && user.treeStatus != Status::running)) return;
    const Object* object = objectOf(user);
    if (object == nullptr || sim_.entities.identity(user.slot).remote) return;
    const std::string& tree = object->settings->tree;
    if (std::exchange(user.stage, Stage::working) == Stage::starting && !tree.empty()) {
        brains_.character(user.slot).blackboard.set("use.object", user.used.object);
        brains_.startSideTree(user.slot, Controller::object, tree);
    }
    if (!tree.empty() && user.treeStatus == Status::running)
        user.treeStatus = brains_.tickSideTree(user.slot, Controller::object);
}

void SmartObjectSystem::end(User& user, bool completed) {
    if (user.hasStarted())
        sim_.report(EventType::useEnded, user.slot, {.other = user.used.object, .amount = completed ? 1.F : 0.F});
    user.stage = Stage::ended;
}

void SmartObjectSystem::interruptAll(Slot slot, Controller controller) {
    const User* user = users_.find(slot);
    if (user != nullptr && user->owner >> 24U == static_cast<motion::RequestOwner>(controller))
        interrupt(slot, user->owner);
}

void SmartObjectSystem::applyEffects(MindImpl& tick, const Object& object) {
    for (const auto& [key, value] : object.settings->blackboard) tick.mind.blackboard().set(key, value);
    for (const Json& each : object.settings->commands) {
        if (auto command = readObjectCommand(each, tick.mind.self(), sim_.entities.id(object.slot), sim_.extensions))
            tick.mind.send(*std::move(command));
    }
    services_.needs->satisfy(tick.slot, *object.settings, sim_.dayClock.secondsAt(sim_.now()));
    completedOutput_.push({tick.slot, object.slot});
}

/// The allies learn where the user last knew of its target, or if it has none, where the alarm is.
void SmartObjectSystem::raiseAlarm(Slot slot, const Object& alarm) {
    senses::PerceptionSystem& senses = services_.senses;
    senses::Sensor* own = senses.sensors.find(slot);
    const Spot* target = own != nullptr ? own->spotOf(brains_.character(slot).target) : nullptr;
    const Vec3 bell = sim_.entities.position(alarm.slot);
    const Spot report = target != nullptr ? *target : Spot{.position = bell, .seenAt = distantPast};
    alarmed_.ensure(slot).until = sim_.now() + alarmQuietTime;
    for (senses::Sensor& ally : senses.sensors) {
        if (ally.slot == slot || length(sim_.entities.position(ally.slot) - bell) > alarm.settings->alarmRadius ||
            sim_.relation(slot, ally.slot) != Relation::friendly || services_.combat.isDead(ally.slot))
            continue;
        alarmed_.ensure(ally.slot).until = sim_.now() + alarmQuietTime;
        const Spot* known = ally.spotOf(report.who);
        if (!ally.territory.contains(report.position) || (known != nullptr && known->seenAt > report.seenAt)) continue;
        if (sim_.entities.identity(ally.slot).remote) {
            services_.commands.push_back(
                {sim_.entities.id(slot), Alert{sim_.entities.id(ally.slot), {}, report.position}});
            continue;
        }
        senses.addStimulus(ally.slot, sim_.entities.find(report.who),
                           {.position = report.position,
                            .velocity = report.velocity,
                            .source = "told",
                            .time = sim_.now(),
                            .seenAt = report.seenAt,
                            .strength = 1,
                            .alarming = true,
                            .tag = alarmTag_});
    }
}

/// The user finds whoever is at the hiding place, even someone who cannot be seen or is inside its box.
void SmartObjectSystem::revealHiders(Slot slot, const Object& hidingPlace) {
    const level::Obstacle* box = services_.combat.level().obstacles().find(hidingPlace.slot);
    const Vec3 centre = sim_.entities.position(hidingPlace.slot);
    for (const senses::StimulusSource& source : services_.senses.stimulusSources.live()) {
        const Vec3 position = sim_.entities.position(source.slot);
        const bool isInside =
            box != nullptr ? box->box.contains(raised(position, 0.5F)) : length(position - centre) <= 1;
        if (isInside && !source.dead && sim_.relation(slot, source.slot) == Relation::hostile)
            services_.senses.addStimulus(
                slot, source.slot,
                {.position = position, .source = "touch", .time = sim_.now(), .seenAt = sim_.now(), .strength = 1});
    }
}

} // namespace wits::brain
