#include "support/files.hpp"

#include "support/process.hpp"

#include <filesystem>
#include <fstream>
#include <random>
#include <regex>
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

MATCHER_P(searchesFor, pattern, "contains the regular expression " + testing::PrintToString(pattern)) {
    return std::regex_search(arg, std::regex(pattern, std::regex::extended));
}

} // namespace

testing::Matcher<const std::string&> containsPattern(const std::string& pattern) {
    return searchesFor(pattern);
}

Scratch::Scratch() {
    // Every test that uses files thereby tests paths that are not ASCII, and that no single code page can hold.
    const std::string prefix = scene::toUtf8(std::filesystem::temp_directory_path() / u8"wits-tést-試験-");
    do {
        folder_ = prefix + std::to_string(std::random_device()());
    } while (!std::filesystem::create_directory(toNativePath(folder_)));
}

Scratch::~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(toNativePath(folder_), ignored);
}

std::string Scratch::write(const std::string& name, std::string_view contents) const {
    std::filesystem::create_directories(toNativePath(path(name)).parent_path());
    std::ofstream(toNativePath(path(name)), std::ios::binary) << contents;
    return path(name);
}

std::string Scratch::read(const std::string& name) const {
    return contentsOf(path(name));
}

std::string contentsOf(const std::string& path) {
    std::ostringstream all;
    all << std::ifstream(toNativePath(path), std::ios::binary).rdbuf();
    return all.str();
}

std::string sourcePath(const std::string& relative) {
    return WITS_SOURCE "/" + relative;
}

std::string dataPath(const std::string& relative) {
    std::string path = scene::toUtf8(std::filesystem::absolute(toNativePath(dataFolder() + relative)));
    if (inCi() && hasData() && !std::filesystem::exists(toNativePath(path)))
        ADD_FAILURE() << "the public data lacks " << path;
    return path;
}

bool hasData() {
    // In CI any data folder counts, so a test whose file is missing from it runs and fails.
    return std::filesystem::is_directory(toNativePath(dataFolder() + (inCi() ? "" : "movingai")));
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
    const int status = Process(words, scratch.path("out"), scratch.path("err")).wait();
    return {status, scratch.read("out"), scratch.read("err")};
}

} // namespace wits
