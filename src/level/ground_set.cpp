#include "level/ground_set.hpp"

#include "core/file_header.hpp"
#include "core/random.hpp"

namespace wits::level {
namespace {

/// Points that differ in height by more than this are on different storeys, in metres.
constexpr float storeyHeight = 2;

float heightApart(const Ground& ground, Vec3 point) {
    return std::abs(ground.bounds.nearestTo(point).y - point.y);
}

} // namespace

GroundSet::GroundSet(const std::shared_ptr<const LevelGeometry>& scene)
    : scene_(std::make_shared<Ground>(Ground{{}, scene, *scene})) {
    if (!scene_->bounds.empty()) all_.push_back(scene_);
    reindex();
}

void GroundSet::add(Entity chunk, const std::shared_ptr<const LevelGeometry>& source, Vec3 origin) {
    auto ground = std::make_shared<Ground>(Ground{chunk, source, source->shifted(origin)});
    applyEdits(*ground, edits_, false);
    streamedRegions_.push_back(ground->bounds);
    all_.insert(std::ranges::upper_bound(all_, chunk, {}, &Ground::chunk), std::move(ground));
    reindex();
}

void GroundSet::remove(Entity chunk) {
    const auto found = std::ranges::find(all_, chunk, &Ground::chunk);
    if (found == all_.end()) return;
    streamedRegions_.push_back((*found)->bounds);
    all_.erase(found);
    reindex();
}

void GroundSet::reindex() {
    std::vector<Aabb> outlines;
    tags_.clear();
    hasMesh_ = hasTerrain_ = false;
    for (const std::shared_ptr<Ground>& ground : all_) {
        outlines.push_back(ground->bounds.flattened());
        hasTerrain_ |= ground->geometry.hasHeightfield();
        if (ground->geometry.mesh() == nullptr) continue;
        hasMesh_ = true;
        for (const Symbol tag : ground->geometry.mesh()->taggedGround.tags()) {
            if (!hasTag(tag)) tags_.push_back(tag);
        }
    }
    hierarchy_.build(outlines);
}

Aabb GroundSet::bounds() const {
    Aabb bounds;
    for (const std::shared_ptr<Ground>& ground : all_) bounds.include(ground->bounds);
    return bounds;
}

std::uint64_t GroundSet::hash() const {
    std::uint64_t hash = 0;
    for (const std::shared_ptr<Ground>& ground : all_) {
        hash = hashCombine(hashCombine(hash, ground->geometry.hash()),
                           hashBytes(std::as_bytes(std::span(&ground->bounds, 1))));
    }
    for (const auto& [key, open] : edits_) hash = hashCombine(hash, hashBytes(std::as_bytes(std::span(key))));
    return hash;
}

bool GroundSet::isClearOfChunks(Vec3 from, Vec3 to) const {
    return !hierarchy_.along(flat(from), flat(to), 1, [&](std::uint32_t leaf) {
        return std::ranges::any_of(hierarchy_.leaves()[leaf], [&](std::uint32_t index) {
            return index != Bvh::noItem && all_[index]->chunk &&
                   all_[index]->bounds.flattened().overlaps(
                       {flat(componentMin(from, to)), flat(componentMax(from, to))}) &&
                   !all_[index]->geometry.isClear(from, to);
        });
    });
}

float GroundSet::raycast(Vec3 from, Vec3 to) const {
    float nearest = 1;
    forEachOver({componentMin(from, to), componentMax(from, to)},
                [&](std::uint32_t index) { nearest = std::min(nearest, all_[index]->geometry.raycast(from, to)); });
    return nearest;
}

const Ground& GroundSet::under(Vec3 point) const {
    if (!hasChunks()) return *scene_;
    const Ground* best = nullptr;
    forEachOver({point, point}, [&](std::uint32_t index) {
        const Ground& ground = *all_[index];
        // A chunk replaces the scene's ground at the same height.
        if (best == nullptr ||
            std::pair(heightApart(ground, point), best->chunk) < std::pair(heightApart(*best, point), ground.chunk))
            best = &ground;
    });
    return best != nullptr ? *best : *scene_;
}

bool GroundSet::supports(Vec3 point) const {
    const Ground& ground = under(point);
    return !ground.bounds.empty() && ground.bounds.grown({0, storeyHeight, 0}).contains(point);
}

} // namespace wits::level
