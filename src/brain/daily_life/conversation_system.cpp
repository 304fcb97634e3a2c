#include "brain/daily_life/conversation_system.hpp"

#include "brain/daily_life/schedule_system.hpp"
#include "brain/debug_name.hpp"
#include "brain/smart_objects/smart_object_system.hpp"

namespace wits::brain {
namespace {

constexpr Duration updateInterval = Duration::seconds(0.25);
/// The time that two NPCs take to stop and turn to each other.
constexpr Duration greetingTime = Duration::seconds(0.75);

Duration timeToSay(const SpeechLine& line) {
    return Duration::seconds(std::min(1.2 + 0.05 * static_cast<double>(line.text.size()), 8.0));
}

} // namespace

ConversationSystem::ConversationSystem(BrainServices& services, const BrainSystem& brains)
    : System(services.sim, Subsystem::decisions), services_(services), sim_(services.sim), brains_(brains) {
    services.conversations = this;
}

const Conversations& ConversationSystem::settingsOf(Slot slot) const {
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): `rebuild` gives a row only to an NPC that has the settings.
    return *brains_.brains.find(slot)->resolved->preset.conversations;
}

Status ConversationSystem::converse(MindImpl& tick) {
    Talker* talker = talkers_.find(tick.slot);
    if (talker == nullptr || talker->atObject) return Status::failure;
    const Slot partner = talker->partner ? sim_.entities.find(talker->partner) : noSlot;
    if (partner == noSlot && talker->owner == tick.requestOwner()) {
        tick.left(tick.tick.node);
        return Status::success;
    }
    if (sim_.now() >= talker->readyAt) talker->openUntil = tick.leaseEnd();
    if (partner == noSlot) return Status::failure;
    if (std::exchange(talker->owner, tick.requestOwner()) != tick.requestOwner()) tick.mind.stop();
    tick.mind.face(sim_.entities.position(partner));
    tick.mind.showPose(talkPose_);
    return Status::running;
}

void ConversationSystem::run(Phase phase) {
    if (phase != Phase::plan || talkers_.live().empty() || !sim_.hasPassed(updateInterval)) return;
    const SmartObjectSystem& objects = *services_.objects;
    passersBy_.clear();
    for (Talker& talker : talkers_.live()) {
        if (talker.partner) proceed(talker);
        if (!isReady(talker)) continue;
        if (objects.objectInUse(talker.slot) != nullptr) {
            Talker* companion = findLive(objects.companionOf(talker.slot));
            if (companion != nullptr && isReady(*companion) && mayTalk(talker, *companion))
                begin(talker, *companion, true);
        } else if (talker.openUntil > sim_.now() && !services_.schedules->isStrict(talker.slot)) {
            passersBy_.add(sim_.entities.position(talker.slot), talker.slot);
        }
    }
    pairUpPassersBy();
}

bool ConversationSystem::mayTalk(const Talker& a, const Talker& b) const {
    const auto isAtEase = [&](Slot slot, Slot other) {
        const senses::Sensor* sensor = services_.senses.sensors.find(slot);
        const auto isDanger = [](const Spot& spot) {
            return !spot.dead && (spot.stance == Stance::attack || spot.stance == Stance::flee);
        };
        return sim_.relation(slot, other) != Relation::hostile && !services_.schedules->isStrict(slot) &&
               !services_.combat.isDead(slot) && (sensor == nullptr || std::ranges::none_of(sensor->spots, isDanger));
    };
    return !(settingsOf(a.slot).dialogues.empty() && settingsOf(b.slot).dialogues.empty()) &&
           isAtEase(a.slot, b.slot) && isAtEase(b.slot, a.slot);
}

bool ConversationSystem::hasRoom(Slot slot) const {
    constexpr float clearance = 1.5F;
    const motion::NavAgent* agent = services_.motion.agents.find(slot);
    const Vec3 waist = raised(sim_.entities.position(slot), 1);
    // Beside a wall, a pair might block a passage, a doorway or the approach to one.
    const auto isOpen = [&](int eighth) {
        const Vec3 toward = forward(static_cast<float>(eighth) * pi / 4);
        return services_.combat.level().isClear(waist, waist + toward * clearance, Passage::walk);
    };
    return agent != nullptr && !agent->onLink && std::ranges::all_of(std::array{0, 1, 2, 3, 4, 5, 6, 7}, isOpen);
}

