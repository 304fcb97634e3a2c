// The functions of the C API that read a world and are not generated.
#include "capi/common.hpp"
#include "model/event_table.hpp"
#include "wits/catalogue.hpp"

namespace wits::capi {
namespace {

static_assert(WITS_TOPIC_NOISE == static_cast<int>(DebugView::Topic::noise));
static_assert(sizeof(WitsVec3) == sizeof(Vec3));

WitsEvent toCEvent(WorldEntry& entry, const Event& event) {
    WitsEvent result{.type = static_cast<std::int32_t>(event.type),
                     .amount = event.amount(),
                     .entity = event.entity.id,
                     .other = event.who().id,
                     .ticket = event.ticket(),
                     .name = toC(event.kind()),
                     .from = toC(event.from()),
                     .to = toC(event.to()),
                     .position = toC(event.position()),
                     .file = ""};
    if (hasKey(event.type, EventKey::Source::payload)) {
        result.text = entry.out.intern(event.payload().dump());
    } else {
        result.text = entry.out.intern(event.text().empty() ? event.message() : event.text());
        result.line = event.line();
        result.file = entry.out.intern(event.file());
    }
    return result;
}

WitsShape toCShape(const DebugView& view, std::size_t index) {
    const auto pointsAt = [](const Vec3* first) { return reinterpret_cast<const WitsVec3*>(first); };
    if (const std::size_t drawn = view.fills.size() + view.lines.size(); index >= drawn) {
        const auto& [entity, topic, position, text, color, backing] = view.labels[index - drawn];
        return {WITS_FORM_LABEL,
                static_cast<std::int32_t>(topic),
                entity.id,
                {color.r, color.g, color.b, color.a},
                {backing.r, backing.g, backing.b, backing.a},
                pointsAt(&position),
                1,
                text.c_str()};
    }
    const bool filled = index < view.fills.size();
    const auto& [entity, topic, color, first, count, dashed] =
        filled ? view.fills[index] : view.lines[index - view.fills.size()];
    return {filled ? WITS_FORM_FILL : (dashed ? WITS_FORM_DASHED_LINE : WITS_FORM_LINE),
            static_cast<std::int32_t>(topic),
            entity.id,
            {color.r, color.g, color.b, color.a},
            {},
            pointsAt(view.points.data() + first),
            count,
            ""};
}

} // namespace
} // namespace wits::capi

using namespace wits;
using namespace wits::capi;

WitsStatus wits_find(WitsWorld world, const char* name, WitsEntity* entity) {
    if (name == nullptr || entity == nullptr) return reportNull("the name or the entity");
    return withWorld(world, [&](WorldEntry& entry) {
        const Entity found = entry.world.find(name);
        if (!found) return report(WITS_STALE, std::string("nothing is called ") + name);
        *entity = found.id;
        return report(WITS_OK);
    });
}

WitsStatus wits_events(WitsWorld world, WitsEvent* events, size_t capacity, size_t stride, size_t* count) {
    return withWorld(world, [&](WorldEntry& entry) {
        const std::span<const Event> all = entry.world.events();
        return fillArray(events, capacity, stride, count, all.size(),
                         [&](std::size_t index) { return toCEvent(entry, all[index]); });
    });
}

WitsStatus wits_presets(const char** json) {
    if (json == nullptr) return reportNull("the place for the presets");
    return guard([&] {
        Json all = Json::object();
        for (const CatalogueEntry& each : builtInPresets()) all.set(each.name, each.json);
        *json = toC(Symbol(all.dump())); // The symbol table keeps one copy, until wits_shutdown.
        return report(WITS_OK);
    });
}

WitsStatus wits_hash(WitsWorld world, uint64_t* hash) {
    if (hash == nullptr) return reportNull("the place for the hash");
    return withWorld(world, [&](WorldEntry& entry) {
        *hash = entry.world.hash();
        return *hash != 0 ? report(WITS_OK) : reportOutOfMemory();
    });
}

WitsStatus wits_debug_shapes(WitsWorld world, WitsVec3 centre, int32_t style, WitsShape* shapes, size_t capacity,
                             size_t stride, size_t* count) {
    if (style < WITS_STYLE_FULL || style > WITS_STYLE_CONES) return report(WITS_BAD_ARGUMENT, "there is no such style");
    return withWorld(world, [&](WorldEntry& entry) {
        DebugView& view = entry.view;
        view.draw(entry.world, {.centre = fromC(centre), .style = static_cast<DebugView::Style>(style)});
        return fillArray(shapes, capacity, stride, count, view.fills.size() + view.lines.size() + view.labels.size(),
                         [&](std::size_t index) { return toCShape(view, index); });
    });
}
