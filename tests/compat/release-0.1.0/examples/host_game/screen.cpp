#include "screen.hpp"

#include <cctype>

using wits::Vec3;

namespace {

constexpr float metre = Screen::pixelsAMetre;

/// A to Z, three pixels by five: an octal digit for each row.
constexpr std::array<unsigned, 26> letters{025755, 065656, 034443, 065556, 074647, 074644, 034553, 055755, 072227,
                                           011152, 055655, 044447, 057755, 065555, 025552, 065644, 025563, 065655,
                                           034216, 072222, 055557, 055552, 055775, 055255, 055222, 071247};

SDL_FPoint onScreen(Vec3 point) {
    return {(point.x + 0.5F) * metre, (point.z + 0.5F) * metre};
}

} // namespace

void Screen::use(Color color) {
    SDL_SetRenderDrawColor(renderer_, color.r, color.g, color.b, color.a);
}

void Screen::box(SDL_FRect place, Color color) {
    use(color);
    SDL_RenderFillRectF(renderer_, &place);
}

void Screen::fan(std::span<const Vec3> points, Color color) {
    std::vector<SDL_Vertex> corners;
    for (std::size_t last = 2; last < points.size(); ++last) {
        for (const Vec3 point : {points[0], points[last - 1], points[last]})
            corners.push_back({onScreen(point), {color.r, color.g, color.b, color.a}, {}});
    }
    SDL_RenderGeometry(renderer_, nullptr, corners.data(), static_cast<int>(corners.size()), nullptr, 0);
}

void Screen::write(std::string_view text, SDL_FPoint centre, Color color, Color backing) {
    const float width = 8 * static_cast<float>(text.size());
    float left = centre.x - width / 2;
    box({left - 4, centre.y - 9, width + 6, 18}, backing);
    for (const char character : text) {
        const auto letter = static_cast<std::size_t>(std::toupper(static_cast<unsigned char>(character)) - 'A');
        for (unsigned pixel = 0; pixel < 15 && letter < letters.size(); ++pixel) {
            const unsigned row = pixel / 3;
            if (((letters[letter] >> (14 - pixel)) & 1U) != 0)
                box({left + 2 * static_cast<float>(pixel % 3), centre.y - 5 + 2 * static_cast<float>(row), 2, 2},
                    color);
        }
        left += 8;
    }
}

void Screen::drawMap() {
    for (std::size_t row = 0; row < Game::map().size(); ++row) {
        for (std::size_t column = 0; column < Game::map()[row].size(); ++column) {
            const Vec3 centre{static_cast<float>(column), 0, static_cast<float>(row)};
            const SDL_FRect tile{centre.x * metre, centre.z * metre, metre, metre};
            const auto lit = [&](float brightest) {
                return static_cast<std::uint8_t>(30 + brightest * Game::lightAt(centre));
            };
            const char kind = Game::tileAt(centre);
            box(tile, kind == '#' ? Color{92, 98, 116}
                                  : (kind == 'b' ? Color{38, 104, 58} : Color{lit(120), lit(95), lit(50)}));
            if (kind == '*' || kind == '$')
                box({tile.x + 10, tile.y + 10, 12, 12}, kind == '*' ? Color{255, 150, 50} : Color{255, 230, 70});
        }
    }
}

void Screen::drawDebugView(const Game& game) {
    view_.draw(game.world, {.centre = game.actors.front().position});
    for (const wits::DebugView::Shape& fill : view_.fills) fan(view_.pointsOf(fill), fill.color);
    for (const wits::DebugView::Shape& line : view_.lines) {
        std::vector<SDL_FPoint> strip;
        for (const Vec3 point : view_.pointsOf(line)) strip.push_back(onScreen(point));
        use(line.color);
        SDL_RenderDrawLinesF(renderer_, strip.data(), static_cast<int>(strip.size()));
    }
    for (const wits::DebugView::Label& label : view_.labels)
        write(label.text, onScreen(label.position - Vec3{0, 0, 0.9F}), label.color, label.backing);
}

void Screen::draw(const Game& game, bool debug) {
    SDL_SetRenderDrawBlendMode(renderer_, SDL_BLENDMODE_BLEND);
    drawMap();
    if (debug) drawDebugView(game);
    for (const Actor& actor : game.actors) {
        const auto corner = [&](float turn) { return actor.position + wits::forward(actor.yaw + turn) * 0.5F; };
        fan(std::array{corner(0), corner(2.4F), corner(-2.4F)},
            &actor == game.actors.data() ? Color{120, 210, 255} : Color{240, 90, 80});
    }
    const int hearts = game.actors.front().hearts;
    for (int heart = 0; heart < hearts; ++heart) box({10 + 18 * static_cast<float>(heart), 10, 12, 12}, {255, 80, 100});
    const char* news = hearts <= 0 ? "Caught"
                                   : (game.won ? "The treasure is yours"
                                               : "Arrows walk   Shift sneaks   Space throws   V shows their minds");
    write(news, {16 * metre, metre / 2}, {255, 255, 255}, {0, 0, 0, 160});
}
