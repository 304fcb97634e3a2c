#include "support/files.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <sstream>

namespace wits {
namespace {

std::string dataFolder() {
    const char* given = std::getenv("WITS_DATA");
    return (given != nullptr ? given : sourcePath("../shared/data")) + "/";
}

bool inCi() {
    return std::getenv("CI") != nullptr;
}

} // namespace

Scratch::Scratch() : folder_((std::filesystem::temp_directory_path() / "wits-test-XXXXXX").string()) {
    EXPECT_NE(mkdtemp(folder_.data()), nullptr);
}

Scratch::~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
}

std::string Scratch::write(const std::string& name, std::string_view contents) const {
    std::filesystem::create_directories(std::filesystem::path(path(name)).parent_path());
    std::ofstream(path(name), std::ios::binary) << contents;
    return path(name);
}

std::string Scratch::read(const std::string& name) const {
    return contentsOf(path(name));
}

std::string contentsOf(const std::string& path) {
    std::ostringstream all;
    all << std::ifstream(path, std::ios::binary).rdbuf();
    return all.str();
}

std::string sourcePath(const std::string& relative) {
    return WITS_SOURCE "/" + relative;
}

std::string dataPath(const std::string& relative) {
    std::string path = dataFolder() + relative;
    if (inCi() && hasData() && !std::filesystem::exists(path)) ADD_FAILURE() << "the public data lacks " << path;
    return path;
}

bool hasData() {
    // In CI any data folder counts, so a test whose file is missing from it runs and fails.
    return std::filesystem::is_directory(dataFolder() + (inCi() ? "" : "movingai"));
}

std::string asUtf16(std::string_view utf8, bool bigEndian) {
    std::string bytes;
    for (const char16_t unit : u'\uFEFF' + std::filesystem::path(std::u8string(utf8.begin(), utf8.end())).u16string()) {
        for (const int shift : {bigEndian ? 8 : 0, bigEndian ? 0 : 8}) bytes += static_cast<char>(unit >> shift);
    }
    return bytes;
}

Json json(std::string_view text) {
    const Result<Json> parsed = Json::parse(text);
    EXPECT_TRUE(parsed) << parsed.diagnostics().text();
    return parsed ? *parsed : Json();
}

std::vector<Json> jsonLines(std::string_view text) {
    std::vector<Json> lines;
    std::istringstream in{std::string(text)};
    for (std::string line; std::getline(in, line);) lines.push_back(json(line));
    return lines;
}

Outcome runWits(const Texts& arguments) {
    return runProgram(WITS_BINARY "/wits", arguments);
}

Outcome runProgram(const std::string& path, const Texts& arguments) {
    const Scratch scratch;
    Texts words{path};
    words.insert(words.end(), arguments.begin(), arguments.end());
    std::vector<char*> pointers;
    for (std::string& word : words) pointers.push_back(word.data());
    pointers.push_back(nullptr);

    posix_spawn_file_actions_t redirects;
    posix_spawn_file_actions_init(&redirects);
    posix_spawn_file_actions_addopen(&redirects, 1, scratch.path("out").c_str(), O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_addopen(&redirects, 2, scratch.path("err").c_str(), O_WRONLY | O_CREAT, 0600);
    pid_t child = 0;
    int status = -1;
    if (posix_spawn(&child, pointers[0], &redirects, nullptr, pointers.data(), environ) == 0)
        waitpid(child, &status, 0);
    posix_spawn_file_actions_destroy(&redirects);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, scratch.read("out"), scratch.read("err")};
}

} // namespace wits
