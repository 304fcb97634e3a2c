#include "model/sim_context.hpp"

#include "core/archive_fields.hpp"
#include "model/field_tables.hpp"

namespace wits::inline model {

int SimContext::slowdownAt(Vec3 position) const {
    int slowdown = 1;
    while (2 * slowdown <= settings.detail.slowest &&
           !viewpoints.anyWithin(position, settings.detail.distance * static_cast<float>(slowdown)))
        slowdown *= 2;
    return slowdown;
}

void SimContext::reportMessage(EventType type, Entity entity, Ticket ticket, const std::string& message,
                               const std::string& file, std::uint32_t line) {
    auto payload = std::make_shared<const Json>(Json::object({{"message", message}, {"file", file}, {"line", line}}));
    events.emplace_back(type, entity, detail::EventDetails{.ticket = ticket.number, .data = std::move(payload)});
}

void SimContext::serialize(Archive& archive, SerializeScope scope) {
    entities.serialize(archive, scope);
    if (!scope.whole()) return;
    archive.value("seed", seed);
    archive.value("now", clock.now, valid::timestamp);
    archive.value("dt", clock.dt, ValidRange{0, valid::timestamp.max});
    archive.value("steps", clock.steps);
    archive.require(clock.now >= Duration{} && clock.now < never, "its clock reads an impossible time");
    relations.serialize(archive);
    serializeFields(archive, "settings", settings);
    dayClock.serialize(archive);
}

} // namespace wits::inline model
