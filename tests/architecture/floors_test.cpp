#include "support/files.hpp"

#include <filesystem>
#include <map>
#include <sstream>

namespace wits {
namespace {

/// Which floor each room is on, and which room owns each public header, as the build declares them.
class FloorPlan {
public:
    FloorPlan() {
        std::istringstream lines(contentsOf(WITS_BINARY "/tests/floor_plan.txt"));
        for (std::string line; std::getline(lines, line);) {
            std::istringstream words(line);
            std::string room;
            if (!(words >> room >> floors_[room])) continue;
            for (std::string header; words >> header;) owners_["wits/" + header + ".hpp"] = room;
        }
    }

    [[nodiscard]] Texts breaches(const std::string& root) const {
        Texts found;
        for (const std::string folder : {"/src/", "/include/"}) {
            for (const auto& entry : std::filesystem::recursive_directory_iterator(root + folder)) {
                const std::string file = entry.path().string().substr(root.size() + folder.size());
                if ((file.ends_with(".cpp") || file.ends_with(".hpp")) && file != "wits/wits.hpp")
                    check(file, contentsOf(entry.path()), found);
            }
        }
        std::ranges::sort(found);
        return found;
    }

private:
    [[nodiscard]] std::string roomOf(const std::string& file) const {
        return owners_.contains(file) ? owners_.at(file) : file.substr(0, file.find('/'));
    }

    void check(const std::string& file, const std::string& text, Texts& found) const {
        const std::string room = roomOf(file);
        if (!floors_.contains(room)) found.push_back(file + " is in no room");
        std::istringstream lines(text);
        for (std::string line; floors_.contains(room) && std::getline(lines, line);) {
            if (!line.starts_with("#include ") || line.ends_with(".inc\"")) continue;
            const std::string header = line.substr(10, line.find_first_of("\">", 10) - 10);
            const std::string other = header == "wits/wits.h" ? "capi" : roomOf(header);
            const bool standard = header.find('.') == std::string::npos;
            const bool leaks = file.starts_with("wits/") && !standard && !header.starts_with("wits/");
            const bool ours = line[9] == '"' || floors_.contains(other);
            const bool below = floors_.contains(other) && floors_.at(other) < floors_.at(room);
            if (leaks || (!standard && ours && other != room && !below))
                found.push_back((file + " includes ").append(header));
        }
    }

    std::map<std::string, int> floors_;
    std::map<std::string, std::string> owners_;
};

TEST(Floors, EachRoomIncludesOnlyFromBelow) {
    EXPECT_THAT(FloorPlan().breaches(WITS_SOURCE), IsEmpty());
}

TEST(Floors, BreachesAreFound) {
    const Scratch tree;
    tree.write("src/nav/fine.cpp", "#include \"level/level.hpp\"\n#include <vector>\n#include <fmt/core.h>\n");
    tree.write("src/nav/up.cpp", "#include \"wits/world.hpp\"\n");
    tree.write("src/senses/across.cpp", "#include <motion/motion.hpp>\n");
    tree.write("src/level/sneak.cpp", "#include \"../nav/ways.hpp\"\n");
    tree.write("src/attic/lost.cpp", "");
    tree.write("include/wits/world.hpp", "#include <fmt/core.h>\n");
    EXPECT_THAT(FloorPlan().breaches(tree.path(".")),
                ElementsAre("attic/lost.cpp is in no room", "level/sneak.cpp includes ../nav/ways.hpp",
                            "nav/up.cpp includes wits/world.hpp", "senses/across.cpp includes motion/motion.hpp",
                            "wits/world.hpp includes fmt/core.h"));
}

} // namespace
} // namespace wits
