// Finding who is in a body's way, four others at a time.
#include "motion/neighbours.hpp"

#include "core/float4.hpp"
#include "core/random.hpp"

namespace wits {
namespace {

/// Bodies this close count as touching, in metres.
constexpr float touchingGap = 0.25F;
/// How far ahead a body looks for others, in metres beyond their radii.
constexpr float lookAhead = 1.2F;
constexpr unsigned allLanes = 15;

/// For each set of lanes: their numbers, packed to the front, and how many there are.
struct LaneList {
    std::array<std::uint32_t, 4> lanes{};
    std::uint32_t count = 0;
};

constexpr std::array<LaneList, allLanes + 1> laneLists = [] {
    std::array<LaneList, allLanes + 1> lists{};
    for (unsigned set = 0; set <= allLanes; ++set) {
        for (unsigned lane = 0; lane < 4; ++lane) {
            if (((set >> lane) & 1U) != 0) lists[set].lanes[lists[set].count++] = lane;
        }
    }
    return lists;
}();

unsigned firstLanes(std::size_t count) {
    return (1U << std::min<std::size_t>(count, 4)) - 1;
}

unsigned below(Float4 a, Float4 b) {
    return ~atMost(b, a);
}

/// The least of a batch is found by sorting integers: a float that is not negative, and then an index.
std::uint64_t keyOf(float value, std::uint32_t index) {
    return (std::uint64_t{std::bit_cast<std::uint32_t>(value)} << 32U) | index;
}

/// Goes through a body's neighbours in batches.
class Survey { // NOLINT(*-member-init): zeroing its lists would cost as much as filling them.
public:
    Survey(const Throng& throng, std::uint32_t place) // NOLINT(*-member-init)
        : throng_(throng), self_(throng.members[place]), place_(place), moving_(!self_.wanted.zero()) {}

    void run(Neighbours& found) {
        const float range = self_.radius + throng_.widest + (moving_ ? lookAhead : touchingGap);
        const Nearby::Point* points = throng_.places.points().data();
        throng_.places.forEachSpan(self_.position.level(), range, [&](std::size_t first, std::size_t end) {
            for (const Nearby::Point* four = points + first; four < points + end; four += 4) {
                const auto [x, y, z, item] = fieldsOf(four[0], four[1], four[2], four[3]);
                const Float4 across = x - self_.position.x;
                const Float4 along = z - self_.position.z;
                const auto index = static_cast<std::uint32_t>(four - points);
                const unsigned itself = place_ - index < 4 ? 1U << (place_ - index) : 0;
                note(index,
                     atMost(across * across + along * along, squared(range)) & firstLanes(end - index) & ~itself);
            }
        });
        meetAll();
        found.threat = soonest_ != none ? &throng_.members[static_cast<std::uint32_t>(soonest_)] : nullptr;
        keepNearest();
        found.contacts.resize(touchingCount_);
        for (std::size_t index = 0; index < touchingCount_; ++index)
            found.contacts[index] = contactWith(throng_.members[static_cast<std::uint32_t>(touching_[index])]);
    }

private:
    static constexpr std::uint64_t none = UINT64_MAX;
    static constexpr std::size_t batch = 32;
    static constexpr std::size_t mostContacts = decltype(Neighbours::contacts)::capacity;

    void note(std::uint32_t first, unsigned lanes) {
        const LaneList& list = laneLists[lanes];
        std::array<std::uint32_t, 4> places = list.lanes;
        for (std::uint32_t& place : places) place += first;
        std::ranges::copy(places, near_.begin() + nearCount_);
        nearCount_ += list.count;
        if (nearCount_ < batch) return;
        meetAll();
        keepNearest();
    }

    void meetAll() {
        std::fill_n(near_.begin() + nearCount_, 4, place_);
        for (std::size_t first = 0; first < nearCount_; first += 4) meet(&near_[first], firstLanes(nearCount_ - first));
        nearCount_ = 0;
    }

    template <class Group>
    [[nodiscard]] std::array<Float4, 4> read(const std::uint32_t* four) const {
        const CrowdMember* all = throng_.members.data();
        return fieldsOf<Group>(all[four[0]], all[four[1]], all[four[2]], all[four[3]]);
    }

