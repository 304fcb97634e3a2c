#include "scene/schemas.hpp"

#include "brain/nodes/node_types.hpp"
#include "brain/queries/query_definition.hpp"
#include "logic/basic_nodes.hpp"
#include "logic/branch_nodes.hpp"
#include "logic/source_fields.hpp"
#include "model/field_tables.hpp"
#include "scene/test_file.hpp"

namespace wits::scene {

namespace {

Json schemaOfParams(std::function<void(Fields&)> table) {
    Diagnostics ignored;
    FieldPass pass{ignored};
    Json schema = SchemaWriter().schemaOf(pass, &table, [](Fields& fields, void* erased) {
        fields.object();
        (*static_cast<decltype(table)*>(erased))(fields);
    });
    schema.set("additionalProperties", false);
    return schema;
}

Json paramsOf(const detail::Leaf& leaf) {
    return schemaOfParams([&](Fields& fields) { static_cast<void>(leaf.configured(fields)); });
}

/// Returns the schema of the parameters of each built-in node type, by name.
Json paramsByNodeType() {
    Json all = Json::object();
    for (const logic::BranchType& kind : logic::branchTypes()) {
        logic::Branch branch;
        all.set(kind.name, schemaOfParams([&](Fields& fields) { kind.describe(fields, branch); }));
    }
    for (const char* kind : {"ai.subtree", "ai.machine"})
        all.set(kind, Json::object({{"required", Json::array({"asset"})}}));
    for (const Registry& registry : {logic::basicNodeTypes(), brain::mindNodeTypes()}) {
        for (const auto& [name, leaf] : registry.kinds) all.set(name, paramsOf(*leaf));
    }
    return all;
}

/// If `schema` describes a tree node, adds the parameters of each built-in node type. A node's field table accepts any
/// `kind` and `params`, and leaves them to the tree compiler. Other types stay valid, since a game may add its own.
void addNodeTypeRules(Json& schema) {
    if (schema["properties"].find("params") == nullptr || schema["properties"].find("children") == nullptr) return;
    const auto withProperty = [](const char* key, const Json& value) {
        return Json::object({{"properties", Json::object({{key, value}})}});
    };
    Json names = Json::array();
    Json rules = Json::array();
    for (const Json kinds = paramsByNodeType(); const Json::Member& kind : kinds.members()) {
        names.push(kind.key);
        rules.push(Json::object({{"if", withProperty("kind", Json::object({{"const", kind.key}}))},
                                 {"then", withProperty("params", kind.value)}}));
    }
    schema.merge(withProperty("kind", Json::object({{"examples", names}})));
    schema.set("allOf", std::move(rules));
}

Json fileSchema(const std::string& kind, Json (*table)(SchemaWriter&)) {
    SchemaWriter writer;
    writer.amend = addNodeTypeRules;
    Json schema =
        Json::object({{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", "A Wits " + kind + " file"}});
    schema.merge(table(writer));
    schema.merge(Json::object({{"properties", Json::object({{"$schema", Json::object({{"type", "string"}})}})}}));
    if (!writer.definitions().members().empty()) schema.set("definitions", writer.definitions());
    return schema;
}

template <class T>
Json tableOf(SchemaWriter& writer) {
    return writer.schemaOf<T>();
}

} // namespace

Json nodeTypes(const Registry& game) {
    Json all = Json::object();
    const auto add = [&](std::string_view name, std::string_view role, Json params) {
        all.set(name, Json::object({{"role", role}, {"params", std::move(params)}}));
    };
    const Json builtIn = paramsByNodeType();
    for (const logic::BranchType& type : logic::branchTypes()) {
        const std::string_view role = type.isDecorator ? "decorator" : "composite";
        add(type.name, type.name == "ai.plan" ? "action" : role, builtIn[type.name]);
    }
    for (const char* name : {"ai.subtree", "ai.machine"}) {
        logic::SubtreeParams params;
        add(name, "action", schemaOfParams([&](Fields& fields) { describe(fields, params); }));
    }
    constexpr std::array roles{"condition", "action", "state"};
    for (const Registry& registry : {logic::basicNodeTypes(), brain::mindNodeTypes(), game}) {
        for (const auto& [name, leaf] : registry.kinds) {
            const auto role = static_cast<std::size_t>(leaf->traits.role);
            add(name, leaf->traits.decorates ? "decorator" : roles.at(role), paramsOf(*leaf));
        }
    }
    return all;
}

std::map<std::string, Json> fileSchemas() {
    std::map<std::string, Json> schemas;
    for (const auto& [kind, table] : std::initializer_list<std::pair<const char*, Json (*)(SchemaWriter&)>>{
             {"project", projectSchema},
             {"scene", sceneSchema},
             {"test", tableOf<TestFile>},
             {"preset", tableOf<Preset>},
             {"tree", tableOf<Tree>},
             {"machine", tableOf<Machine>},
             {"query", tableOf<PositionQuery::Definition>},
             {"perception", tableOf<component::Perceiver::Settings>},
             {"factions", tableOf<component::Factions>}}) {
        schemas[kind] = fileSchema(kind, table);
    }
    return schemas;
}

} // namespace wits::scene
