#include "scene/schemas.hpp"

#include "brain/kinds/node_types.hpp"
#include "logic/basic_nodes.hpp"
#include "logic/branch_nodes.hpp"
#include "model/field_tables.hpp"

namespace wits {

// The tables of logic/source.cpp.
void describe(Fields& fields, Tree& value);
void describe(Fields& fields, Machine& value);

} // namespace wits

namespace wits::scene {

namespace {

Json schemaOfParams(std::function<void(Fields&)> table) {
    Diagnostics ofSamples;
    FieldPass pass{ofSamples};
    Json schema = SchemaWriter().schemaOf(pass, &table, [](Fields& fields, void* erased) {
        fields.object();
        (*static_cast<decltype(table)*>(erased))(fields);
    });
    schema.set("additionalProperties", false);
    return schema;
}

/// The built-in kinds of node, each with the schema of its parameters.
Json paramsByKind() {
    Json all = Json::object();
    for (const logic::BranchType& kind : logic::branchTypes()) {
        logic::Branch branch;
        all.set(kind.name, schemaOfParams([&](Fields& fields) { kind.describe(fields, branch); }));
    }
    for (const char* kind : {"ai.subtree", "ai.machine"})
        all.set(kind, Json::object({{"required", Json::array({"asset"})}}));
    for (const Registry* registry : {&logic::basicNodeTypes(), &brain::mindNodeTypes()}) {
        for (const auto& kind : registry->kinds)
            all.set(kind.first,
                    schemaOfParams([&](Fields& fields) { static_cast<void>(kind.second->configured(fields)); }));
    }
    return all;
}

/// A node's table takes any `kind` and any `params`, and leaves them to the compiler. A game may add kinds of its own.
void addKindsToNode(Json& schema) {
    if (schema["properties"].find("params") == nullptr || schema["properties"].find("children") == nullptr) return;
    const auto whose = [](const char* key, const Json& value) {
        return Json::object({{"properties", Json::object({{key, value}})}});
    };
    Json names = Json::array();
    Json rules = Json::array();
    for (const Json kinds = paramsByKind(); const Json::Member& kind : kinds.members()) {
        names.push(kind.key);
        rules.push(Json::object(
            {{"if", whose("kind", Json::object({{"const", kind.key}}))}, {"then", whose("params", kind.value)}}));
    }
    schema.merge(whose("kind", Json::object({{"examples", names}})));
    schema.set("allOf", std::move(rules));
}

Json wholeFile(const std::string& kind, Json (*table)(SchemaWriter&)) {
    SchemaWriter writer;
    writer.amend = addKindsToNode;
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

std::map<std::string, Json> fileSchemas() {
    std::map<std::string, Json> schemas;
    for (const auto& [kind, table] : std::initializer_list<std::pair<const char*, Json (*)(SchemaWriter&)>>{
             {"project", projectSchema},
             {"scene", sceneSchema},
             {"preset", tableOf<Preset>},
             {"tree", tableOf<Tree>},
             {"machine", tableOf<Machine>},
             {"perception", tableOf<component::Perceiver::Settings>},
             {"factions", tableOf<component::Factions>}}) {
        schemas[kind] = wholeFile(kind, table);
    }
    return schemas;
}

} // namespace wits::scene
