#pragma once

#include "wits/commands.hpp"

namespace wits::scene {

/// Returns a unique key for the document or preset that a command defines, and its contents. For any other command,
/// the key is empty and the contents are null.
inline std::pair<std::string, const Json*> definitionIn(const TimedCommand& timed) {
    if (const auto* define = std::get_if<Define>(&timed.command)) return {define->name, &define->document};
    const auto* preset = std::get_if<DefinePreset>(&timed.command);
    return preset != nullptr ? std::pair("preset:" + preset->name, &preset->settings)
                             : std::pair<std::string, const Json*>();
}

} // namespace wits::scene
