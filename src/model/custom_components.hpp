#pragma once

#include "core/custom_fields.hpp"
#include "model/sim_context.hpp"

namespace wits::inline model {

/// Stores the components that a game has registered. Each is saved as the JSON of its field table, so a later version
/// of the game may add and remove keys.
class CustomComponents final : public System {
public:
    explicit CustomComponents(SimContext& sim) : System(sim), sim_(sim) {}

    /// Returns the entity's component of the type that `tag` identifies, or null.
    [[nodiscard]] const void* find(Slot slot, const void* tag) const;
    /// Replaces that component. Returns false if the entity has none, or if `value` fails validation. It changes only
    /// the entity's own row, so a job may call it.
    bool replace(Slot slot, const void* tag, const void* value);

    Rejection validate(const Component& component) override;
    void attach(const Attachment& attachment) override;
    bool detach(Slot slot, const Component& type) override;
    [[nodiscard]] std::uint64_t replicationKey(Slot slot) const override;
    void listDebugValues(Slot slot, std::vector<DebugValue>& values) const override;

private:
    /// The three lists are parallel.
    struct Row {
        Slot slot = noSlot;
        std::vector<Symbol> names;
        std::vector<std::string> texts;
        std::vector<CustomValue> values;
    };

    /// Returns the registered type of a custom component, or null for any other component.
    [[nodiscard]] const detail::CustomType* typeOf(const Component& component) const;
    static void store(Row& row, const CustomValue& value);
    void listColumns(Columns<Row>& columns) const;

    SimContext& sim_;
    ComponentPool<Row> rows_{*this, {"customComponents"}, [this](Columns<Row>& columns) { listColumns(columns); }};
};

} // namespace wits::inline model
