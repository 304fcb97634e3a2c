// What two bodies that touch ask of each other.
#include "core/random.hpp"
#include "motion/crowd.hpp"

namespace wits::motion {
namespace {

/// How far bodies may sink into each other, in metres. It is what lets one that has the right of way be felt.
constexpr float give = 0.085F;
/// The room that a body leaves for one that it gives way to.
constexpr float elbowRoom = 0.1F;
constexpr int deepestShove = 12;

/// Of two on one point, each has a way of its own to leave by.
Vec2 wayOut(const CrowdMember& member) {
    return Vec2::of(forward(2 * pi * unitOf(hashCombine(static_cast<std::uint32_t>(member.marks) >> 8U, 0))));
}

Mask shareAGoal(const Member4& a, const Member4& b) {
    const Float4 above = a.goalHeight - b.goalHeight;
    const Float4 radii = a.radius + b.radius;
    return a.is(Mark::hasGoal) & b.is(Mark::hasGoal) & (lengthSquared(a.goal - b.goal) + above * above < radii * radii);
}

} // namespace

struct Encounter::Contact : Limit {
    const Member4& other;
    Mask present;
    /// Negative for an overlap.
    Float4 gap;
    /// The cosine of the angle between their courses.
    Float4 alike;
    Mask otherStays;
};

[[gnu::always_inline]] inline Encounter::Contact Encounter::contactWith(const Member4& other, const Others& touching,
                                                                        Float4 distance) const {
    const Flat4 apart = other.position - self_.position;
    const Float4 gap = distance - (self_.radius + other.radius);
    Flat4 normal = apart * (1.F / maxOf(distance, 1e-4F));
    forEachLane(touching.present & (distance < 1e-4F), [&](std::size_t lane) {
        setLane(normal, lane, normalized(wayOut(*touching.members[lane]) - wayOut(*quartet_[lane])));
    });
    const Mask otherStays = other.is(Mark::fixed) & ~other.is(Mark::walks);
    const Float4 most = maxOf(gap + give, 0.F) * select(otherStays, Float4(1.F), 0.5F);
    // Unless it has the right of way, it comes no closer than touching, and undoes its half of any overlap.
    const Float4 otherLeaves = maxOf(dot(other.moved, normal), 0.F);
    const Float4 polite = select((gap < 0.F) & ~otherStays, minOf(gap + 0.02F, 0.F) * 0.5F, gap + otherLeaves * 0.5F);
    return {{normal, most, polite}, other, touching.present, gap, dot(self_.course, other.course), otherStays};
}

/// A claim spreads along a file.
[[gnu::always_inline]] inline void Encounter::learnFrom(const Contact& contact) {
    const Member4& other = contact.other;
    const Mask joins = contact.present & ~other.is(Mark::fixed) & (other.claim > claim_) & self_.is(Mark::hopeful) &
                       (contact.alike > 0.6F) & (dot(self_.course, other.claimWay) > sameFile);
    claim_ = select(joins, other.claim, claim_);
    claimWay_ = select(joins, other.claimWay, claimWay_);
}

/// For two that go the same way. Answers with those that are behind.
[[gnu::always_inline]] inline Mask Encounter::queueUp(Contact& contact, Mask queued) const {
    const Member4& other = contact.other;
    const Float4 behind = dot(contact.normal, self_.course + other.course);
    const Mask leads = (behind < 0.F) | ((behind == 0.F) & (self_.marks < other.marks));
    const Float4 following = contact.gap + give / 3 + 0.4F * dot(other.moved, contact.normal);
    contact.polite = select(queued, select(leads, contact.most, following), contact.polite);
    return queued & ~leads;
}

/// For two that do not. Answers with those that must yield.
[[gnu::always_inline]] inline Mask Encounter::contest(Contact& contact, Mask rivals, Mask inOneFile) const {
    const Member4& other = contact.other;
    const Force mine{select(inOneFile, self_.own, self_.force), self_.depth};
    const Force theirs{select(inOneFile, other.own, other.force), other.depth};
    contact.polite = select(rivals & mine.beats(theirs) & ~other.is(Mark::fixed), contact.most, contact.polite);
    const Float4 reach = select(other.depth > 0, Float4(elbowRoom / 2), 2 * elbowRoom);
    const Mask felt =
        (dot(other.pushing, contact.normal) <= -0.1F) & (contact.gap <= reach) & (other.depth < deepestShove);
    return rivals & theirs.beats(mine) & ~self_.is(Mark::fixed) & felt;
}

[[gnu::always_inline]] inline void Encounter::giveWay(Contact& contact, Mask yields, const Force& shove,
                                                      Flat4 pushing) {
    const Float4 head = -dot(pushing, contact.normal);
    contact.polite = select(yields, contact.gap - elbowRoom * head, contact.polite);

    const Force passedOn{shove.claim, shove.depth + 1};
    const Mask strongest = yields & (~shoved_ | passedOn.beats(shove_));
    // Out of the way is to the side, more than it is backward.
    const Float4 firstHand = select(shove.depth > 0, Float4(0.F), head);
    const Float4 side = select(dot(pushing.right(), contact.normal) < -0.02F, firstHand, -firstHand);
    shove_ = {select(strongest, passedOn.claim, shove_.claim), select(strongest, passedOn.depth, shove_.depth)};
    shoveWay_ = select(strongest, pushing.right() * side - contact.normal, shoveWay_);
    haste_ = select(strongest, firstHand, haste_);
    shoved_ = shoved_ | yields;
}

WITS_FOR_EACH_PROCESSOR void Encounter::negotiate(const Member4& other, const Others& touching, Float4 distance) {
    Contact contact = contactWith(other, touching, distance);
    // Hope spreads to all who wait.
    for (std::size_t lane = 0; lane < 4; ++lane) {
        const std::int64_t hope =
            select(laneOf(touching.present, lane) != 0, touching.members[lane]->hopeAt.flicks, distantPast.flicks);
        hopeAt_[lane].flicks = std::max(hopeAt_[lane].flicks, hope);
    }
    learnFrom(contact);

    const Mask gathering =
        contact.present & (self_.is(Mark::arrived) | other.is(Mark::arrived)) & shareAGoal(self_, other);
    goalTaken_ = goalTaken_ | (gathering & other.is(Mark::arrived) & (contact.gap < elbowRoom));
    const Mask atIssue = contact.present & ~gathering & ~contact.otherStays;
    const Mask neitherShoved = (self_.depth | other.depth) == 0;
    const Mask inOneFile = neitherShoved & (self_.force == other.force);
    const Mask queued = atIssue & neitherShoved & self_.is(Mark::walks) & other.is(Mark::walks) &
                        (contact.alike > select(inOneFile, Float4(-0.5F), 0.2F));
    // One that cannot yield, since it is pinned between the one that shoves it and a wall, makes an arch too.
    const Mask follows = queueUp(contact, queued);
    const Mask pins =
        atIssue & (self_.depth == 0) & (other.depth > 0) & (self_.force == other.force) & self_.is(Mark::wedged);
    const Mask arched =
        (follows | pins) & (contact.gap < -0.6F * give) & other.is(Mark::wedged) & ~self_.is(Mark::fixed);
    free_ = free_ | (follows & ~arched & (contact.gap < elbowRoom));
    const Mask beaten = contest(contact, atIssue & ~queued, inOneFile);

    // Backing out of an arch takes a shove that outranks the rest of the file.
    Claim4 overFile = select(self_.claim > other.claim, self_.claim, other.claim);
    overFile.lot = overFile.lot + 1;
    // So does getting out of another body, as when many are spawned on one point.
    const Mask buried =
        contact.present & (contact.gap < -give - 0.015F) & ~self_.is(Mark::fixed) & ~other.is(Mark::fixed);
    const Mask backsOut = arched | buried;
    const Claim4 backing = select(buried, Claim4{makingRoom.seniority, makingRoom.lot}, overFile);
    giveWay(contact, backsOut | beaten, {select(backsOut, backing, other.force), ~backsOut & other.depth},
            select(backsOut, -contact.normal, other.pushing));
    const auto ifTouching = [&](Float4 value) { return select(contact.present, value, 0.F); };
    leeway_.add({{ifTouching(contact.normal.x), ifTouching(contact.normal.z)},
                 ifTouching(contact.most),
                 ifTouching(contact.polite)});
}

void Encounter::update(Standing& standing, std::size_t lane, Duration now) const {
    standing.claim = laneOf(claim_, lane);
    standing.claimWay = laneOf(claimWay_, lane);
    standing.hopeAt.flicks = std::max(standing.hopeAt.flicks, hopeAt_[lane].flicks);
    standing.freeAt.flicks = laneOf(free_, lane) != 0 ? now.flicks : standing.freeAt.flicks;
    if (!shoved(lane)) return;
    standing.shove = laneOf(shove_.claim, lane);
    standing.shoveDepth = static_cast<std::uint8_t>(laneOf(shove_.depth, lane));
    standing.shoveWay = laneOf(shoveWay_, lane);
    standing.shovedAt = now;
}

} // namespace wits::motion
