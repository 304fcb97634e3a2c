#include "net/protocol/rights.hpp"

#include "core/text.hpp"
#include "model/field_tables.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace wits::net {
namespace {

static_assert(std::variant_size_v<Command> < 64, "The mask has a bit for each, and a list of rights never fills it");
constexpr std::uint64_t allCommands = UINT64_MAX;

std::uint64_t maskBitOf(const Command& command) {
    return std::uint64_t{1} << command.index();
}

} // namespace

Result<Rights> Rights::from(const RoomOptions& options, std::span<const std::string_view> customNames) {
    Rights rights;
    if (!options.guestsMay) {
        rights.mask_ = options.player.empty() && !options.spawnPlayerAt ? 0 : allCommands;
        return rights;
    }
    std::vector<std::string_view> names(commandNames().begin(), commandNames().end());
    names.insert(names.end(), customNames.begin(), customNames.end());
    for (const std::string& name : *options.guestsMay) {
        const auto found = std::ranges::find_if(names, [&](auto each) { return equalIgnoringCase(each, name); });
        if (found == names.end())
            return makeError(
                fmt::format("guestsMay: there is no command {}{}", inQuotes(name), didYouMean(name, names)));
        if (const auto index = static_cast<std::size_t>(found - names.begin()); index < commandNames().size()) {
            rights.mask_ |= std::uint64_t{1} << index;
        } else {
            rights.mask_ |= maskBitOf(CustomCommand{});
            rights.customCommands_.emplace_back(*found);
        }
    }
    return rights;
}

Rights Rights::read(WireReader& in) {
    Rights rights;
    rights.mask_ = in.varint();
    if (!rights.listsCustomCommands()) return rights;
    for (std::size_t left = in.length(); left > 0; --left) rights.customCommands_.emplace_back(in.text());
    return rights;
}

void Rights::write(WireWriter& out) const {
    out.varint(mask_);
    if (!listsCustomCommands()) return;
    out.varint(customCommands_.size());
    for (const std::string& name : customCommands_) out.text(name);
}

bool Rights::allows(const Command& command) const {
    if (!std::holds_alternative<CustomCommand>(command) || !listsCustomCommands())
        return (mask_ & maskBitOf(command)) != 0;
    return std::ranges::any_of(customCommands_,
                               [&](const std::string& name) { return equalIgnoringCase(name, nameOf(command)); });
}

bool Rights::listsCustomCommands() const {
    return mask_ != allCommands && (mask_ & maskBitOf(CustomCommand{})) != 0;
}

} // namespace wits::net
