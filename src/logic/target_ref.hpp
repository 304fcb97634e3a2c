#pragma once

#include "wits/fields.hpp"

namespace wits::logic {

/// How a node names a target: `{"key": "k"}`, `{"point": ...}`, `{"entity": "Name"}`, or `{"known": ...}` for something
/// that the NPC knows of. Only a world can resolve one.
struct TargetRef {
    enum class Known : std::uint8_t { enemy, target, lead, home, threat, attacker, leader, advice, self };

    Symbol key;
    std::optional<Vec3> point;
    std::optional<Known> known;
    std::string entity{};
};

void describe(Fields& fields, TargetRef& target);

} // namespace wits::logic
