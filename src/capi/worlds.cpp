// Making, changing and saving a world.
#include "capi/calls.hpp"
#include "core/text.hpp"
#include "wits/scene.hpp"
#include "wits/scripts.hpp"

namespace wits::capi {
namespace {

Diagnostics addLua([[maybe_unused]] const WitsOptions& given, [[maybe_unused]] WorldOptions& options) {
#ifdef WITS_WITH_SCRIPTS
    // With a log of its own, since the last of the durable memory is written once the world and its host are gone.
    const std::string file = given.memory_file != nullptr ? given.memory_file : "";
    return addScripts(options.registry, {.memoryFile = file, .log = options.host->log}).diagnostics();
#else
    return given.memory_file != nullptr ? makeError("memory_file is for Lua brains, and this build has none")
                                        : Diagnostics();
#endif
}

Result<World> worldFor(const WitsOptions& given, WorldOptions options) {
    const std::string path = given.scene_path != nullptr ? given.scene_path : "";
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
    if (options == nullptr || world == nullptr) return missing("the pointer to the options or to the world");
    if (!canBeSizeOf<WitsOptions>(options->size)) return misSized("the size of the options");
    return guard([&] {
        const WitsOptions given = readItem(options, 0, options->size);
        WorldOptions made{.seed = std::max<std::uint64_t>(given.seed, 1)};
        if (std::optional<std::string> why = addKinds(made.registry, given))
            return answer(WITS_BAD_ARGUMENT, *std::move(why));
        lendHost(made, given);
        Diagnostics problems = addLua(given, made);
        if (problems.errors() > 0) return answer(problems);
        Result<World> result = worldFor(given, std::move(made));
        problems.add(result.diagnostics());
        const WitsStatus status =
            answerLoad(!result, problems); // First, so that no world is held if this runs out of memory.
        if (result) *world = hold(std::move(*result));
        return status;
    });
}

WitsStatus wits_destroy(WitsWorld world) {
    return withEvenIfDamaged(world, [&](Held& /*held*/) {
        release(world);
        return answer(WITS_OK);
    });
}

WitsStatus wits_send(WitsWorld world, const char* json, WitsTicket* ticket) {
    if (json == nullptr) return missing("the command");
    if (ticket != nullptr && !canBeSizeOf<WitsTicket>(ticket->size)) return misSized("the size of the ticket");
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
    constexpr std::size_t leastPose = offsetof(WitsPose, yaw) + sizeof(float); // Or it would go to the origin.
    if (count > 0 && poses == nullptr) return missing("the array");
    if (count > 0 && (stride < leastPose || !canBeSizeOf<WitsPose>(stride))) return misSized("the stride");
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
        std::vector<std::byte> snapshot = held.world.save();
        if (snapshot.empty()) return noMemory();
        held.snapshot = std::move(snapshot);
        *bytes = held.snapshot.data();
        *size = held.snapshot.size();
        return answer(WITS_OK);
    });
}

WitsStatus wits_restore(WitsWorld world, const void* bytes, size_t size, int32_t adapt) {
    if (bytes == nullptr) return missing("the snapshot");
    return withEvenIfDamaged(world, [&](Held& held) {
        const std::span snapshot(static_cast<const std::byte*>(bytes), size);
        const Result<> loaded = adapt != 0 ? held.world.adapt(snapshot) : held.world.restore(snapshot);
        return answerLoad(!loaded, loaded.diagnostics());
    });
}
