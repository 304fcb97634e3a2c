// Who is near whom, and steering round those ahead.
#include "motion/crowd.hpp"

#include "core/prefetch.hpp"

namespace wits {
namespace {

/// Bodies this close count as touching, in metres.
constexpr float touchingGap = 0.25F;
/// How far ahead a body looks for others, in metres beyond their radii.
constexpr float lookAhead = 1.2F;
constexpr float foresightSeconds = 0.8F;

} // namespace

void Crowd::clear(std::size_t bodies) {
    members_.clear();
    members_.reserve(bodies);
    steps_.clear();
    steps_.reserve(bodies);
    nearby_.clear();
    widest_ = 0;
}

std::uint32_t Crowd::add(const Member& member) {
    const auto index = static_cast<std::uint32_t>(members_.size());
    members_.push_back(member);
    nearby_.add(member.position, index);
    widest_ = std::max(widest_, member.radius);
    return index;
}

void Crowd::resolve(float seconds) {
    stepOf_.assign(members_.size(), unhindered);
    if (ways_ == nullptr || members_.size() < 2) return;
    foresight_ = foresightSeconds / seconds;
    nearby_.sort(2);
    // A copy in the order of the grid keeps each body's neighbours in the cache.
    const std::span<const Nearby::Point> points = nearby_.points();
    sorted_.resize(points.size());
    for (std::size_t place = 0; place < points.size(); ++place) {
        if (place + 2 * prefetchAhead < points.size()) prefetch(&members_[points[place + 2 * prefetchAhead].item]);
        sorted_[place] = members_[points[place].item];
    }
    for (const Nearby::Point& point : points) {
        const Member& self = sorted_[&point - points.data()];
        const bool moving = self.wanted != Vec3{};
        if (self.fixed && !moving) continue;
        Encounter encounter{self};
        const float range = self.radius + widest_ + (moving ? lookAhead : touchingGap);
        nearby_.within(self.position, range, [&](const Nearby::Point& near, float squaredDistance) {
            if (near.item != point.item) meet(encounter, sorted_[&near - points.data()], squaredDistance);
        });
        if (encounter.contacts.empty() && encounter.threat == nullptr) continue;

        encounter.wish = self.wanted;
        encounter.step.standing = self.standing;
        if (encounter.threat != nullptr) sidestep(encounter);
        for (Contact& contact : encounter.contacts) negotiate(encounter, contact);
        encounter.step.to = bestMove(encounter);
        if (lengthSquared(encounter.step.to - self.position) > squared(0.1F * self.stride))
            encounter.step.standing.freeAt = stage_.now();
        stepOf_[point.item] = static_cast<std::uint32_t>(steps_.size());
        steps_.push_back(encounter.step);
    }
}

void Crowd::meet(Encounter& encounter, const Member& other, float squaredDistance) const {
    const Member& self = encounter.self;
    const float above = other.position.y - self.position.y;
    if (above >= self.height || -above >= other.height) return; // On another storey.
    if (self.wanted != Vec3{}) foresee(encounter, other, squaredDistance);

    const float radii = self.radius + other.radius;
    const float touching = std::min(std::max(touchingGap, 2 * std::max(self.stride, other.stride)), lookAhead);
    if (squaredDistance >= squared(radii + touching)) return;
    const float distance = std::sqrt(squaredDistance);
    Contact contact{&other, flat(other.position - self.position) / std::max(distance, 1e-4F), distance - radii};
    if (distance < 1e-4F) { // On one point, each has a way of its own to leave by.
        const auto wayOut = [](const Member& each) { return forward(2 * pi * unitOf(mix(each.entity.id, 0))); };
        contact.normal = unit(wayOut(other) - wayOut(self));
    }
    encounter.contacts.insertSorted(contact, [](const Contact& a, const Contact& b) { return a.gap < b.gap; });
}

void Crowd::foresee(Encounter& encounter, const Member& other, float squaredDistance) const {
    const Member& self = encounter.self;
    // A player's pace is not read: one that is out of sight must matter only as a body in the way.
    const Vec3 closing = other.player ? self.wanted : self.wanted - other.moved;
    const Vec3 apart = flat(other.position - self.position);
    const float approach = dot(apart, closing);
    if (approach <= 0 || dot(apart, self.wanted) <= 0) return;
    const float steps = approach / lengthSquared(closing);
    const float radii = self.radius + other.radius;
    if (squaredDistance - approach * steps >= squared(radii)) return; // It will pass clear.
    if (dot(self.course, other.course) > 0.5F && squaredDistance < squared(radii + touchingGap)) return; // A queue.
    if (std::sqrt(squaredDistance) - radii > self.ahead || steps > foresight_ + radii / self.stride) return;
    if (encounter.threat != nullptr && encounter.threatIn <= steps) return;
    encounter.threat = &other;
    encounter.threatIn = steps;
}

/// Aims past the side of the threat that it is already nearer to passing on; and keeps right if that is even.
void Crowd::sidestep(Encounter& encounter) {
    const Member& self = encounter.self;
    const Member& other = *encounter.threat;
    const Vec3 apart = flat(other.position - self.position);
    const Vec3 toward = unit(apart);
    const Vec3 right{-toward.z, 0, toward.x};
    const Vec3 closing = other.player ? self.wanted : self.wanted - other.moved;
    const float side = dot(right, unit(closing)) > -0.05F ? 1 : -1;
    const float sine = std::min(0.95F, (self.radius + other.radius + 0.05F) / std::max(length(apart), 1e-3F));
    const Vec3 tangent = toward * std::sqrt(1 - squared(sine)) + right * (side * sine);
    // The other does half of it, if it is walking too.
    const float share = other.course != Vec3{} && !other.player ? 0.5F : 1;
    const Vec3 correction = (tangent * dot(closing, tangent) - closing) * share;
    encounter.wish = unit(self.wanted + correction) * length(self.wanted);
}

} // namespace wits
