#include "rival_fleet.h"

#include <DetourCrowd.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>

#include <cstring>
#include <memory>

struct rival_crowd {
    dtNavMesh mesh;
    dtCrowd agents;
};

static bool make_open_water(dtNavMesh &mesh) {
    const unsigned short side = 60000, no_neighbour = 0x800f, walkable = 1;
    const unsigned short corners[] = {0, 0, 0, 0, 0, side, side, 0, side, side, 0, 0};
    const unsigned short polygon[] = {
        0, 1, 2, 3, no_neighbour, no_neighbour, no_neighbour, no_neighbour};
    const unsigned char area = 0;
    dtNavMeshCreateParams tile{};
    tile.verts = corners;
    tile.vertCount = tile.nvp = 4;
    tile.polys = polygon;
    tile.polyFlags = &walkable;
    tile.polyAreas = &area;
    tile.polyCount = 1;
    tile.bmax[0] = tile.bmax[2] = side;
    tile.bmax[1] = tile.cs = tile.ch = tile.walkableClimb = tile.walkableHeight = 1;
    unsigned char *data = nullptr;
    int size = 0;
    return dtCreateNavMeshData(&tile, &data, &size) &&
           dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA));
}

/* The ranges are those of Recast's own demo. */
rival_crowd *rival_crowd_create(const vec3s *starts, const vec3s *goals, size_t count, float speed,
                                float acceleration) {
    auto crowd = std::make_unique<rival_crowd>();
    dtCrowdAgentParams agent{};
    agent.radius = KEEL_COLLISION_DISTANCE / 2;
    agent.height = 2;
    agent.maxSpeed = speed;
    agent.maxAcceleration = acceleration;
    agent.collisionQueryRange = agent.radius * 12;
    agent.pathOptimizationRange = agent.radius * 30;
    if (!make_open_water(crowd->mesh) ||
        !crowd->agents.init(static_cast<int>(count), agent.radius, &crowd->mesh)) {
        return nullptr;
    }
    const dtPolyRef water = crowd->mesh.getPolyRefBase(crowd->mesh.getTileAt(0, 0, 0));
    for (size_t i = 0; i < count; i++) {
        const int index = crowd->agents.addAgent(starts[i].raw, &agent);
        if (!crowd->agents.requestMoveTarget(index, water, goals[i].raw)) {
            return nullptr;
        }
    }
    return crowd.release();
}

void rival_crowd_destroy(rival_crowd *crowd) {
    delete crowd;
}

void rival_crowd_update(rival_crowd *crowd, float seconds) {
    crowd->agents.update(seconds, nullptr);
}

vec3s rival_crowd_position(rival_crowd *crowd, size_t agent) {
    vec3s position;
    std::memcpy(position.raw, crowd->agents.getAgent(static_cast<int>(agent))->npos,
                sizeof position.raw);
    return position;
}
