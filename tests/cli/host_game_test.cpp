#include "support/files.hpp"

namespace wits {
namespace {

TEST(HostGame, KeepsItsOwnHealthAndItsRecordingReplaysWithNoHost) {
    const Scratch folder;
    const Outcome game =
        runProgram(WITS_BINARY "/examples/host_game",
                   {"--headless", "--record", folder.path("game.rec"), "--picture", folder.path("game.bmp")});
    ASSERT_EQ(game.status, 0) << game.err;
    EXPECT_THAT(game.out, HasSubstr("spots Player"));
    EXPECT_THAT(game.out, Not(HasSubstr("Hearts left: 5")));
    EXPECT_THAT(folder.read("game.bmp"), testing::StartsWith("BM"));

    const Outcome replay = runWits({"replay", folder.path("game.rec")});
    EXPECT_EQ(replay.status, 0) << replay.out << replay.err;
    EXPECT_THAT(replay.out, HasSubstr("600 steps"));
}

} // namespace
} // namespace wits
