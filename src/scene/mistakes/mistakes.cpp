#include "scene/mistakes/mistakes.hpp"

#include "core/text.hpp"
#include "logic/program.hpp"

#include <fmt/format.h>

namespace wits::scene {
namespace {

struct Collector {
    MistakeContext& context;
    brain::PresetStore& presets;
    std::string_view file;
    std::uint32_t line;
    bool atStart;

    void add(const Component& component, const Node& node, std::optional<Vec3> position) const {
        PlacedComponent& placed =
            context.components.emplace_back(PlacedComponent{component, node, file, line, position, atStart});
        if (const auto* brain = placed.as<component::Brain>()) {
            if (const auto resolved = presets.resolve(*brain)) placed.resolved = *resolved;
        } else if (const auto* spawner = placed.as<component::Spawner>()) {
            for (const Component& each : spawner->components) add(each, node, std::nullopt);
        }
    }

    void add(const Node& node, const AffineTransform& outer) const {
        const AffineTransform frame =
            outer.then(AffineTransform::of(node.transform.position, node.transform.rotation, node.transform.scale));
        for (const Component& each : node.components) add(each, node, frame.origin);
        for (const Node& child : node.children) add(child, frame);
    }
};

/// Warns about an angle in degrees that is less than a full turn in radians, and is not a whole number.
void checkDegrees(MistakeContext& context, const PlacedComponent& where, std::string_view key, float value) {
    if (value <= 0 || value > 6.3F || value == std::floor(value)) return;
    context.warn(where, fmt::format("{} is {:g}, which looks like radians; it is in degrees, so did you mean {:.0f}?",
                                    inQuotes(key), value, value * 180 / pi));
}

void checkUnits(MistakeContext& context, const PlacedComponent& each) {
    if (!each.resolved) return;
    const Preset& preset = each.resolved->preset;
    if (preset.senses.sight) {
        checkDegrees(context, each, "senses.sight.angle", preset.senses.sight->angle);
        checkDegrees(context, each, "senses.sight.peripheralAngle", preset.senses.sight->peripheralAngle);
    }
    checkDegrees(context, each, "move.turnRate", preset.move.turnRate);
    checkDegrees(context, each, "character.viewTurnRate", preset.character.viewTurnRate);
    for (const Ability& ability : preset.abilities)
        checkDegrees(context, each, fmt::format("abilities.{}.area.cone", ability.name.text()),
                     ability.area.cone.value_or(0));

    const float yaw = each.position ? each.node.transform.rotation.y : 0;
    if (std::abs(yaw) >= 15 && std::fmod(yaw, 15.F) == 0) {
        context.warn(each,
                     fmt::format("its yaw is {:g}, which looks like degrees; it is in radians, so did you mean {:.4f}?",
                                 yaw, radians(yaw)));
    }
}

} // namespace

bool PlacedComponent::mayRun(std::string_view kind) const {
    const auto qualifies = [&](const logic::NodeNames& each) {
        return each.kind == kind || each.kind == "ai.script" || !each.kind.starts_with("ai.");
    };
    const Behavior& behavior = resolved->behavior;
    return !behavior || as<component::Brain>()->script || std::ranges::any_of(behavior->names, qualifies);
}

void MistakeContext::warn(const PlacedComponent& where, std::string_view message) {
    const std::string subject = where.node.name.empty() ? "an unnamed node" : inQuotes(where.node.name);
    warnings.warning(std::string(where.file), {where.line, 1}, fmt::format("{}: {}", subject, message));
}

Diagnostics findMistakes(const CompactScene& read, const World& world) {
    MistakeContext context{read.scene, world};
    brain::AssetStore assets = context.inspector.assets();
    brain::PresetStore presets(assets);
    for (const std::string_view name : context.inspector.presetNames()) {
        Result<Json> merged = context.inspector.mergedPreset(std::string(name));
        if (merged) merged->set("base", "");
        if (merged) presets.add(std::string(name), *merged);
    }
    for (const SceneNode& each : read.nodes)
        Collector{context, presets, each.file.text(), each.line, true}.add(each.node, {});
    for (const TimedCommand& each : read.scene.timeline) {
        if (const auto* spawn = std::get_if<Spawn>(&each.command))
            Collector{context, presets, each.file, each.line, false}.add(spawn->node, {});
    }
    for (const PlacedComponent& each : context.components) checkUnits(context, each);
    checkPlacement(context);
    checkSpelling(context);
    checkAbilities(context);
    checkDailyLife(context, assets);
    return std::move(context.warnings);
}

} // namespace wits::scene
