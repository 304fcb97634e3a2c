#pragma once

#include "brain/asset_store.hpp"
#include "core/fixed_vector.hpp"
#include "model/sim_context.hpp"

namespace wits::world {

/// The components that shape an entity and keep no state, as they were given. Its body, its senses and how others
/// sense it are derived from these and its preset, so any of them can come or go in any order.
struct ComponentSet {
    std::vector<Component> components;
    /// Their JSON.
    std::string key;
    /// From its `perceiver`.
    std::shared_ptr<const SenseProfile> senses;

    template <class Kind>
    [[nodiscard]] const Kind* find() const {
        return findComponent<Kind>(components);
    }
};

class ComponentSets final : public System {
public:
    ComponentSets(SimContext& sim, brain::AssetStore& assets) : System(sim), entities_(sim.entities), assets_(assets) {}

    /// Empty, for an entity that has none of these components.
    [[nodiscard]] const ComponentSet& of(Slot slot) const {
        return rows_.has(slot) ? *rows_.find(slot)->makeup : none_;
    }

    void attach(const Attachment& attachment) override;
    bool detach(Slot slot, const Component& type) override;
    void describeEntity(EntitySpec& spec) const override;
    void onDefinitionsChanged() override;
    void inspect(Slot slot, Bearing& bearing) const override {
        bearing.player = of(slot).find<component::Player>() != nullptr;
    }

private:
    struct Row {
        Slot slot = noSlot;
        std::shared_ptr<const ComponentSet> makeup;
    };

    std::shared_ptr<const ComponentSet> make(std::vector<Component> components);
    /// Replaces any component of the same type.
    void set(Slot slot, const Component& component);
    /// Sets the entity's team to `team` if that is not empty. The faction of a `perceiver` or `perceivable` overrides
    /// it.
    void joinTeam(Slot slot, Symbol team);
    void listColumns(Columns<Row>& columns);

    Entities& entities_;
    brain::AssetStore& assets_;
    ComponentPool<Row> rows_{*this, {"makeups"}, [this](Columns<Row>& columns) { listColumns(columns); }};
    /// A spawner makes many alike, which share these.
    FixedVector<std::shared_ptr<const ComponentSet>, 4> recent_;
    ComponentSet none_;
};

} // namespace wits::world
