#pragma once

#include "wits/result.hpp"

namespace tinygltf {
class Model;
}

namespace wits::scene {

/// Reads a glTF accessor's values in place, without copying, since many primitives may each use a few of them.
class GltfAccessor {
public:
    /// `width` is 1 for indices, 3 for vectors and 4 for quaternions. An error completes the sentence "accessor 3 ...".
    static Result<GltfAccessor> open(const tinygltf::Model& model, int index, std::size_t width);

    [[nodiscard]] std::size_t size() const { return dense_.count; }
    [[nodiscard]] double at(std::size_t element, std::size_t component = 0) const;

private:
    /// An array of elements in a buffer view. Without a buffer view, every element is zero.
    struct StridedView {
        std::size_t count = 0;
        bool normalised = false;
        const unsigned char* first = nullptr;
        std::size_t stride = 0;
        std::size_t componentSize = 0;
        double (*read)(const unsigned char*, bool normalised) = nullptr;

        /// Points the array at its bytes in a buffer view. Returns an error message, or an empty string on success.
        std::string bind(const tinygltf::Model& model, int view, std::size_t offset, int componentType,
                         std::size_t width);
        [[nodiscard]] double at(std::size_t element, std::size_t component) const {
            return first != nullptr ? read(first + element * stride + component * componentSize, normalised) : 0;
        }
    };

    StridedView dense_;
    // The elements that a sparse accessor overrides, in increasing order of index.
    StridedView sparseIndices_;
    StridedView sparseValues_;
};

} // namespace wits::scene
