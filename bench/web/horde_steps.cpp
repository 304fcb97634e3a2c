// Steps the horde natively or in WebAssembly. It prints the milliseconds that a step takes, and the final hash.
#include "support/horde.hpp"

#include <chrono>
#include <iostream>

int main() {
    constexpr int steps = 300;
    wits::Horde horde(10'000);
    horde.step(1'200);
    const auto start = std::chrono::steady_clock::now();
    horde.step(steps);
    const std::chrono::duration<double, std::milli> elapsed = std::chrono::steady_clock::now() - start;
    std::cout << elapsed.count() / steps << ' ' << horde.world.hash() << '\n';
}
