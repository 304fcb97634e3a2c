// Declarations that the manual's C++ fragments assume a game has. The fragments are compiled but not linked.
#pragma once

#include "wits/debugger.hpp"
#include "wits/net.hpp"
#include "wits/scripts.hpp"
#include "wits/wits.hpp"

#include <iostream>

extern wits::WorldOptions options;
extern wits::Scene scene;
extern wits::World world;
extern wits::Entity player, guard;
extern wits::Duration dt;
extern wits::Vec3 position, location, camera;
extern float yaw;
extern std::string hostAddress, key;

extern struct Rotation {
    float Yaw;
} rotation;

extern struct Physics {
    bool raycast(wits::Vec3 from, wits::Vec3 to);
} physics;

wits::Vec3 moveAndCollide(wits::Vec3 from, wits::Vec3 velocity);
void showInConsole(const wits::LogLine& line);
void drawTriangleFan(std::span<const wits::Vec3> points, wits::DebugView::Color color);
void drawLineStrip(std::span<const wits::Vec3> points, wits::DebugView::Color color, bool dashed);
void drawText(wits::Vec3 at, const std::string& text, wits::DebugView::Color color, wits::DebugView::Color backing);
