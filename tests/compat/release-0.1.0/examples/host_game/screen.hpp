#pragma once

#include "game.hpp"

#include <SDL.h>

/// Draws the game from above, and Wits's debug shapes over it.
class Screen {
public:
    static constexpr int pixelsAMetre = 32;

    explicit Screen(SDL_Renderer* renderer) : renderer_(renderer) {}

    void draw(const Game& game, bool debug);

private:
    using Color = wits::DebugView::Color;

    void use(Color color);
    void box(SDL_FRect place, Color color);
    void fan(std::span<const wits::Vec3> points, Color color);
    void write(std::string_view text, SDL_FPoint centre, Color color, Color backing);
    void drawMap();
    void drawDebugView(const Game& game);

    SDL_Renderer* renderer_;
    wits::DebugView view_;
};
