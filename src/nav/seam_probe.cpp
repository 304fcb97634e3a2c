// Finds the gates between two pieces of ground. It walks along the outline of each piece's walkable area, and tests at
// intervals whether an agent can step straight across to the other.
#include "nav/gate.hpp"

namespace wits::nav {
namespace {

constexpr float sampleSpacing = 0.5F;
/// The most that the floor may rise or fall between two tests across a seam, in metres.
constexpr float maxStep = 0.6F;

class SeamProbe {
public:
    SeamProbe(std::array<GroundNav*, 2> pieces, const AgentProfile& agent)
        : pieces_(pieces), sizes_{pieces[0]->classOf(agent), pieces[1]->classOf(agent)},
          depth_(pieces[0]->edgeInset(sizes_[0]) + pieces[1]->edgeInset(sizes_[1])),
          radius_(std::min(sizes_[0].radius, sizes_[1].radius)),
          // A navmesh has no room to spare for an agent that is narrower than its class.
          hasSlack_(pieces[0]->kind == GroundNav::Kind::grid && pieces[1]->kind == GroundNav::Kind::grid) {
        // A chunk that is not aligned with the scene's cells blocks up to one more of them.
        for (const GroundNav* piece : pieces) {
            if (piece->kind == GroundNav::Kind::grid && !piece->replaced.empty())
                extraDepth_ = piece->ground->geometry.layout().cellSize;
        }
    }

    /// Adds the gates that start on an edge of the piece `side`, where there is none yet.
    void probe(std::size_t side, const BoundaryEdge& edge) {
        probe(side, edge, depth_);
        if (extraDepth_ > 0) probe(side, edge, depth_ + extraDepth_);
    }

    std::vector<Gate> gates;

private:
    struct Crossing {
        Vec3 near;
        Vec3 far;
    };

    void probe(std::size_t side, const BoundaryEdge& edge, float depth) {
        const Vec3 reach = edge.outward * depth;
        const level::Aabb other = pieces_[1 - side]->ground->bounds.flattened();
        if (!overlapOf(other, edge.from + reach, edge.to + reach)) return;
        const int intervals = std::max(1, ceilToInt(groundDistance(edge.from, edge.to) / sampleSpacing));
        const std::size_t earlier = gates.size();
        const auto crossingAt = [&](float sample) {
            const Vec3 start = lerp(edge.from, edge.to, sample / static_cast<float>(intervals));
            const bool isNew =
                sample >= 0 && sample <= static_cast<float>(intervals) && !isInGate(start + reach / 2, earlier);
            return isNew ? findCrossing(side, start, reach) : std::nullopt;
        };
        // Finds, by bisection, how far a run of crossings goes on past its last sample.
        const auto endOfRun = [&](int sample, float direction, Crossing end) {
            auto reached = static_cast<float>(sample);
            for (const float stride : {0.5F, 0.25F, 0.125F, 0.0625F}) {
                const std::optional<Crossing> further = crossingAt(reached + direction * stride);
                if (further) reached += direction * stride;
                end = further.value_or(end);
            }
            return Crossing{end.near, pieces_[1 - side]->projectToGround(end.far, sizes_[1 - side])};
        };
        for (int sample = 0; sample <= intervals; ++sample) {
            std::optional<Crossing> last = crossingAt(static_cast<float>(sample));
            if (!last) continue;
            const Crossing first = endOfRun(sample, -1, *last);
            while (const std::optional<Crossing> next = crossingAt(static_cast<float>(++sample))) last = next;
            addGate(side, first, endOfRun(sample - 1, 1, *last), edge.outward);
        }
    }

    /// Returns whether a point is in one of the first `count` gates, and not at its very end.
    [[nodiscard]] bool isInGate(Vec3 point, std::size_t count) const {
        return std::ranges::any_of(std::span(gates).first(count), [&](const Gate& gate) {
            const auto isAtEnd = [&](float fraction) {
                return groundDistance(lerp(gate.pointOn(0, fraction), gate.pointOn(1, fraction), 0.5F), point) < 0.05F;
            };
            return gate.contains(point, gate.radius) && (gate.spans[0] == Vec3{} || (!isAtEnd(0) && !isAtEnd(1)));
        });
    }

