// Checks that the links, files, commands and flags that the manual mentions exist.
#include "docs/page.hpp"
#include "wits/types.hpp"
#include "wits/wits.h"

#include <fmt/format.h>

#include <cctype>
#include <filesystem>

namespace wits::manual {
namespace {

/// Returns the anchors that GitHub generates from a page's headings.
Texts anchorsOf(const Page& page) {
    Texts anchors;
    for (const std::string& line : page.prose()) {
        if (!line.starts_with('#')) continue;
        std::string& anchor = anchors.emplace_back();
        for (const unsigned char each : line.substr(line.find(' ') + 1)) {
            if (std::isalnum(each) != 0 || each == '-' || each == '_') anchor += static_cast<char>(std::tolower(each));
            if (each == ' ') anchor += '-';
        }
    }
    return anchors;
}

std::string wholeManual() {
    std::string text;
    for (const Page& page : pages()) text += textOf(page.lines);
    return text;
}

TEST(Manual, LinksAndAnchorsResolve) {
    for (const Page& page : pages()) {
        for (const std::string& link : matchesIn(textOf(page.prose()), R"(\]\((?!https:)([^)]+)\))")) {
            const std::size_t hash = link.find('#');
            const std::string path =
                hash == 0 ? page.path
                          : std::filesystem::path(page.path).replace_filename(link.substr(0, hash)).string();
            EXPECT_TRUE(std::filesystem::exists(sourcePath(path))) << page.path << " links to " << link;
            if (hash == std::string::npos) continue;
            EXPECT_THAT(anchorsOf(Page(path)), Contains(link.substr(hash + 1))) << page.path << " links to " << link;
        }
    }
}

TEST(Manual, ReadmeLinksToEveryPage) {
    const std::string readme = contentsOf(sourcePath("README.md"));
    for (const Page& page : pages()) {
        EXPECT_TRUE(page.path == "README.md" || readme.find("(" + page.path + ")") != std::string::npos) << page.path;
    }
}

TEST(Manual, NamesOnlyHeadersExamplesAndDevCommandsThatExist) {
    const std::string manual = wholeManual();
    for (const std::string& header : matchesIn(manual, R"((wits/\w+\.h\w*))"))
        EXPECT_TRUE(std::filesystem::exists(sourcePath("include/" + header))) << header;
    for (const std::string& example : matchesIn(manual, R"((examples/[\w/.]*\w))"))
        EXPECT_TRUE(std::filesystem::exists(sourcePath(example))) << example;
    const std::string usage = runProgram(sourcePath("dev"), {"help"}).out;
    for (const std::string& command : matchesIn(manual, R"(\./dev (\w+))"))
        EXPECT_THAT(usage, HasSubstr(fmt::format("\n  {} ", command)));
}

TEST(Manual, MentionsEverySubcommandAndFlag) {
    const std::string manual = wholeManual();
    const Texts flags = matchesIn(manual, "(--[a-z][a-z-]*)");
    const Texts subcommands = matchesIn(runWits({"--help"}).out, R"(\n  ([a-z]+) )");
    EXPECT_THAT(subcommands, Contains("run"));
    for (const std::string& subcommand : subcommands) {
        EXPECT_NE(manual.find("| `wits " + subcommand), std::string::npos) << subcommand;
        for (const std::string& flag : matchesIn(runWits({subcommand, "--help"}).out, R"(\n  (--[a-z-]+))"))
            EXPECT_THAT(flags, Contains(flag)) << "of " << subcommand;
    }
}

TEST(Version, IsTheSameEverywhere) {
    const std::string full(version());
    const auto onlyThis = ElementsAre(full);
    EXPECT_THAT(matchesIn(contentsOf(sourcePath("CMakeLists.txt")), R"(project\(wits VERSION (\S+))"), onlyThis);
    EXPECT_THAT(matchesIn(runWits({"--version"}).out, R"(wits (\S+))"), onlyThis);
    EXPECT_THAT(matchesIn(contentsOf(WITS_BINARY "/wits.pc"), R"(Version: (\S+))"), onlyThis);
    EXPECT_EQ(wits_version(), full);
    for (const char* file : {"bindings/csharp/package.json", "bindings/javascript/package.json", "vcpkg.json"})
        EXPECT_THAT(matchesIn(contentsOf(sourcePath(file)), R"re("version": "(\S+)")re"), onlyThis) << file;
    EXPECT_THAT(matchesIn(contentsOf(sourcePath("bindings/csharp/NuGet~/Wits.csproj")), "<Version>([^<]+)"), onlyThis);
    EXPECT_THAT(matchesIn(wholeManual(), R"(Wits (\d+\.[\d.]*\d))"), onlyThis);
    const std::string users = wholeManual() + contentsOf(sourcePath("examples/guard/CMakeLists.txt"));
    EXPECT_THAT(matchesIn(users, R"(find_package\(wits (\S+))"),
                testing::AllOf(Not(IsEmpty()), testing::Each(full.substr(0, full.rfind('.')))));
}

} // namespace
} // namespace wits::manual
