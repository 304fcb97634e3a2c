#include "calls.hpp"
#include "core/field_pass.hpp"
#include "core/text.hpp"
#include "terminal.hpp"
#include "wits/catalogue.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace wits::cli {
namespace {

Json describeEntry(const CatalogueEntry& entry) {
    Json json = Json::object({{"name", entry.name}, {"brainKind", entry.brainKind}});
    json.merge(entry.json);
    return json;
}

int showPreset(const PresetsCall& call) {
    const std::vector<CatalogueEntry> all = builtInPresets();
    std::vector<std::string_view> names;
    for (const CatalogueEntry& entry : all) {
        names.emplace_back(entry.name);
        if (!equalIgnoringCase(entry.name, call.name)) continue;
        printLine(call.json ? describeEntry(entry).dump() : entry.json.dump(2));
        return done;
    }
    report(makeError(fmt::format("unknown preset {}{}", inQuotes(call.name), suggest(call.name, names))));
    return badInput;
}

Json listStyles(const PresetsCall& call) {
    Json list = Json::array();
    for (const Style& style : builtInStyles(call.tags)) {
        if (!call.json)
            printLine(fmt::format("{:<9}{:<12}{} Beaten by: {}.", style.id, style.preset, style.description,
                                  style.beatenBy.front()));
        list.push(Json::object({{"id", style.id},
                                {"label", style.label},
                                {"description", style.description},
                                {"preset", style.preset},
                                {"senses", style.senses},
                                {"perceives", writeFields(style.perceives)},
                                {"suits", writeFields(style.suits)},
                                {"beatenBy", writeFields(style.beatenBy)},
                                {"tags", writeFields(style.tags)}}));
    }
    return list;
}

Json listPresets(const PresetsCall& call) {
    Json list = Json::array();
    for (const CatalogueEntry& entry : builtInPresets({call.family, call.tags, call.brainKind})) {
        if (!call.json)
            printLine(fmt::format("{:<12}{:<12}{:<5}{}", entry.name, entry.json["family"].text(), entry.brainKind,
                                  entry.preset.description));
        list.push(describeEntry(entry));
    }
    return list;
}

} // namespace

int presets(const PresetsCall& call) {
    if (!call.name.empty()) return flushed(showPreset(call));
    const Json list = call.styles ? listStyles(call) : listPresets(call);
    if (call.json) printLine(list.dump());
    if (!call.json && list.items().empty()) printLine("None match. With no filter, wits presets lists them all.");
    return flushed(done);
}

} // namespace wits::cli
