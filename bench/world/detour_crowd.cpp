#include "world/detour_crowd.hpp"

#include <DetourNavMeshBuilder.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <vector>

namespace wits::bench {
namespace {

constexpr float agentRadius = 0.4F;
/// The unit of a navmesh's vertices, in metres.
constexpr float vertexUnit = 0.1F;
constexpr unsigned short noNeighbour = 0xffff;

/// Quads in the form that Detour takes.
struct IndexedQuads {
    std::vector<unsigned short> vertices;
    /// For each quad, its four vertices and then the quad beyond each edge.
    std::vector<unsigned short> polygons;
};

IndexedQuads indexQuads(std::span<const DetourMover::Quad> quads) {
    IndexedQuads indexed;
    std::map<std::array<unsigned short, 3>, unsigned short> indexOf;
    for (const DetourMover::Quad& quad : quads) {
        for (const Vec3 corner : quad) {
            const std::array<unsigned short, 3> vertex{static_cast<unsigned short>(std::lround(corner.x / vertexUnit)),
                                                       0,
                                                       static_cast<unsigned short>(std::lround(corner.z / vertexUnit))};
            const auto [entry, isNew] = indexOf.emplace(vertex, indexOf.size());
            if (isNew) indexed.vertices.insert(indexed.vertices.end(), vertex.begin(), vertex.end());
            indexed.polygons.push_back(entry->second);
        }
        indexed.polygons.insert(indexed.polygons.end(), 4, noNeighbour);
    }
    std::map<std::pair<unsigned short, unsigned short>, std::size_t> edges;
    for (std::size_t quad = 0; quad < quads.size(); ++quad) {
        for (std::size_t edge = 0; edge < 4; ++edge) {
            const std::size_t entry = 8 * quad + 4 + edge;
            const auto ends =
                std::minmax(indexed.polygons[8 * quad + edge], indexed.polygons[8 * quad + (edge + 1) % 4]);
            const auto [other, isNew] = edges.emplace(ends, entry);
            if (isNew) continue;
            indexed.polygons[entry] = static_cast<unsigned short>(other->second / 8);
            indexed.polygons[other->second] = static_cast<unsigned short>(quad);
        }
    }
    return indexed;
}

} // namespace

DetourMover::DetourMover(std::span<const Quad> floor, int maxAgents) {
    buildMesh(floor);
    crowd_->init(maxAgents, agentRadius, mesh_.get());
    // Quality 1 is the "medium" of Recast's own demo.
    dtObstacleAvoidanceParams avoidance = *crowd_->getObstacleAvoidanceParams(0);
    avoidance.velBias = 0.5F;
    avoidance.adaptiveDivs = 5;
    avoidance.adaptiveRings = 2;
    avoidance.adaptiveDepth = 2;
    crowd_->setObstacleAvoidanceParams(1, &avoidance);
}

void DetourMover::buildMesh(std::span<const Quad> floor) {
    const IndexedQuads indexed = indexQuads(floor);
    const std::vector<unsigned short> flags(floor.size(), 1);
    const std::vector<unsigned char> areas(floor.size(), 0);
    dtNavMeshCreateParams params{};
    params.verts = indexed.vertices.data();
    params.vertCount = static_cast<int>(indexed.vertices.size() / 3);
    params.polys = indexed.polygons.data();
    params.polyFlags = flags.data();
    params.polyAreas = areas.data();
    params.polyCount = static_cast<int>(floor.size());
    params.nvp = 4;
    params.bmax[0] = params.bmax[2] = vertexUnit * static_cast<float>(std::ranges::max(indexed.vertices));
    params.bmax[1] = params.ch = 1;
    params.cs = vertexUnit;
    params.walkableClimb = 0.5F;
    params.buildBvTree = floor.size() > 1;
    unsigned char* bytes = nullptr;
    int size = 0;
    dtCreateNavMeshData(&params, &bytes, &size);
    mesh_->init(bytes, size, DT_TILE_FREE_DATA);
}

int DetourMover::add(Vec3 position) {
    dtCrowdAgentParams agent{};
    agent.radius = agentRadius;
    agent.height = 1.8F;
    agent.maxAcceleration = 8;
    agent.maxSpeed = 1.8F;
    agent.collisionQueryRange = 3 * agent.radius;
    agent.pathOptimizationRange = 30 * agent.radius;
    agent.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE;
    agent.obstacleAvoidanceType = 1;
    return crowd_->addAgent(&position.x, &agent);
}

void DetourMover::send(int agent, Vec3 goal) {
    dtPolyRef polygon = 0;
    crowd_->getNavMeshQuery()->findNearestPoly(&goal.x, crowd_->getQueryExtents(), crowd_->getFilter(0), &polygon,
                                               nullptr);
    crowd_->requestMoveTarget(agent, polygon, &goal.x);
}

DetourBaseline::DetourBaseline(int agents, float side)
    : agents_(agents), side_(side),
      mover_(std::vector{DetourMover::Quad{{{0, 0, 0}, {0, 0, side}, {side, 0, side}, {side, 0, 0}}}}, agents) {
    for (int count = 0; count < agents; ++count)
        sendSomewhere(mover_.add({random_.between(1, side - 1), 0, random_.between(1, side - 1)}));
}

void DetourBaseline::sendSomewhere(int agent) {
    const Vec3 goal = mover_.position(agent) + random_.inDisc(20);
    mover_.send(agent, componentMax({1, 0, 1}, componentMin({side_ - 1, 0, side_ - 1}, goal)));
}

void DetourBaseline::retarget() {
    for (int agent = 0; agent < agents_; ++agent) {
        if (groundDistance(mover_.position(agent), mover_.goal(agent)) < 0.8F) sendSomewhere(agent);
    }
}

double DetourBaseline::walkingShare() {
    int walking = 0;
    for (int agent = 0; agent < agents_; ++agent) walking += length(mover_.velocity(agent)) > 0.1F ? 1 : 0;
    return static_cast<double>(walking) / agents_;
}

} // namespace wits::bench
