// Reads Wavefront OBJ files. This is the only file that includes tinyobjloader.
#include "scene/files.hpp"
#include "scene/formats/formats.hpp"
#include "scene/formats/polygon.hpp"
#include "scene/line_reader.hpp"

#include <fmt/format.h>
#include <tiny_obj_loader.h>

#include <climits>
#include <cmath>
#include <sstream>

namespace wits::scene {
namespace {

/// A face with more than three corners.
struct ObjPolygon {
    /// The face's number in the file, counted from 1.
    unsigned face = 0;
    Place place;
    /// Vertex indices, from 0.
    std::vector<int> corners;
};

struct FilteredObj {
    /// OBJ text with only vertices and faces. Each face has its number as its smoothing group, which tinyobjloader
    /// copies to the triangles that it makes from the face.
    std::string text;
    std::vector<ObjPolygon> polygons;
    /// The place of the first free-form surface, if there is one.
    std::optional<Place> surface;
};

/// Validates the vertices and faces of a file, and drops everything else. tinyobjloader alone would read a bad number
/// as 0 and drop a bad face, without reporting the line.
class ObjValidator {
public:
    ObjValidator(std::string_view text, const std::string& path) : lines_(text, path) {}

    Result<FilteredObj> filter() {
        std::optional<Place> surface;
        for (Words words = nextStatement(); !words.empty() && triangleCount_ <= limits::triangles;
             words = nextStatement()) {
            if (words.front() == "v") addVertex(words);
            if (words.front() == "f") addFace(words);
            if (words.front() == "surf" && !surface) surface = lines_.placeOf(words.front());
        }
        if (lines_.failed()) return lines_.diagnostics();
        return FilteredObj{std::move(output_), std::move(polygons_), surface};
    }

private:
    using Words = std::vector<std::string_view>;

    /// Returns the words of the next statement. A line that ends in a backslash continues on the next.
    Words nextStatement() {
        Words words;
        for (std::string_view line = lines_.next(); !line.empty(); line = lines_.next()) {
            const std::size_t comment = line.find('#');
            const bool continues = comment == std::string_view::npos && line.ends_with('\\');
            const Words more = splitWords(line.substr(0, continues ? line.size() - 1 : comment));
            words.insert(words.end(), more.begin(), more.end());
            if (!words.empty() && !continues) break;
        }
        return words;
    }

    void addVertex(const Words& words) {
        ++vertexCount_;
        if (words.size() < 4) {
            lines_.fail(words.front(), "a vertex needs three numbers");
            return;
        }
        output_ += 'v';
        for (const std::string_view word : std::span(words).subspan(1, 3)) {
            if (!(std::abs(parseNumber(word).value_or(NAN)) < 1e30))
                lines_.fail(word, fmt::format("{} is not a finite number", inQuotes(word)));
            output_.append(" ").append(word);
        }
        output_ += '\n';
    }

    void addFace(const Words& words) {
        constexpr std::size_t maxCorners = 4'096; // Triangulation takes quadratic time.
        const auto corners = std::span(words).subspan(1);
        if (corners.size() < 3 || corners.size() > maxCorners) {
            lines_.fail(words.front(), corners.size() < 3
                                           ? "a face needs at least three corners"
                                           : fmt::format("this face is past the limit of {} corners", maxCorners));
            return;
        }
        triangleCount_ += corners.size() - 2;
        if (triangleCount_ > limits::triangles) lines_.fail(words.front(), tooManyTriangles());
        output_.append("s ").append(std::to_string(++faceCount_)).append("\nf");
        const bool isPolygon = corners.size() > 3;
        if (isPolygon) polygons_.push_back({faceCount_, lines_.placeOf(words.front())});
        for (const std::string_view corner : corners) {
            const double given = parseNumber(corner.substr(0, corner.find('/'))).value_or(0);
            const double number = given < 0 ? given + vertexCount_ + 1 : given;
            if (number >= 1 && number <= vertexCount_ && number == std::floor(number)) {
                output_.append(" ").append(std::to_string(static_cast<int>(number)));
                if (isPolygon) polygons_.back().corners.push_back(static_cast<int>(number) - 1);
            } else {
                lines_.fail(corner, fmt::format("the corner {} is not one of the {} vertices so far", inQuotes(corner),
                                                vertexCount_));
            }
        }
        output_ += '\n';
    }

