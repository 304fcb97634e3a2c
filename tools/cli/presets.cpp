// `wits presets`.
#include "brain/content.hpp"
#include "core/field_pass.hpp"
#include "core/text.hpp"
#include "subcommands.hpp"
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

/// Prints a built-in brain's file, or with `compact` its JSON on one line and without comments.
void showBrain(const std::string& name, bool compact) {
    for (const brain::ContentFile& file : brain::builtInContent()) {
        if (file.isPreset() || file.name() != name) continue;
        if (compact) {
            printLine(Json::parse(file.text)->dump());
            continue;
        }
        for (std::string_view rest = file.text; !rest.empty();) {
            const std::size_t end = std::min(rest.find('\n'), rest.size());
            printLine(std::string(rest.substr(0, end)));
            rest.remove_prefix(std::min(end + 1, rest.size()));
        }
    }
}

int showPreset(const PresetsArgs& args) {
    const std::vector<CatalogueEntry> all = builtInPresets();
    std::vector<std::string_view> names;
    for (const CatalogueEntry& entry : all) {
        names.emplace_back(entry.name);
        if (!equalIgnoringCase(entry.name, args.name)) continue;
        if (args.brain) {
            showBrain(entry.preset.brain, args.json);
        } else {
            printLine(args.json ? describeEntry(entry).dump() : entry.json.dump(2));
        }
        return exitSuccess;
    }
    report(makeError(fmt::format("unknown preset {}{}", inQuotes(args.name), suggest(args.name, names))));
    return exitBadInput;
}

Json listStyles(const PresetsArgs& args) {
    Json list = Json::array();
    for (const Style& style : builtInStyles(args.tags)) {
        if (!args.json)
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

Json listPresets(const PresetsArgs& args) {
    Json list = Json::array();
    for (const CatalogueEntry& entry : builtInPresets({args.family, args.tags, args.brainKind})) {
        if (!args.json)
            printLine(fmt::format("{:<12}{:<12}{:<5}{}", entry.name, entry.json["family"].text(), entry.brainKind,
                                  entry.preset.description));
        list.push(describeEntry(entry));
    }
    return list;
}

} // namespace

int presets(const PresetsArgs& args) {
    if (!args.name.empty()) return flushOutput(showPreset(args));
    const Json list = args.styles ? listStyles(args) : listPresets(args);
    if (args.json) printLine(list.dump());
    if (!args.json && list.items().empty()) printLine("None match. With no filter, wits presets lists them all.");
    return flushOutput(exitSuccess);
}

} // namespace wits::cli
