#include "brain/content.hpp"

#include <array>

namespace wits::brain {

std::span<const ContentFile> builtInContent() {
    static constexpr auto files = std::to_array<ContentFile>({
#include "content.inc"
    });
    return files;
}

} // namespace wits::brain
