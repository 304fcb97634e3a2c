#include "scene/baked_file.hpp"

#include "core/file_header.hpp"
#include "core/text.hpp"
#include "scene/files.hpp"

namespace wits {

void serialize(Columns<MeshLink>& columns) {
    columns.add("from", &MeshLink::from);
    columns.add("to", &MeshLink::to);
    columns.add("twoWay", &MeshLink::twoWay);
    // Links without tags are stored as they were before links had tags.
    if (columns.archive().loading() ||
        std::ranges::any_of(columns.rows(), [](const MeshLink* link) { return static_cast<bool>(link->tag); }))
        columns.add("tag", &MeshLink::tag);
}

} // namespace wits

namespace wits::scene {

namespace {

constexpr FileFormat navmeshFormat{"MESH", "navmesh", 1};

void serializeBaked(Archive& archive, Navigation& navigation, Bytes& triangles) {
    float cellSize = navigation.cellSize.value_or(0);
    archive.value("triangles", triangles);
    archive.value("cellSize", cellSize);
    archive.value("agentRadius", navigation.agentRadius);
    archive.value("agentHeight", navigation.agentHeight);
    archive.value("maxClimb", navigation.maxClimb);
    archive.value("maxSlope", navigation.maxSlope);
    archive.value("links", navigation.links);
    archive.value("tiles", navigation.baked);
    if (cellSize != 0) navigation.cellSize = cellSize;
}

} // namespace

Bytes writeBakedFile(const level::Mesh& mesh) {
    Navigation navigation{.cellSize = mesh.cellSize,
                          .maxSlope = mesh.maxSlope,
                          .agentRadius = mesh.radii,
                          .agentHeight = mesh.agentHeight,
                          .maxClimb = mesh.maxClimb,
                          .links = mesh.links,
                          .baked = mesh.history.appendedTo(mesh.tiles.bytes())};
    const std::span<const std::byte> corners = std::as_bytes(mesh.triangles.all());
    Bytes triangles(corners.begin(), corners.end());
    Archive archive(Archive::Purpose::save);
    serializeBaked(archive, navigation, triangles);
    return wrapFile(navmeshFormat, archive.bytes());
}

bool isBakedFile(const std::string& path) {
    return hasSuffix(path, ".navmesh") || fileStartsWith(path, std::string("WITS").append(navmeshFormat.code));
}

Result<Navigation> readBakedFile(const std::string& path) {
    const Result<std::string> file = readFile(path, maxLevelFileBytes);
    if (!file) return file.diagnostics();
    const auto contents = unwrapFile(navmeshFormat, std::as_bytes(std::span(*file)));
    if (!contents) return contents.diagnostics().placed(path, {});
    Navigation navigation;
    Bytes triangles;
    Archive archive(*contents);
    serializeBaked(archive, navigation, triangles);
    archive.require(!triangles.empty() && triangles.size() % sizeof(Triangle) == 0, "it has no whole triangles");
    if (archive.failed()) return makeError("this navmesh cannot be read: " + archive.problem(), path);
    navigation.triangles.resize(triangles.size() / sizeof(Triangle));
    std::memcpy(static_cast<void*>(navigation.triangles.data()), triangles.data(), triangles.size());
    return navigation;
}

} // namespace wits::scene
