// The functions of the C API that create, change, save and destroy a world.
#include "capi/common.hpp"
#include "core/text.hpp"
#include "wits/scene.hpp"
#include "wits/scripts.hpp"

namespace wits::capi {
namespace {

Diagnostics addLua([[maybe_unused]] const WitsOptions& cOptions, [[maybe_unused]] WorldOptions& options) {
#ifdef WITS_WITH_SCRIPTS
    // Scripts get their own copy of the log callback, since persistent memory is last written after the world and its
    // host are destroyed.
    const std::string file = cOptions.memory_file != nullptr ? cOptions.memory_file : "";
    return addScripts(options.registry, {.memoryFile = file, .log = options.host->log}).diagnostics();
#else
    return cOptions.memory_file != nullptr ? makeError("memory_file is for Lua brains, and this build has none")
                                           : Diagnostics();
#endif
}

Result<World> createWorld(const WitsOptions& cOptions, WorldOptions options) {
    const std::string path = cOptions.scene_path != nullptr ? cOptions.scene_path : "";
    if (cOptions.scene_text == nullptr)
        return path.empty() ? World::create({}, std::move(options)) : loadScene(path, std::move(options));
    const Result<Scene> scene = parseScene(cOptions.scene_text, path, options.registry);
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
    if (options == nullptr || world == nullptr) return reportNull("the pointer to the options or to the world");
    if (!isValidStructSize<WitsOptions>(options->size)) return reportBadSize("the size of the options");
    return guard([&] {
        const WitsOptions cOptions = readItem(options, 0, options->size);
        WorldOptions worldOptions{.seed = std::max<std::uint64_t>(cOptions.seed, 1)};
        if (std::optional<std::string> problem = addNodeTypes(worldOptions.registry, cOptions))
            return report(WITS_BAD_ARGUMENT, *std::move(problem));
        installHost(worldOptions, cOptions);
        Diagnostics problems = addLua(cOptions, worldOptions);
        if (problems.errors() > 0) return report(problems);
        Result<World> result = createWorld(cOptions, std::move(worldOptions));
        problems.add(result.diagnostics());
        const WitsStatus status =
            // Report first, so that no world is left registered if this runs out of memory.
            reportLoad(!result, problems);
        if (result) *world = registerWorld(std::move(*result));
        return status;
    });
}

WitsStatus wits_destroy(WitsWorld world) {
    return withWorldEvenIfDamaged(world, [&](WorldEntry& /*entry*/) {
        unregisterWorld(world);
        return report(WITS_OK);
    });
}

WitsStatus wits_send(WitsWorld world, const char* json, WitsTicket* ticket) {
    if (json == nullptr) return reportNull("the command");
    if (ticket != nullptr && !isValidStructSize<WitsTicket>(ticket->size))
        return reportBadSize("the size of the ticket");
    return withWorld(world, [&](WorldEntry& entry) {
        Result<TimedCommand> command = parseCommand(json);
        if (!command) return report(command.diagnostics());
        const Ticket sent = entry.world.schedule(std::move(*command));
        if (ticket != nullptr) writeItem(ticket, 0, ticket->size, {ticket->size, sent.number, sent.entity.id});
        return report(command.diagnostics());
    });
}

WitsStatus wits_spawn(WitsWorld world, const char* nodeJson, uint64_t userData, WitsEntity* entity) {
    if (nodeJson == nullptr || entity == nullptr) return reportNull("the node or the entity");
    return withWorld(world, [&](WorldEntry& entry) {
        const Result<Json> node = Json::parse(nodeJson);
        Result<TimedCommand> command =
            node ? readCommand(Json::object({{"do", "spawn"}, {"node", *node}})) : node.diagnostics();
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
        entry.texts.clear();
        return report(WITS_OK);
    });
}

WitsStatus wits_save(WitsWorld world, const void** bytes, size_t* size) {
    if (bytes == nullptr || size == nullptr) return reportNull("the place for the bytes or for their size");
    return withWorld(world, [&](WorldEntry& entry) {
        std::vector<std::byte> snapshot = entry.world.save();
        if (snapshot.empty()) return reportOutOfMemory();
        entry.snapshot = std::move(snapshot);
        *bytes = entry.snapshot.data();
        *size = entry.snapshot.size();
        return report(WITS_OK);
    });
}

WitsStatus wits_restore(WitsWorld world, const void* bytes, size_t size, int32_t adapt) {
    if (bytes == nullptr) return reportNull("the snapshot");
    return withWorldEvenIfDamaged(world, [&](WorldEntry& entry) {
        const std::span snapshot(static_cast<const std::byte*>(bytes), size);
        const Result<> loaded = adapt != 0 ? entry.world.adapt(snapshot) : entry.world.restore(snapshot);
        return reportLoad(!loaded, loaded.diagnostics());
    });
}
