#pragma once

#include "model/entities.hpp"
#include "wits/commands.hpp"

namespace wits::inline model {

/// Why a command cannot be applied, or nothing if it can.
using Rejection = std::optional<std::string>;

/// Returns the message of the first error.
Rejection rejectionFrom(const Diagnostics& diagnostics);
/// Returns the message for a reference that names no entity.
std::string noSuchEntity(const EntityRef& ref);

/// A well-formed command on its way to the system that applies it. A handler either applies the command in full, or
/// returns the reason for rejecting it and changes nothing.
struct CommandCall {
    const TimedCommand& timed;
    Ticket ticket;
    Entities& entities;
    /// The command's `entity`, which exists, or `noSlot` if the command has no such field.
    Slot slot = noSlot;
    bool handled = false;
    Rejection rejection{};

    /// Calls the overload of `handlers` that takes this command, if there is one.
    template <class Handlers>
    void dispatch(const Handlers& handlers) {
        dispatchAmong(handlers, timed.command);
    }
    /// Unlike `std::visit`, this compiles no code for the commands that `handlers` do not take.
    template <class Handlers, class... Commands>
    void dispatchAmong(const Handlers& handlers, const std::variant<Commands...>& command) {
        const auto offer = [&]<class Type>(std::type_identity<Type>) {
            if constexpr (std::is_invocable_v<Handlers, const Type&>) {
                if (const Type* held = std::get_if<Type>(&command)) finish(handlers(*held));
            }
        };
        (offer(std::type_identity<Commands>{}), ...);
    }

    /// Returns the command's data if it is a custom one, or else null.
    [[nodiscard]] const CustomData* customCommand() const {
        const auto* custom = std::get_if<CustomCommand>(&timed.command);
        return custom != nullptr ? &custom->command : nullptr;
    }
    /// Marks the command as handled, and as rejected if `result` holds a reason.
    void finish(Rejection result) {
        handled = true;
        rejection = std::move(result);
    }

    /// Rejects a reference that is set but names no entity.
    [[nodiscard]] Rejection requireExists(const EntityRef& ref) const {
        return ref && entities.resolve(ref) == noSlot ? Rejection(noSuchEntity(ref)) : std::nullopt;
    }
    /// Returns the id of a reference that has passed `requireExists`. It is null if the reference is not set.
    [[nodiscard]] Entity entityOf(const EntityRef& ref) const {
        return ref ? entities.id(entities.resolve(ref)) : Entity{};
    }
};

/// Returns `reason` unless `holds` is true.
inline Rejection rejectUnless(bool holds, std::string_view reason) {
    return holds ? Rejection() : std::string(reason);
}

/// Combines lambdas into one overload set.
template <class... Cases>
struct Overloads : Cases... {
    using Cases::operator()...;
};
template <class... Cases>
Overloads(Cases...) -> Overloads<Cases...>;

} // namespace wits::inline model