    void meet(const std::uint32_t* four, unsigned lanes) {
        const auto [x, z, floor, height] = read<MemberPlace>(four);
        const auto [radius, stride, heeded, ahead] = read<MemberSize>(four);
        const Float4 above = floor - self_.floor;
        lanes &= below(above, self_.height) & below(0.F - above, height); // The rest are on another storey.
        const Float4 across = x - self_.position.x;
        const Float4 along = z - self_.position.z;
        const Float4 apartSquared = across * across + along * along;
        const Float4 radii = radius + self_.radius;
        const Float4 gap = root(apartSquared) - radii;

        const Float4 touchesWithin = lesser(greater(greater(stride, self_.stride) * 2, touchingGap), lookAhead);
        const unsigned touching = lanes & below(gap, touchesWithin);
        const std::array<float, 4> nearness = greater(gap + (self_.radius + throng_.widest), 0.F).values();
        for (unsigned lane = 0; lane < 4; ++lane) {
            touching_[touchingCount_] = keyOf(nearness[lane], four[lane]);
            touchingCount_ += (touching >> lane) & 1U;
        }
        if (!moving_) return;

        const auto [movedX, movedZ, courseX, courseZ] = read<MemberWay>(four);
        const Float4 closingX = self_.wanted.x - movedX * heeded;
        const Float4 closingZ = self_.wanted.z - movedZ * heeded;
        const Float4 approach = across * closingX + along * closingZ;
        const Float4 steps = approach / greater(closingX * closingX + closingZ * closingZ, 1e-20F);
        const unsigned inFront = below(0.F, approach) & below(0.F, across * self_.wanted.x + along * self_.wanted.z);
        const unsigned collides = below(apartSquared - approach * steps, radii * radii);
        const unsigned queued =
            below(0.5F, courseX * self_.course.x + courseZ * self_.course.z) & below(gap, touchingGap);
        const unsigned soon = atMost(gap, self_.ahead) & atMost((steps - throng_.foresight) * self_.stride, radii);
        const unsigned threats = lanes & inFront & collides & ~queued & soon;
        const std::array<float, 4> times = steps.values();
        for (unsigned lane = 0; lane < 4; ++lane)
            soonest_ = std::min(soonest_, keyOf(times[lane], four[lane]) | (std::uint64_t{(threats >> lane) & 1U} - 1));
    }

    /// Sorts by counting how many come before each, which takes no branch on the keys.
    void keepNearest() {
        std::array<std::uint64_t, mostContacts + 1> nearest{};
        for (std::size_t index = 0; index < touchingCount_; ++index) {
            std::size_t rank = 0;
            for (std::size_t other = 0; other < touchingCount_; ++other)
                rank += touching_[other] < touching_[index] ? 1 : 0;
            nearest[std::min(rank, mostContacts)] = touching_[index];
        }
        std::ranges::copy(nearest, touching_.begin());
        touchingCount_ = std::min(touchingCount_, mostContacts);
    }

    [[nodiscard]] Contact contactWith(const CrowdMember& other) const {
        const Flat apart = other.position - self_.position;
        const float distance = length(apart);
        const float gap = distance - (self_.radius + other.radius);
        if (distance >= 1e-4F) return {&other, apart * (1 / distance), gap, 0, 0};
        // On one point, each has a way of its own to leave by.
        const auto wayOut = [](const CrowdMember& each) {
            return Flat::of(forward(2 * pi * unitOf(mix(each.hash, 0))));
        };
        return {&other, unit(wayOut(other) - wayOut(self_)), gap, 0, 0};
    }

    const Throng& throng_;
    const CrowdMember& self_;
    std::uint32_t place_;
    bool moving_;
    std::size_t nearCount_ = 0;
    std::size_t touchingCount_ = 0;
    std::uint64_t soonest_ = none;
    std::array<std::uint32_t, batch + 8> near_;
    std::array<std::uint64_t, batch + 8 + mostContacts> touching_;
};

} // namespace

void Throng::findNeighbours(std::uint32_t place, Neighbours& found) const {
    Survey(*this, place).run(found);
}

} // namespace wits
