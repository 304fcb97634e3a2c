// The manual's examples, tried as they stand.
#include "docs/page.hpp"
#include "wits/scripts.hpp"
#include "wits/wits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

namespace wits::manual {
namespace {

namespace fs = std::filesystem;

/// One shell, open in a checkout that has been built. Its browser looks at what it is given, and presses Ctrl+C.
class Terminal {
public:
    Terminal() {
        scratch_.write("wits/build/release/build.ninja", "");
        fs::create_symlink(WITS_BINARY "/wits", scratch_.path("wits/build/release/wits"));
        for (const std::string name : {"dev", "examples"})
            fs::create_symlink(sourcePath(name), scratch_.path("wits/" + name));
        standIn("cmake", "");
        standIn("dpkg-query", "echo installed");
        standIn("xdg-open", fmt::format(R"(echo "$1" >>'{}'; kill -INT $PPID)", scratch_.path("opened")));
        scratch_.write("session",
                       fmt::format(R"(export PATH="{}:$PATH"; cd '{}')", scratch_.path("bin"), scratch_.path("wits")));
    }

    /// Standard error comes with the rest.
    Outcome type(const std::string& command) const {
        constexpr const char* script = R"(source "$0"; eval "$1" 2>&1; status=$?
            { export -p; printf 'cd %q\n' "$PWD"; } >"$0"; exit $status)";
        return runProgram("/bin/bash", {"-c", script, scratch_.path("session"), command});
    }

    /// These two go from the present folder.
    [[nodiscard]] std::string read(const std::string& name) const { return scratch_.read(fromHere(name)); }
    void write(const std::string& name, const std::string& text) const { scratch_.write(fromHere(name), text); }
    [[nodiscard]] Texts opened() const { return linesOf(scratch_.read("opened")); }

private:
    void standIn(const std::string& program, const std::string& script) const {
        fs::permissions(scratch_.write("bin/" + program, "#!/bin/sh\n" + script), fs::perms::owner_all);
    }

    [[nodiscard]] std::string fromHere(const std::string& name) const {
        return fmt::format("{}/{}", linesOf(type("pwd").out).at(0).substr(scratch_.path().size()), name);
    }

