// The functions of the C API that send commands to a world and step it.
#include "capi/inputs.hpp"

using namespace wits;
using namespace wits::capi;

WitsStatus wits_send(WitsWorld world, const char* json, WitsTicket* ticket) {
    if (json == nullptr) return reportNull("the command");
    if (ticket != nullptr && !isValidStructSize<WitsTicket>(ticket->size))
        return reportBadSize("the size of the ticket");
    return withWorld(world, [&](WorldEntry& entry) {
        Result<TimedCommand> command = parseCommand(json, entry.registry);
        if (!command) return report(command.diagnostics());
        const Ticket sent = entry.world.schedule(std::move(*command));
        if (ticket != nullptr) writeSized(ticket, {0, sent.number, sent.entity.id});
        return report(command.diagnostics());
    });
}

WitsStatus wits_send_commands(WitsWorld world, int32_t type, const void* commands, size_t count, size_t stride,
                              WitsTicket* ticket) {
    return withWorld(world, [&](WorldEntry& entry) {
        if (ticket != nullptr) readSized(ticket);
        Ticket last;
        for (Command& each : commandsFromC(type, commands, count, stride)) last = entry.world.send(std::move(each));
        return ticket != nullptr ? writeSized(ticket, {0, last.number, last.entity.id}) : report(WITS_OK);
    });
}

WitsStatus wits_spawn(WitsWorld world, const char* nodeJson, uint64_t userData, WitsEntity* entity) {
    if (nodeJson == nullptr || entity == nullptr) return reportNull("the node or the entity");
    return withWorld(world, [&](WorldEntry& entry) {
        Result<TimedCommand> command =
            readCommand(Json::object({{"do", "spawn"}, {"node", convert<Json>(nodeJson)}}), entry.registry);
        if (!command) return report(command.diagnostics());
        std::get<Spawn>(command->command).userData = userData;
        *entity = entry.world.schedule(std::move(*command)).entity.id;
        return report(command.diagnostics());
    });
}

WitsStatus wits_set_poses(WitsWorld world, const WitsPose* poses, size_t count, size_t stride) {
    // A shorter pose would move the entity to the origin.
    constexpr std::size_t minPoseSize = offsetof(WitsPose, yaw) + sizeof(float);
    if (count > 0 && poses == nullptr) return reportNull("the array");
    if (count > 0 && (stride < minPoseSize || !isValidStructSize<WitsPose>(stride))) return reportBadSize("the stride");
    return withWorld(world, [&](WorldEntry& entry) {
        for (std::size_t index = 0; index < count; ++index) {
            const WitsPose pose = readItem(poses, index, stride);
            entry.world.send(SetPose{Entity{pose.entity}, fromC(pose.position), pose.yaw});
        }
        return report(WITS_OK);
    });
}

WitsStatus wits_step(WitsWorld world, double seconds) {
    return withWorld(world, [&](WorldEntry& entry) {
        if (!entry.world.step(Duration::seconds(seconds)))
            return report(WITS_BAD_ARGUMENT, "a step must be finite and not negative");
        entry.out.texts.clear();
        return report(WITS_OK);
    });
}

WitsStatus wits_reload(WitsWorld world, double settle) {
    return withWorld(world, [&](WorldEntry& entry) {
        if (!entry.watcher) return report(WITS_BAD_ARGUMENT, "the world was created without watch_files");
        for (TimedCommand& each : entry.watcher->poll(Duration::seconds(settle))) entry.world.schedule(std::move(each));
        return report(WITS_OK);
    });
}
