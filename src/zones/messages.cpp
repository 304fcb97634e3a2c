#include "zones/messages.hpp"

#include "core/text.hpp"

namespace wits::zones {

void serialize(Columns<EntityPose>& columns) {
    columns.add("entity", &EntityPose::entity);
    columns.add("pose", &EntityPose::pose);
}

void serialize(Columns<EntityStatus>& columns) {
    using world::VisualState;
    columns.add("entity", &EntityStatus::entity);
    columns.add("key", &EntityStatus::key);
    columns.nest("visual", &EntityStatus::visual, [](Columns<VisualState>& visual) {
        visual.add("state", &VisualState::state);
        visual.add("label", &VisualState::label);
        visual.add("pose", &VisualState::pose);
        visual.add("alert", &VisualState::alert, ValidRange{0, 100});
        visual.add("phase", &VisualState::phase);
        visual.add("health", &VisualState::health, ValidRange{0, valid::amount.max});
    });
}

void serialize(Columns<EntityState>& columns) {
    columns.add("entity", &EntityState::entity, ValidRange{1, 0x1p62});
    columns.add("name", &EntityState::name);
    columns.add("parent", &EntityState::parent);
    columns.add("hasBody", &EntityState::hasBody);
    columns.add("key", &EntityState::key);
    columns.add("savedAt", &EntityState::savedAt, ValidRange{0, valid::span.max});
    columns.add("bytes", &EntityState::bytes);
    for (const EntityState* state : columns.loaded())
        columns.archive().require(static_cast<bool>(state->entity), "an entity has no id");
}

void serialize(Columns<Delivery>& columns) {
    columns.add("to", &Delivery::to);
    columns.add("hit", &Delivery::hit);
    columns.add("command", &Delivery::command);
    columns.add("hops", &Delivery::hops);
}

} // namespace wits::zones

namespace wits::senses {

void serialize(Columns<Report>& columns) {
    columns.add("by", &Report::by);
    columns.add("who", &Report::who);
    columns.add("position", &Report::position, valid::position);
    columns.add("velocity", &Report::velocity, valid::velocity);
}

} // namespace wits::senses

namespace wits::zones {
namespace {

void serializeMessage(Archive& archive, BorderMessage& message) {
    const auto list = [&](std::string_view tag, auto& rows) {
        if (archive.loading() || !rows.empty()) archive.value(tag, rows);
    };
    archive.value("hasPlayer", message.hasPlayer);
    archive.value("listsStatuses", message.listsStatuses);
    list("poses", message.poses);
    list("statuses", message.statuses);
    list("requests", message.requests);
    list("despawned", message.despawned);
    list("states", message.states);
    list("deliveries", message.deliveries);
    list("sounds", message.sounds);
    list("reports", message.reports);
}

/// Removes and returns the first rows that fit in one parcel. A row of no fixed size has a `size` function.
template <class Row>
std::vector<Row> takePage(std::vector<Row>& rows) {
    auto end = rows.begin() + std::min<std::ptrdiff_t>(std::ssize(rows), 2'000);
    if constexpr (requires { end->size(); }) {
        std::size_t bytes = 0;
        const auto overflows = [&](const Row& row) {
            return (bytes += row.size()) > maxItemBytes && &row != rows.data();
        };
        end = std::find_if(rows.begin(), end, overflows);
    }
    if (end == rows.end()) return std::exchange(rows, {});
    std::vector<Row> page(std::move_iterator(rows.begin()), std::move_iterator(end));
    rows.erase(rows.begin(), end);
    return page;
}

} // namespace

void appendParcels(BorderMessage message, ZoneId to, std::vector<Parcel>& parcels) {
    const auto append = [&](BorderMessage page) {
        Archive archive(Archive::Purpose::wire);
        serializeMessage(archive, page);
        parcels.push_back({to, archive.bytes(), page.hasPlayer || !page.deliveries.empty()});
    };
    while (!message.states.empty()) append({.states = takePage(message.states)});
    while (!message.deliveries.empty()) append({.deliveries = takePage(message.deliveries)});
    while (message.listsStatuses || !(message.poses.empty() && message.requests.empty() && message.despawned.empty() &&
                                      message.sounds.empty() && message.reports.empty())) {
        append({.hasPlayer = message.hasPlayer,
                .listsStatuses = message.listsStatuses,
                .poses = takePage(message.poses),
                .statuses = takePage(message.statuses),
                .requests = takePage(message.requests),
                .despawned = takePage(message.despawned),
                .sounds = takePage(message.sounds),
                .reports = takePage(message.reports)});
        message.listsStatuses = !message.statuses.empty();
    }
}

std::optional<BorderMessage> readBorderMessage(std::span<const std::byte> bytes, Vec3 offset) {
    const Shift shift(offset);
    Archive archive(bytes, Archive::Purpose::wire);
    if (offset != Vec3{}) archive.relocation = &shift;
    BorderMessage message;
    serializeMessage(archive, message);
    return archive.good() ? std::optional(std::move(message)) : std::nullopt;
}

void appendTransfers(std::vector<EntityState> characters, ZoneId to, std::vector<Parcel>& parcels) {
    while (!characters.empty()) {
        std::vector<EntityState> page = takePage(characters);
        Archive archive(Archive::Purpose::save);
        archive.value("characters", page);
        parcels.push_back({to, wrapFile(transferFormat, archive.bytes()), true});
    }
}

Result<std::vector<EntityState>> readTransfer(std::span<const std::byte> bytes) {
    const auto contents = unwrapFile(transferFormat, bytes);
    if (!contents) return contents.diagnostics();
    Archive archive(*contents);
    std::vector<EntityState> characters;
    archive.value("characters", characters);
    if (!archive.good()) return makeError("this transfer cannot be read: " + archive.problem());
    return characters;
}

} // namespace wits::zones
