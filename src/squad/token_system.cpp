#include "squad/token_system.hpp"

#include "core/file_header.hpp"
#include "core/text.hpp"

namespace wits::squad {

/// The highest bit tells a token from the other resources that belong to no entity.
Resource TokenSystem::Token::resource() const {
    const auto hashOf = [](Symbol symbol) { return hashBytes(std::as_bytes(std::span(symbol.text()))); };
    return {{}, static_cast<std::uint32_t>(hashCombine(hashOf(squad), hashOf(name))) | 1U << 31U};
}

int TokenSystem::limitOf(Slot slot, Symbol name) const {
    const component::Squad* settings = squads_.settingsOf(slot);
    if (settings == nullptr) return 1;
    const auto listed = std::ranges::find(settings->tokens, name, &component::Squad::Token::name);
    if (listed != settings->tokens.end()) return listed->count;
    const bool isPaired = name.text() == "suppress" || name.text() == "advance";
    return isPaired && equalIgnoringCase(settings->tactic.text(), "fireteam") ? 2 : 1;
}

bool TokenSystem::take(Slot slot, Symbol name, motion::RequestOwner owner, Duration until) {
    const SquadSystem::Member* member = squads_.members.find(slot);
    if (member == nullptr || !member->squad) return true;
    const auto isCoolingDown = [&](const Token& held) { return held.name == name && held.owner == motion::noOwner; };
    if (JobScheduler::current() != 0 ||
        (holders_.has(slot) && std::ranges::any_of(holders_.find(slot)->tokens, isCoolingDown)))
        return false;
    const Token wanted{name, member->squad, owner, until};
    const Resource resource = wanted.resource();
    const std::span<const Slot> queue = reservations_.queueOf(resource);
    // Two squads' tokens may have one hash. Two peers may also give out the last token at once, and the later yields.
    const auto ahead = std::count_if(queue.begin(), std::ranges::find(queue, slot), [&](Slot other) {
        return squads_.members.has(other) && squads_.members.find(other)->squad == wanted.squad;
    });
    const bool isFree = ahead < limitOf(slot, name);
    releaseIf(slot, [&](const Token& held) { return held.name == name && (!isFree || held.squad != wanted.squad); });
    if (!isFree) return false;
    std::vector<Token>& tokens = holders_.ensure(slot).tokens;
    std::erase_if(tokens, [&](const Token& held) { return held.name == name; });
    tokens.push_back(wanted);
    reservations_.join(slot, resource);
    return true;
}

void TokenSystem::release(Slot slot, Symbol name, Duration delay) {
    if (delay <= Duration{}) releaseIf(slot, [&](const Token& token) { return token.name == name; });
    if (!holders_.has(slot)) return;
    for (Token& token : holders_.find(slot)->tokens) {
        if (token.name != name) continue;
        token.owner = motion::noOwner;
        token.until = sim_.now() + std::min(delay, Duration::seconds(1e6));
    }
}

void TokenSystem::releaseIf(Slot slot, FunctionRef<bool(const Token&)> ends) {
    Holder* holder = holders_.find(slot);
    if (holder == nullptr || JobScheduler::current() != 0) return;
    for (const Token& token : holder->tokens) {
        if (ends(token)) reservations_.release(slot, token.resource());
    }
    std::erase_if(holder->tokens, ends);
    if (holder->tokens.empty()) holders_.remove(slot);
}

void TokenSystem::run(Phase phase) {
    for (std::size_t row = holders_.size(); phase == Phase::plan && row-- > 0;) {
        if (const Slot slot = holders_.row(row).slot; !sim_.entities.identity(slot).remote)
            releaseIf(slot, [&](const Token& token) { return token.until < sim_.now(); });
    }
}

void TokenSystem::listDebugValues(Slot slot, std::vector<DebugValue>& values) const {
    if (!holders_.has(slot)) return;
    for (const Token& token : holders_.find(slot)->tokens) values.push_back({"token", std::string(token.name.text())});
}

} // namespace wits::squad
