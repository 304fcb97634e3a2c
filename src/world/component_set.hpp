#pragma once

#include "brain/asset_store.hpp"
#include "core/fixed_vector.hpp"
#include "model/sim_context.hpp"

namespace wits::world {

/// An entity's stateless components, as they were authored. Its agent, its senses and how others perceive it are
/// derived from these and its preset, so they can be added and removed in any order.
struct ComponentSet {
    std::vector<Component> components;
    /// The components as JSON. Equal sets have equal keys.
    std::string key;
    /// The senses of the `perceiver` component, or null if there is none.
    std::shared_ptr<const SenseProfile> senses;

    template <class T>
    [[nodiscard]] const T* find() const {
        return findComponent<T>(components);
    }
};

/// Stores each entity's `ComponentSet`. The sets are immutable, so entities can share them.
class ComponentSets final : public System {
public:
    ComponentSets(SimContext& sim, brain::AssetStore& assets) : System(sim), entities_(sim.entities), assets_(assets) {}

    /// Returns an entity's set, which is empty if the entity has no stateless components.
    [[nodiscard]] const ComponentSet& of(Slot slot) const {
        return rows_.has(slot) ? *rows_.find(slot)->componentSet : empty_;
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
        std::shared_ptr<const ComponentSet> componentSet;
    };

    /// Returns a set of these components, reusing a recent one if it is equal.
    std::shared_ptr<const ComponentSet> intern(std::vector<Component> components);
    /// Adds a component to an entity's set, replacing any of the same type.
    void set(Slot slot, const Component& component);
    /// Sets the entity's team to `team` if that is not empty. The faction of a `perceiver` or `perceivable` overrides
    /// it.
    void joinTeam(Slot slot, Symbol team);
    void listColumns(Columns<Row>& columns);

    Entities& entities_;
    brain::AssetStore& assets_;
    ComponentPool<Row> rows_{*this, {"makeups"}, [this](Columns<Row>& columns) { listColumns(columns); }};
    /// The sets that were made last, newest first. The many identical entities of a spawner share these.
    FixedVector<std::shared_ptr<const ComponentSet>, 4> recent_;
    ComponentSet empty_;
};

} // namespace wits::world
