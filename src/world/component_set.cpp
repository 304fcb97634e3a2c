#include "world/component_set.hpp"

#include "core/archive_fields.hpp"
#include "model/field_tables.hpp"

namespace wits::world {

std::shared_ptr<const ComponentSet> ComponentSets::intern(std::vector<Component> components) {
    ComponentSet componentSet{.key = fieldsToText(components)};
    for (const auto& each : recent_) {
        if (each->key == componentSet.key) return each;
    }
    componentSet.components = std::move(components);
    if (const auto* perceiver = componentSet.find<component::Perceiver>()) {
        const auto settings = perceiver->asset.empty() ? perceiver->settings : assets_.perception(perceiver->asset);
        componentSet.senses = std::make_shared<const SenseProfile>(settings ? *settings : perceiver->settings);
    }
    recent_.insertSorted(std::make_shared<const ComponentSet>(std::move(componentSet)),
                         [](const auto&, const auto&) { return true; });
    return recent_[0];
}

void ComponentSets::set(Slot slot, const Component& component) {
    std::vector<Component> components = of(slot).components;
    std::erase_if(components, [&](const Component& each) { return each.kind.index() == component.kind.index(); });
    components.push_back(component);
    rows_.ensure(slot).componentSet = intern(std::move(components));
}

void ComponentSets::attach(const Attachment& attachment) {
    const Component& component = attachment.component;
    const auto* player = attachment.as<component::Player>();
    const bool hasFaction = isA<component::Perceiver>(component) || isA<component::Perceivable>(component);
    if (player != nullptr || hasFaction || isA<component::Body>(component) || isA<Health>(component) ||
        isA<component::Hazard>(component) || isA<component::Waiver>(component) ||
        isA<component::SmartObject>(component))
        set(attachment.slot, component);
    if (player != nullptr || hasFaction || isA<component::Brain>(component))
        joinTeam(attachment.slot, player != nullptr ? player->team : Symbol());
}

void ComponentSets::joinTeam(Slot slot, Symbol team) {
    const ComponentSet& componentSet = of(slot);
    if (const auto* given = componentSet.find<component::Perceiver>(); given != nullptr && given->faction)
        team = given->faction;
    if (const auto* given = componentSet.find<component::Perceivable>(); given != nullptr && given->faction)
        team = given->faction;
    if (team) entities_.identity(slot).team = team;
}

void ComponentSets::describeEntity(EntitySpec& spec) const {
    const ComponentSet& componentSet = of(spec.slot);
    spec.components = componentSet.components;
    if (componentSet.senses) spec.perceiverSenses = &componentSet.senses;
}

bool ComponentSets::detach(Slot slot, const Component& type) {
    std::vector<Component> components = of(slot).components;
    if (std::erase_if(components, [&](const Component& each) { return each.kind.index() == type.kind.index(); }) == 0)
        return false;
    rows_.ensure(slot).componentSet = intern(std::move(components));
    return true;
}

void ComponentSets::onDefinitionsChanged() {
    recent_.clear();
    for (Row& row : rows_) {
        if (row.componentSet->senses) row.componentSet = intern(row.componentSet->components);
    }
}

void ComponentSets::listColumns(Columns<Row>& columns) {
    Archive& archive = columns.archive();
    columns.addDefinition(
        "components", &Row::componentSet,
        [](const auto& componentSet) -> std::string_view { return componentSet->key; },
        [&](std::string_view key) {
            std::vector<Component> components;
            fieldsFromText(archive, key, components);
            return intern(std::move(components));
        });
    for (const Row* row : columns.loaded())
        archive.require(row->componentSet != nullptr, "an entity has no components");
}

} // namespace wits::world
