// Wavefront OBJ. This is the only file that includes tinyobjloader.
#include "core/text.hpp"
#include "scene/files.hpp"
#include "scene/formats/formats.hpp"

#include <fmt/core.h>
#include <tiny_obj_loader.h>

#include <cmath>
#include <sstream>

namespace wits {
namespace {

/// Keeps the vertices and faces of a file, and finds what is wrong with them. tinyobjloader reads a bad number as 0 and
/// drops a bad face, and would not say on which line.
class ObjSieve {
public:
    /// Answers with what is wrong with the statement, or nothing.
    std::string take(std::string_view statement) {
        const std::vector<std::string_view> words = splitWords(statement.substr(0, statement.find('#')));
        if (words.empty() || (words.front() != "v" && words.front() != "f")) return {};
        return words.front() == "v" ? vertex(std::span(words).subspan(1)) : face(std::span(words).subspan(1));
    }

    std::string vertices;
    std::string faces;

private:
    std::string vertex(std::span<const std::string_view> numbers) {
        if (numbers.size() < 3) return "a vertex needs three numbers";
        vertices += 'v';
        for (const std::string_view word : numbers.first(3)) {
            const std::optional<double> number = parseNumber(word);
            if (!number || !(std::abs(*number) < 1e30)) return fmt::format("{} is not a finite number", inQuotes(word));
            vertices.append(" ").append(word);
        }
        vertices += '\n';
        ++vertexCount_;
        return {};
    }

    std::string face(std::span<const std::string_view> corners) {
        constexpr std::size_t mostCorners = 4'096; // Cutting a face into triangles takes the square of this.
        if (corners.size() < 3) return "a face needs at least three corners";
        if (corners.size() > mostCorners) return fmt::format("this face is past the limit of {} corners", mostCorners);
        triangleCount_ += corners.size() - 2;
        if (triangleCount_ > limits::triangles)
            return fmt::format("the mesh is past the limit of {} million triangles", limits::triangles / 1'000'000);
        faces += 'f';
        for (const std::string_view corner : corners) {
            const double given = parseNumber(corner.substr(0, corner.find('/'))).value_or(0);
            const double number = given < 0 ? given + vertexCount_ + 1 : given;
            if (!(number >= 1 && number <= vertexCount_) || number != std::floor(number))
                return fmt::format("the corner {} is not one of the {} vertices so far", inQuotes(corner),
                                   vertexCount_);
            faces.append(" ").append(std::to_string(static_cast<int>(number)));
        }
        faces += '\n';
        return {};
    }

    int vertexCount_ = 0;
    std::size_t triangleCount_ = 0;
};

Result<std::string> siftObj(const std::string& path) {
    const Result<std::string> text = readText(path, levelFileBytes);
    if (!text) return text.diagnostics();
    ObjSieve sieve;
    std::string statement;
    std::uint32_t number = 0;
    for (const std::string_view line : splitLines(*text)) {
        ++number;
        statement += line;
        if (statement.ends_with('\\') && line.find('#') == std::string_view::npos) { // It goes on in the next line.
            statement.back() = ' ';
            continue;
        }
        if (std::string why = sieve.take(statement); !why.empty()) {
            Diagnostics diagnostics;
            diagnostics.error(path, {number, 1}, std::move(why));
            return diagnostics;
        }
        statement.clear();
    }
    return std::move(sieve.vertices) + sieve.faces;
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
