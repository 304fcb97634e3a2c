// Prints a frame of each scene that it is given, for every second of a minute, as `wits run --trace` does.
#include <wits/wits.hpp>

#include <iostream>

int main(int count, char** paths) {
    for (const char* path : std::span(paths + 1, paths + count)) {
        wits::Result<wits::World> world = wits::loadScene(path);
        if (!world) {
            std::cerr << world.diagnostics().text() << '\n';
            return 1;
        }
        while (world->step(wits::Duration::hz(30)) && world->steps() <= 1'800) {
            if (world->steps() % 30 == 0) std::cout << traceFrame(*world) << '\n';
        }
    }
}
