#include "scene/preset_files.hpp"

#include "model/field_tables.hpp"
#include "scene/files.hpp"

namespace wits::scene {
namespace {

/// What stands in for a preset that has errors, so that they are not listed again for all that name it. Its base may
/// still be part of a cycle.
Json baseAlone(const Json& preset) {
    return Json::object({{"base", preset["base"].text()}});
}

} // namespace

std::string presetNameOf(const std::string& path) {
    const std::string file = path.substr(path.rfind('/') + 1);
    return file.substr(0, file.find('.'));
}

std::optional<Json> readPresetFile(const std::string& path, Links& links, Diagnostics& diagnostics) {
    std::optional<Json> json = readJsonFile(path, diagnostics);
    FieldPass pass{diagnostics, path};
    links.watch(pass);
    Preset checked;
    return json && !readFields(*json, checked, pass) ? baseAlone(*json) : json;
}

void addPresetFile(const std::string& path, Links& links, Diagnostics& diagnostics) {
    if (const std::optional<Json> json = readPresetFile(path, links, diagnostics))
        links.addPreset(presetNameOf(path), *json, path, json->place());
}

void readPresets(Fields& f, const std::string& folder, Links& links) {
    Entries<Preset> definitions;
    std::vector<std::string> assets;
    f.unknownKeysAre(Severity::error);
    f.add("definitions", definitions, "Preset definitions, by name");
    const bool good = !f.failed();
    f.add("assets", assets, "*.preset.json files, each named after its preset");
    for (const Json::Member& each : (*f.input())["definitions"].members()) {
        links.addPreset(each.key, good ? each.value : baseAlone(each.value), FieldPass::of(f).file, each.place);
    }
    for (const Json& each : (*f.input())["assets"].items()) {
        if (!each.is(Json::Type::text)) continue;
        Diagnostics found;
        addPresetFile(joinPath(folder, std::string(each.text())), links, found);
        FieldPass::of(f).diagnostics.add(found.placed(FieldPass::of(f).file, each.place(), f.path()));
    }
}

} // namespace wits::scene
