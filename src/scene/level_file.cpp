#include "scene/level_file.hpp"

#include "model/field_tables.hpp"
#include "scene/files.hpp"
#include "scene/moving_ai.hpp"

namespace wits {
namespace {

Diagnostics readMap(const std::string& path, Navigation& navigation) {
    Result<std::vector<std::string>> rows = readMovingAiMap(path);
    if (rows) navigation.rows = std::move(*rows);
    return rows.diagnostics();
}

} // namespace

void readNavigation(Fields& f, const std::string& folder, Navigation& navigation) {
    std::string map;
    describe(f, navigation);
    f.add("map", map, "A Moving AI map file");

    const Json& input = *f.input();
    int sources = 0;
    for (const char* key : {"rows", "size", "map"}) sources += input.find(key) != nullptr ? 1 : 0;
    f.require(sources == 1 || f.failed(), {}, R"(needs exactly one of "rows", "size" and "map")");
    if (input["map"].is(Json::Type::text)) {
        f.pass().diagnostics.add(
            readMap(joinPath(folder, map), navigation).placed(f.pass().file, input["map"].place(), f.path()));
    }
}

bool isLevelFile(const std::string& path) {
    return hasSuffix(path, ".map");
}

Result<Navigation> readLevelFile(const std::string& path) {
    Navigation navigation;
    Diagnostics diagnostics = readMap(path, navigation);
    if (diagnostics.errors() > 0) return diagnostics;
    return {std::move(navigation), std::move(diagnostics)};
}

} // namespace wits
