// Checks the manual's generated tables against the field tables. Each follows a `<!-- table: GROUP NAME... -->` marker.
#include "core/field_pass.hpp"
#include "docs/key_table.hpp"
#include "docs/page.hpp"
#include "model/field_tables.hpp"
#include "scene/schemas.hpp"
#include "support/sim.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

namespace wits::manual {
namespace {

/// Markdown tables, keyed by marker name, such as `component door`.
using Tables = std::map<std::string, std::string>;

/// Returns the first subschema, at any depth, that has `key` among its properties.
const Json* objectWith(const Json& schema, std::string_view key) {
    if (schema["properties"].find(key) != nullptr) return &schema;
    for (const Json::Member& member : schema.members()) {
        if (const Json* found = objectWith(member.value, key)) return found;
    }
    for (const Json& item : schema.items()) {
        if (const Json* found = objectWith(item, key)) return found;
    }
    return nullptr;
}

/// Adds a table for each case, at any depth, in which the key `tag` selects the other keys or those of `params`.
void addCases(const Json& schema, const Json& definitions, std::string_view tag, std::string_view group,
              Tables& tables) {
    if (const Json* name = schema["if"]["properties"][tag].find("const")) {
        const Json* params = schema["then"]["properties"].find("params");
        tables[fmt::format("{} {}", group, name->text())] =
            keyTable(params != nullptr ? *params : schema["then"], definitions);
    }
    for (const Json::Member& member : schema.members()) addCases(member.value, definitions, tag, group, tables);
    for (const Json& item : schema.items()) addCases(item, definitions, tag, group, tables);
}

std::string catalogueTable() {
    std::string table = "| Preset | Brain | Team | What a player sees |\n|---|---|---|---|\n";
    for (const CatalogueEntry& entry : builtInPresets()) {
        table += fmt::format("| `{}` | {} | `{}` | {} |\n", entry.name, entry.brainKind == "bt" ? "tree" : "machine",
                             entry.json["team"].text(), entry.json["description"].text());
    }
    return table;
}

std::string traitsTable(const Json& schema) {
    std::string table = "| Trait | `easy` | `normal` | `hard` | `nightmare` | Meaning |\n|---|---|---|---|---|---|\n";
    for (const Json normal = writeFields(Traits{}); const Json::Member& trait : normal.members()) {
        const Json& key = schema["properties"][trait.key];
        table += fmt::format("| `{}` |", trait.key);
        for (const char* name : {"easy", "normal", "hard", "nightmare"}) {
            Traits traits;
            Diagnostics problems;
            EXPECT_TRUE(readFields(Json(name), traits, problems));
            table += fmt::format(" {:g} |", writeFields(traits)[trait.key].number());
        }
        const std::string_view unit = key["x-unit"].text();
        table += fmt::format(" {}{} |\n", key["description"].text(), unit.empty() ? "" : fmt::format(" ({})", unit));
    }
    return table;
}

Tables allTables() {
    const std::map<std::string, Json> schemas = scene::fileSchemas();
    const auto partOf = [&](const char* file, std::string_view key) {
        const Json* found = objectWith(schemas.at(file), key);
        return found != nullptr ? *found : throw std::runtime_error(fmt::format("no {} in a {}", key, file));
    };
    const auto tableOf = [&](const char* file, std::string_view key) {
        return keyTable(partOf(file, key), schemas.at(file)["definitions"]);
    };
    Tables tables{{"catalogue", catalogueTable()},
                  {"traits", traitsTable(partOf("preset", "camping"))},
                  {"file node", tableOf("scene", "transform")},
                  {"file preset", tableOf("preset", "senses")},
                  {"file ability", tableOf("preset", "fuse")},
                  {"file need", tableOf("preset", "perHour")},
                  {"file test", tableOf("test", "expect")},
                  {"file tree", tableOf("tree", "root")},
                  {"file tree-node", tableOf("tree", "children")},
                  {"file target", tableOf("tree", "known")},
                  {"file query-points", tableOf("query", "shape")},
                  {"file query-test", tableOf("query", "curve")},
                  {"file zones", tableOf("project", "portals")},
                  {"file machine", tableOf("machine", "states")}};
    const Json& scene = schemas.at("scene");
    addCases(scene, scene["definitions"], "component", "component", tables);
    addCases(schemas.at("tree"), {}, "kind", "kind", tables);
    return tables;
}

/// Returns the names of the tables that a marker line lists. Tables that share a marker must be identical.
Texts markedBy(const std::string& line) {
    if (!line.starts_with("<!-- table: ")) return {};
    Texts words = matchesIn(line.substr(line.find(':') + 1), R"((\w\S*))");
    for (std::size_t index = 1; index < words.size(); ++index) words[index].insert(0, words[0] + " ");
    if (words.size() > 1) words.erase(words.begin());
    return words;
}

std::string withFreshTables(const Page& page, const Tables& tables) {
    std::string text;
    for (auto line = page.lines.begin(); line != page.lines.end(); ++line) {
        text += *line + "\n";
        const Texts names = markedBy(*line);
        if (names.empty()) continue;
        for (const std::string& name : names) {
            EXPECT_TRUE(tables.contains(name) && tables.at(name) == tables.at(names[0])) << *line;
        }
        text += "\n" + tables.at(names[0]);
        if (page.lines.end() - line < 3 || !line[2].starts_with('|')) continue;
        for (line += 2; line + 1 != page.lines.end() && line[1].starts_with('|');) ++line;
    }
    return text;
}

TEST(Manual, TablesAreUpToDate) {
    const Tables tables = allTables();
    for (const Page& page : pages()) expectUpToDate(page.path, withFreshTables(page, tables));
}

TEST(Manual, HasEveryComponentAndNodeType) {
    std::set<std::string> shown;
    for (const Page& page : pages()) {
        for (const std::string& line : page.lines) {
            for (const std::string& name : markedBy(line)) shown.insert(name);
        }
    }
    const std::string nodes = contentsOf(sourcePath("docs/reference/nodes.md"));
    for (const auto& [name, table] : allTables()) {
        // A node type with no parameters needs only a mention.
        const bool mentioned = nodes.find(name.substr(name.find(' ') + 1) + "`") != std::string::npos;
        EXPECT_TRUE(table.empty() ? mentioned : shown.contains(name)) << "the manual lacks " << name;
    }
}

TEST(Manual, ListsEachEventWithTheKeysOfItsTrace) {
    std::map<std::string, Texts> listed;
    const Texts lines = Page("docs/reference/commands.md").lines;
    for (auto line = std::ranges::find(lines, "## Events"); line != lines.end(); ++line) {
        if (!line->starts_with("| `")) continue;
        for (const std::string& name : matchesIn(line->substr(0, line->find(" | ")), R"(`(\w+)`)"))
            listed[name] = matchesIn(line->substr(line->rfind(" | ")), R"(`(\w+)`)");
    }
    Sim sim;
    const Entity entity = sim.add("Someone", {}, "");
    std::map<std::string, Texts> traced;
    for (int number = 0; nameOf(static_cast<EventType>(number)) != "unknown"; ++number) {
        const Event event(static_cast<EventType>(number), entity, {.other = entity, .name = "name", .from = "from"});
        const Json line = json(traceEvent(sim.world, event));
        Texts& keys = traced[std::string(line["type"].text())];
        constexpr std::size_t common = 4; // type, step, t and entity
        for (const Json::Member& key : line.members().subspan(common)) keys.push_back(key.key);
    }
    EXPECT_EQ(listed, traced);
}

} // namespace
} // namespace wits::manual
