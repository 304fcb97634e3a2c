// Checks the project's #include lines against the rules of its architecture.
#include "support/files.hpp"

#include <filesystem>
#include <map>
#include <sstream>

namespace wits {
namespace {

struct IncludeLine {
    /// The including file, relative to the folder that was searched.
    std::string file;
    std::string header;
    bool quoted = false;

    [[nodiscard]] std::string text() const { return file + " includes " + header; }
};

/// Returns the sorted paths, relative to `folder`, of the C++ files under it.
Texts cppFilesUnder(const std::string& folder) {
    Texts files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(toNativePath(folder))) {
        if (entry.path().extension() == ".cpp" || entry.path().extension() == ".hpp")
            files.push_back(entry.path().lexically_relative(toNativePath(folder)).generic_string());
    }
    std::ranges::sort(files);
    return files;
}

std::vector<IncludeLine> includeLinesUnder(const std::string& folder) {
    std::vector<IncludeLine> includes;
    for (const std::string& file : cppFilesUnder(folder)) {
        std::istringstream lines(contentsOf(scene::toUtf8(toNativePath(folder) / file)));
        for (std::string line; std::getline(lines, line);) {
            if (line.starts_with("#include "))
                includes.push_back({file, line.substr(10, line.find_first_of("\">", 10) - 10), line[9] == '"'});
        }
    }
    return includes;
}

/// The layer of each module, and the module that owns each public header, as src/CMakeLists.txt declares them.
class ModuleLayers {
public:
    ModuleLayers() {
        std::istringstream lines(contentsOf(WITS_BINARY "/tests/module_layers.txt"));
        for (std::string line; std::getline(lines, line);) {
            std::istringstream words(line);
            std::string name;
            if (!(words >> name >> layers_[name])) continue;
            for (std::string header; words >> header;) owners_["wits/" + header + ".hpp"] = name;
        }
    }

    /// Returns the files that are in no module, the includes of other modules that are not in a lower layer, and the
    /// includes in public headers that are neither public nor standard.
    [[nodiscard]] Texts violations(const std::string& root) const {
        Texts found;
        for (const std::string folder : {"/src", "/include"}) {
            for (const std::string& file : cppFilesUnder(root + folder)) {
                if (!isInModule(file) && file != "wits/wits.hpp") found.push_back(file + " is in no module");
            }
            for (const IncludeLine& line : includeLinesUnder(root + folder)) {
                if (isInModule(line.file) && !isAllowed(line)) found.push_back(line.text());
            }
        }
        std::ranges::sort(found);
        return found;
    }

    [[nodiscard]] bool namesProjectHeader(const IncludeLine& line) const {
        return line.quoted || (line.header.find('.') != std::string::npos && isInModule(line.header));
    }

private:
    [[nodiscard]] std::string moduleOf(const std::string& file) const {
        if (file == "wits/wits.h") return "capi";
        return owners_.contains(file) ? owners_.at(file) : file.substr(0, file.find('/'));
    }

    [[nodiscard]] bool isInModule(const std::string& file) const { return layers_.contains(moduleOf(file)); }

    [[nodiscard]] bool isAllowed(const IncludeLine& line) const {
        const bool standard = line.header.find('.') == std::string::npos;
        if (standard || line.header.ends_with(".inc")) return true;
        if (line.file.starts_with("wits/") && !line.header.starts_with("wits/")) return false;
        if (!namesProjectHeader(line)) return true;
        const std::string from = moduleOf(line.file);
        const std::string to = moduleOf(line.header);
        return to == from || (layers_.contains(to) && layers_.at(to) < layers_.at(from));
    }

