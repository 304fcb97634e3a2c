// A small stealth game that owns its walls, movement and health, and asks Wits only what its guards want to do.
#pragma once

#include <wits/wits.hpp>

/// A character, as the game knows it.
struct Actor {
    wits::Entity entity;
    wits::Vec3 position;
    float yaw = 0;
    int hearts = 5;
};

struct Input {
    /// Metres a second.
    wits::Vec3 velocity;
    bool throws = false;
};

class Game {
public:
    /// `#` is a wall, `b` a bush that hides but does not stop, `*` a torch and `$` the treasure. Each is a metre
    /// square.
    static const std::vector<std::string>& map();
    static char tileAt(wits::Vec3 point);
    static float lightAt(wits::Vec3 point);

    Game();
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;
    ~Game() = default;

    void step(const Input& input);

    wits::World world;
    /// The player comes first. An actor's place here is its user data.
    std::vector<Actor> actors;
    wits::Recorder recorder;
    bool won = false;

private:
    void spawn(const std::string& name, wits::Vec3 position, wits::Component kind);
    void move(Actor& actor, wits::Vec3 velocity);
};
