// Runs and validates the manual's examples exactly as they are written.
#include "docs/page.hpp"
#include "wits/scripts.hpp"
#include "wits/wits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

namespace wits::manual {
namespace {

namespace fs = std::filesystem;

/// A shell session in a built checkout. Its stub browser logs the URL that it is given, and then sends Ctrl+C.
class Terminal {
public:
    Terminal() {
        scratch_.write("wits/build/release/build.ninja", "");
        fs::create_symlink(WITS_BINARY "/wits", scratch_.path("wits/build/release/wits"));
        for (const std::string name : {"dev", "examples", "scripts"})
            fs::create_symlink(sourcePath(name), scratch_.path("wits/" + name));
        addStub("cmake", "");
        addStub("dpkg-query", "echo installed");
        addStub("xdg-open", fmt::format(R"(echo "$1" >>'{}'; kill -INT $PPID)", scratch_.path("opened")));
        scratch_.write("session",
                       fmt::format(R"(export PATH="{}:$PATH"; cd '{}')", scratch_.path("bin"), scratch_.path("wits")));
    }

    /// Runs a command, with standard error merged into standard output.
    Outcome run(const std::string& command) const {
        constexpr const char* script = R"(source "$0"; eval "$1" 2>&1; status=$?
            { export -p; printf 'cd %q\n' "$PWD"; } >"$0"; exit $status)";
        return runProgram("/bin/bash", {"-c", script, scratch_.path("session"), command});
    }

    /// `read` and `write` take paths relative to the shell's working directory.
    [[nodiscard]] std::string read(const std::string& name) const { return scratch_.read(resolve(name)); }
    void write(const std::string& name, const std::string& text) const { scratch_.write(resolve(name), text); }
    [[nodiscard]] Texts openedUrls() const { return linesOf(scratch_.read("opened")); }

private:
    void addStub(const std::string& program, const std::string& script) const {
        fs::permissions(scratch_.write("bin/" + program, "#!/bin/sh\n" + script), fs::perms::owner_all);
    }

    [[nodiscard]] std::string resolve(const std::string& name) const {
        return fmt::format("{}/{}", linesOf(run("pwd").out).at(0).substr(scratch_.path().size()), name);
    }

    Scratch scratch_;
};

/// Applies a `diff` block: a file name, followed by hunks that are separated by `@@`.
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

std::string withoutNumbers(std::string line) {
    std::erase_if(line, [](char each) { return std::string_view("0123456789.- ").find(each) != std::string::npos; });
    return line;
}

/// Updates the numbers in the documented output from the actual output. The words must already match. A `...` line
/// matches any number of lines.
void refreshOutput(std::span<std::string> shown, const Texts& printed) {
    auto next = printed.begin();
    bool skipping = false;
    for (std::string& line : shown) {
        if (std::exchange(skipping, line == "..."))
            next = std::ranges::find(next, printed.end(), withoutNumbers(line), withoutNumbers);
        if (skipping) continue;
        ASSERT_TRUE(next != printed.end() && withoutNumbers(*next) == withoutNumbers(line))
            << "expected the line\n"
            << line << "\nbut the output is\n"
            << textOf(printed);
        line = *next++;
    }
    EXPECT_TRUE(skipping || next == printed.end()) << "the output is longer than documented:\n" << textOf(printed);
}

/// Runs a `console` block: a command after `$`, followed by its output.
void runConsoleBlock(const Terminal& terminal, Page& page, const Block& block) {
    const Outcome outcome = terminal.run(block.lines.at(0).substr(2));
    const bool fails = !matchesIn(textOf(block.lines), R"((: error: |\d findings? in))").empty();
    EXPECT_EQ(outcome.status, fails ? 1 : 0) << block.lines[0];
    refreshOutput(std::span(page.lines).subspan(block.start + 1, block.lines.size() - 1), linesOf(outcome.out));
}

/// Runs each command of a page, writes each `jsonc` file (named on its first line), and applies each `diff`.
void runPage(const Terminal& terminal, Page page) {
    for (const Block& block : page.blocks()) {
        SCOPED_TRACE(fmt::format("{}:{}", page.path, block.start));
        if (block.language == "jsonc") terminal.write(block.lines.at(0).substr(3), textOf(block.lines));
        if (block.language == "diff") applyEdit(terminal, block.lines);
        if (block.language == "console") runConsoleBlock(terminal, page, block);
        for (const std::string& command : block.language == "sh" ? block.lines : Texts()) {
            const Outcome outcome = terminal.run(command);
            ASSERT_EQ(outcome.status, 0) << command << "\n" << outcome.out;
        }
    }
    expectUpToDate(page.path, textOf(page.lines));
}

TEST(Manual, ReadmeCommandsSucceed) {
    const Terminal terminal;
    runPage(terminal, Page("README.md"));
    EXPECT_THAT(terminal.openedUrls(), ElementsAre(testing::StartsWith("http://127.0.0.1:")));
    EXPECT_THAT(terminal.read("build/courtyard.svg"), HasSubstr("Guard spots Player"));
}

TEST(Manual, ReadmeProgramPrintsTheDocumentedOutput) {
    const Outcome outcome = Terminal().run("'" WITS_BINARY "/tests/readme_program'");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(linesOf(outcome.out), matchesIn(textOf(Page("README.md").lines), "this prints `(.+)`"));
}

TEST(Manual, TutorialGivesTheDocumentedResults) {
    const Terminal terminal;
    runPage(terminal, Page("docs/tutorial.md"));
    EXPECT_EQ(terminal.openedUrls().size(), 3);
    EXPECT_EQ(terminal.run("wits check --strict .").out, "No problems.\n");
    expectUpToDate("docs/yard.svg", terminal.read("yard.svg"));
}

TEST(Manual, CommandLinePagesShowRealOutput) {
    const Terminal terminal;
    terminal.run(R"(export PATH="$PWD/build/release:$PATH")");
    for (const char* page : {"docs/program.md", "docs/tactics.md", "docs/testing.md"}) runPage(terminal, Page(page));
}

/// Wraps a JSON example in a complete document. Returns the file name and the text.
std::pair<std::string, std::string> fileFor(const Json& example) {
    const auto has = [&](std::string_view key) { return example.find(key) != nullptr; };
    std::string text = example.dump();
    if (has("root") || has("replace")) return {"a.tree.json", text};
    if (has("kind")) return {"a.tree.json", R"({"root": )" + text + "}"};
    if (has("states")) return {"a.machine.json", text};
    if (has("base")) return {"a.preset.json", text};
    if (has("expect")) return {"a.test.json", text};
    if (has("nodes")) return {"a.scene.json", text};
    if (has("entryScene")) return {"wits.project.json", text};
    if (has("do")) text = fmt::format(R"({{"component": "timeline", "commands": [{}]}})", text);
    if (!has("components")) text = fmt::format(R"({{"name": "Player", "components": [{}]}})", text);
    if (example["component"].text() != "navigation")
        text += R"(, {"components": [{"component": "navigation", "size": [40, 0, 40]}]})";
    return {"a.scene.json", R"({"nodes": [)" + text + "]}"};
}

TEST(Manual, EveryJsonAndLuaExampleIsValid) {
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
                // The level files that the examples refer to do not exist.
                EXPECT_THAT(problem.text(), HasSubstr("no such file")) << page.path << ":" << block.start;
            }
        }
    }
}

} // namespace
} // namespace wits::manual
