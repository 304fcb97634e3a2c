#include "inspect/svg.hpp"

#include "core/text.hpp"

#include <fmt/format.h>

namespace wits::inspect {

std::string escapeMarkup(std::string_view text) {
    std::string escaped;
    for (const char byte : printable(text)) {
        switch (byte) {
        case '<': escaped += "&lt;"; break;
        case '>': escaped += "&gt;"; break;
        case '&': escaped += "&amp;"; break;
        case '"': escaped += "&quot;"; break;
        default: escaped += byte;
        }
    }
    return escaped;
}

void Svg::rect(Pixel corner, Pixel size, std::string_view style) {
    raw(fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" {}/>)", corner.x, corner.y, size.x,
                    size.y, style));
}

void Svg::circle(Pixel centre, float radius, std::string_view style) {
    raw(fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{:.1f}" {}/>)", centre.x, centre.y, radius, style));
}

void Svg::shape(std::string_view element, std::span<const Pixel> points, std::string_view style) {
    std::string list;
    for (const Pixel point : points) list += fmt::format("{}{:.1f},{:.1f}", list.empty() ? "" : " ", point.x, point.y);
    raw(fmt::format(R"(<{} points="{}" {}/>)", element, list, style));
}

void Svg::line(std::span<const Pixel> points, std::string_view style) {
    shape(R"(polyline fill="none")", points, style);
}

void Svg::polygon(std::span<const Pixel> points, std::string_view style) {
    shape("polygon", points, style);
}

void Svg::text(Pixel at, std::string_view content, std::string_view style) {
    raw(fmt::format(R"(<text x="{:.1f}" y="{:.1f}" {}>{}</text>)", at.x, at.y, style, escapeMarkup(content)));
}

std::string Svg::finish(Pixel size) const {
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}" height="{1:.0f}" viewBox="0 0 {0:.0f} {1:.0f}" )"
        R"(font-family="Helvetica, Arial, sans-serif" font-size="13" fill="#22262e" stroke-linecap="round" )"
        R"(stroke-linejoin="round">)"
        "\n"
        R"(<rect width="100%" height="100%" fill="#fff"/>)"
        "\n{2}</svg>\n",
        size.x, size.y, out_);
}

} // namespace wits::inspect
