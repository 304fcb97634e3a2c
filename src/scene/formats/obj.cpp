// Wavefront OBJ. This is the only file that includes tinyobjloader.
#include "scene/files.hpp"
#include "scene/formats/formats.hpp"
#include "scene/line_reader.hpp"

#include <fmt/format.h>
#include <tiny_obj_loader.h>

#include <cmath>
#include <sstream>

namespace wits {
namespace {

/// Keeps the vertices and faces of a file, and finds what is wrong with them. tinyobjloader reads a bad number as 0 and
/// drops a bad face, and would not say on which line.
class ObjSieve {
public:
    ObjSieve(std::string_view text, const std::string& path) : lines_(text, path) {}

    Result<std::string> sift() {
        for (Words words = nextStatement(); !words.empty() && triangleCount_ <= limits::triangles;
             words = nextStatement()) {
            if (words.front() == "v") addVertex(words);
            if (words.front() == "f") addFace(words);
        }
        if (lines_.failed()) return lines_.diagnostics();
        return std::move(kept_);
    }

private:
    using Words = std::vector<std::string_view>;

    /// A line that ends in a backslash goes on in the next.
    Words nextStatement() {
        Words words;
        for (std::string_view line = lines_.next(); !line.empty(); line = lines_.next()) {
            const std::size_t comment = line.find('#');
            const bool goesOn = comment == std::string_view::npos && line.ends_with('\\');
            const Words more = splitWords(line.substr(0, goesOn ? line.size() - 1 : comment));
            words.insert(words.end(), more.begin(), more.end());
            if (!words.empty() && !goesOn) break;
        }
        return words;
    }

    void addVertex(const Words& words) {
        ++vertexCount_;
        if (words.size() < 4) {
            lines_.fail(words.front(), "a vertex needs three numbers");
            return;
        }
        kept_ += 'v';
        for (const std::string_view word : std::span(words).subspan(1, 3)) {
            if (!(std::abs(parseNumber(word).value_or(NAN)) < 1e30))
                lines_.fail(word, fmt::format("{} is not a finite number", inQuotes(word)));
            kept_.append(" ").append(word);
        }
        kept_ += '\n';
    }

    void addFace(const Words& words) {
        constexpr std::size_t mostCorners = 4'096; // Cutting a face into triangles takes the square of this.
        const auto corners = std::span(words).subspan(1);
        if (corners.size() < 3 || corners.size() > mostCorners) {
            lines_.fail(words.front(), corners.size() < 3
                                           ? "a face needs at least three corners"
                                           : fmt::format("this face is past the limit of {} corners", mostCorners));
            return;
        }
        triangleCount_ += corners.size() - 2;
        if (triangleCount_ > limits::triangles) lines_.fail(words.front(), tooManyTriangles());
        kept_ += 'f';
        for (const std::string_view corner : corners) {
            const double given = parseNumber(corner.substr(0, corner.find('/'))).value_or(0);
            const double number = given < 0 ? given + vertexCount_ + 1 : given;
            if (number >= 1 && number <= vertexCount_ && number == std::floor(number)) {
                kept_.append(" ").append(std::to_string(static_cast<int>(number)));
            } else {
                lines_.fail(corner, fmt::format("the corner {} is not one of the {} vertices so far", inQuotes(corner),
                                                vertexCount_));
            }
        }
        kept_ += '\n';
    }

    LineReader lines_;
    std::string kept_;
    int vertexCount_ = 0;
    std::size_t triangleCount_ = 0;
};

Result<std::string> siftObj(const std::string& path) {
    const Result<std::string> text = readUncommented(path, levelFileBytes);
    return text ? ObjSieve(*text, path).sift() : text.diagnostics();
}

} // namespace

Result<std::vector<Triangle>> readObj(const std::string& path) {
    Result<std::string> text = siftObj(path);
    if (!text) return text.diagnostics();
    std::istringstream stream(*std::move(text));
    tinyobj::attrib_t attributes;
    std::vector<tinyobj::shape_t> shapes;
    std::vector<tinyobj::material_t> materials;
    std::string warning;
    std::string error;
    if (!tinyobj::LoadObj(&attributes, &shapes, &materials, &warning, &error, &stream))
        return problem("this OBJ file cannot be read: " + error, path);

    std::vector<Triangle> triangles;
    for (const tinyobj::shape_t& shape : shapes) {
        const auto corner = [&](std::size_t at) {
            const float* parts = &attributes.vertices[std::size_t{3} * shape.mesh.indices[at].vertex_index];
            return Vec3{parts[0], parts[1], parts[2]};
        };
        for (std::size_t at = 0; at + 2 < shape.mesh.indices.size(); at += 3)
            triangles.push_back({corner(at), corner(at + 1), corner(at + 2)});
    }
    return triangles;
}

} // namespace wits
