#include "scene/preset_files.hpp"

#include "model/field_tables.hpp"
#include "scene/files.hpp"

namespace wits {

std::string presetNameOf(const std::string& path) {
    const std::string file = path.substr(path.rfind('/') + 1);
    return file.substr(0, file.find('.'));
}

Diagnostics readPresetFile(const std::string& path, Links& links) {
    Diagnostics diagnostics;
    const std::optional<Json> json = readJsonFile(path, diagnostics);
    if (!json) return diagnostics;
    FieldPass pass{diagnostics, path};
    links.watch(pass);
    Preset checked;
    const bool good = readFields(*json, checked, pass);
    links.addPreset(presetNameOf(path), good ? *json : Json::object(), path, json->place());
    return diagnostics;
}

void readPresets(Fields& f, const std::string& folder, Links& links) {
    Entries<Preset> definitions;
    std::vector<std::string> assets;
    f.unknownKeysAre(Severity::error);
    f.add("definitions", definitions, "Presets by name");
    const bool good = !f.failed();
    f.add("assets", assets, "*.preset.json files, each named after its preset");
    for (const Json::Member& each : (*f.input())["definitions"].members()) {
        links.addPreset(each.key, good ? each.value : Json::object(), FieldPass::of(f).file, each.place);
    }
    for (const Json& each : (*f.input())["assets"].items()) {
        if (!each.is(Json::Type::text)) continue;
        FieldPass::of(f).diagnostics.add(readPresetFile(joinPath(folder, std::string(each.text())), links)
                                             .placed(FieldPass::of(f).file, each.place()));
    }
}

} // namespace wits
