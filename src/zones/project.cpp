#include "zones/project.hpp"

#include "core/archive_fields.hpp"
#include "core/file_header.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "model/field_tables.hpp"
#include "nav/surface.hpp"
#include "scene/level_world.hpp"
#include "scene/project_file.hpp"
#include "world/world_access.hpp"

namespace wits::zones {
namespace {

using world::ZoneAccess;

/// Returns the extent of a scene's level, with the place of each of its chunks.
level::Aabb boundsOf(const Scene& scene, const World& level) {
    level::Aabb bounds = world::levelGeometryOf(level).bounds();
    for (const TimedCommand& each : scene.setup) {
        const auto* spawn = std::get_if<Spawn>(&each.command);
        const auto* chunk = spawn != nullptr ? findComponent<component::LevelChunk>(spawn->node.components) : nullptr;
        if (chunk != nullptr) bounds.include(nav::geometryOf(*chunk)->bounds().shifted(spawn->node.transform.position));
    }
    return bounds;
}

std::uint64_t hashOf(const Scene& scene, std::uint64_t hash) {
    for (const auto* commands : {&scene.setup, &scene.timeline}) {
        for (const TimedCommand& each : *commands) {
            const std::string text = fieldsToText(each);
            hash = hashCombine(hash, hashBytes(std::as_bytes(std::span(text))));
        }
    }
    return hash;
}

} // namespace

Result<std::unique_ptr<Project>> Project::read(const std::string& path, const WorldOptions& options) {
    Result<scene::ZoneSettings> settings = scene::readZoneSettings(path);
    Diagnostics diagnostics = settings.diagnostics();
    if (!settings) return diagnostics;
    auto project = std::make_unique<Project>();
    project->registry_ = options.registry;
    std::map<std::string, std::shared_ptr<const SceneFile>> files;
    std::vector<level::Aabb> bounds;
    for (const scene::ZonedScene& each : settings->scenes) {
        std::shared_ptr<const SceneFile>& file = files[each.scene];
        if (!file) {
            Result<Scene> scene = readScene(each.scene, options.registry);
            diagnostics.add(scene.diagnostics());
            if (!scene) return diagnostics;
            Result<World> level = scene::makeWorldOn(scene->navigation, scene->file, options);
            diagnostics.add(level.diagnostics());
            if (!level) return diagnostics;
            project->contentHash_ = hashOf(*scene, project->contentHash_);
            file = std::make_shared<const SceneFile>(SceneFile{*std::move(scene), *std::move(level)});
        }
        project->scenes_.push_back(file);
        bounds.push_back(boundsOf(file->scene, file->level));
    }
    Result<Layout> layout = Layout::of(*std::move(settings), bounds);
    if (!layout) return layout.diagnostics().placed(path, {});
    project->layout_ = *std::move(layout);
    return {std::move(project), std::move(diagnostics)};
}

Result<> Project::loadSource(std::size_t scene) {
    source_.reset();
    const SceneFile& file = *scenes_[scene];
    Source source{scene, ZoneAccess::emptyWorldLike(file.level)};
    ZoneAccess whole(source.world);
    whole.useIdRangeOf(Layout::idRangeOfScene(scene));
    if (Diagnostics problems = scene::setUp(source.world, file.scene); !problems.empty()) return problems;

    World scenery = ZoneAccess::emptyWorldLike(file.level);
    ZoneAccess access(scenery);
    access.copyGlobalStateFrom(whole);
    // A character that comes through a portal needs the definitions of its own scene.
    for (const auto& other : scenes_) {
        if (other.get() == &file) continue;
        for (const TimedCommand& each : other->scene.setup) access.defineIfMissing(each.command);
    }
    for (Slot slot = 0; slot < whole.slotCount(); ++slot) {
        if (whole.hasAgent(slot)) {
            source.characters[layout_->zoneAt(scene, whole.pose(slot).position)].push_back(slot);
        } else if (whole.idOf(slot)) {
            access.copyEntityFrom(whole, slot);
        }
    }
    access.flush();
    source.scenery = scenery.save();
    source_ = std::move(source);
    return Done{};
}

Project::ZoneResult Project::build(ZoneId id, std::uint64_t tenure, std::uint64_t lostTenures) {
    const std::size_t scene = (*layout_)[id].scene;
    if (const Result<> loaded = source_ && source_->scene == scene ? Done{} : loadSource(scene); !loaded)
        return loaded.diagnostics();
    World world = ZoneAccess::emptyWorldLike(source_->world);
    if (const Result<> restored = world.restore(source_->scenery); !restored) return restored.diagnostics();
    auto zone = std::make_unique<Zone>(*layout_, id, std::move(world), tenure);

    ZoneAccess access(zone->world());
    for (Slot slot = 0; slot < access.slotCount(); ++slot) {
        const ZoneId owner = layout_->zoneAt(scene, access.pose(slot).position);
        if (owner != id) zone->addReplica(slot, owner);
    }
    ZoneAccess whole(source_->world);
    for (const Slot slot : source_->characters[id]) access.copyEntityFrom(whole, slot);
    access.useIdRangeOf(layout_->idRangeOfZone(id));
    access.skipIds(lostTenures * limits::entities);
    access.flush();
    return zone;
}

Project::ZoneResult Project::restore(ZoneId id, std::span<const std::byte> file, std::uint64_t tenure,
                                     std::uint64_t lostTenures) {
    const auto checkpoint = splitCheckpoint(file);
    if (!checkpoint) return checkpoint.diagnostics();
    World world = ZoneAccess::emptyWorldLike(scenes_[(*layout_)[id].scene]->level);
    if (const Result<> restored = world.restore((*checkpoint)[1]); !restored) {
        const std::string& problem = restored.diagnostics().begin()->message;
        return makeError(problem.substr(0, problem.find(", so it must be adapted")));
    }
    ZoneAccess(world).skipIds(lostTenures * limits::entities);
    auto zone = std::make_unique<Zone>(*layout_, id, std::move(world), tenure);
    if (const Result<> restored = zone->restore((*checkpoint)[0]); !restored) return restored.diagnostics();
    return zone;
}

} // namespace wits::zones
