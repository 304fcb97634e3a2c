#include "level/geometry_history.hpp"

#include "level/level_geometry.hpp"

namespace wits::level {
namespace {

std::uint64_t geometryHash(Navigation navigation) {
    if (!navigation.triangles.empty()) return Triangles::hashOf(std::move(navigation.triangles));
    navigation.baked.clear(); // Otherwise `LevelGeometry` would load the history and recurse.
    return LevelGeometry(navigation).hash();
}

} // namespace

void GeometryHistory::record(Navigation& corrected, const Navigation& former) {
    GeometryHistory history = of(corrected);
    history.current_ = geometryHash(corrected);
    history.former_.push_back(geometryHash(former));
    corrected.baked = history.appendedTo({});
}

GeometryHistory GeometryHistory::of(const Navigation& navigation) {
    GeometryHistory history;
    Archive archive(navigation.baked);
    history.serialize(archive);
    if (archive.failed() || history.former_.empty() || history.current_ != geometryHash(navigation)) return {};
    return history;
}

Bytes GeometryHistory::appendedTo(Bytes tiles) const {
    if (former_.empty()) return tiles;
    // An archive is a sequence of tagged blocks, so one can follow another.
    Archive archive(Archive::Purpose::save);
    GeometryHistory(*this).serialize(archive);
    tiles.insert(tiles.end(), archive.bytes().begin(), archive.bytes().end());
    return tiles;
}

void GeometryHistory::serialize(Archive& archive) {
    archive.value("geometry", current_);
    archive.value("formerGeometry", former_);
}

} // namespace wits::level
