#include "core/encoding.hpp"
#include "support/files.hpp"

namespace wits {
namespace {

TEST(Encoding, BrokenUtf16IsRefusedWithItsCause) {
    using namespace std::string_view_literals;
    EXPECT_EQ(*decodeText("\xFE\xFF\xD8\x3D\xDE\x42\0a"sv, {}), "🙂a");
    EXPECT_THAT(decodeText("\xFE\xFF\xD8", {}).diagnostics().text(), HasSubstr("cut in the middle"));
    for (const std::string_view half : {"\xFE\xFF\xD8\x3D"sv, "\xFE\xFF\xDE\x42\0a"sv, "\xFE\xFF\xD8\x3D\0a"sv})
        EXPECT_THAT(decodeText(half, {}).diagnostics().text(), HasSubstr("half of a surrogate pair"));
}

TEST(Encoding, EachByteOfAMalformedSequenceIsReplaced) {
    // A stray continuation, an overlong form, a cut sequence, a surrogate, and a code point past U+10FFFF.
    for (const std::string bad : {"\x80", "\xC0\xAF", "\xE2\x82", "\xED\xA0\x80", "\xF4\x90\x80\x80"}) {
        std::string replaced;
        for (std::size_t count = 0; count < bad.size(); ++count) replaced += "\uFFFD";
        EXPECT_EQ(validUtf8Length("é" + bad), 2);
        EXPECT_EQ(sanitizeUtf8("é" + bad + "z"), "é" + replaced + "z");
        EXPECT_FALSE(isTextWithin(bad, 10));
    }
}

TEST(Encoding, LengthCountsCharacters) {
    EXPECT_EQ(validUtf8Length("é🙂\uFFFF"), 9);
    EXPECT_TRUE(isTextWithin("é🙂", 2));
    EXPECT_FALSE(isTextWithin("é🙂", 1));
}

} // namespace
} // namespace wits
