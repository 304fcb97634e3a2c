#pragma once

#include "model/reservations.hpp"
#include "squad/squad_system.hpp"

namespace wits::squad {

/// Limits how many members of a squad do one thing at a time. A token is a reservation that the first few in its queue
/// hold. Only the stepping thread may take or release one.
class TokenSystem final : public System {
public:
    TokenSystem(SimContext& sim, const SquadSystem& squads, Reservations& reservations)
        : System(sim, Subsystem::decisions), sim_(sim), squads_(squads), reservations_(reservations) {}

    /// Takes or keeps a token until a time, and returns whether the NPC has it. An NPC with no squad needs none.
    bool take(Slot slot, Symbol name, motion::RequestOwner owner, Duration until);
    /// Gives a token back. Nobody can take it until `delay` has passed.
    void release(Slot slot, Symbol name, Duration delay);
    void releaseOwnedBy(Slot slot, motion::RequestOwner owner) {
        if (holders_.has(slot)) releaseIf(slot, [&](const Token& token) { return token.owner == owner; });
    }

    void run(Phase phase) override;
    void onDeath(Slot slot) override { holders_.remove(slot); }
    void onSleepChanged(Slot slot) override { holders_.remove(slot); }
    void listDebugValues(Slot slot, std::vector<DebugValue>& values) const override;

private:
    struct Token {
        Symbol name;
        Symbol squad;
        /// It is `noOwner` for a token that has been given back with a delay.
        motion::RequestOwner owner = motion::noOwner;
        Duration until;

        [[nodiscard]] Resource resource() const;
        friend void serialize(Columns<Token>& columns) {
            columns.add("name", &Token::name);
            columns.add("squad", &Token::squad);
            columns.add("owner", &Token::owner);
            columns.addTimestamp("until", &Token::until);
        }
    };
    struct Holder {
        Slot slot = noSlot;
        std::vector<Token> tokens;
    };

    void releaseIf(Slot slot, FunctionRef<bool(const Token&)> ends);
    [[nodiscard]] int limitOf(Slot slot, Symbol name) const;

    SimContext& sim_;
    const SquadSystem& squads_;
    Reservations& reservations_;
    ComponentPool<Holder> holders_{
        *this, {"tokens"}, [](Columns<Holder>& columns) { columns.add("tokens", &Holder::tokens); }};
};

} // namespace wits::squad
