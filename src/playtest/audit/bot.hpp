#pragma once

#include "playtest/audit/ground_survey.hpp"

namespace wits::playtest {

/// A player that an audit sets on one NPC, with the moves and queries that all tactics use. It acts only through
/// commands, so a recording of the world replays it.
class Bot {
public:
    /// The range in metres at which the bot opens fire.
    static constexpr float weaponRange = 30;
    /// Speeds in metres per second.
    static constexpr float runSpeed = 4.5F;

    Bot(World& world, const GroundSurvey& survey, Entity npc, std::uint64_t seed);

    [[nodiscard]] Duration now() const { return world_.now(); }
    [[nodiscard]] Vec3 position() const { return inspector.entities().position(slot()); }
    [[nodiscard]] float radius() const { return inspector.agentParams(slot()).radius; }
    [[nodiscard]] bool isWalking() const { return inspector.agent(slot())->followsPath(); }
    /// Returns whether both the bot and its NPC exist, and the NPC is alive. The other functions require this.
    [[nodiscard]] bool hasOpponent() const;
    /// Returns whether the bot's shots can hurt the NPC.
    [[nodiscard]] bool canHurtNpc() const;

    [[nodiscard]] Slot npcSlot() const { return inspector.entities().find(npc_); }
    [[nodiscard]] const Pose& npcPose() const { return inspector.entities().pose(npcSlot()); }
    [[nodiscard]] float distanceToNpc() const { return length(npcPose().position - position()); }
    /// Returns the distance between centres within which the NPC can strike the bot.
    [[nodiscard]] float npcReach() const;
    [[nodiscard]] bool npcCanReach(Vec3 point) const;

    /// Returns whether a bot at `from` could hit the NPC if that stood at `target`.
    [[nodiscard]] bool canShoot(Vec3 from, Vec3 target) const;
    [[nodiscard]] bool canShootFrom(Vec3 from) const { return canShoot(from, npcPose().position); }
    /// Returns whether a player could walk between a point and the NPC.
    [[nodiscard]] bool isOnNpcsGround(Vec3 point) const;
    /// Returns a random place on the NPC's ground that `accepts`, from `nearest` to `furthest` metres from the NPC.
    std::optional<Vec3> findPlace(float nearest, float furthest, const std::function<bool(Vec3)>& accepts);
    [[nodiscard]] Path pathFromNpc(Vec3 to) const { return world_.findPath(npcPose().position, to, radius()); }

    void send(Command command) { world_.send(std::move(command)); }
    void teleport(Vec3 to) { send(Teleport{self_, to, yawOf(npcPose().position - to)}); }
    void walk(Vec3 to, float speed) { send(Walk{self_, to, speed}); }
    void throwBottle(Vec3 at) { send(Throw{self_, at}); }
    /// Fires at most once a second, if it has a shot. At full `strength`, 16 hits kill the NPC.
    void shoot(float strength = 1);

    const world::WorldInspector inspector;
    const GroundSurvey& ground;
    Random random;

private:
    [[nodiscard]] Slot slot() const { return inspector.entities().find(self_); }

    World& world_;
    Entity self_;
    Entity npc_;
    Duration nextShot_;
};

/// Plays a tactic. It is called four times a second, and returns what the bot is doing.
enum class BotPhase : std::uint8_t {
    /// The bot is leading the NPC to where the tactic is played.
    luring,
    playing,
    finished,
};
using BotScript = std::function<BotPhase()>;

/// Something that players try.
struct BotTactic {
    std::string_view name;
    /// Whether the bot shoots, so that the tactic needs an NPC that it can hurt.
    bool shoots;
    /// How many different ways it is tried with each seed.
    int variations;
    /// Puts the bot in place and returns its script, which is empty if the level has no place for the tactic.
    /// `variation` counts on across seeds.
    BotScript (*start)(Bot& bot, int variation);
};

std::span<const BotTactic> botTactics();

} // namespace wits::playtest
