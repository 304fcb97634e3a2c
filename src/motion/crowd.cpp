// The step that best meets what a body wants, and what its neighbours and the walls allow.
#include "motion/crowd.hpp"

namespace wits {
namespace {

/// Aims past the side of the threat that it is already nearer to passing on; and keeps right if that is even.
Flat sidestep(const CrowdMember& self, const CrowdMember& other) {
    const Flat apart = other.position - self.position;
    const float nearness = 1 / std::max(length(apart), 1e-3F);
    const Flat toward = apart * nearness;
    const Flat closing = self.wanted - other.moved * other.heeded;
    const float side = choose(dot(toward.right(), closing) > -0.05F * length(closing), 1, -1);
    const float sine = std::min(0.95F, (self.radius + other.radius + 0.05F) * nearness);
    const Flat tangent = toward * std::sqrt(1 - squared(sine)) + toward.right() * (side * sine);
    // The other does half of it, if it is walking too.
    const float share = choose(allOf(other.walks, !other.player), 0.5F, 1);
    return unit(self.wanted + (tangent * dot(closing, tangent) - closing) * share) * length(self.wanted);
}

/// The most by which a move goes past any contact's limit.
template <float Contact::* Limit>
float excessOf(Flat move, std::span<const Contact> contacts) {
    float most = 0;
    for (const Contact& contact : contacts) most = std::max(most, dot(move, contact.normal) - contact.*Limit);
    return most;
}

template <float Contact::* Limit>
Flat keepWithin(Flat wish, std::span<const Contact> contacts, float stride) {
    for (int pass = 0; pass < 3; ++pass) {
        for (const Contact& contact : contacts)
            wish = wish - contact.normal * std::max(0.F, dot(wish, contact.normal) - contact.*Limit);
        if (excessOf<Limit>(wish, contacts) <= 1e-6F) break;
    }
    return clampLength(wish, stride);
}

/// The step nearest to `wish` that its neighbours and the walls allow.
Flat attempt(const Encounter& encounter, Ways& ways, Flat wish) {
    const CrowdMember& self = encounter.self;
    const std::span<const Contact> contacts = encounter.neighbours.contacts;
    wish = keepWithin<&Contact::polite>(wish, contacts, self.stride);
    const bool allowed = excessOf<&Contact::most>(wish, contacts) <= 1e-6F;
    if (!allowed) wish = keepWithin<&Contact::most>(wish, contacts, self.stride);
    if (lengthSquared(wish) < 1e-8F) return {};

    const Vec3 start = raised(self.position.level(), self.floor);
    const Vec3 aim = start + wish.level();
    const Flat reached = Flat::of(ways.slide(start, aim, self.radius));
    if (allowed && reached == Flat::of(aim)) return wish;

    const Flat moved = clampLength(reached - self.position, self.stride);
    float share = 1;
    for (const Contact& contact : contacts) {
        const float closes = dot(moved, contact.normal);
        if (closes > contact.most + 1e-4F) share = std::min(share, contact.most / closes);
    }
    if (share == 1 && moved == reached - self.position) return moved;
    // Part of a glide round a corner would cut it.
    const Vec3 end = start + moved.level() * share;
    return clampLength(Flat::of(ways.slide(end, end, self.radius)) - self.position, self.stride);
}

Flat bestMove(const Encounter& encounter, Ways& ways) {
    constexpr float noticeablyRude = 0.03F;
    const auto rudeness = [&](Flat move) {
        float sum = 0;
        for (const Contact& contact : encounter.neighbours.contacts)
            sum += std::max(0.F, dot(move, contact.normal) - contact.polite);
        return sum;
    };
    const float stride = encounter.self.stride;
    Flat best = attempt(encounter, ways, encounter.wish);
    // Squeezed from several sides, one that has nowhere to go would rock between them for ever.
    if (allOf(encounter.wish.zero(), !encounter.shoved) && rudeness(best) > rudeness({}) - 1e-4F) return {};
    if (!allOf(encounter.shoved, lengthSquared(best) < squared(stride / 4))) return best;
    float least = rudeness(best);
    if (least <= noticeablyRude) return best;
    // Shoved against a wall, it looks for another way out.
    const Flat way = encounter.standing.shoveWay * stride;
    for (const Flat turned : {way, way.right(), -way.right()}) {
        const Flat move = attempt(encounter, ways, turned);
        if (const float rude = rudeness(move); rude < least - 1e-4F) std::tie(best, least) = std::pair(move, rude);
    }
    return best;
}

} // namespace

Vec3 stepAmong(Encounter& encounter, Ways& ways) {
    const CrowdMember& self = encounter.self;
    if (encounter.neighbours.threat != nullptr) encounter.wish = sidestep(self, *encounter.neighbours.threat);
    negotiate(encounter);
    const Flat move = bestMove(encounter, ways);
    if (lengthSquared(move) > squared(0.1F * self.stride)) encounter.standing.freeAt = encounter.now;
    const Vec3 end = raised((self.position + move).level(), self.floor);
    return move.zero() ? end : ways.underfoot(end, self.radius);
}

} // namespace wits
