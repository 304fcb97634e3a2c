#include "scene/preset_files.hpp"

#include "model/field_tables.hpp"
#include "scene/files.hpp"

namespace wits::scene {
namespace {

/// Returns a replacement for an invalid preset, so that its errors are not repeated at every reference. It keeps the
/// base, so that inheritance cycles are still found.
Json placeholderFor(const Json& preset) {
    return Json::object({{"base", preset["base"].text()}});
}

} // namespace

std::string presetNameOf(const std::string& path) {
    const std::string file = path.substr(path.rfind('/') + 1);
    return file.substr(0, file.find('.'));
}

std::optional<Json> readPresetFile(const std::string& path, ReferenceResolver& resolver, Diagnostics& diagnostics) {
    std::optional<Json> json = readJsonFile(path, diagnostics);
    FieldPass pass{diagnostics, path};
    resolver.observe(pass);
    Preset checked;
    return json && !readFields(*json, checked, pass) ? placeholderFor(*json) : json;
}

void addPresetFile(const std::string& path, ReferenceResolver& resolver, Diagnostics& diagnostics) {
    if (const std::optional<Json> json = readPresetFile(path, resolver, diagnostics))
        resolver.addPreset(presetNameOf(path), *json, path, json->place());
}

void readPresets(Fields& f, const std::string& folder, ReferenceResolver& resolver) {
    Entries<Preset> definitions;
    std::vector<std::string> assets;
    f.unknownKeysAre(Severity::error);
    f.add("definitions", definitions, "Preset definitions, by name");
    const bool valid = !f.failed();
    f.add("assets", assets, "*.preset.json files, each named after its preset");
    for (const Json::Member& each : (*f.input())["definitions"].members()) {
        resolver.addPreset(each.key, valid ? each.value : placeholderFor(each.value), FieldPass::of(f).file,
                           each.place);
    }
    for (const Json& each : (*f.input())["assets"].items()) {
        if (!each.is(Json::Type::text)) continue;
        Diagnostics found;
        addPresetFile(joinPath(folder, std::string(each.text())), resolver, found);
        FieldPass::of(f).diagnostics.add(found.placed(FieldPass::of(f).file, each.place(), f.path()));
    }
}

} // namespace wits::scene
