// When a test that needs the public data is skipped, and when it fails.
#include "support/files.hpp"

#include <gtest/gtest-spi.h>

#include <cstdlib>

namespace wits {
namespace {

/// Sets an environment variable, or unsets it for null, until the end of the scope.
class ScopedVariable {
public:
    ScopedVariable(const char* name, const char* value) : name_(name) {
        if (const char* before = std::getenv(name)) before_ = before;
        set(value);
    }
    ScopedVariable(const ScopedVariable&) = delete;
    ScopedVariable& operator=(const ScopedVariable&) = delete;
    ~ScopedVariable() { set(before_ ? before_->c_str() : nullptr); }

private:
#ifdef _WIN32
    void set(const char* value) const { EXPECT_EQ(_putenv_s(name_, value != nullptr ? value : ""), 0); }
#else
    void set(const char* value) const { EXPECT_EQ(value != nullptr ? setenv(name_, value, 1) : unsetenv(name_), 0); }
#endif

    const char* name_;
    std::optional<std::string> before_;
};

TEST(PublicData, AMissingFileFailsInCiIfTheFolderExists) {
    const ScopedVariable data("WITS_DATA", sourcePath("content").c_str());
    const ScopedVariable local("CI", nullptr);
    EXPECT_FALSE(hasData());

    const ScopedVariable ci("CI", "true");
    EXPECT_TRUE(hasData());
    EXPECT_NONFATAL_FAILURE(dataPath("meshes/dungeon.obj"), "the public data lacks");

    const ScopedVariable absent("WITS_DATA", sourcePath("absent").c_str());
    EXPECT_FALSE(hasData());
}

} // namespace
} // namespace wits