    [[nodiscard]] std::optional<Crossing> findCrossing(std::size_t side, Vec3 start, Vec3 reach) const {
        const float fly = sizes_[0].fly;
        Vec3 floor = pieces_[side]->projectToGround(start, sizes_[side]);
        const Vec3 near = floor;
        for (const float fraction : {0.3F, 0.5F, 0.7F}) {
            const Vec3 point = raised(flat(start + reach * fraction), floor.y - fly);
            std::optional<float> height = pieces_[1 - side]->ground->geometry.floorNear(point, maxStep);
            if (!height) height = pieces_[side]->ground->geometry.floorNear(point, maxStep);
            if (!height && fly == 0) return std::nullopt;
            floor.y = height.value_or(point.y) + fly;
        }
        const std::optional<Vec3> far =
            pieces_[1 - side]->standAt(raised(flat(start + reach), floor.y), sizes_[1 - side]);
        if (!far || std::abs(far->y - floor.y) > maxStep + fly || !hasRoom(near, *far)) return std::nullopt;
        return Crossing{near, *far};
    }

    /// Returns whether a body passes between two points, judging by rays at its knees, head and sides.
    [[nodiscard]] bool hasRoom(Vec3 from, Vec3 to) const {
        const float knee = sizes_[0].fly > 0 ? 0 : maxStep;
        const Vec3 aside = cross(normalized(flat(to - from)), {0, 0.9F * radius_, 0});
        const float head = std::min(sizes_[0].height, sizes_[1].height) - 0.15F;
        return std::ranges::all_of(
            std::array{raised({}, knee), raised(aside, knee), raised(-aside, knee), raised({}, head)},
            [&](Vec3 offset) { return isClear(from + offset, to + offset); });
    }

    [[nodiscard]] bool isClear(Vec3 from, Vec3 to) const {
        bool clear = pieces_[0]->ground->geometry.isClear(from, to) && pieces_[1]->ground->geometry.isClear(from, to);
        pieces_[0]->level.blockersIn({componentMin(from, to), componentMax(from, to)},
                                     [&](const level::Obb& box) { clear = clear && !box.hit(from, to); });
        return clear;
    }

    /// Moves the end of a gate out to the corner of its piece, if it stops there only because the walkable area does.
    /// Otherwise four chunks would leave a hole where their corners meet.
    [[nodiscard]] Crossing extended(std::size_t side, Crossing end, Vec3 direction) const {
        const Vec3 reach = direction * (pieces_[side]->edgeInset(sizes_[side]) + 0.05F);
        const level::Aabb bounds = pieces_[side]->ground->bounds.flattened();
        const std::optional<Gate::Overlap> inside = overlapOf(bounds, end.near, end.near + reach);
        if (!inside || inside->end == 1) return end;
        const Vec3 shift = reach * inside->end;
        const auto isOpen = [&](Vec3 point) {
            const Vec3 knee = raised(point, sizes_[0].fly > 0 ? 0 : maxStep);
            return isClear(knee, knee + shift + direction * radius_);
        };
        return isOpen(end.near) && isOpen(end.far) ? Crossing{end.near + shift, end.far + shift} : end;
    }

    void addGate(std::size_t side, Crossing first, Crossing last, Vec3 outward) {
        Vec3 along{outward.z, 0, -outward.x};
        if (dot(last.near - first.near, along) < 0) along = -along;
        Gate gate{.across = side == 0 ? outward : -outward, .radius = hasSlack_ ? radius_ : 0};
        first = extended(side, first, -along);
        last = extended(side, last, along);
        gate.starts[side] = first.near;
        gate.starts[1 - side] = first.far;
        gate.spans[side] = last.near - first.near;
        gate.spans[1 - side] = last.far - first.far;
        gates.push_back(gate);
    }

    std::array<GroundNav*, 2> pieces_;
    std::array<AgentProfile, 2> sizes_;
    float depth_;
    float extraDepth_ = 0;
    float radius_;
    bool hasSlack_;
};

} // namespace

std::vector<Gate> findGates(std::array<GroundNav*, 2> pieces, const level::Aabb& region, const AgentProfile& agent) {
    SeamProbe probe(pieces, agent);
    // A narrow opening may lie between two samples of the other piece, so both pieces are probed.
    for (const std::size_t side : {0U, 1U}) {
        pieces[side]->forEachBoundaryEdge(region, pieces[side]->classOf(agent),
                                          [&](const BoundaryEdge& edge) { probe.probe(side, edge); });
    }
    return std::move(probe.gates);
}

} // namespace wits::nav
