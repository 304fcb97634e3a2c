// The CLI's output files survive closed streams and signals, and never replace its inputs.
#include "support/levels.hpp"

#include <csignal>
#include <filesystem>

namespace wits {
namespace {

/// Runs a bash script in `folder`, with the program in `$wits` and the courtyard in `$scene`.
Outcome runScript(const Scratch& folder, const std::string& script) {
    // `env` undoes an ignored SIGPIPE, which some test runners pass on.
    return runProgram("/usr/bin/env",
                      {"--default-signal=PIPE", "bash", "-c", R"(cd "$1" || exit; wits=$2 scene=$3; )" + script, "bash",
                       folder.path(), std::string(WITS_BINARY) + "/wits",
                       sourcePath("examples/courtyard/courtyard.scene.json")});
}

// The exit statuses that a shell reports.
constexpr int endedBySigkill = 128 + 9;
constexpr int endedBySigpipe = 128 + 13;

TEST(Outputs, AClosedPipeEndsTheRunWithItsSaveAndItsRecording) {
    NEEDS_POSIX("SIGPIPE");
    const Scratch folder;
    const Outcome run = runScript(folder, R"(
        "$wits" run "$scene" --trace - --save save --record recording | head -1
        exit "${PIPESTATUS[0]}")");
    EXPECT_EQ(run.status, endedBySigpipe);
    EXPECT_EQ(run.err, "");
    const Outcome resumed = runScript(folder, R"("$wits" run "$scene" --load save --steps 1 --trace -)");
    ASSERT_EQ(resumed.status, 0) << resumed.err;
    const std::int64_t steps = jsonLines(resumed.out).back()["step"].integer() - 1;
    EXPECT_GT(steps, 0);
    EXPECT_LT(steps, 1'800);
    EXPECT_THAT(runWits({"replay", folder.path("recording")}).out,
                HasSubstr("Replayed " + std::to_string(steps) + " step"));
}

TEST(Outputs, AFileDoesNotTakeThePlaceOfAClosedStream) {
    NEEDS_POSIX("bash");
    const Scratch folder;
    const std::string run = R"("$wits" run "$scene" --trace trace --every 100 )";
    ASSERT_EQ(runScript(folder, run).status, 0);
    const std::string trace = folder.read("trace");
    for (const char* closed : {">&-", "<&- >&-", ">&- 2>&-", "<&- >&- 2>&-"}) {
        EXPECT_EQ(runScript(folder, run + closed).status, 1) << closed;
        EXPECT_TRUE(folder.read("trace") == trace) << closed;
    }
    EXPECT_EQ(runScript(folder, run + "--stats /dev/full 2>&-").status, 1);
    EXPECT_TRUE(folder.read("trace") == trace) << "the error message is not in the trace";
}

TEST(Outputs, AKilledProgramLeavesNoRecording) {
    NEEDS_POSIX("bash");
    for (const std::string command : {"run --realtime --trace -", "play --no-open"}) {
        const Scratch folder;
        const Outcome run = runScript(folder, R"("$wits" )" + command + R"( "$scene" --record recording >out &
            until [ -s out ] || ! kill -0 $!; do sleep 0.05; done
            kill -KILL $!
            wait $!)");
        EXPECT_EQ(run.status, endedBySigkill) << run.err;
        EXPECT_EQ(runWits({"replay", folder.path("recording")}).status, 1) << command;
        EXPECT_EQ(runScript(folder, "ls").out, "out\n");
    }
}

TEST(Outputs, ASecondInterruptEndsAProgramThatIsStuck) {
    NEEDS_POSIX("mkfifo");
    const Scratch folder;
    // Nobody reads the pipe, so the save never ends. The recording is written just before it.
    const Outcome run = runScript(folder, R"(mkfifo pipe
        "$wits" run "$scene" --realtime --trace trace --record recording --save pipe &
        until [ -s trace ] || ! kill -0 $!; do sleep 0.05; done
        kill -INT $!
        until [ -s recording ] || ! kill -0 $!; do sleep 0.05; done
        sleep 0.3
        kill -INT $! || exit
        for _ in {1..200}; do kill -0 $! && sleep 0.05; done
        kill -KILL $!
        wait $!)");
    EXPECT_EQ(run.status, 128 + SIGINT);
    EXPECT_EQ(runWits({"replay", folder.path("recording")}).status, 0);
}

void expectRefusedOverwrite(Texts words, const std::string& file) {
    const std::string before = contentsOf(file);
    words.push_back(file);
    const Outcome run = runWits(words);
    EXPECT_EQ(run.status, 2) << testing::PrintToString(words);
    EXPECT_THAT(run.err, HasSubstr("would write over"));
    EXPECT_TRUE(contentsOf(file) == before);
}

TEST(Outputs, NoneOverwritesAFileOfTheProject) {
    const Scratch folder;
    for (const char* example : {"manor", "village"})
        std::filesystem::copy(sourcePath("examples/") + example, toNativePath(folder.path(example)),
                              std::filesystem::copy_options::recursive);
    for (const char* file : {"manor/brains/hound.tree.json", "manor/presets/hound.preset.json",
                             "manor/manor.scene.json", "manor/wits.project.json"}) {
        for (const char* flag : {"--trace", "--save", "--record", "--stats", "--picture"})
            expectRefusedOverwrite({"run", folder.path("manor"), "--steps", "1", flag}, folder.path(file));
        expectRefusedOverwrite({"bake", folder.path("manor/manor.scene.json"), "-o"}, folder.path(file));
    }
    expectRefusedOverwrite({"run", folder.path("village"), "--steps", "1", "--save"},
                           folder.path("village/scripts/brains/goat.lua"));
}

TEST(Outputs, NoneOverwritesAFileOfTheProjectThroughALink) {
    NEEDS_POSIX("symbolic links in MinGW");
    const Scratch folder;
    std::filesystem::copy(sourcePath("examples/manor"), folder.path("manor"), std::filesystem::copy_options::recursive);
    std::filesystem::create_symlink(folder.path("manor/brains/hound.tree.json"), folder.path("link"));
    for (const char* flag : {"--trace", "--save", "--record", "--stats", "--picture"})
        expectRefusedOverwrite({"run", folder.path("manor"), "--steps", "1", flag}, folder.path("link"));
    expectRefusedOverwrite({"bake", folder.path("manor/manor.scene.json"), "-o"}, folder.path("link"));
    EXPECT_EQ(runScript(folder, R"(timeout 20 "$wits" play manor --no-open --record link)").status, 2);
}

TEST(Outputs, NoneOverwritesALevelFileButABakedOneMayBeBakedAgain) {
    const Scratch folder;
    const auto sceneOf = [&](const std::string& mesh) {
        return folder.write("a.scene.json",
                            R"({"nodes": [{"components": [{"component": "navigation", "mesh": ")" + mesh + "\"}]}]}");
    };
    const std::string mesh = folder.write("loft.obj", objOf(loftLevel().triangles));
    const std::string scene = sceneOf("loft.obj");
    expectRefusedOverwrite({"run", scene, "--steps", "1", "--save"}, mesh);
    expectRefusedOverwrite({"path", scene, "--from", "2,10", "--to", "15,10", "--picture"}, mesh);
    expectRefusedOverwrite({"bake", scene, "-o"}, mesh);
    ASSERT_EQ(runWits({"bake", scene, "-o", folder.path("loft.bin")}).status, 0);
    EXPECT_EQ(runWits({"bake", sceneOf("loft.bin"), "-o", folder.path("loft.bin")}).status, 0);
}

} // namespace
} // namespace wits
