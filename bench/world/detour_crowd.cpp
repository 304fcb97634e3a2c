#include "world/detour_crowd.hpp"

#include <DetourNavMeshBuilder.h>

#include <array>

namespace wits::bench {

DetourBaseline::DetourBaseline(int agents, float side) : side_(side) {
    buildFloor();
    crowd_->init(agents, 0.4F, mesh_.get());
    // Quality 1 is the "medium" of Recast's own demo.
    dtObstacleAvoidanceParams avoidance = *crowd_->getObstacleAvoidanceParams(0);
    avoidance.velBias = 0.5F;
    avoidance.adaptiveDivs = 5;
    avoidance.adaptiveRings = 2;
    avoidance.adaptiveDepth = 2;
    crowd_->setObstacleAvoidanceParams(1, &avoidance);

    dtCrowdAgentParams agent{};
    agent.radius = 0.4F;
    agent.height = 1.8F;
    agent.maxAcceleration = 8;
    agent.maxSpeed = 1.8F;
    agent.collisionQueryRange = 3 * agent.radius;
    agent.pathOptimizationRange = 30 * agent.radius;
    agent.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE;
    agent.obstacleAvoidanceType = 1;
    for (int count = 0; count < agents; ++count) {
        const Vec3 start{random_.between(1, side - 1), 0, random_.between(1, side - 1)};
        sendSomewhere(crowd_->addAgent(&start.x, &agent), start);
    }
}

void DetourBaseline::buildFloor() {
    const auto far = static_cast<unsigned short>(side_);
    const std::array<unsigned short, 12> corners{0, 0, 0, 0, 0, far, far, 0, far, far, 0, 0};
    const std::array<unsigned short, 8> square{0, 1, 2, 3, 0xffff, 0xffff, 0xffff, 0xffff};
    const unsigned short flags = 1;
    const unsigned char area = 0;
    dtNavMeshCreateParams floor{};
    floor.verts = corners.data();
    floor.vertCount = floor.nvp = 4;
    floor.polys = square.data();
    floor.polyFlags = &flags;
    floor.polyAreas = &area;
    floor.polyCount = 1;
    floor.bmax[0] = floor.bmax[2] = side_;
    floor.bmax[1] = floor.cs = floor.ch = 1;
    floor.walkableClimb = 0.5F;
    unsigned char* bytes = nullptr;
    int size = 0;
    dtCreateNavMeshData(&floor, &bytes, &size);
    mesh_->init(bytes, size, DT_TILE_FREE_DATA);
}

void DetourBaseline::sendSomewhere(int agent, Vec3 from) {
    const Vec3 goal = componentMax({1, 0, 1}, componentMin({side_ - 1, 0, side_ - 1}, from + random_.inDisc(20)));
    const dtNavMesh& mesh = *mesh_;
    crowd_->requestMoveTarget(agent, mesh.getPolyRefBase(mesh.getTile(0)), &goal.x);
}

void DetourBaseline::retarget() {
    for (int index = 0; index < crowd_->getAgentCount(); ++index) {
        const dtCrowdAgent& agent = *crowd_->getAgent(index);
        const Vec3 position{agent.npos[0], 0, agent.npos[2]};
        if (groundDistance(position, {agent.targetPos[0], 0, agent.targetPos[2]}) < 0.8F)
            sendSomewhere(index, position);
    }
}

double DetourBaseline::walkingShare() {
    int walking = 0;
    for (int index = 0; index < crowd_->getAgentCount(); ++index) {
        const dtCrowdAgent& agent = *crowd_->getAgent(index);
        walking += length({agent.vel[0], 0, agent.vel[2]}) > 0.1F ? 1 : 0;
    }
    return static_cast<double>(walking) / crowd_->getAgentCount();
}

} // namespace wits::bench
