#include "viewer/editing/scene_changes.hpp"

#include "model/field_tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace wits::viewer {
namespace {

/// Lists the entities of a node's spawners, which are not its children. Returns false if the node cannot be undone.
bool listSpawned(const Node& node, std::vector<std::string>& names) {
    bool canUndo = true;
    for (const Component& each : node.components) {
        const auto* spawner = std::get_if<component::Spawner>(&each.kind);
        for (int number = 1; spawner != nullptr && number <= spawner->count; ++number)
            names.push_back(fmt::format("{}#{}", node.name, number));
        canUndo = canUndo && !std::holds_alternative<component::Settings>(each.kind) &&
                  !std::holds_alternative<component::Factions>(each.kind) && (spawner == nullptr || !node.name.empty());
    }
    for (const Node& child : node.children) canUndo = listSpawned(child, names) && canUndo;
    return canUndo;
}

/// Removes the empty components that stand for those that only the scene loader reads, such as `presets`.
void dropEmptyComponents(Node& node) {
    std::erase_if(node.components, [](const Component& each) { return each.kind.index() == 0; });
    std::ranges::for_each(node.children, dropEmptyComponents);
}

/// Returns a text that is the same for nodes that spawn the same entities.
std::string keyOf(Node node) {
    dropEmptyComponents(node);
    return writeFields(node).dump();
}

} // namespace

NodeChanges changesBetween(const Scene& before, const Scene& after) {
    std::multimap<std::string, const Node*> removed;
    for (const TimedCommand& timed : before.setup) {
        if (const auto* spawn = std::get_if<Spawn>(&timed.command)) removed.emplace(keyOf(spawn->node), &spawn->node);
    }
    std::vector<TimedCommand> spawns;
    for (const TimedCommand& timed : after.setup) {
        const auto* spawn = std::get_if<Spawn>(&timed.command);
        if (spawn != nullptr && !removed.extract(keyOf(spawn->node))) spawns.push_back(timed);
    }
    NodeChanges changes;
    for (const auto& [text, node] : removed) {
        std::vector<std::string> names;
        if (!listSpawned(*node, names) || node->name.empty()) return {.isIncomplete = true};
        names.push_back(node->name);
        for (const std::string& name : names) changes.commands.push_back({Despawn{name}, {}, after.file});
    }
    changes.commands.insert(changes.commands.end(), spawns.begin(), spawns.end());
    return changes;
}

} // namespace wits::viewer
