#include "point_argument.hpp"

#include "core/geometry.hpp"
#include "core/text.hpp"

namespace wits::cli {

std::optional<Vec3> parsePoint(std::string text) {
    const auto commas = std::ranges::count(text, ',');
    std::ranges::replace(text, ',', ' ');
    std::vector<float> parts;
    for (const std::string_view word : splitWords(text)) {
        const std::optional<double> number = parseNumber(word);
        if (!number || std::abs(*number) > worldExtent) return std::nullopt;
        parts.push_back(static_cast<float>(*number));
    }
    if (std::ssize(parts) != commas + 1 || commas < 1 || commas > 2) return std::nullopt;
    return Vec3{parts.front(), commas == 2 ? parts[1] : 0, parts.back()};
}

} // namespace wits::cli
