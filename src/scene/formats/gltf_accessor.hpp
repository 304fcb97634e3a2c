#pragma once

#include "wits/result.hpp"

namespace tinygltf {
class Model;
}

namespace wits::scene {

/// Reads a glTF accessor's numbers where they lie, since many primitives may each use a few of the same.
class GltfAccessor {
public:
    /// `width` is 3 for positions and 1 for indices. An error completes the sentence "accessor 3 ...".
    static Result<GltfAccessor> open(const tinygltf::Model& model, int index, std::size_t width);

    [[nodiscard]] std::size_t size() const { return plain_.count; }
    [[nodiscard]] double at(std::size_t element, std::size_t part = 0) const;

private:
    /// Elements in a buffer view. With no view, they are all zero.
    struct Run {
        std::size_t count = 0;
        bool normalised = false;
        const unsigned char* first = nullptr;
        std::size_t stride = 0;
        std::size_t partSize = 0;
        double (*read)(const unsigned char*, bool normalised) = nullptr;

        /// Answers with why it cannot lie there, or nothing.
        std::string place(const tinygltf::Model& model, int view, std::size_t offset, int componentType,
                          std::size_t width);
        [[nodiscard]] double at(std::size_t element, std::size_t part) const {
            return first != nullptr ? read(first + element * stride + part * partSize, normalised) : 0;
        }
    };

    Run plain_;
    // Of a sparse one.
    Run changed_;
    Run changes_;
};

} // namespace wits::scene
