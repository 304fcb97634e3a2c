#pragma once

#include <array>
#include <cstdint>

namespace wits::lua {

/// The functions of a Lua brain that the library calls. The numeric values are part of the save format.
enum class Hook : std::uint8_t {
    think = 0,
    activate = 1,
    deactivate = 2,
    death = 3,
    attacked = 4,
    damage = 5,
    speech = 6,
    entered = 7,
    left = 8,
    moved = 9,
};

struct HookTraits {
    /// The function's key in the brain's table.
    const char* name;
    /// The value of `event.type` that the hook receives.
    const char* type;
    /// A full mailbox drops the event with the lowest priority.
    int priority;
};

inline constexpr std::array<HookTraits, 10> hookTraits{{
    {"think", "", 0},
    {"on_activate", "activate", 4},
    {"on_deactivate", "deactivate", 4},
    {"on_death", "death", 4},
    {"on_attacked", "attacked", 3},
    {"on_damage", "damage", 3},
    {"on_speech_heard", "speechheard", 2},
    {"on_mobile_entered_range", "mobileenteredrange", 1},
    {"on_mobile_left_range", "mobileleftrange", 1},
    {"on_mobile_moved", "mobilemoved", 0},
}};

constexpr const HookTraits& traitsOf(Hook hook) {
    return hookTraits[static_cast<std::size_t>(hook)];
}

} // namespace wits::lua
