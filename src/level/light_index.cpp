#include "level/light_index.hpp"

namespace wits::level {
namespace {

/// How far a loose light may move before its hierarchy is rebuilt, in metres.
constexpr float maxDrift = 3;
/// Enlarges the bounds of each light, so that rounding loses none.
constexpr float roundingMargin = 0.1F;
/// The half side of the bounds of a light that shines everywhere, in metres.
constexpr float everywhere = 1e9F;

} // namespace

void LightIndex::update() {
    for (std::size_t item = 0; item < loose_.slots.size() && !looseChanged_; ++item) {
        const Vec3 position = entities_.position(loose_.slots[item]);
        sources_.find(loose_.slots[item])->position = position;
        looseChanged_ = lengthSquared(position - loose_.positions[item]) > squared(maxDrift);
    }
    if (!looseChanged_) return;
    // Waiting for a share of the lights to change spreads the cost of this over as many changes.
    if (changes_ > fixed_.slots.size() / 4) {
        for (const LightSource& source : sources_) source.isFixed = !source.carried;
        build(fixed_, true);
        changes_ = 0;
    }
    build(loose_, false);
    hasLamps_ = !std::ranges::all_of(sources_, &LightSource::glow);
    looseChanged_ = false;
}

void LightIndex::build(Layer& layer, bool fixed) {
    layer.slots.clear();
    layer.positions.clear();
    std::vector<Aabb> bounds;
    for (const LightSource& source : sources_) {
        if (source.isFixed != fixed) continue;
        source.position = entities_.position(source.slot);
        const float reach =
            source.shinesEverywhere() ? everywhere : source.range + roundingMargin + (fixed ? 0 : maxDrift);
        bounds.push_back(Aabb{source.position, source.position}.grown({reach, reach, reach}));
        layer.slots.push_back(source.slot);
        layer.positions.push_back(source.position);
    }
    layer.hierarchy.build(bounds);
}

LightIndex::Rows LightIndex::find(Vec3 point, std::uint32_t firstRow) const {
    Rows rows;
    for (const Layer* layer : {&fixed_, &loose_}) {
        layer->hierarchy.within({point, point}, [&](std::uint32_t item) {
            const LightSource* source = sources_.find(layer->slots[item]);
            if (source == nullptr || source->isFixed != (layer == &fixed_) || !source->on) return;
            const auto row = static_cast<std::uint32_t>(source - &sources_.row(0));
            const bool inRange = lengthSquared(point - source->position) < squared(source->range + roundingMargin / 2);
            if (row >= firstRow && (inRange || source->shinesEverywhere())) rows.insertSorted(row, std::less());
        });
    }
    return rows;
}

} // namespace wits::level
