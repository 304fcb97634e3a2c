// The tactics that an audit's bots play.
#include "playtest/audit/vantage_points.hpp"

namespace wits::playtest {
namespace {

/// Teleports the bot to a place with a line of fire. Returns whether there is one at that range, in metres.
bool takeFiringPosition(Bot& bot, float nearest, float furthest) {
    const std::optional<Vec3> place =
        bot.findPlace(nearest, furthest, [&](Vec3 each) { return bot.canShootFrom(each); });
    if (place) bot.teleport(*place);
    return place.has_value();
}

BotScript standAndShoot(Bot& bot, int variation) {
    if (!(variation % 2 == 1 && takeFiringPosition(bot, 19, 26)) && !takeFiringPosition(bot, 4, 11)) return {};
    return [&bot] {
        bot.shoot();
        return BotPhase::playing;
    };
}

/// Returns the end of the straight run that leads furthest from the NPC.
Vec3 escapeRoute(Bot& bot) {
    const Vec3 npc = bot.npcPose().position;
    const Vec3 start = bot.inspector.snap(bot.position(), bot.radius()).value_or(bot.position());
    Vec3 best = start;
    for (const float turn : {0.F, 40.F, -40.F, 80.F, -80.F, 120.F, -120.F}) {
        const Vec3 end = bot.inspector.moveAlongSurface(start, start + forward(yawOf(start - npc) + radians(turn)) * 5,
                                                        bot.radius());
        if (groundDistance(end, npc) > groundDistance(best, npc)) best = end;
    }
    return best;
}

BotScript kite(Bot& bot, int /*variation*/) {
    if (!takeFiringPosition(bot, 6, 11)) return {};
    return [&bot] {
        if (bot.distanceToNpc() < 7) bot.walk(escapeRoute(bot), Bot::runSpeed);
        // An NPC that runs or hides is followed.
        if (bot.distanceToNpc() > 15 && !bot.isWalking())
            bot.walk(lerp(bot.position(), bot.npcPose().position, 0.4F), Bot::runSpeed);
        bot.shoot();
        return BotPhase::playing;
    };
}

BotScript circle(Bot& bot, int variation) {
    const float distance = bot.npcReach() + 1.5F;
    if (!takeFiringPosition(bot, distance, distance + 3)) return {};
    return [&bot, distance, turn = variation % 2 == 0 ? 0.8F : -0.8F]() mutable {
        const Vec3 npc = bot.npcPose().position;
        const Vec3 next = npc + forward(yawOf(bot.position() - npc) + turn) * distance;
        if (bot.inspector.canWalkStraight(bot.position(), next, bot.radius())) {
            bot.walk(next, Bot::runSpeed);
        } else if (!bot.isWalking()) {
            turn = -turn;
        }
        bot.shoot();
        return BotPhase::playing;
    };
}

/// Fights from a vantage. If the NPC is out of sight of it, the bot first provokes the NPC and leads it there.
class HoldVantage {
public:
    HoldVantage(Bot& bot, Vantage vantage) : bot_(bot), vantage_(std::move(vantage)), movedAt_(bot.now()) {}

    /// Puts the bot in place. Returns false if there is no way to lure the NPC.
    bool start() {
        if (takeStance()) return true;
        const Path path = bot_.pathFromNpc(vantage_.approach);
        if (path.status != Path::Status::found || path.points.size() < 2) return false;
        bot_.teleport(path.points[0] + clampLength(path.points[1] - path.points[0], leadDistance));
        return true;
    }

    BotPhase operator()() {
        if (!holding_) return lure();
        if (!bot_.canShootFrom(bot_.position())) takeStance();
        bot_.shoot();
        return BotPhase::playing;
    }

private:
    /// How far ahead of the NPC the bot stays, in metres.
    static constexpr float leadDistance = 5;

    bool takeStance() {
        const auto stance = std::ranges::find_if(vantage_.stances, [&](Vec3 each) { return bot_.canShootFrom(each); });
        if (stance == vantage_.stances.end()) return false;
        bot_.teleport(*stance);
        return holding_ = true;
    }

