// Draws a `Picture`: the level from above, with trails, event markers, a legend and captions.
#include "inspect/draw_level.hpp"
#include "inspect/picture_record.hpp"
#include "world/world_inspector.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

namespace wits {
namespace {

using Record = Picture::Record;

constexpr std::size_t maxCaptions = 36;
constexpr std::size_t maxLabels = 64;
constexpr std::string_view textColour = "#22262e";
constexpr std::string_view alertRed = "#d62f2f";
constexpr std::string_view noiseBlue = "#2b7fd4";

/// Gives each state of one picture a colour of its own. The guard's states have the same colours in every picture.
class StateColours {
public:
    std::string_view of(Symbol state) {
        static constexpr auto known =
            std::to_array<std::pair<std::string_view, std::string_view>>({{"", "#7c818c"},
                                                                          {"patrol", "#2f9e57"},
                                                                          {"idle", "#8bc34a"},
                                                                          {"suspicious", "#e3a400"},
                                                                          {"chase", alertRed},
                                                                          {"attack", "#7d1128"},
                                                                          {"search", "#8a4fd0"},
                                                                          {"return", "#1fa6b8"},
                                                                          {"dead", "#9a9a9a"},
                                                                          {"flee", "#e8710a"},
                                                                          {"follow", "#4a63d9"}});
        for (const auto& [name, colour] : known) {
            if (name == state.text()) return colour;
        }
        const auto [entry, isNew] = others_.try_emplace(state.text());
        if (isNew) entry->second = otherColour(others_.size() - 1);
        return entry->second;
    }

private:
    static std::string otherColour(std::size_t index) {
        static constexpr auto chosen = std::to_array<std::string_view>(
            {"#c2379a", "#8c6d1f", "#0f7d74", "#f08fb0", "#1d2f66", "#a0522d", "#7fb8f0", "#3d5c12", "#c9b98a"});
        if (index < chosen.size()) return std::string(chosen.at(index));
        // Hues that are the golden angle apart stay well spread, however many there are.
        return fmt::format("hsl({},60%,{}%)", index * 137 % 360, 30 + index % 3 * 15);
    }

    std::map<std::string_view, std::string> others_;
};

/// Lays out and draws one SVG document.
class PicturePainter {
public:
    PicturePainter(const Record& record, const World& world)
        : record_(record), world_(world), view_(inspect::fitProjection(mapBounds())) {}

    std::string paint() {
        svg_.text({20, 32}, fmt::format("{} \u00b7 {:.1f} s", record_.title, world_.now().inSeconds()),
                  R"(font-size="19" font-weight="bold")");
        inspect::drawLevel(svg_, view_, world_);
        drawSmartObjects();
        for (const Record::Marker& marker : record_.markers) {
            if (marker.type == EventType::spotted && coneCount_++ < 3) drawCone(marker);
        }
        for (const auto& [entity, trail] : record_.trails) drawTrail(trail);
        for (const Record::Marker& marker : record_.markers)
            drawMarker(marker.type, view_(marker.subject.position), view_(marker.position));
        cursor_ = {view_.corner.x + view_.size().x + 28, view_.corner.y + 10};
        drawLegend();
        drawCaptions();
        drawCharacters();
        return svg_.finish({cursor_.x + 440, std::max(cursor_.y, view_.corner.y + view_.size().y + 34)});
    }

private:
    [[nodiscard]] level::Aabb mapBounds() const {
        level::Aabb extent = inspect::levelBounds(world_);
        if (!extent.empty()) return extent;
        for (const Entity entity : world_.entities()) extent.include(world_.body(entity).value_or(Body{}).position);
        for (const auto& [entity, trail] : record_.trails) {
            for (const Record::Point& point : trail.points) extent.include(point.position);
        }
        return extent.empty() ? extent : extent.grown({2, 0, 2});
    }

    [[nodiscard]] bool isCrowded() const { return record_.trails.size() > maxLabels; }

    [[nodiscard]] std::string strokeOf(Symbol state, bool player) const {
        if (!player)
            return fmt::format(R"(stroke="{}" stroke-width="{}" stroke-opacity="0.85")", colours_.of(state),
                               isCrowded() ? 1 : 4);
        const char* dashes = state == record_.sneaking ? "0.1 5" : (state == record_.walking ? "7 5" : "none");
        return fmt::format(R"(stroke="{}" stroke-width="2" stroke-dasharray="{}")", textColour, dashes);
    }

