#pragma once

#include "model/component_pool.hpp"
#include "script/actor.hpp"
#include "wits/events.hpp"

namespace wits::lua {

/// Turns what happens in a world into letters for its scripted characters.
class Post {
public:
    Post(System& owner, const ScriptWorld& world, Census& census, SparseSet<Actor>& actors)
        : world_(world), census_(census), actors_(actors), lastSeen_(owner, {}, nullptr) {}

    /// Whether it runs a brain here, and is alive and active.
    [[nodiscard]] bool isListening(const Actor& actor) const;
    /// Does nothing if its brain has no hook for that.
    void send(Actor& actor, Letter letter) const;

    /// Posts the blows and the speech among the step's events, from where it left off.
    void sortEvents();
    /// The same for the last time in a step.
    void endStep();
    /// Tells each brain who has entered its range, moved in it or left it.
    void compareRanges();
    /// The entity may be gone.
    void touch(Slot slot);

    void serialize(Archive& archive, SerializeScope scope);

private:
    [[nodiscard]] Letter letterAbout(Hook hook, Entity who) const;
    void postBlow(const Event& event);
    void postSpeech(const Event& event);
    void compareRange(Actor& actor, const Mobile& self);
    void postMove(Actor& actor, Hook hook, Entity who, const Mobile* from, const Mobile* to) const;

    const ScriptWorld& world_;
    Census& census_;
    SparseSet<Actor>& actors_;
    std::size_t sorted_ = 0;
    /// Where each was at the last comparison, which is where one who enters has come from. Kept only while some brain
    /// has a range hook.
    ComponentPool<Mobile> lastSeen_;
    std::vector<Mobile> before_;
};

} // namespace wits::lua
