// The part of `NetworkAccess` that passes perception records, sounds and reports between peers.
#include "core/archive_fields.hpp"
#include "world/network_access.hpp"

namespace wits::world {

void serialize(Columns<PerceptionRow>& columns) {
    columns.add("entity", &PerceptionRow::entity);
    columns.add("spots", &PerceptionRow::spots);
}

std::vector<PerceptionRow> NetworkAccess::localPerception() const {
    std::vector<PerceptionRow> rows;
    for (const senses::Sensor& sensor : world_.senses.sensors) {
        const Identity& owner = identity(sensor.slot);
        if (!owner.remote && !sensor.spots.empty()) rows.push_back({owner.entity, sensor.spots});
    }
    return rows;
}

void NetworkAccess::showPerception(const PerceptionRow& row) {
    if (senses::Sensor* sensor = world_.senses.sensors.find(find(row.entity))) sensor->spots = row.spots;
}

void NetworkAccess::clearPerception(Slot slot) {
    if (senses::Sensor* sensor = world_.senses.sensors.find(slot)) sensor->spots.clear();
}

std::vector<senses::Sound> NetworkAccess::newLocalSounds() const {
    std::vector<senses::Sound> sounds;
    for (const senses::Sound& sound : world_.senses.sounds()) {
        if (!sound.relayed && sound.time == now()) sounds.push_back(sound);
    }
    return sounds;
}

std::vector<Slot> NetworkAccess::replicasInEarshot(const senses::Sound& sound, float margin) const {
    std::vector<Slot> listeners;
    for (const senses::Sensor& sensor : world_.senses.sensors.dormant()) {
        const std::optional<Hearing>& hearing = sensor.profile->senses.hearing;
        const Identity& owner = identity(sensor.slot);
        const bool relevant = owner.entity != sound.by && (sound.alarming || !sound.team || sound.team != owner.team);
        if (owner.remote && sensor.active && hearing && relevant &&
            length(pose(sensor.slot).position - sound.position) < sound.radius * sensor.hearingSensitivity() + margin)
            listeners.push_back(sensor.slot);
    }
    return listeners;
}

void NetworkAccess::deliverSound(Slot slot, const senses::Sound& sound) {
    world_.senses.deliverSound(slot, sound);
}

void NetworkAccess::makeSound(const senses::Sound& sound) {
    world_.senses.makeNoise(sound);
}

std::vector<senses::Report> NetworkAccess::takeReports() {
    return std::exchange(*world_.senses.reports, {});
}

bool NetworkAccess::concernsReplica(const senses::Report& report) const {
    const senses::Sensor* sender = world_.senses.sensors.find(find(report.by));
    const auto isRecipient = [&](const senses::Sensor& ally) {
        const float distance = groundDistance(pose(ally.slot).position, pose(sender->slot).position);
        return identity(ally.slot).remote && sim_.relation(sender->slot, ally.slot) == Relation::friendly &&
               (distance < sender->profile->memory.share || (sender->group && ally.group == sender->group));
    };
    return sender != nullptr && std::ranges::any_of(world_.senses.sensors.dormant(), isRecipient);
}

bool NetworkAccess::overlap(const senses::Report& a, const senses::Report& b) const {
    if (a.who != b.who) return false;
    const senses::Sensor* first = world_.senses.sensors.find(find(a.by));
    const senses::Sensor* second = world_.senses.sensors.find(find(b.by));
    if (first == nullptr || second == nullptr || first->group != second->group ||
        identity(first->slot).team != identity(second->slot).team)
        return false;
    const float radius = first->profile->memory.share;
    return radius == second->profile->memory.share &&
           groundDistance(pose(first->slot).position, pose(second->slot).position) < radius / 2;
}

void NetworkAccess::deliverReport(const senses::Report& report) {
    world_.senses.deliverReport(report);
}

} // namespace wits::world
