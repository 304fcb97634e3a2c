#include "replay/recording.hpp"
#include "support/files.hpp"

namespace wits {
namespace {

class ReplayCommand : public testing::Test {
protected:
    void SetUp() override {
        ASSERT_EQ(runWits({"run", sourcePath("examples/courtyard/courtyard.scene.json"), "--steps", "200", "--seed",
                           "9", "--record", scratch.path("tape"), "--trace", scratch.path("trace")})
                      .status,
                  0);
    }

    /// Replays a copy of the recording that `change` has modified.
    Outcome replayChanged(const std::function<void(replay::Recording&)>& change) const {
        const std::string file = scratch.read("tape");
        replay::Recording tape = *replay::readRecording(std::as_bytes(std::span(file)));
        change(tape);
        const Bytes bytes = replay::writeRecording(tape);
        return runWits(
            {"replay", scratch.write("changed", {reinterpret_cast<const char*>(bytes.data()), bytes.size()})});
    }

    static void addNoise(replay::Recording& tape) {
        tape.ops.insert(tape.ops.begin() + 40, replay::RecordedOp::of({Noise{{-14, 0, -6}}}));
    }

    Scratch scratch;
};

TEST_F(ReplayCommand, EndsOnTheHashOfTheRun) {
    const Outcome outcome = runWits({"replay", scratch.path("tape")});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.out, HasSubstr("200 steps of Courtyard"));
    EXPECT_THAT(outcome.out, HasSubstr(std::string(jsonLines(scratch.read("trace")).back()["hash"].text())));
}

TEST_F(ReplayCommand, NamesTheFirstStepThatDiffers) {
    const Outcome outcome = replayChanged(addNoise);
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.out, HasSubstr("Step 41 differs"));
}

TEST_F(ReplayCommand, OpensAnOlderRecordingWithoutTheCheck) {
    const Outcome outcome = replayChanged([](replay::Recording& tape) {
        addNoise(tape);
        --tape.header.simulation;
    });
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.out, HasSubstr("no hash was checked"));
}

TEST_F(ReplayCommand, RejectsTruncatedCorruptAndForeignFiles) {
    const std::string file = scratch.read("tape");
    std::string damaged = file;
    ++damaged[file.size() / 2];
    for (const std::string& bytes : {file.substr(0, file.size() - 9), damaged, std::string("{}"), std::string()}) {
        const Outcome outcome = runWits({"replay", scratch.write("bad", bytes)});
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr(scratch.path("bad")), HasSubstr("recording")));
    }
}

TEST_F(ReplayCommand, APathThatCannotBeWrittenFailsBeforeTheRun) {
    const Outcome outcome =
        runWits({"run", sourcePath("examples/courtyard/courtyard.scene.json"), "--record", scratch.path("tape/x")});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.out, "");
}

} // namespace
} // namespace wits
