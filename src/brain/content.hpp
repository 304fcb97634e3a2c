#pragma once

#include <span>
#include <string_view>

namespace wits::brain {

/// A file of `content/`, which is compiled into the library.
struct ContentFile {
    std::string_view path;
    std::string_view text;

    /// Returns the name without folder or extensions, such as `guard` for `presets/guard.preset.json`.
    [[nodiscard]] std::string_view name() const {
        const std::string_view file = path.substr(path.rfind('/') + 1);
        return file.substr(0, file.find('.'));
    }
    [[nodiscard]] bool isPreset() const { return path.starts_with("presets/"); }
};

std::span<const ContentFile> builtInContent();

} // namespace wits::brain
