// A world under test through the C API.
#pragma once

#include "support/files.hpp"
#include "wits/wits.h"

namespace wits {

inline constexpr const char* yard = R"({"nodes": [
    {"components": [{"component": "navigation", "size": {"x": 40, "z": 40}}]},
    {"name": "Guard", "components": [{"component": "brain"}]},
    {"name": "Player", "transform": {"position": [0, 0, 6]}, "components": [{"component": "player"}]}]})";

class CApi : public testing::Test {
protected:
    void TearDown() override { wits_destroy(world); }

    void create() { ASSERT_EQ(wits_create(&options, &world), WITS_OK) << wits_message(); }

    [[nodiscard]] WitsEntity find(const char* name) const {
        WitsEntity entity = 0;
        EXPECT_EQ(wits_find(world, name, &entity), WITS_OK);
        return entity;
    }

    /// Steps the world, and returns each event as its type number and its strings.
    [[nodiscard]] Texts run(int steps) const {
        Texts seen;
        for (; steps > 0; --steps) {
            EXPECT_EQ(wits_step(world, 1.0 / 30), WITS_OK);
            std::array<WitsEvent, 32> events{};
            std::size_t count = 0;
            EXPECT_EQ(wits_events(world, events.data(), events.size(), sizeof(WitsEvent), &count), WITS_OK);
            for (const WitsEvent& event : std::span(events).first(count))
                seen.push_back(std::to_string(event.type) + " " + event.to + event.text);
        }
        return seen;
    }

    [[nodiscard]] std::uint64_t hash() const {
        std::uint64_t value = 0;
        EXPECT_EQ(wits_hash(world, &value), WITS_OK);
        return value;
    }

    WitsOptions options{.size = sizeof options, .scene_text = yard};
    WitsWorld world = 0;
};

} // namespace wits
