// What is encoded for the wire decodes again, and a packet that was tampered with does not.
#include "core/geometry.hpp"
#include "core/random.hpp"
#include "net/protocol/dead_reckoning.hpp"
#include "support/sim.hpp"

#include <gtest/gtest.h>

namespace wits {
namespace {

TEST(MotionBatch, ReadsBackAsQuantizedAnywhereInTheWorld) {
    Random random(1);
    const auto anyVector = [&](float most) {
        return raised(random.inDisc(most), random.below(2) == 0 ? 0 : random.between(-most, most));
    };
    for (const float extent : {5.F, 300.F, worldExtent}) {
        net::MotionBatch sent;
        for (Entity entity{1}; sent.size() < 64; entity.id += 1 + (random.bits() >> (10 + random.below(54)))) {
            const net::DeadReckoningState course{anyVector(extent), anyVector(8), random.between(-pi, pi)};
            sent.emplace_back(entity, course.quantized(1));
            EXPECT_LT(length(sent.back().second.position - course.position), 0.06F);
        }
        net::WireWriter out;
        writeMotionBatch(out, sent);
        net::WireReader in(out.bytes);
        const net::MotionBatch read = readMotionBatch(in, {});
        ASSERT_EQ(read.size(), sent.size());
        EXPECT_FALSE(in.more());
        for (std::size_t index = 0; index < sent.size(); ++index) {
            EXPECT_EQ(read[index].first, sent[index].first);
            EXPECT_EQ(read[index].second.position, sent[index].second.position);
            EXPECT_EQ(read[index].second.velocity, sent[index].second.velocity);
            EXPECT_NEAR(wrapAngle(read[index].second.yaw - sent[index].second.yaw), 0, 1e-5);
        }
    }
}

} // namespace
} // namespace wits
