#include "core/base64.hpp"

#include <gtest/gtest.h>

namespace wits {
namespace {

TEST(Base64, RoundTripsWithEachAmountOfPadding) {
    for (const auto& [bytes, text] :
         {std::pair{"", ""}, {"f", "Zg=="}, {"fo", "Zm8="}, {"foobar", "Zm9vYmFy"}, {"\xFB\xFF\xBF", "+/+/"}}) {
        EXPECT_EQ(toBase64(bytes), text);
        EXPECT_EQ(fromBase64(text), bytes);
    }
}

TEST(Base64, SkipsWhiteSpaceAndRefusesOtherCharacters) {
    EXPECT_EQ(fromBase64(" Zm9v\r\n\tYg"), "foob");
    EXPECT_FALSE(fromBase64("Zm9v!"));
}

} // namespace
} // namespace wits
