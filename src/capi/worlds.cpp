// Making, changing and saving a world.
#include "capi/calls.hpp"
#include "wits/scene.hpp"
#include "wits/scripts.hpp"

namespace wits::capi {
namespace {

Result<World> worldFor(const WitsOptions& given, WorldOptions options) {
    const std::string path = given.scene_path != nullptr ? given.scene_path : "";
#ifdef WITS_WITH_SCRIPTS
    const Result<> added =
        addScripts(options.registry, {.memoryFile = given.memory_file != nullptr ? given.memory_file : ""});
    if (!added) return added.diagnostics();
#endif
    if (given.scene_text == nullptr)
        return path.empty() ? World::create({}, std::move(options)) : loadScene(path, std::move(options));
    const Result<Scene> scene = parseScene(given.scene_text, path, options.registry);
    if (!scene) return scene.diagnostics();
    Result<World> world = makeWorld(*scene, std::move(options));
    if (!world) return world;
    return {*std::move(world), scene.diagnostics()};
}

} // namespace
} // namespace wits::capi

using namespace wits;
using namespace wits::capi;

WitsStatus wits_create(const WitsOptions* options, WitsWorld* world) {
    if (options == nullptr || options->size == 0 || world == nullptr)
        return missing("the options, their size or the world");
    return guard([&] {
        const WitsOptions given = readItem(options, 0, options->size);
        WorldOptions made{.seed = std::max<std::uint64_t>(given.seed, 1)};
        if (std::optional<std::string> why = addKinds(made.registry, given))
            return answer(WITS_BAD_ARGUMENT, *std::move(why));
        lendHost(made, given);
        Result<World> result = worldFor(given, std::move(made));
        if (result) *world = hold(std::move(*result));
        return answer(result.diagnostics());
    });
}

WitsStatus wits_destroy(WitsWorld world) {
    return with(world, [&](Held& /*held*/) {
        release(world);
        return answer(WITS_OK);
    });
}

WitsStatus wits_send(WitsWorld world, const char* json, WitsTicket* ticket) {
    if (json == nullptr || (ticket != nullptr && ticket->size == 0))
        return missing("the command, or the ticket's size");
    return with(world, [&](Held& held) {
        Result<TimedCommand> command = commandOf(json);
        if (!command) return answer(command.diagnostics());
        const Ticket sent = held.world.schedule(std::move(*command));
        if (ticket != nullptr) writeItem(ticket, 0, ticket->size, {ticket->size, sent.number, sent.entity.id});
        return answer(command.diagnostics());
    });
}

WitsStatus wits_spawn(WitsWorld world, const char* nodeJson, uint64_t userData, WitsEntity* entity) {
    if (nodeJson == nullptr || entity == nullptr) return missing("the node or the entity");
    return with(world, [&](Held& held) {
        const Result<Json> node = Json::parse(nodeJson);
        Result<TimedCommand> command =
            node ? readCommand(Json::object({{"do", "spawn"}, {"node", *node}})) : node.diagnostics();
        if (!command) return answer(command.diagnostics());
        std::get<Spawn>(command->command).userData = userData;
        *entity = held.world.schedule(std::move(*command)).entity.id;
        return answer(command.diagnostics());
    });
}

WitsStatus wits_set_poses(WitsWorld world, const WitsPose* poses, size_t count, size_t stride) {
    if (count > 0 && (poses == nullptr || stride == 0)) return missing("the array or its stride");
    return with(world, [&](Held& held) {
        for (std::size_t index = 0; index < count; ++index) {
            const WitsPose pose = readItem(poses, index, stride);
            held.world.send(SetPose{Entity{pose.entity}, fromC(pose.position), pose.yaw});
        }
        return answer(WITS_OK);
    });
}

WitsStatus wits_step(WitsWorld world, double seconds) {
    return with(world, [&](Held& held) {
        if (!held.world.step(Duration::seconds(seconds)))
            return answer(WITS_BAD_ARGUMENT, "a step must be finite and not negative");
        held.texts.clear();
        return answer(WITS_OK);
    });
}

WitsStatus wits_save(WitsWorld world, const void** bytes, size_t* size) {
    if (bytes == nullptr || size == nullptr) return missing("the place for the bytes or for their size");
    return with(world, [&](Held& held) {
        held.snapshot = held.world.save();
        *bytes = held.snapshot.data();
        *size = held.snapshot.size();
        return answer(WITS_OK);
    });
}

WitsStatus wits_restore(WitsWorld world, const void* bytes, size_t size, int32_t adapt) {
    if (bytes == nullptr) return missing("the snapshot");
    return with(world, [&](Held& held) {
        const std::span snapshot(static_cast<const std::byte*>(bytes), size);
        return answer((adapt != 0 ? held.world.adapt(snapshot) : held.world.restore(snapshot)).diagnostics());
    });
}
