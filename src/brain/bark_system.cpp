#include "brain/bark_system.hpp"
#include "core/file_header.hpp"

namespace wits::brain {
namespace {

/// The distance in metres within which allies share a cooldown and answer each other.
constexpr float earshot = 20;
/// How long a line is taken to last. Only a sighting or a grenade cuts another line short.
constexpr Duration lineLength = Duration::seconds(1.5);
/// A line is remembered for at least this long, so that it is not the next one.
constexpr Duration remarkMemory = Duration::seconds(300);

std::uint64_t hashOfLine(const SpeechLine& line) {
    return hashBytes(std::as_bytes(std::span(line.text)));
}

} // namespace

void BarkSystem::rebuild(EntitySpec& spec) {
    if (!spec.brain) return;
    for (const auto& each : spec.brain->preset->barks) {
        if (std::ranges::count(situations_, std::string_view(each.first), &Symbol::text) == 0)
            situations_.emplace_back(each.first);
    }
}

void BarkSystem::apply(CommandCall& call) {
    call.dispatch([&](const Bark& command) {
        bark(call.slot, command.situation);
        return rejectUnless(brains_.brains.has(call.slot), "it has no brain");
    });
}

void BarkSystem::run(Phase phase) {
    if (phase == Phase::plan && sim_.hasPassed(Duration::seconds(1))) forgetOldRemarks();
    if (phase != Phase::act) return;
    sayReplies();
    const std::size_t count = situations_.empty() ? 0 : sim_.events.size();
    for (std::size_t index = 0; index < count; ++index) {
        const Symbol situation = situationOf(sim_.events[index]);
        if (!situation || std::ranges::count(situations_, situation) == 0) continue;
        const Slot slot = sim_.entities.find(sim_.events[index].entity);
        if (matters(slot, sim_.events[index])) bark(slot, situation);
    }
}

Symbol BarkSystem::situationOf(const Event& event) const {
    switch (event.type) {
    case EventType::noticed: return event.tag();
    case EventType::acted: return event.action();
    case EventType::spotted: return spotted_;
    case EventType::lost: return lost_;
    case EventType::heard: return heard_;
    default: return {};
    }
}

bool BarkSystem::matters(Slot slot, const Event& event) const {
    if (event.type == EventType::noticed || event.type == EventType::acted) return true;
    senses::Sensor* sensor = services_.senses.sensors.find(slot);
    if (sensor == nullptr) return false;
    const Spot* spot = sensor->spotOf(event.who());
    const bool isOfConcern = spot == nullptr
                                 ? event.type == EventType::heard
                                 : !spot->dead && (spot->stance == Stance::attack || spot->stance == Stance::flee);
    if (!isOfConcern || event.type == EventType::spotted) return isOfConcern;
    // An NPC that is after someone does not wonder at a noise, and one that sees another enemy has lost nobody.
    const bool isInPursuit = spot != nullptr && spot->attended && spot->seenAt > distantPast;
    return sensor->nearestEnemy({}) == nullptr &&
           !(event.type == EventType::heard && (isInPursuit || (spot != nullptr && spot->inView)));
}

void BarkSystem::bark(Slot slot, Symbol situation) {
    const Brain* brain = brains_.brains.find(slot);
    if (brain == nullptr || brains_.brains.isDormant(slot) || services_.combat.isDead(slot)) return;
    const Preset& preset = brain->resolved->preset;
    const auto lines = std::ranges::find(preset.barks, situation.text(),
                                         [](const auto& each) { return std::string_view(each.first); });
    if (lines == preset.barks.end() || lines->second.empty()) return;
    const BarkLine* chosen = chooseLine(slot, situation, lines->second, preset.barkCooldown);
    if (chosen == nullptr) return;
    say(slot, situation, chosen->line);
    if (chosen->reply) askForReply(slot, *chosen->reply);
}

bool BarkSystem::isAllyInEarshot(Slot slot, Slot other) const {
    return lengthSquared(sim_.entities.position(other) - sim_.entities.position(slot)) <= squared(earshot) &&
           sim_.relation(slot, other) == Relation::friendly;
}

const BarkLine* BarkSystem::chooseLine(Slot slot, Symbol situation, std::span<const BarkLine> lines,
                                       Duration cooldown) const {
    Remark latest{.at = distantPast};
    for (const Speaker& speaker : speakers_) {
        if (speaker.slot != slot && !isAllyInEarshot(slot, speaker.slot)) continue;
        for (const Remark& remark : speaker.remarks) {
            if (situation != spotted_ && situation != grenade_ &&
                sim_.now() < remark.at + std::min(lineLength, cooldown))
                return nullptr;
            if (remark.situation == situation && remark.at > latest.at) latest = remark;
        }
    }
    if (sim_.now() < latest.at + cooldown) return nullptr;
    const auto isFresh = [&](const BarkLine& each) { return hashOfLine(each.line) != latest.lineHash; };
    const auto fresh = static_cast<std::uint32_t>(std::ranges::count_if(lines, isFresh));
    std::uint32_t pick = Random(hashCombine(sim_.seedOf(slot), sim_.clock.steps)).below(fresh);
    const auto chosen = std::ranges::find_if(lines, [&](const BarkLine& each) { return isFresh(each) && pick-- == 0; });
    return chosen != lines.end() ? &*chosen : &lines.front();
}

void BarkSystem::say(Slot slot, Symbol situation, const SpeechLine& line) {
    std::vector<Remark>& remarks = speakers_.ensure(slot).remarks;
    std::erase_if(remarks, [&](const Remark& each) { return each.situation == situation; });
    remarks.push_back({situation, sim_.now(), hashOfLine(line)});
    sim_.report(
        EventType::said, slot,
        {.position = sim_.entities.position(slot), .from = line.id, .data = std::make_shared<const Json>(line.text)});
}

void BarkSystem::askForReply(Slot slot, const SpeechLine& reply) {
    std::pair<float, Entity> nearest{INFINITY, {}};
    for (const Brain& other : brains_.brains.live()) {
        if (other.slot == slot || !isAllyInEarshot(slot, other.slot) || other.resolved->preset.barks.empty() ||
            !other.active || services_.combat.isDead(other.slot))
            continue;
        nearest = std::min(nearest, {length(sim_.entities.position(other.slot) - sim_.entities.position(slot)),
                                     sim_.entities.id(other.slot)});
    }
    if (const Slot ally = sim_.entities.find(nearest.second); ally != noSlot)
        replies_.ensure(ally) = {ally, sim_.now() + lineLength, reply.text, reply.id};
}

void BarkSystem::sayReplies() {
    for (std::size_t row = replies_.size(); row-- > 0;) {
        const PendingReply& reply = replies_.row(row);
        if (sim_.now() < reply.at) continue;
        if (!brains_.brains.isDormant(reply.slot)) say(reply.slot, {}, {reply.text, reply.id});
        replies_.remove(reply.slot);
    }
}

void BarkSystem::forgetOldRemarks() {
    for (std::size_t row = speakers_.size(); row-- > 0;) {
        Speaker& speaker = speakers_.row(row);
        const Brain* brain = brains_.brains.find(speaker.slot);
        const Duration kept =
            std::max(remarkMemory, brain != nullptr ? brain->resolved->preset.barkCooldown : Duration{});
        std::erase_if(speaker.remarks, [&](const Remark& each) { return each.at + kept <= sim_.now(); });
        if (speaker.remarks.empty()) speakers_.remove(speaker.slot);
    }
}

void BarkSystem::listReplyColumns(Columns<PendingReply>& columns) {
    columns.addTimestamp("at", &PendingReply::at);
    columns.add("text", &PendingReply::text);
    columns.add("id", &PendingReply::id);
}

} // namespace wits::brain
