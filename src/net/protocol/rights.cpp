#include "net/protocol/rights.hpp"

#include "core/text.hpp"
#include "model/field_tables.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace wits::net {

Result<Rights> Rights::from(const RoomOptions& options, std::span<const std::string_view> customNames) {
    Rights rights;
    if (!options.guestsMay) {
        rights.all_ = !options.player.empty() || options.spawnPlayerAt;
        return rights;
    }
    std::vector<std::string_view> names(commandNames().begin(), commandNames().end());
    names.insert(names.end(), customNames.begin(), customNames.end());
    for (const std::string& name : *options.guestsMay) {
        const auto found = std::ranges::find_if(names, [&](auto each) { return equalIgnoringCase(each, name); });
        if (found == names.end())
            return makeError(
                fmt::format("guestsMay: there is no command {}{}", inQuotes(name), didYouMean(name, names)));
        rights.names_.emplace_back(*found);
    }
    return rights;
}

Rights Rights::read(WireReader& in) {
    Rights rights;
    rights.all_ = in.flag();
    for (std::size_t left = in.length(); left > 0; --left) rights.names_.emplace_back(in.text());
    return rights;
}

void Rights::write(WireWriter& out) const {
    out.flag(all_).varint(names_.size());
    for (const std::string& name : names_) out.text(name);
}

bool Rights::allows(const Command& command) const {
    return all_ || std::ranges::any_of(
                       names_, [&](const std::string& name) { return equalIgnoringCase(name, nameOf(command)); });
}

} // namespace wits::net