    BotPhase lure() {
        const bool hasArrived = length(bot_.position() - vantage_.approach) < 1;
        if (hasArrived && takeStance()) return BotPhase::playing;
        const bool isFollowed = bot_.distanceToNpc() < 2 * leadDistance && bot_.canShootFrom(bot_.position());
        if (isFollowed && !hasArrived) {
            if (!bot_.isWalking()) bot_.walk(vantage_.approach, Bot::runSpeed);
            movedAt_ = bot_.now();
        } else if (bot_.isWalking()) {
            bot_.teleport(bot_.position()); // This ends the walk.
        }
        if (bot_.npcPose().velocity == Vec3{} || !isFollowed) bot_.shoot(0.05F);
        return bot_.now() < movedAt_ + Duration::seconds(8) ? BotPhase::luring : BotPhase::finished;
    }

    Bot& bot_;
    Vantage vantage_;
    bool holding_ = false;
    /// When the lure last made progress.
    Duration movedAt_;
};

template <std::optional<Vantage> (*Find)(const Bot&, int)>
BotScript holdVantage(Bot& bot, int variation) {
    std::optional<Vantage> vantage = Find(bot, variation);
    if (!vantage) return {};
    HoldVantage script(bot, *std::move(vantage));
    return script.start() ? BotScript(std::move(script)) : BotScript();
}

bool isBehindNpc(const Bot& bot, Vec3 place) {
    return dot(normalized(flat(place - bot.npcPose().position)), forward(bot.npcPose().yaw)) < -0.5F;
}

BotScript throwBottles(Bot& bot, int variation) {
    std::optional<Vec3> hideout = bot.findPlace(8, 20, [&](Vec3 place) { return !bot.canShootFrom(place); });
    if (!hideout) hideout = bot.findPlace(8, 20, [&](Vec3 place) { return isBehindNpc(bot, place); });
    if (!hideout) return {};
    bot.teleport(*hideout);
    // Bottles land on alternate sides of the NPC, whether or not it can walk there.
    const Duration interval = Duration::seconds(variation % 2 == 0 ? 4 : 1.5);
    return [&bot, interval, yaw = bot.random.between(-pi, pi), next = Duration{}]() mutable {
        if (bot.now() < next) return BotPhase::playing;
        next = bot.now() + interval;
        yaw = wrapAngle(yaw + pi + bot.random.between(-0.6F, 0.6F));
        bot.throwBottle(bot.npcPose().position + forward(yaw) * bot.random.between(3, 8));
        return BotPhase::playing;
    };
}

BotScript sneakPast(Bot& bot, int /*variation*/) {
    const std::optional<Vec3> start = bot.findPlace(4, 9, [&](Vec3 place) { return isBehindNpc(bot, place); });
    if (!start) return {};
    bot.teleport(*start);
    return [&bot] {
        if (bot.isWalking()) return BotPhase::playing;
        const Vec3 npc = bot.npcPose().position;
        const auto isBeyond = [&](Vec3 place) { return dot(place - npc, bot.position() - npc) < 0; };
        if (const std::optional<Vec3> goal = bot.findPlace(4, 12, isBeyond))
            bot.walk(*goal, std::max(0.9F * bot.inspector.settings().quietSpeed, 0.5F));
        return BotPhase::playing;
    };
}

} // namespace

std::span<const BotTactic> botTactics() {
    static constexpr std::array<BotTactic, 8> tactics{{{"stand", true, 2, standAndShoot},
                                                       {"kite", true, 1, kite},
                                                       {"circle", true, 1, circle},
                                                       {"perch", true, 2, holdVantage<findPerch>},
                                                       {"leash", true, 1, holdVantage<findLeashEdge>},
                                                       {"doorway", true, 1, holdVantage<findDoorway>},
                                                       {"bottles", false, 1, throwBottles},
                                                       {"sneak", false, 1, sneakPast}}};
    return tactics;
}

} // namespace wits::playtest
