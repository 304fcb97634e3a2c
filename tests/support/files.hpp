#pragma once

#include "scene/native_path.hpp"
#include "wits/json.hpp"

#include <gmock/gmock.h>

namespace wits {

using scene::toNativePath;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using Texts = std::vector<std::string>;

/// Matches text that contains a POSIX extended regular expression. GoogleTest's own syntax is smaller on Windows.
testing::Matcher<const std::string&> containsPattern(const std::string& pattern);

/// A temporary folder, which the destructor removes.
class Scratch {
public:
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    [[nodiscard]] std::string path(const std::string& name = {}) const { return folder_ + "/" + name; }
    /// Writes a file, and returns its path.
    std::string write(const std::string& name, std::string_view contents) const;
    [[nodiscard]] std::string read(const std::string& name) const;

private:
    std::string folder_;
};

std::string contentsOf(const std::string& path);
std::string sourcePath(const std::string& relative);
/// Returns a path in the folder of public data, which may be absent.
std::string dataPath(const std::string& relative);
bool hasData();

/// Converts to UTF-16, with a byte-order mark.
std::string asUtf16(std::string_view utf8, bool bigEndian);

/// Fails the test if the text is not JSON.
Json json(std::string_view text);
std::vector<Json> jsonLines(std::string_view text);

struct Outcome {
    int status = -1;
    std::string out;
    std::string err;
};
Outcome runProgram(const std::string& path, const Texts& arguments);
/// Runs the `wits` program.
Outcome runWits(const Texts& arguments);

} // namespace wits

/// Skips a test on Windows, for a reason such as a shell script or a signal.
#ifdef _WIN32
#define NEEDS_POSIX(what) GTEST_SKIP() << "Windows has no " what
#else
#define NEEDS_POSIX(what) static_cast<void>(0)
#endif

#define NEEDS_DATA()                                                                                                   \
    if (!wits::hasData()) GTEST_SKIP() << "there is no public data; set WITS_DATA"
