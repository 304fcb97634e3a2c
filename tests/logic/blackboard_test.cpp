#include "core/random.hpp"
#include "support/logic_harness.hpp"

#include <array>
#include <map>

namespace wits {
namespace {

TEST(Blackboard, ForgetsAKeyAtTheEndOfItsLifetime) {
    Blackboard board;
    board.set("scent", "fresh", Duration::seconds(2));
    board.setTime(Duration::seconds(1.5));
    EXPECT_EQ(board.get("scent").text(), "fresh");
    EXPECT_EQ(board.age("scent"), Duration::seconds(1.5));
    board.setTime(Duration::seconds(2));
    EXPECT_FALSE(board.has("scent"));
    EXPECT_THAT(board.entries(), IsEmpty());
}

TEST(Blackboard, AgreesWithAMapAsItGrowsLargeAndShrinksAgain) {
    Blackboard squad;
    squad.set("plan", 1);
    Blackboard board;
    board.setParent(&squad);
    std::map<std::string, std::pair<int, int>> valueAndEnd;
    Random random(1);
    for (int time = 0; time < 6'000; ++time) {
        board.setTime(Duration::seconds(time));
        std::erase_if(valueAndEnd, [&](const auto& each) { return each.second.second <= time; });
        const std::string key = "key " + std::to_string(random.below(100));
        const bool isShrinking = time / 500 % 2 == 1;
        if (random.below(10) < (isShrinking ? 9U : 1U)) {
            board.remove(key);
            valueAndEnd.erase(key);
        } else {
            const int lifetime = 1 + static_cast<int>(random.below(400));
            board.set(key, time, Duration::seconds(lifetime));
            valueAndEnd[key] = {time, time + lifetime};
        }
        if (time % 7 == 0) board = Blackboard(board);
        ASSERT_EQ(board.entries().size(), valueAndEnd.size());
        ASSERT_EQ(board.has(key), valueAndEnd.contains(key));
        ASSERT_TRUE(board.has("plan"));
        for (const auto& [name, kept] : valueAndEnd) ASSERT_EQ(board.get(name), Value(kept.first));
    }
}

TEST(Blackboard, AMissFallsThroughToTheParentAndAWriteDoesNot) {
    Blackboard squad;
    Blackboard own;
    own.setParent(&squad);
    squad.set("plan", 1);
    EXPECT_EQ(own.get("plan"), Value(1));
    own.set("plan", 2);
    EXPECT_EQ(squad.get("plan"), Value(1));
    own.remove("plan");
    EXPECT_EQ(own.get("plan"), Value(1));
}

bool compares(const Value& held, const std::string& op, const Json& fixed, bool firstOnTheBoard) {
    LogicHarness tree(build::node("ai.compare", Json::object({{"key", "k"}, {"op", op}, {"value", fixed}})));
    if (!firstOnTheBoard) tree.board.set("other", 0);
    tree.board.set("k", held);
    return tree.step() == Status::success;
}

TEST(Compare, AgreesWithArithmeticWhereverTheKeyIsStored) {
    const std::array<double, 9> numbers{-1e300, -3, -2.5, -0.0, 0, 1, 2.5, 3, 1e15};
    for (const double a : numbers) {
        for (const double b : numbers) {
            const std::vector<std::pair<std::string, bool>> truths{{"==", a == b}, {"!=", a != b}, {"<", a < b},
                                                                   {"<=", a <= b}, {">", a > b},   {">=", a >= b}};
            const auto isWhole = [](double x) { return x == std::floor(x) && x > -1e18; };
            for (const auto& [op, truth] : truths) {
                for (int form = 0; form < 8; ++form) {
                    const Value held = (form & 1) != 0 && isWhole(a) ? Value(static_cast<std::int64_t>(a)) : Value(a);
                    const Json fixed = (form & 2) != 0 && isWhole(b) ? Json(static_cast<std::int64_t>(b)) : Json(b);
                    ASSERT_EQ(compares(held, op, fixed, (form & 4) != 0), truth) << a << op << b << " in form " << form;
                }
            }
        }
    }
}

TEST(Compare, OnlyNumbersHaveAnOrderAndAMissingKeyFails) {
    EXPECT_TRUE(compares("a", "==", "a", true));
    EXPECT_TRUE(compares("a", "!=", 1, true));
    EXPECT_FALSE(compares("a", "<", "b", true));
    EXPECT_FALSE(compares(true, ">=", true, true));
    EXPECT_FALSE(compares(true, "==", 1, true));
    EXPECT_TRUE(compares(false, "!=", true, true));
    EXPECT_FALSE(compares({}, "!=", 1, true));
    EXPECT_FALSE(compares("k", "==", "other", false)) << "text is never a reference to a key";
}

TEST(BlackboardKinds, CopyAddAndRemove) {
    LogicHarness tree(build::sequence(
        {kind("ai.add", R"({"key": "n", "amount": 2})"), kind("ai.copy", R"({"from": "n", "to": "m"})"),
         kind("ai.compare", R"({"key": "n", "otherKey": "m"})"), kind("ai.add", R"({"key": "m", "amount": 0.5})"),
         kind("ai.remove", R"({"key": "absent"})"), kind("ai.copy", R"({"from": "absent", "to": "m"})")}));
    EXPECT_EQ(tree.steps(1), "f");
    EXPECT_TRUE(tree.board.get("n").is(Value::Type::integer));
    EXPECT_EQ(tree.board.get("m"), Value(2.5));
    tree.board.set("n", "text");
    EXPECT_EQ(tree.steps(1), "f");
    EXPECT_EQ(tree.board.get("n"), Value("text"));
}

TEST(BlackboardKinds, HasMeansPresenceAndAWriteMayExpire) {
    LogicHarness tree(build::selector(
        {has("k"), kind("ai.failer", "{}", {kind("ai.set", R"({"key": "k", "value": false, "lifetime": 0.75})")})}));
    EXPECT_EQ(tree.steps(7), "fssfssf");
}

} // namespace
} // namespace wits