    std::map<std::string, int> layers_;
    std::map<std::string, std::string> owners_;
};

/// Returns the files of src and tools, outside src/world, that include the world's private state.
Texts worldStateViolations(const std::string& root) {
    Texts found;
    for (const std::string folder : {"src/", "tools/"}) {
        for (const IncludeLine& line : includeLinesUnder((root + "/").append(folder))) {
            const std::string file = folder + line.file;
            if (line.header.ends_with("world/world_state.hpp") && !file.starts_with("src/world/"))
                found.push_back(file);
        }
    }
    return found;
}

/// Returns the includes through which a built-in node could reach more of the simulation than a game's node can.
Texts builtInNodeViolations(const std::string& root) {
    const auto isAllowed = [](const std::string& header) {
        if (header.find("..") != std::string::npos) return false;
        return header.starts_with("wits/") || header.starts_with("core/") || header.starts_with("brain/nodes/") ||
               header == "model/field_tables.hpp" || header == "logic/comparison.hpp" ||
               header == "logic/target_ref.hpp";
    };
    const ModuleLayers modules;
    Texts found;
    for (const IncludeLine& line : includeLinesUnder(root + "/src/brain/nodes")) {
        if (modules.namesProjectHeader(line) && !isAllowed(line.header)) found.push_back(line.text());
    }
    return found;
}

TEST(Layers, EachModuleIncludesOnlyFromLowerLayers) {
    EXPECT_THAT(ModuleLayers().violations(WITS_SOURCE), IsEmpty());
}

TEST(Layers, ViolationsAreFound) {
    const Scratch tree;
    tree.write("src/nav/fine.cpp", "#include \"level/level.hpp\"\n#include <vector>\n#include <fmt/core.h>\n");
    tree.write("src/nav/up.cpp", "#include \"wits/world.hpp\"\n");
    tree.write("src/senses/across.cpp", "#include <motion/motion.hpp>\n");
    tree.write("src/level/sneak.cpp", "#include \"../nav/nav_provider.hpp\"\n");
    tree.write("src/unlisted/lost.cpp", "");
    tree.write("include/wits/world.hpp", "#include <fmt/core.h>\n");
    EXPECT_THAT(ModuleLayers().violations(tree.path(".")),
                ElementsAre("level/sneak.cpp includes ../nav/nav_provider.hpp", "nav/up.cpp includes wits/world.hpp",
                            "senses/across.cpp includes motion/motion.hpp", "unlisted/lost.cpp is in no module",
                            "wits/world.hpp includes fmt/core.h"));
}

TEST(Layers, OnlyTheWorldModuleIncludesWorldState) {
    EXPECT_THAT(worldStateViolations(WITS_SOURCE), IsEmpty());
}

TEST(Layers, OutsideIncludesOfWorldStateAreFound) {
    const Scratch tree;
    tree.write("src/world/fine.cpp", "#include \"world/world_state.hpp\"\n");
    tree.write("src/replay/fine.cpp", "#include \"world/world_access.hpp\"\n");
    tree.write("src/net/direct.hpp", "#include \"world/world_state.hpp\"\n");
    tree.write("tools/cli/relative.cpp", "#include <../src/world/world_state.hpp>\n");
    EXPECT_THAT(worldStateViolations(tree.path(".")), ElementsAre("src/net/direct.hpp", "tools/cli/relative.cpp"));
}

TEST(Layers, BuiltInNodesIncludeNoSystem) {
    EXPECT_THAT(builtInNodeViolations(WITS_SOURCE), IsEmpty());
}

TEST(Layers, PrivateIncludesInBuiltInNodesAreFound) {
    const Scratch tree;
    tree.write("src/brain/nodes/fine.cpp", "#include \"wits/mind.hpp\"\n#include \"core/random.hpp\"\n"
                                           "#include \"brain/nodes/params.hpp\"\n#include \"model/field_tables.hpp\"\n"
                                           "#include \"logic/comparison.hpp\"\n#include <fmt/core.h>\n");
    tree.write("src/brain/nodes/bad.cpp", "#include \"brain/brain_system.hpp\"\n#include <model/sim_context.hpp>\n"
                                          "#include \"core/../level/level.hpp\"\n");
    EXPECT_THAT(builtInNodeViolations(tree.path(".")),
                ElementsAre("bad.cpp includes brain/brain_system.hpp", "bad.cpp includes model/sim_context.hpp",
                            "bad.cpp includes core/../level/level.hpp"));
}

} // namespace
} // namespace wits
