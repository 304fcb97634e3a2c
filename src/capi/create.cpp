// The functions of the C API that create and destroy a world.
#include "capi/inputs.hpp"
#include "model/field_tables.hpp"
#include "wits/scripts.hpp"

#include <fmt/format.h>

namespace wits::capi {
namespace {

/// A component or preset block that a C program has named, and whose keys are its own affair.
struct OpenData {
    Entries<Json> keys;
};

void describe(Fields& f, OpenData& data) {
    describe(f, data.keys);
    std::erase_if(data.keys, [](const auto& each) { return each.first == "component"; }); // That key names the type.
}

void addOpenTypes(std::vector<detail::CustomType>& types, const char* names) {
    for (const std::string& name : linesOf(names)) {
        types.push_back(detail::customTypeOf<OpenData>(name));
        // They share one C++ type, so each is identified by the address of its interned name.
        types.back().tag = toC(Symbol(name));
    }
}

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

/// Adds any warnings to `problems`.
WorldOptions worldOptionsFrom(const WitsOptions& cOptions, Diagnostics& problems) {
    WorldOptions options{.seed = std::max<std::uint64_t>(cOptions.seed, 1)};
    addOpenTypes(options.registry.extensions.components, cOptions.components);
    addOpenTypes(options.registry.extensions.presetBlocks, cOptions.preset_blocks);
    addNodeTypes(options.registry, cOptions);
    installHost(options, cOptions);
    problems.add(addLua(cOptions, options));
    if (problems.errors() > 0) refuse(WITS_BAD_INPUT, problems.text());
    return options;
}

/// `navigation` has the settings of the scene.
void addLevel(Navigation& navigation, const WitsLevel& level, Diagnostics& problems) {
    if (level.triangle_count == 0 || level.indices == nullptr) refuse(WITS_BAD_ARGUMENT, "the level has no triangles");
    if (level.vertex_stride < sizeof(WitsVec3))
        refuse(WITS_BAD_ARGUMENT, "the level's vertex_stride is less than the sizeof of a vertex");
    const auto check = [](std::size_t triangle, const char* what, std::size_t index, std::size_t count) {
        if (index >= count)
            refuse(WITS_BAD_INPUT, fmt::format("triangle {} of the level names {} {}, but there are only {}", triangle,
                                               what, index, count));
        return index;
    };
    for (std::size_t index = 0; index < level.triangle_count; ++index) {
        Triangle& triangle = navigation.triangles.emplace_back();
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const std::size_t vertex = check(index, "vertex", level.indices[3 * index + corner], level.vertex_count);
            triangle[corner] = fromC(readInput<WitsVec3>(level.vertices, vertex, level.vertex_stride));
        }
        if (level.areas == nullptr) continue;
        const std::size_t tag =
            check(index, "area tag", level.areas[index], level.area_tags != nullptr ? level.area_tag_count : 0);
        navigation.triangleAreas.push_back(convert<Symbol>(level.area_tags[tag]));
    }
    if (level.settings != nullptr)
        readFields(convert<Json>(level.settings), navigation, problems, "the level's settings");
}

Result<Scene> sceneFrom(const WitsOptions& options, const Registry& registry) {
    const std::string path = options.scene_path != nullptr ? options.scene_path : "";
    if (options.scene_text != nullptr) return parseScene(options.scene_text, path, registry);
    return path.empty() ? Scene{} : readScene(path, registry);
}

bool hasGround(const Navigation& level) {
    return !level.rows.empty() || level.size || !level.heights.empty() || !level.triangles.empty();
}

/// Returns null if there are errors.
std::shared_ptr<WorldEntry> createEntry(const WitsOptions& cOptions, Diagnostics& problems) {
    const WorldOptions options = worldOptionsFrom(cOptions, problems);
    Result<Scene> scene = sceneFrom(cOptions, options.registry);
    problems.add(scene.diagnostics());
    if (!scene) return nullptr;
    if (cOptions.level != nullptr) {
        if (!isValidStructSize<WitsLevel>(cOptions.level->size))
            refuse(WITS_BAD_ARGUMENT, "the level's size is not sizeof(WitsLevel)");
        if (hasGround(scene->navigation))
            refuse(
                WITS_BAD_INPUT,
                R"(a level is given, but the scene has a level of its own; its navigation must have "providedBy": "host" instead)");
        addLevel(scene->navigation, readSized(cOptions.level), problems);
        if (problems.errors() > 0) return nullptr;
    }
    Result<World> world = makeWorld(*scene, options);
    problems.add(world.diagnostics());
    if (!world) return nullptr;
    auto entry = std::make_shared<WorldEntry>(std::make_unique<World>(*std::move(world)), options.registry);
    if (cOptions.watch_files != 0) entry->watcher.emplace(*scene, options.registry);
    entry->level = std::move(scene->navigation);
    if (cOptions.scene_text == nullptr) entry->scenePath = scene->file;
    return entry;
}

WitsStatus finishCreating(std::shared_ptr<WorldEntry> entry, const Diagnostics& problems, WitsWorld* world) {
    // Report first, so that no world is left registered if this runs out of memory.
    const WitsStatus status = reportLoad(!entry, problems);
    if (entry) *world = registerWorld(std::move(entry));
    return status;
}

} // namespace
} // namespace wits::capi

using namespace wits;
using namespace wits::capi;

WitsStatus wits_create(const WitsOptions* options, WitsWorld* world) {
    if (options == nullptr || world == nullptr) return reportNull("the pointer to the options or to the world");
    if (!isValidStructSize<WitsOptions>(options->size)) return reportBadSize("the size of the options");
    return guard([&] {
        Diagnostics problems;
        std::shared_ptr<WorldEntry> entry = createEntry(readSized(options), problems);
        return finishCreating(std::move(entry), problems, world);
    });
}

WitsStatus wits_open_recording(const WitsOptions* options, const void* bytes, size_t size, WitsWorld* world) {
    if (bytes == nullptr || world == nullptr) return reportNull("the recording or the pointer to the world");
    return guard([&] {
        Diagnostics problems;
        const WorldOptions code = worldOptionsFrom(readSized(options), problems);
        Result<Replay> replay = openRecording({static_cast<const std::byte*>(bytes), size}, code);
        problems.add(replay.diagnostics());
        if (!replay) return reportLoad(true, problems);
        auto entry = std::make_shared<WorldEntry>(std::move(replay->world), code.registry);
        entry->recorder = std::move(replay->recorder);
        return finishCreating(std::move(entry), problems, world);
    });
}

WitsStatus wits_destroy(WitsWorld world) {
    return withWorldEvenIfDamaged(world, [&](WorldEntry& /*entry*/) {
        unregisterWorld(world);
        return report(WITS_OK);
    });
}
