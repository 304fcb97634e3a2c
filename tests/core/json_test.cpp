#include "core/text.hpp"
#include "support/files.hpp"
#include "wits/types.hpp"

namespace wits {
namespace {

std::string whyNotJson(std::string_view text) {
    return Json::parse(text, "f.json").diagnostics().text();
}

TEST(Json, ReadsFilesAsEditorsSaveThem) {
    const std::string clean = R"({"a":[1,2.0],"b":"// é 🙂,]"})";
    for (const std::string& saved :
         {"\xEF\xBB\xBF" + clean, asUtf16(clean, false), asUtf16(clean, true),
          std::string("\r\n// note\r\n{\"a\": /* \" */ [1, 2.0,\r\n\r\n], \"b\": \"// é 🙂,]\", // last\r\n}\r\n")}) {
        EXPECT_EQ(json(saved).dump(), clean);
    }
}

TEST(Numbers, AreReadWholeAndOnlyIfADoubleCanHoldThem) {
    for (const auto& [word, number] : {std::pair{"+1.5", 1.5},
                                       {"-.5", -0.5},
                                       {"5.", 5.0},
                                       {"1E+2", 100.0},
                                       {"0.1", 0.1},
                                       {"0e-999", 0.0},
                                       {"5e-324", 5e-324}})
        EXPECT_EQ(parseNumber(word), number) << word;
    for (const char* word : {"", "+", ".", "1,5", " 1", "1 ", "1e", "0x10", "++1", "inf", "nan", "1e999", "1e-999"})
        EXPECT_EQ(parseNumber(word), std::nullopt) << word;
}

TEST(Json, KnowsLinesAndCountsColumnsInCharacters) {
    const Json document = json("{\r\n  /* é */ \"имя\": [1,\n true]}");
    EXPECT_EQ(document.members()[0].place.line, 2);
    EXPECT_EQ(document.members()[0].place.column, 11);
    EXPECT_EQ(document["имя"].place().column, 18);
    EXPECT_EQ(document["имя"].items()[1].place().line, 3);
}

TEST(Json, SaysWhereAndWhyItCannotBeRead) {
    EXPECT_THAT(whyNotJson("{\n \"a\": 1\n \"b\": 2}"), HasSubstr("f.json:3:2: error: not valid JSON"));
    EXPECT_THAT(whyNotJson("{\"a\": guard}"), HasSubstr("1:7: error: not valid JSON: text must be in double quotes"));
    EXPECT_THAT(whyNotJson("{\"a\": 1,\n\"a\": 2}"), HasSubstr("2:1: error: duplicate key \"a\""));
    EXPECT_THAT(whyNotJson("[1, /* 2"), HasSubstr("1:5: error: this comment is never closed"));
    EXPECT_THAT(whyNotJson(" // nothing\n"), HasSubstr("empty"));
    EXPECT_THAT(whyNotJson("[\"caf\xE9\"]"), HasSubstr("save the file as UTF-8"));
    EXPECT_THAT(whyNotJson(std::string("[1, 2]\0[3]", 10)), HasSubstr("1:7: error: not valid JSON: there is a NUL"));
    EXPECT_TRUE(Json::parse(std::string("[1, 2]\0", 7)));
    for (const char* broken : {"[,]", "[1,,]", "{\"a\":", "[1] [2]", "1e999", "\xFF\xFE{"})
        EXPECT_FALSE(Json::parse(broken)) << broken;
}

TEST(Json, WritesOnlyUtf8) {
    EXPECT_EQ(Json("caf\xE9").dump(), "\"caf\uFFFD\"");
    EXPECT_EQ((Diagnostic{Severity::error, "caf\xE9", {}, "\x9B"}).text(), "caf\uFFFD: error: \uFFFD");
}

TEST(Json, NestingHasALimit) {
    EXPECT_TRUE(Json::parse(std::string(256, '[') + std::string(256, ']')));
    EXPECT_THAT(whyNotJson(std::string(100'000, '[')), HasSubstr("1:257: error: past the limit of 256 levels"));
}

TEST(Json, MergesObjectsAndReplacesLists) {
    Json base = json(R"({"a": {"x": 1, "y": [1, 2]}, "b": 1})");
    base.merge(json(R"({"a": {"y": [3]}, "c": false})"));
    EXPECT_EQ(base.dump(), R"({"a":{"x":1,"y":[3]},"b":1,"c":false})");
}

TEST(Duration, CommonFrameRatesAddUpExactly) {
    for (const int rate : {24, 25, 30, 50, 60, 90, 120, 144})
        EXPECT_EQ(Duration::hz(rate).flicks * rate, Duration::flicksPerSecond);
}

TEST(Geometry, OwnTrigonometryAgreesWithTheStandardLibrary) {
    for (int step = -2'000; step <= 2'000; ++step) {
        const float yaw = static_cast<float>(step) / 150;
        EXPECT_NEAR(forward(yaw).x, std::sin(yaw), 2e-6);
        EXPECT_NEAR(forward(yaw).z, std::cos(yaw), 2e-6);
        EXPECT_NEAR(yawOf({std::sin(yaw), 0, std::cos(yaw)}), std::atan2(std::sin(yaw), std::cos(yaw)), 2e-6);
    }
}

} // namespace
} // namespace wits