    LineReader lines_;
    std::string output_;
    std::vector<ObjPolygon> polygons_;
    unsigned faceCount_ = 0;
    int vertexCount_ = 0;
    std::size_t triangleCount_ = 0;
};

Result<FilteredObj> filterObj(const std::string& path) {
    const Result<std::string> text = readWithoutComments(path, maxLevelFileBytes);
    return text ? ObjValidator(*text, path).filter() : text.diagnostics();
}

Vec3 objVertex(const tinyobj::attrib_t& attributes, int index) {
    const float* parts = &attributes.vertices[std::size_t{3} * index];
    return {parts[0], parts[1], parts[2]};
}

/// tinyobjloader triangulates many concave faces wrongly. This redoes those, and keeps its triangles for all others.
Result<MeshData> correctPolygons(const tinyobj::attrib_t& attributes, const tinyobj::mesh_t& mesh,
                                 const FilteredObj& obj, const std::string& path) {
    MeshData data;
    const auto corner = [&](std::size_t at) { return objVertex(attributes, mesh.indices[at].vertex_index); };
    for (std::size_t at = 0; at + 2 < mesh.indices.size(); at += 3)
        data.legacyTriangles.push_back({corner(at), corner(at + 1), corner(at + 2)});

    Diagnostics warnings;
    if (obj.surface) warnings.warning(path, *obj.surface, "free-form surfaces are left out; export them as polygons");
    std::size_t next = 0;
    const auto takeUpToFace = [&](unsigned face) {
        const std::size_t first = next;
        while (next < data.legacyTriangles.size() && mesh.smoothing_group_ids[next] <= face) ++next;
        return std::span<const Triangle>(data.legacyTriangles).subspan(first, next - first);
    };
    const auto add = [&](std::span<const Triangle> triangles) {
        data.triangles.insert(data.triangles.end(), triangles.begin(), triangles.end());
    };
    for (const ObjPolygon& polygon : obj.polygons) {
        add(takeUpToFace(polygon.face - 1));
        const std::span<const Triangle> proposed = takeUpToFace(polygon.face);
        std::vector<Vec3> face;
        face.reserve(polygon.corners.size());
        for (const int index : polygon.corners) face.push_back(objVertex(attributes, index));
        const std::optional<std::vector<Triangle>> triangles = triangulate(face, proposed);
        add(triangles ? *triangles : proposed);
        if (!triangles)
            warnings.warning(path, polygon.place,
                             "this face crosses itself, so its triangles may not match its outline; put its corners "
                             "in order, or split it");
    }
    add(takeUpToFace(UINT_MAX));
    if (data.legacyTriangles == data.triangles) data.legacyTriangles.clear();
    return {std::move(data), std::move(warnings)};
}

} // namespace

Result<MeshData> readObj(const std::string& path) {
    Result<FilteredObj> filtered = filterObj(path);
    if (!filtered) return filtered.diagnostics();
    std::istringstream stream(std::move(filtered->text));
    tinyobj::attrib_t attributes;
    std::vector<tinyobj::shape_t> shapes;
    std::vector<tinyobj::material_t> materials;
    std::string warning;
    std::string error;
    if (!tinyobj::LoadObj(&attributes, &shapes, &materials, &warning, &error, &stream))
        return makeError("this OBJ file cannot be read: " + error, path);
    // The filtered text has no groups or objects, so it makes at most one shape.
    shapes.resize(1);
    return correctPolygons(attributes, shapes.front().mesh, *filtered, path);
}

} // namespace wits::scene
