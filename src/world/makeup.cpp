#include "world/makeup.hpp"

#include "core/archive_fields.hpp"
#include "model/field_tables.hpp"

namespace wits {

std::shared_ptr<const Makeup> Makeups::make(std::vector<Component> components) {
    Makeup makeup{.key = spellFields(components)};
    for (const auto& each : recent_) {
        if (each->key == makeup.key) return each;
    }
    makeup.components = std::move(components);
    if (const auto* perceiver = makeup.find<component::Perceiver>()) {
        const auto settings = perceiver->asset.empty() ? perceiver->settings : library_.perception(perceiver->asset);
        makeup.senses = std::make_shared<const SenseProfile>(settings ? *settings : perceiver->settings);
    }
    recent_.insertSorted(std::make_shared<const Makeup>(std::move(makeup)),
                         [](const auto&, const auto&) { return true; });
    return recent_[0];
}

void Makeups::set(Slot slot, const Component& component) {
    std::vector<Component> components = of(slot).components;
    std::erase_if(components, [&](const Component& each) { return each.kind.index() == component.kind.index(); });
    components.push_back(component);
    rows_.ensure(slot).makeup = make(std::move(components));
}

bool Makeups::remove(Slot slot, const Component& kind) {
    std::vector<Component> components = of(slot).components;
    if (std::erase_if(components, [&](const Component& each) { return each.kind.index() == kind.kind.index(); }) == 0)
        return false;
    rows_.ensure(slot).makeup = make(std::move(components));
    return true;
}

void Makeups::refresh() {
    recent_.clear();
    for (Row& row : rows_) {
        if (row.makeup->senses) row.makeup = make(row.makeup->components);
    }
}

void Makeups::serialize(Archive& archive, Scope scope) {
    rows_.archive(archive, "makeups", scope, [&](Columns<Row>& columns) {
        columns.addDefinition(
            "components", &Row::makeup, [](const auto& makeup) -> std::string_view { return makeup->key; },
            [&](std::string_view key) {
                std::vector<Component> components;
                loadFields(archive, key, components);
                return make(std::move(components));
            });
        for (const Row* row : columns.loaded()) archive.require(row->makeup != nullptr, "an entity has no components");
    });
}

} // namespace wits
