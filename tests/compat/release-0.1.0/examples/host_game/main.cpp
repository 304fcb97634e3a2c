// usage: host_game [--headless] [--record FILE] [--picture FILE.bmp]
// Headless, it runs at the treasure for twenty seconds with no window.
#include "screen.hpp"

#include <algorithm>
#include <fstream>
#include <iostream>

namespace {

const int screenWidth = 32 * Screen::pixelsAMetre;
const int screenHeight = 18 * Screen::pixelsAMetre;

/// Answers false once the window is closed.
bool readKeys(Input& input, bool& debug) {
    input = {};
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        if (event.type == SDL_QUIT) return false;
        if (event.type != SDL_KEYDOWN || event.key.repeat != 0) continue;
        input.throws = input.throws || event.key.keysym.sym == SDLK_SPACE;
        debug = debug != (event.key.keysym.sym == SDLK_v);
    }
    const Uint8* keys = SDL_GetKeyboardState(nullptr);
    const wits::Vec3 way{static_cast<float>(keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT]), 0,
                         static_cast<float>(keys[SDL_SCANCODE_DOWN] - keys[SDL_SCANCODE_UP])};
    input.velocity = way * ((keys[SDL_SCANCODE_LSHIFT] != 0 ? 1.1F : 4.8F) / std::max(1.F, length(way)));
    return true;
}

bool play(Game& game) {
    SDL_Window* window = nullptr;
    SDL_Renderer* renderer = nullptr;
    if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
        SDL_CreateWindowAndRenderer(screenWidth, screenHeight, 0, &window, &renderer) != 0)
        return false;
    Screen screen(renderer);
    Input input;
    bool debug = true;
    for (Uint64 due = SDL_GetTicks64(); readKeys(input, debug);) {
        game.step(input);
        screen.draw(game, debug);
        SDL_RenderPresent(renderer);
        due = std::max(due + 33, SDL_GetTicks64());
        SDL_Delay(static_cast<Uint32>(due - std::min(due, SDL_GetTicks64())));
    }
    SDL_Quit();
    return true;
}

void playHeadless(Game& game) {
    wits::Storyteller story;
    for (int step = 0; step < 600; ++step) {
        const wits::Vec3 here = game.actors.front().position;
        const wits::Path path = game.world.findPath(here, {28, 0, 2}, 0.45F);
        const wits::Vec3 way = path.points.size() > 1 ? path.points[1] - here : wits::Vec3{};
        game.step({way * (2.5F / std::max(0.1F, length(way))), step == 60});
        for (const wits::Event& event : game.world.events()) {
            if (const std::string line = story.tell(game.world, event); !line.empty()) std::cout << line << '\n';
        }
    }
    std::cout << "Hearts left: " << game.actors.front().hearts << '\n';
}

bool savePicture(const Game& game, const std::string& path) {
    SDL_Surface* surface = SDL_CreateRGBSurfaceWithFormat(0, screenWidth, screenHeight, 32, SDL_PIXELFORMAT_RGB888);
    SDL_Renderer* renderer = SDL_CreateSoftwareRenderer(surface);
    Screen(renderer).draw(game, true);
    SDL_RenderPresent(renderer);
    const bool saved = SDL_SaveBMP(surface, path.c_str()) == 0;
    SDL_DestroyRenderer(renderer);
    SDL_FreeSurface(surface);
    return saved;
}

bool saveRecording(const Game& game, const std::string& path) {
    const std::vector<std::byte> bytes = game.recorder.save();
    std::ofstream file(path, std::ios::binary);
    return file.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes)).flush().good();
}

} // namespace

int main(int count, char** arguments) {
    const std::vector<std::string> words(arguments + 1, arguments + count);
    const auto valueOf = [&](std::string_view flag) {
        const auto found = std::ranges::find(words, flag);
        return words.end() - found > 1 ? found[1] : "";
    };
    Game game;
    bool fine = true;
    if (std::ranges::count(words, "--headless") > 0) {
        playHeadless(game);
    } else {
        fine = play(game);
    }
    if (const std::string path = valueOf("--picture"); !path.empty()) fine = savePicture(game, path) && fine;
    if (const std::string path = valueOf("--record"); !path.empty()) fine = saveRecording(game, path) && fine;
    if (!fine) std::cerr << "host_game: a window or a file could not be opened. " << SDL_GetError() << '\n';
    return fine ? 0 : 1;
}
