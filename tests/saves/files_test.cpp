// Properties that every binary file format must have.
#include "support/keep.hpp"
#include "support/sim.hpp"

#include <gmock/gmock.h>

#include <filesystem>

namespace wits {
namespace {

TEST(SavedFiles, TruncatedCorruptNewerOrForeignFilesAreRejectedAndChangeNothing) {
    using File = std::vector<std::byte>;
    World world = keepAfter(0);
    const Recorder recorder(world, keepScene().navigation);
    stepTimes(world, 5);
    const std::vector<std::pair<File, std::function<Diagnostics(const File&)>>> readers{
        {world.save(), [&](const File& file) { return world.restore(file).diagnostics(); }},
        {world.saveCharacter(world.find("Guard")),
         [&](const File& file) { return world.restoreCharacter(file).diagnostics(); }},
        {world.save(), [&](const File& file) { return world.adapt(file).diagnostics(); }},
        {recorder.save(), [&](const File& file) { return openRecording(file, withLua()).diagnostics(); }}};
    stepTimes(world, 5);
    const std::uint64_t hash = world.hash();
    for (std::size_t index = 0; index < readers.size(); ++index) {
        const auto& [good, read] = readers[index];
        const auto changed = [](File file, std::size_t at) {
            file[at] ^= std::byte{1};
            return file;
        };
        EXPECT_THAT(read({good.begin(), good.end() - 1}).text(), HasSubstr("cut short"));
        EXPECT_THAT(read(changed(good, good.size() / 2)).text(), HasSubstr("checksum"));
        EXPECT_THAT(read(changed(good, 8)).text(), HasSubstr("format 3, from a newer Wits"));
        EXPECT_THAT(read(readers[(index + 1) % readers.size()].first).text(), HasSubstr("this is not a Wits"));
        EXPECT_EQ(world.hash(), hash);
    }
}

TEST(SavedFiles, AreWrittenBesideTheirTargetAndRenamed) {
    for (const std::string flag : {"--save", "--record"}) {
        const Scratch scratch;
        const std::string target = scratch.write("file", "old");
        const Texts run{"run", sourcePath("tests/compat/keep"), "--steps", "2", flag, target};
        std::filesystem::create_directories(toNativePath(target + ".part/in the way"));
        EXPECT_EQ(runWits(run).status, 1);
        EXPECT_EQ(scratch.read("file"), "old");

        std::filesystem::remove_all(toNativePath(target + ".part"));
        std::filesystem::create_hard_link(toNativePath(target), toNativePath(scratch.path("link")));
        EXPECT_EQ(runWits(run).status, 0);
        EXPECT_EQ(scratch.read("file").substr(0, 4), "WITS");
        EXPECT_EQ(scratch.read("link"), "old") << "it was written in place";
        EXPECT_FALSE(std::filesystem::exists(toNativePath(target + ".part")));
    }
}

} // namespace
} // namespace wits
