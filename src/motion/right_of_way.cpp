// What two bodies that touch ask of each other, and the step that best meets it.
#include "motion/crowd.hpp"

namespace wits {
namespace {

/// How far bodies may sink into each other, in metres. It is what lets one that has the right of way be felt.
constexpr float give = 0.085F;
/// The room that a body leaves for one that it gives way to.
constexpr float elbowRoom = 0.06F;
constexpr std::uint8_t deepestShove = 12;
constexpr Duration shoveLasts = Duration::seconds(0.25);
constexpr Duration wedgedAfter = Duration::seconds(0.3);

bool isShoved(const Standing& standing, Duration now) {
    return now <= standing.shovedAt + shoveLasts && standing.shove > standing.claim;
}

Crowd::Force forceOf(const Standing& standing, Duration now) {
    return isShoved(standing, now) ? std::pair(standing.shove, -int{standing.shoveDepth})
                                   : std::pair(standing.claim, 0);
}

bool shareAGoal(const Crowd::Member& a, const Crowd::Member& b) {
    return a.hasGoal && b.hasGoal && lengthSquared(a.goal - b.goal) < squared(a.radius + b.radius);
}

} // namespace

void Crowd::negotiate(Encounter& encounter, Contact& contact) const {
    const Member& self = encounter.self;
    const Member& other = *contact.other;
    const bool otherStays = other.fixed && other.course == Vec3{};
    contact.most = std::max(0.F, contact.gap + give) * (otherStays ? 1 : 0.5F);
    // Unless it has the right of way, it comes no closer than touching, and undoes its half of any overlap.
    const float otherLeaves = std::max(0.F, dot(other.moved, contact.normal));
    contact.polite =
        contact.gap < 0 && !otherStays ? std::min(0.F, contact.gap + 0.02F) / 2 : contact.gap + otherLeaves / 2;
    if (!other.player) learnFrom(encounter, other);

    if (shareAGoal(self, other) && (self.arrived || other.arrived)) {
        encounter.step.goalTaken |= other.arrived && contact.gap < elbowRoom;
    } else if (!otherStays) {
        settleWhoYields(encounter, contact);
    }
}

/// Hope spreads to all who wait, and a claim along a file.
void Crowd::learnFrom(Encounter& encounter, const Member& other) const {
    const Member& self = encounter.self;
    Standing& standing = encounter.step.standing;
    if (other.course != Vec3{} || isShoved(other.standing, stage_.now()))
        standing.hopeAt = std::max(standing.hopeAt, other.standing.hopeAt);
    if (other.fixed || other.standing.claim <= standing.claim || stage_.now() >= self.standing.hopeAt + patience)
        return;
    if (dot(self.course, other.course) > 0.6F && dot(self.course, other.standing.claimWay) > sameFile) {
        standing.claim = other.standing.claim;
        standing.claimWay = other.standing.claimWay;
    }
}

void Crowd::settleWhoYields(Encounter& encounter, Contact& contact) const {
    const Member& self = encounter.self;
    const Member& other = *contact.other;
    Force mine = forceOf(self.standing, stage_.now());
    Force theirs = forceOf(other.standing, stage_.now());
    if (mine.second == 0 && theirs.second == 0) {
        const bool bothWalk = self.course != Vec3{} && other.course != Vec3{};
        if (bothWalk && dot(self.course, other.course) > (mine == theirs ? -0.5F : 0.2F)) {
            queueUp(encounter, contact);
            return;
        }
        if (mine == theirs) std::tie(mine.first, theirs.first) = std::pair(self.standing.own, other.standing.own);
    }
    if (mine > theirs && !other.fixed) contact.polite = contact.most;
    if (theirs > mine && !self.fixed) giveWay(encounter, contact, forceOf(other.standing, stage_.now()));
}

/// For two that go the same way.
void Crowd::queueUp(Encounter& encounter, Contact& contact) const {
    const Member& self = encounter.self;
    const Member& other = *contact.other;
    const float behind = dot(contact.normal, self.course + other.course);
    if (behind < 0 || (behind == 0 && self.entity < other.entity)) {
        contact.polite = contact.most;
    } else if (contact.gap < -0.6F * give && stage_.now() > other.standing.freeAt + wedgedAfter && !self.fixed) {
        // They have made an arch. Backing out of it takes a shove that outranks the rest of the file.
        giveWay(encounter, contact, {std::max(self.standing.claim, other.standing.claim) + 1, 0});
    } else {
        contact.polite = contact.gap + give / 3 + 0.4F * dot(other.moved, contact.normal);
        if (contact.gap < elbowRoom) encounter.step.standing.freeAt = stage_.now();
    }
}

void Crowd::giveWay(Encounter& encounter, Contact& contact, Force shove) const {
    const Member& self = encounter.self;
    const Member& other = *contact.other;
    const auto [force, weakening] = shove;
    const Vec3 pushing =
        weakening < 0 ? other.standing.shoveWay : (force > other.standing.claim ? -contact.normal : unit(other.wanted));
    const float head = -dot(pushing, contact.normal);
    if (head < 0.1F || contact.gap > (weakening < 0 ? elbowRoom / 2 : 2 * elbowRoom) || -weakening >= deepestShove)
        return;

    contact.polite = contact.gap - elbowRoom * head;
    Standing& standing = encounter.step.standing;
    if (encounter.shoved && std::pair(force, weakening - 1) <= forceOf(standing, stage_.now())) return;
    // Out of the way is to the side, more than it is backward.
    const Vec3 right{-pushing.z, 0, pushing.x};
    const Vec3 aside = dot(right, contact.normal) < -0.02F ? right : -right;
    standing.shove = force;
    standing.shoveDepth = static_cast<std::uint8_t>(1 - weakening);
    standing.shoveWay = unit(aside * (weakening < 0 ? 0 : head) - contact.normal);
    standing.shovedAt = stage_.now();
    encounter.shoved = true;
    encounter.wish = standing.shoveWay * (weakening < 0 ? 0 : self.stride * head);
}

/// The step nearest to `wish` that its neighbours and the walls allow.
Vec3 Crowd::attempt(const Encounter& encounter, Vec3 wish) const {
    const Member& self = encounter.self;
    const auto keepWithin = [&](float Contact::* limit) {
        for (int pass = 0; pass < 3; ++pass) {
            bool changed = false;
            for (const Contact& contact : encounter.contacts) {
                const float excess = dot(wish, contact.normal) - contact.*limit;
                if (excess > 1e-6F) wish -= contact.normal * excess;
                changed |= excess > 1e-6F;
            }
            if (!changed) break;
        }
        wish = clampLength(wish, self.stride);
    };
    keepWithin(&Contact::polite);
    keepWithin(&Contact::most);
    if (lengthSquared(wish) < 1e-8F) return {};

    const Vec3 slid = flat(ways_->slide(self.position, self.position + wish, self.radius) - self.position);
    const Vec3 moved = clampLength(slid, self.stride);
    float share = 1;
    for (const Contact& contact : encounter.contacts) {
        const float closes = dot(moved, contact.normal);
        if (closes > contact.most + 1e-4F) share = std::min(share, contact.most / closes);
    }
    if (share == 1 && moved == slid) return moved;
    // Part of a glide round a corner would cut it.
    const Vec3 end = self.position + moved * share;
    const Vec3 freed = flat(ways_->slide(end, end, self.radius) - self.position);
    return clampLength(freed, self.stride);
}

Vec3 Crowd::bestMove(const Encounter& encounter) const {
    const Member& self = encounter.self;
    const auto rudeness = [&](Vec3 move) {
        float sum = 0;
        for (const Contact& contact : encounter.contacts)
            sum += std::max(0.F, dot(move, contact.normal) - contact.polite);
        return sum;
    };
    Vec3 best = attempt(encounter, encounter.wish);
    // Shoved against a wall, it looks for another way out.
    if (encounter.shoved && lengthSquared(best) < squared(self.stride / 4) && rudeness(best) > elbowRoom / 2) {
        const Vec3 way = encounter.step.standing.shoveWay * self.stride;
        for (const Vec3 turned : {way, Vec3{-way.z, 0, way.x}, Vec3{way.z, 0, -way.x}}) {
            const Vec3 move = attempt(encounter, turned);
            if (rudeness(move) < rudeness(best) - 1e-4F) best = move;
        }
    }
    return self.position + best;
}

} // namespace wits