void ConversationSystem::pairUpPassersBy() {
    if (passersBy_.empty()) return;
    passersBy_.sort(4);
    for (const level::SpatialGrid::Point& point : passersBy_.points()) {
        Talker& talker = *talkers_.find(point.item);
        if (talker.partner) continue;
        Talker* nearest = nullptr;
        float shortest = INFINITY;
        passersBy_.within(point.position, settingsOf(talker.slot).distance, [&](const auto& other, float /*squared*/) {
            Talker* candidate = talkers_.find(other.item);
            const float distance = length(other.position - point.position);
            if (candidate != &talker && !candidate->partner && distance < shortest &&
                distance < std::min(settingsOf(talker.slot).distance, settingsOf(candidate->slot).distance))
                std::tie(nearest, shortest) = std::pair(candidate, distance);
        });
        if (nearest != nullptr && mayTalk(talker, *nearest) && hasRoom(talker.slot) && hasRoom(nearest->slot) &&
            services_.combat.level().isClear(raised(point.position, 1),
                                             raised(sim_.entities.position(nearest->slot), 1), Passage::sight))
            begin(talker, *nearest, false);
    }
}

void ConversationSystem::begin(Talker& a, Talker& b, bool atObject) {
    Random random = randomFor(a.slot);
    const bool firstOpens =
        settingsOf(b.slot).dialogues.empty() || (!settingsOf(a.slot).dialogues.empty() && random.below(2) == 0);
    Talker& opener = firstOpens ? a : b;
    const auto count = static_cast<std::uint32_t>(settingsOf(opener.slot).dialogues.size());
    // An NPC does not open the same dialogue twice in a row.
    opener.dialogue =
        (opener.dialogue % count + (opener.line > 0 ? 1 + random.below(count - 1) : random.below(count))) % count;
    opener.opens = true;
    opener.line = 0;
    opener.lineAt = sim_.now() + greetingTime;
    for (const auto& [talker, other] : {std::pair(&a, &b), std::pair(&b, &a)}) {
        talker->partner = sim_.entities.id(other->slot);
        talker->atObject = atObject;
        if (atObject) services_.objects->turnUser(talker->slot, sim_.entities.position(other->slot));
    }
}

void ConversationSystem::proceed(Talker& talker) {
    Talker* partner = findLive(sim_.entities.find(talker.partner));
    if (partner == nullptr || partner->partner != sim_.entities.id(talker.slot) || partner->opens == talker.opens) {
        end(talker);
        return;
    }
    if (!talker.opens) return;
    const std::vector<std::vector<SpeechLine>>& dialogues = settingsOf(talker.slot).dialogues;
    const bool hasLine = talker.dialogue < dialogues.size() && talker.line < dialogues[talker.dialogue].size();
    const bool areTogether = talker.atObject ? services_.objects->companionOf(talker.slot) == partner->slot
                                             : std::min(talker.openUntil, partner->openUntil) > sim_.now();
    if (!areTogether || (sim_.now() >= talker.lineAt && !hasLine)) {
        end(talker);
        end(*partner);
        return;
    }
    const bool haveStopped = talker.atObject || (talker.owner != motion::noOwner && partner->owner != motion::noOwner);
    if (sim_.now() < talker.lineAt || !haveStopped) return;
    const Slot speaker = talker.line % 2 == 0 ? talker.slot : partner->slot;
    const SpeechLine& line = dialogues[talker.dialogue][talker.line++];
    talker.lineAt = sim_.now() + timeToSay(line);
    sim_.report(EventType::said, speaker,
                {.position = sim_.entities.position(speaker),
                 .from = line.id,
                 .data = std::make_shared<const Json>(line.text)});
}

void ConversationSystem::end(Talker& talker) {
    if (talker.atObject) services_.objects->turnUser(talker.slot, {});
    talker.partner = {};
    talker.atObject = talker.opens = false;
    talker.openUntil = distantPast;
    talker.readyAt = sim_.now() + Duration::seconds(settingsOf(talker.slot).cooldown.inSeconds() *
                                                    randomFor(talker.slot).between(0.5F, 1.5F));
}

void ConversationSystem::rebuild(EntitySpec& spec) {
    if (!spec.brain || !spec.brain->preset->conversations) {
        talkers_.remove(spec.slot);
    } else if (!talkers_.has(spec.slot)) {
        // NPCs that are spawned side by side do not all start talking at once.
        const double wait =
            spec.brain->preset->conversations->cooldown.inSeconds() * randomFor(spec.slot).between(0, 0.25F);
        talkers_.ensure(spec.slot).readyAt = sim_.now() + Duration::seconds(wait);
    }
}

void ConversationSystem::listDebugValues(Slot slot, std::vector<DebugValue>& values) const {
    if (!isTalking(slot)) return;
    const Entity partner = talkers_.find(slot)->partner;
    values.push_back({"talks with", debugName(sim_.entities, partner)});
}

void ConversationSystem::listColumns(Columns<Talker>& columns) {
    columns.add("owner", &Talker::owner);
    columns.add("partner", &Talker::partner);
    columns.addTimestamp("readyAt", &Talker::readyAt);
    columns.addTimestamp("openUntil", &Talker::openUntil);
    columns.add("atObject", &Talker::atObject);
    columns.add("opens", &Talker::opens);
    columns.add("dialogue", &Talker::dialogue);
    columns.add("line", &Talker::line);
    columns.addTimestamp("lineAt", &Talker::lineAt);
}

} // namespace wits::brain
