// The handlers of the editor's requests.
#include "viewer/editing/editor_requests.hpp"

#include "core/limits.hpp"
#include "scene/schemas.hpp"
#include "world/world_access.hpp"

#include <algorithm>

namespace wits::viewer {
namespace {

using EditorReply = Result<Json>;

std::string idIn(const Json& body) {
    return std::string(body["id"].text());
}

EditorReply editValue(Editor& editor, const Json& body) {
    const std::span<const Json> steps = body["path"].items();
    const auto isStep = [](const Json& step) {
        return step.is(Json::Type::text) || (step.is(Json::Type::integer) && step.integer() >= 0);
    };
    if (!body["path"].is(Json::Type::array) || steps.size() > limits::nesting * 2 ||
        !std::ranges::all_of(steps, isStep))
        return makeError(R"("path" must be a list of keys and indices)");
    const Json* value = body.find("value");
    return editor.edit(idIn(body), {steps.begin(), steps.end()},
                       value != nullptr ? std::optional(*value) : std::nullopt,
                       {static_cast<std::uint64_t>(body["entity"].integer())});
}

EditorReply schemasOf(Editor& editor, const Json& /*body*/) {
    Json files = Json::object();
    for (auto& [kind, schema] : scene::fileSchemas()) files.set(kind, std::move(schema));
    return Json::object({{"files", std::move(files)},
                         {"nodes", scene::nodeTypes(world::optionsOf(editor.game().liveWorld()).registry)}});
}

struct EditorHandler {
    std::string_view name;
    bool writes;
    EditorReply (*reply)(Editor&, const Json&);
};

// clang-format off
constexpr std::array<EditorHandler, 10> editorHandlers{{
    {"schemas", false, schemasOf},
    {"catalogue", false, [](Editor& e, const Json&) -> EditorReply { return e.catalogue(); }},
    {"document", false, [](Editor& e, const Json& b) { return e.document(idIn(b)); }},
    {"edit", true, editValue},
    {"create", true, [](Editor& e, const Json& b) { return e.create(idIn(b)); }},
    {"addTest", true, [](Editor& e, const Json& b) { return e.addTest(idIn(b)); }},
    {"undo", true, [](Editor& e, const Json&) { return e.undo(false); }},
    {"redo", true, [](Editor& e, const Json&) { return e.undo(true); }},
    {"resolve", true, [](Editor& e, const Json& b) { return e.resolve(idIn(b), b["keepMine"].boolean()); }},
    {"save", true, [](Editor& e, const Json&) { return e.save(); }},
}};
// clang-format on

} // namespace

bool isEditorRequest(std::string_view name) {
    return std::ranges::count(editorHandlers, name, &EditorHandler::name) > 0;
}

Result<Json> handleEditorRequest(Editor& editor, std::string_view name, const Json& body) {
    const EditorHandler& handler = *std::ranges::find(editorHandlers, name, &EditorHandler::name);
    if (handler.writes && editor.game().mode == Game::Mode::recorded)
        return makeError("this recording can only be viewed, because it needs the game's own code");
    return handler.reply(editor, body);
}

} // namespace wits::viewer
