// What two bodies that touch ask of each other.
#include "motion/crowd.hpp"

namespace wits {
namespace {

/// How far bodies may sink into each other, in metres. It is what lets one that has the right of way be felt.
constexpr float give = 0.085F;
/// The room that a body leaves for one that it gives way to.
constexpr float elbowRoom = 0.1F;
constexpr int deepestShove = 12;
constexpr Duration shoveLasts = Duration::seconds(0.25);
constexpr Duration wedgedAfter = Duration::seconds(0.3);

/// A claim, which is the weaker for each body that it has passed through as a shove.
struct Force {
    Claim claim;
    int depth;

    [[nodiscard]] bool beats(Force other) const {
        return anyOf(claim > other.claim, allOf(claim == other.claim, depth < other.depth));
    }
};

/// Hope spreads to all who wait, and a claim along a file.
void learnFrom(Encounter& encounter, const CrowdMember& other, float alike) {
    Standing& standing = encounter.standing;
    const bool hopeful = allOf(!other.player, anyOf(other.walks, other.depth > 0));
    standing.hopeAt.flicks = std::max(standing.hopeAt.flicks, hopeful ? other.hopeAt.flicks : longAgo.flicks);
    if (allOf(!other.fixed, other.claim > standing.claim, encounter.now < encounter.self.hopeAt + patience,
              alike > 0.6F, dot(encounter.self.course, other.claimWay) > sameFile)) {
        standing.claim = other.claim;
        standing.claimWay = other.claimWay;
    }
}

/// Whether a push that comes `head` on, from 0 to 1, reaches across a contact.
bool isFelt(const Contact& contact, Force shove, float head) {
    return allOf(head >= 0.1F, contact.gap <= choose(shove.depth > 0, elbowRoom / 2, 2 * elbowRoom),
                 shove.depth < deepestShove);
}

void giveWay(Encounter& encounter, Contact& contact, Force shove, Flat pushing) {
    const float head = -dot(pushing, contact.normal);
    contact.polite = contact.gap - elbowRoom * head;
    Standing& standing = encounter.standing;
    const Force passedOn{shove.claim, shove.depth + 1};
    if (allOf(encounter.shoved, !passedOn.beats({standing.shove, standing.shoveDepth}))) return;
    // Out of the way is to the side, more than it is backward.
    const float firstHand = choose(shove.depth > 0, 0, head);
    const float side = choose(dot(pushing.right(), contact.normal) < -0.02F, firstHand, -firstHand);
    standing.shove = passedOn.claim;
    standing.shoveDepth = static_cast<std::uint8_t>(passedOn.depth);
    standing.shoveWay = unit(pushing.right() * side - contact.normal);
    standing.shovedAt = encounter.now;
    encounter.shoved = true;
    encounter.wish = standing.shoveWay * (encounter.self.stride * firstHand);
}

/// For two that go the same way.
void queueUp(Encounter& encounter, Contact& contact) {
    const CrowdMember& self = encounter.self;
    const CrowdMember& other = *contact.other;
    const float behind = dot(contact.normal, self.course + other.course);
    const bool leads = anyOf(behind < 0, allOf(behind == 0, self.hash < other.hash));
    if (allOf(!leads, contact.gap < -0.6F * give, other.wedged, !self.fixed)) {
        // They have made an arch. Backing out of it takes a shove that outranks the rest of the file.
        giveWay(encounter, contact, {std::max(self.claim, other.claim) + 1, 0}, -contact.normal);
        return;
    }
    contact.polite = choose(leads, contact.most, contact.gap + give / 3 + 0.4F * dot(other.moved, contact.normal));
    Duration& freeAt = encounter.standing.freeAt;
    freeAt.flicks = allOf(!leads, contact.gap < elbowRoom) ? encounter.now.flicks : freeAt.flicks;
}

void settleWhoYields(Encounter& encounter, Contact& contact, float alike) {
    const CrowdMember& self = encounter.self;
    const CrowdMember& other = *contact.other;
    const bool neitherShoved = (self.depth | other.depth) == 0;
    const bool inOneFile = allOf(neitherShoved, self.force == other.force);
    if (allOf(neitherShoved, self.walks, other.walks, alike > choose(inOneFile, -0.5F, 0.2F))) {
        queueUp(encounter, contact);
        return;
    }

    const Force mine{inOneFile ? self.own : self.force, self.depth};
    const Force theirs{inOneFile ? other.own : other.force, other.depth};
    contact.polite = choose(allOf(mine.beats(theirs), !other.fixed), contact.most, contact.polite);
    const Force shove{other.force, other.depth};
    if (allOf(theirs.beats(mine), !self.fixed, isFelt(contact, shove, -dot(other.pushing, contact.normal))))
        giveWay(encounter, contact, shove, other.pushing);
}

bool shareAGoal(const CrowdMember& a, const CrowdMember& b) {
    return a.hasGoal && b.hasGoal && lengthSquared(a.goal - b.goal) < squared(a.radius + b.radius);
}

} // namespace

void showStanding(CrowdMember& member, const Standing& standing, Duration now) {
    const bool shoved = allOf(now <= standing.shovedAt + shoveLasts, standing.shove > standing.claim);
    member.own = standing.own;
    member.claim = standing.claim;
    member.force = shoved ? standing.shove : standing.claim;
    member.depth = static_cast<std::uint8_t>(standing.shoveDepth * static_cast<int>(shoved));
    member.pushing = choose(shoved, standing.shoveWay, unit(member.wanted));
    member.claimWay = standing.claimWay;
    member.hopeAt = standing.hopeAt;
    member.wedged = now > standing.freeAt + wedgedAfter;
}

void negotiate(Encounter& encounter) {
    const CrowdMember& self = encounter.self;
    for (Contact& contact : encounter.neighbours.contacts) {
        const CrowdMember& other = *contact.other;
        const bool otherStays = allOf(other.fixed, !other.walks);
        contact.most = std::max(0.F, contact.gap + give) * choose(otherStays, 1, 0.5F);
        // Unless it has the right of way, it comes no closer than touching, and undoes its half of any overlap.
        const float otherLeaves = std::max(0.F, dot(other.moved, contact.normal));
        contact.polite = choose(allOf(contact.gap < 0, !otherStays), std::min(0.F, contact.gap + 0.02F) / 2,
                                contact.gap + otherLeaves / 2);
        const float alike = dot(self.course, other.course);
        learnFrom(encounter, other, alike);
        if (anyOf(self.arrived, other.arrived) && shareAGoal(self, other)) {
            encounter.goalTaken |= other.arrived && contact.gap < elbowRoom;
        } else if (!otherStays) {
            settleWhoYields(encounter, contact, alike);
        }
    }
}

} // namespace wits