    Scratch scratch_;
};

/// A `diff` block: a file's name, and then changes with `@@` between them.
void applyEdit(const Terminal& terminal, Texts lines) {
    const std::string name = lines.at(0).substr(4);
    std::string text = terminal.read(name);
    std::string before;
    std::string after;
    lines.emplace_back("@@");
    for (const std::string& line : std::span(lines).subspan(1)) {
        if (line != "@@") {
            if (!line.starts_with('+')) before += line.substr(1) + "\n";
            if (!line.starts_with('-')) after += line.substr(1) + "\n";
            continue;
        }
        ASSERT_THAT(text, HasSubstr(before));
        text.replace(text.find(before), before.size(), after);
        before = after = "";
    }
    terminal.write(name, text);
}

std::string withoutFigures(std::string line) {
    std::erase_if(line, [](char each) { return std::string_view("0123456789.- ").find(each) != std::string::npos; });
    return line;
}

/// Puts the figures that were printed into the lines that are shown, whose words must be there already. `...` stands
/// for any lines.
void fillIn(std::span<std::string> shown, const Texts& printed) {
    auto next = printed.begin();
    bool skipping = false;
    for (std::string& line : shown) {
        if (std::exchange(skipping, line == "..."))
            next = std::ranges::find(next, printed.end(), withoutFigures(line), withoutFigures);
        if (skipping) continue;
        ASSERT_TRUE(next != printed.end() && withoutFigures(*next) == withoutFigures(line))
            << "it does not print\n"
            << line << "\nin its place, but\n"
            << textOf(printed);
        line = *next++;
    }
    EXPECT_TRUE(skipping || next == printed.end()) << "it prints more than is shown:\n" << textOf(printed);
}

/// A `console` block: a command after `$`, and what it prints.
void runShown(const Terminal& terminal, Page& page, const Block& block) {
    const Outcome outcome = terminal.type(block.lines.at(0).substr(2));
    const bool fails = textOf(block.lines).find(": error: ") != std::string::npos;
    EXPECT_EQ(outcome.status, fails ? 1 : 0) << block.lines[0];
    fillIn(std::span(page.lines).subspan(block.start + 1, block.lines.size() - 1), linesOf(outcome.out));
}

/// Types each command, saves each file that begins with its name, and makes each edit.
void follow(const Terminal& terminal, Page page) {
    for (const Block& block : page.blocks()) {
        SCOPED_TRACE(fmt::format("{}:{}", page.path, block.start));
        if (block.language == "jsonc") terminal.write(block.lines.at(0).substr(3), textOf(block.lines));
        if (block.language == "diff") applyEdit(terminal, block.lines);
        if (block.language == "console") runShown(terminal, page, block);
        for (const std::string& command : block.language == "sh" ? block.lines : Texts()) {
            const Outcome outcome = terminal.type(command);
            ASSERT_EQ(outcome.status, 0) << command << "\n" << outcome.out;
        }
    }
    expectUpToDate(page.path, textOf(page.lines));
}

TEST(Manual, TheReadmesCommandsWork) {
    const Terminal terminal;
    follow(terminal, Page("README.md"));
    EXPECT_THAT(terminal.opened(), ElementsAre(testing::StartsWith("http://127.0.0.1:")));
    EXPECT_THAT(terminal.read("build/courtyard.svg"), HasSubstr("Guard spots Player"));
}

TEST(Manual, TheReadmesProgramPrintsWhatItSays) {
    const Outcome outcome = Terminal().type("'" WITS_BINARY "/tests/readme_program'");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(linesOf(outcome.out), matchesIn(textOf(Page("README.md").lines), "this prints `(.+)`"));
}

TEST(Manual, TheTutorialGoesAsItSays) {
    const Terminal terminal;
    follow(terminal, Page("docs/tutorial.md"));
    EXPECT_EQ(terminal.opened().size(), 3);
    EXPECT_EQ(terminal.type("wits check --strict .").out, "No problems.\n");
    expectUpToDate("docs/yard.svg", terminal.read("yard.svg"));
}

TEST(Manual, TheProgramsPageShowsRealOutput) {
    const Terminal terminal;
    terminal.type(R"(export PATH="$PWD/build/release:$PATH")");
    follow(terminal, Page("docs/program.md"));
}

/// The name and the text of a file that holds an example.
std::pair<std::string, std::string> fileFor(const Json& example) {
    const auto has = [&](std::string_view key) { return example.find(key) != nullptr; };
    std::string text = example.dump();
    if (has("root") || has("kind")) return {"a.tree.json", has("root") ? text : R"({"root": )" + text + "}"};
    if (has("states")) return {"a.machine.json", text};
    if (has("base")) return {"a.preset.json", text};
    if (has("nodes")) return {"a.scene.json", text};
    if (has("do")) text = fmt::format(R"({{"component": "timeline", "commands": [{}]}})", text);
    if (!has("components")) text = fmt::format(R"({{"name": "Player", "components": [{}]}})", text);
    if (example["component"].text() != "navigation")
        text += R"(, {"components": [{"component": "navigation", "size": [40, 0, 40]}]})";
    return {"a.scene.json", R"({"nodes": [)" + text + "]}"};
}

TEST(Manual, EveryJsonAndLuaExampleIsSound) {
    Registry registry;
    ASSERT_TRUE(addScripts(registry));
    for (const Page& page : pages()) {
        for (const Block& block : page.blocks()) {
            std::string name = "scripts/brains/innkeeper.lua";
            std::string text = textOf(block.lines);
            if (block.language != "json" && block.language != "lua") continue;
            if (block.language == "json") std::tie(name, text) = fileFor(json(text));
            const Scratch folder;
            folder.write("scripts/chores.lua", "return {sweep = function() end}");
            for (const Diagnostic& problem : checkPath(folder.write(name, text), registry)) {
                // The levels that the examples name are made up.
                EXPECT_THAT(problem.text(), HasSubstr("no such file")) << page.path << ":" << block.start;
            }
        }
    }
}

} // namespace
} // namespace wits::manual