    void drawSmartObjects() {
        const world::WorldInspector inspector(world_);
        const auto& objects = inspector.smartObjects().objects();
        for (const auto& object : objects) {
            const Entity entity = inspector.entities().id(object.slot);
            const inspect::Pixel at = view_(world_.body(entity).value_or(Body{}).position);
            svg_.rect({at.x - 4, at.y - 4}, {8, 8}, R"(fill="#f4f1ea" stroke="#8a4fc0" stroke-width="1.5")");
            if (objects.size() <= maxLabels)
                svg_.text({at.x, at.y + 17}, world_.name(entity),
                          R"(text-anchor="middle" font-size="11" fill="#8a4fc0")");
        }
    }

    void drawTrail(const Record::Trail& trail) {
        std::vector<inspect::Pixel> segment;
        Symbol state;
        const auto flush = [&] {
            if (segment.size() > 1) svg_.line(segment, strokeOf(state, trail.player));
            if (segment.size() > 1) (trail.player ? gaits_ : states_).insert(state.text());
            segment.clear();
        };
        for (const Record::Point& point : trail.points) {
            if (!point.teleported) segment.push_back(view_(point.position));
            if (!point.teleported && point.state == state) continue;
            flush();
            segment.push_back(view_(point.position));
            state = point.state;
        }
        flush();
    }

    /// Draws the observer's view cone at the moment of a sighting. Each ray is clipped to walls by bisection.
    void drawCone(const Record::Marker& marker) {
        constexpr int rays = 160;
        const Vec3 eye = raised(marker.subject.position, 1.5F);
        const level::Aabb& map = view_.bounds;
        const auto inView = [&](Vec3 at) {
            return componentMax(map.low, componentMin(map.high, flat(at))).x == at.x && at.z >= map.low.z &&
                   at.z <= map.high.z && world_.clear(eye, at);
        };
        std::vector<inspect::Pixel> outline{view_(eye)};
        for (int ray = 0; ray <= rays; ++ray) {
            Vec3 seen = eye;
            Vec3 hidden =
                eye + forward(marker.subject.yaw + marker.coneAngle * (static_cast<float>(ray) / rays - 0.5F)) *
                          marker.coneRange;
            for (int iteration = 0; iteration < 10; ++iteration)
                (inView(lerp(seen, hidden, 0.5F)) ? seen : hidden) = lerp(seen, hidden, 0.5F);
            outline.push_back(view_(seen));
        }
        svg_.polygon(outline, fmt::format(R"(fill="{}" fill-opacity="0.08")", alertRed));
    }

    void drawMarker(EventType type, inspect::Pixel subject, inspect::Pixel at) {
        const auto stroke = [](std::string_view colour, std::string_view more) {
            return fmt::format(R"(stroke="{}" {})", colour, more);
        };
        if (type == EventType::spotted) {
            svg_.line(subject, at, stroke(alertRed, R"(stroke-width="1.2")"));
            svg_.circle(at, 4, fmt::format(R"(fill="{}")", alertRed));
        } else if (type == EventType::lost) {
            svg_.line({at.x - 5, at.y - 5}, {at.x + 5, at.y + 5}, stroke(alertRed, R"(stroke-width="2.5")"));
            svg_.line({at.x - 5, at.y + 5}, {at.x + 5, at.y - 5}, stroke(alertRed, R"(stroke-width="2.5")"));
        } else if (type == EventType::heard) {
            svg_.line(subject, at, stroke(noiseBlue, R"(stroke-dasharray="2 3")"));
            for (const float radius : {4.F, 8.F})
                svg_.circle(at, radius, stroke(noiseBlue, R"(fill="none" stroke-width="1.5")"));
        } else {
            return;
        }
        markerTypes_.insert(type);
    }

    void drawCharacters() {
        for (const Entity entity : world_.entities()) {
            const Bearing bearing = world_.bearing(entity);
            const Body body = world_.body(entity).value_or(Body{});
            if (body.radius == 0 && !bearing.team) continue;
            const inspect::Pixel at = view_(body.position);
            const float radius = std::max(body.radius * view_.scale, isCrowded() ? 1.5F : 4);
            svg_.circle(at, radius,
                        fmt::format(R"(fill="{}" stroke="#fff" stroke-width="{}")",
                                    bearing.player ? textColour : colours_.of(bearing.state), isCrowded() ? 0.4 : 1.5));
            // Of the characters from one spawner, only the first is labelled.
            const std::string_view name = world_.name(entity);
            const bool oneOfMany = name.find('#') != std::string_view::npos && !name.ends_with("#1");
            if (!bearing.player && (isCrowded() || oneOfMany)) continue;
            svg_.line(at, view_(body.position + forward(body.yaw) * (radius / view_.scale)),
                      R"(stroke="#fff" stroke-width="2")");
            const inspect::Pixel label{at.x, at.y - radius - 5};
            svg_.text(label, world_.name(entity),
                      R"(text-anchor="middle" font-weight="bold" font-size="12" stroke="#f4f1ea" stroke-width="3")");
            svg_.text(label, world_.name(entity), R"(text-anchor="middle" font-weight="bold" font-size="12")");
        }
    }

    void drawLegend() {
        std::size_t count = 0;
        const auto entry = [&](std::string_view label) {
            const inspect::Pixel at{cursor_.x + static_cast<float>(count % 3) * 145, cursor_.y};
            svg_.text({at.x + 34, at.y + 4}, label);
            if (++count % 3 == 0) cursor_.y += 22;
            return std::pair{at, inspect::Pixel{at.x + 24, at.y}};
        };
        for (const Record::Marker& marker : record_.markers) {
            if (marker.state) states_.insert(marker.state.text());
        }
        for (const bool player : {false, true}) {
            for (const std::string_view state : player ? gaits_ : states_) {
                const auto [from, to] =
                    entry(player ? fmt::format("player {}", state) : std::string(state.empty() ? "moving" : state));
                svg_.line(from, to, strokeOf(state, player));
            }
            while (count % 3 != 0) entry("");
        }
        for (const EventType type : std::set(markerTypes_)) {
            const auto [from, to] = entry(type == EventType::lost ? "last seen" : nameOf(type));
            drawMarker(type, from, {to.x - 4, to.y});
        }
        cursor_.y += count % 3 != 0 ? 36.F : 14.F;
    }

    void drawBadge(inspect::Pixel at, std::size_t number, std::string_view colour) {
        svg_.circle(at, 9, fmt::format(R"(fill="{}" stroke="#fff" stroke-width="1.5")", colour));
        svg_.text({at.x, at.y + 4}, std::to_string(number),
                  R"(text-anchor="middle" font-size="11" font-weight="bold" fill="#fff")");
    }

    /// Lists the events beside the map. Each state change gets a numbered badge, in the list and on the map.
    void drawCaptions() {
        std::vector<inspect::Pixel> badges;
        std::size_t number = 0;
        const std::size_t count = std::min(record_.markers.size(), maxCaptions);
        for (const Record::Marker& marker : std::span(record_.markers).first(count)) {
            if (marker.type == EventType::lost) badges.push_back(view_(marker.position)); // Keeps badges off the cross.
            if (marker.type == EventType::stateChanged) {
                const inspect::Pixel anchor = view_(marker.subject.position);
                inspect::Pixel at = anchor;
                const auto overlaps = [&](inspect::Pixel other) {
                    return std::abs(other.x - at.x) < 18 && std::abs(other.y - at.y) < 18;
                };
                for (int tries = 0; std::ranges::any_of(badges, overlaps); ++tries) {
                    const auto angle = static_cast<float>(tries);
                    at = {anchor.x + (19 + angle) * sine(angle), anchor.y + (19 + angle) * cosine(angle)};
                }
                badges.push_back(at);
                drawBadge(at, ++number, colours_.of(marker.state));
                drawBadge({cursor_.x + 9, cursor_.y}, number, colours_.of(marker.state));
            }
            svg_.text({cursor_.x + 66, cursor_.y + 4}, fmt::format("{:.1f} s", marker.time.inSeconds()),
                      R"(text-anchor="end" fill="#666")");
            svg_.text({cursor_.x + 76, cursor_.y + 4}, marker.caption);
            cursor_.y += 21;
        }
        if (const std::size_t more = record_.markers.size() - count + record_.omittedMarkers; more > 0) {
            svg_.text({cursor_.x + 76, cursor_.y + 4}, fmt::format("and {} more events", more), R"(fill="#666")");
            cursor_.y += 21;
        }
    }

    const Record& record_;
    mutable StateColours colours_;
    const World& world_;
    inspect::MapProjection view_;
    inspect::Svg svg_;
    inspect::Pixel cursor_;
    int coneCount_ = 0;
    std::set<std::string_view> states_;
    std::set<std::string_view> gaits_;
    std::set<EventType> markerTypes_;
};

} // namespace

std::string Picture::svg(const World& world) const {
    return PicturePainter(*record_, world).paint();
}

} // namespace wits
