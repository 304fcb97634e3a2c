#pragma once

#include "brain/library.hpp"
#include "senses/sensor.hpp"

namespace wits {

/// The components that shape an entity and keep no state, as they were given. Its body, its senses and how others
/// sense it are derived from these and its preset, so any of them can come or go in any order.
struct Makeup {
    std::vector<Component> components;
    /// Their JSON.
    std::string key;
    /// From its `perceiver`.
    std::shared_ptr<const SenseProfile> senses;

    template <class Kind>
    [[nodiscard]] const Kind* find() const {
        for (const Component& each : components) {
            if (const Kind* found = std::get_if<Kind>(&each.kind)) return found;
        }
        return nullptr;
    }
};

class Makeups {
public:
    explicit Makeups(Library& library) : library_(library) {}

    /// Empty, for an entity that has none of these components.
    [[nodiscard]] const Makeup& of(Slot slot) const { return rows_.has(slot) ? *rows_.find(slot)->makeup : none_; }

    /// Replaces any of the same kind.
    void set(Slot slot, const Component& component);
    /// Answers whether the entity had one of that kind.
    bool remove(Slot slot, const Component& kind);
    void removeAll(Slot slot) { rows_.remove(slot); }
    /// Takes in changed perception documents.
    void refresh();

    void serialize(Archive& archive, Scope scope);

private:
    struct Row {
        Slot slot = noSlot;
        std::shared_ptr<const Makeup> makeup;
    };

    std::shared_ptr<const Makeup> make(std::vector<Component> components);

    Library& library_;
    Table<Row> rows_;
    /// A spawner makes many alike, which share these.
    SmallList<std::shared_ptr<const Makeup>, 4> recent_;
    Makeup none_;
};

} // namespace wits
