#include "support/sim.hpp"
#include "wits/axes.hpp"

namespace wits {
namespace {

/// An engine's conventions, as its manual gives them.
struct Convention {
    const char* name;
    Axes axes;
    Vec3 ahead;
    Vec3 up;
    Vec3 rightHand;
    float metre;
    /// The angle of a character that has turned to its right.
    float turnedRight;
};

TEST(Axes, PreserveUpForwardAndRightForEachEngine) {
    for (const Convention& engine :
         {Convention{"Godot", axes::godot, {0, 0, -1}, {0, 1, 0}, {1, 0, 0}, 1, -axes::halfTurn / 2},
          Convention{"Unity", axes::unity, {0, 0, 1}, {0, 1, 0}, {1, 0, 0}, 1, 90},
          Convention{"Unreal", axes::unreal, {1, 0, 0}, {0, 0, 1}, {0, 1, 0}, 100, 90}}) {
        const auto expectSame = [&](Vec3 a, Vec3 b) { EXPECT_LT(length(a - b), 1e-4F) << engine.name << a << b; };
        const auto aMetre = [&](Vec3 way) { return engine.axes.toWits(way * engine.metre); };
        const Vec3 ahead = aMetre(engine.ahead);
        expectSame(aMetre(engine.up), {0, 1, 0});
        expectSame(forward(engine.axes.yawToWits(0)), ahead);
        expectSame(forward(engine.axes.yawToWits(engine.turnedRight)), aMetre(engine.rightHand));
        expectSame(aMetre(engine.rightHand), {-ahead.z, 0, ahead.x}); // Ahead crossed with up, so nothing is mirrored.
        expectSame(engine.axes.fromWits(engine.axes.toWits({3, -5, 7})), {3, -5, 7});
        EXPECT_NEAR(engine.axes.yawFromWits(engine.axes.yawToWits(0.7F)), 0.7F, 1e-4F) << engine.name;
    }
}

} // namespace
} // namespace wits
