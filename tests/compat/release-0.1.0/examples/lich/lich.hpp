// A boss that has outgrown presets: it keeps a count, teleports and raises the dead. Its preset still gives it senses,
// a body and a weapon, and it still knows only what it has sensed.
#pragma once

#include <wits/wits.hpp>

struct Lich {
    /// Each lich has its own, and it is saved with the world.
    struct State {
        wits::Duration nextBlink;
        std::uint32_t blinks = 0;
        std::uint32_t raisings = 0;
    };

    static void think(wits::Mind& mind, State& state) {
        // One wave of skeletons for each third of its health that it loses.
        if (mind.health() < 1 - static_cast<float>(state.raisings + 1) / 3) raiseDead(mind, state);

        const wits::Spot* enemy = mind.enemy();
        if (enemy == nullptr) {
            mind.showState("brood");
            mind.moveTo(mind.home(), {.speed = mind.preset().move.walk});
            return;
        }
        mind.showState("duel");
        mind.stop();
        mind.face(enemy->position);
        if (mind.inReach(*enemy, 1) && mind.now() >= state.nextBlink) {
            blink(mind, state, enemy->position);
        } else if (mind.readyToShoot()) {
            mind.shoot(*enemy);
        }
    }

    static void blink(wits::Mind& mind, State& state, wits::Vec3 threat) {
        const std::optional<wits::Vec3> refuge = mind.fleePoint(threat, blinkDistance, 135);
        if (!refuge) return;
        if (state.blinks++ == 0) mind.say("Too slow.");
        mind.send(wits::Teleport{mind.self(), refuge});
        state.nextBlink = mind.now() + wits::Duration::seconds(5);
    }

    static void raiseDead(wits::Mind& mind, State& state) {
        mind.showPhase(static_cast<int>(++state.raisings));
        mind.say("Rise!");
        const wits::component::Brain minion{.preset = "melee", .squad = "Risen"};
        mind.send(
            wits::Spawn{{.name = "Risen " + std::to_string(state.raisings),
                         .transform = {mind.position()},
                         .components = {wits::component::Spawner{.count = 3, .components = {minion}, .radius = 3}}}});
    }

    static constexpr float blinkDistance = 8;
};
