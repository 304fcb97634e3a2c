#include "script_sim.hpp"

#include <fmt/format.h>

namespace wits {
namespace {

ScriptOptions loggingTo(const std::shared_ptr<std::vector<LogLine>>& lines, ScriptOptions options) {
    options.log = [lines](const LogLine& line) { lines->push_back(line); };
    return options;
}

} // namespace

Registry withScripts(ScriptOptions options) {
    Registry registry;
    EXPECT_EQ(addScripts(registry, std::move(options)).diagnostics().text(), "");
    return registry;
}

std::string brainText(const std::string& id, const std::string& body) {
    return fmt::format("local brain = {{id = '{}', default_tick_ms = 100, perception_range = 5, hearing_range = 8, "
                       "think = function() end}}\n{}\nreturn brain\n",
                       id, body);
}

ScriptSim::ScriptSim(ScriptOptions options, const Navigation& navigation)
    : ScriptSim(std::make_shared<std::vector<LogLine>>(), std::move(options), navigation) {}

ScriptSim::ScriptSim(std::shared_ptr<std::vector<LogLine>> kept, ScriptOptions options, const Navigation& navigation)
    : Sim(World::create(navigation, {.registry = withScripts(loggingTo(kept, std::move(options)))})),
      lines(std::move(kept)) {
    add("Player", {}, R"({"component": "player"})");
}

void ScriptSim::define(const std::string& id, const std::string& body) {
    apply(Define{"scripts/brains/" + id + ".lua", brainText(id, body)});
}

Entity ScriptSim::addScripted(const std::string& id, Vec3 position, const std::string& body, const std::string& keys) {
    define(id, body);
    EXPECT_THAT(rejections(), IsEmpty());
    return add(id, position, fmt::format(R"({{"component": "brain", "script": "{}", {}}})", id, keys));
}

void ScriptSim::configure(const std::string& scripts) {
    add("Settings", {}, R"({"component": "settings", "scripts": {)" + scripts + "}}");
}

std::string ScriptSim::runOnce(const std::string& code, Vec3 position) {
    const std::size_t before = failures().size();
    const Entity entity = addScripted("trial", position, "function brain.think(ctx, state) " + code + " end");
    step();
    apply(Despawn{entity});
    std::string all;
    for (const std::string& each : takeLog()) all += (all.empty() ? "" : "\n") + each;
    return failures().size() > before ? failures().back() : all;
}

Texts ScriptSim::takeLog() {
    Texts texts;
    for (const LogLine& line : std::exchange(*lines, {})) texts.push_back(line.text);
    return texts;
}

Texts ScriptSim::failures() const {
    Texts texts;
    for (const auto& [time, event] : all(EventType::scriptFailed))
        texts.push_back(fmt::format("{}:{}: {}", event.file(), event.line(), event.message()));
    return texts;
}

Texts saidIn(const Sim& sim, const std::string& name) {
    Texts texts;
    for (const Sim::Happening& each : sim.all(EventType::said, name)) texts.emplace_back(each.event.text());
    return texts;
}

std::string writeProject(const Scratch& scratch, const std::string& nodes) {
    scratch.write("wits.project.json", R"({"entryScene": "main.scene.json"})");
    scratch.write("main.scene.json", R"({"nodes": [
        {"name": "Map", "components": [{"component": "navigation", "size": {"x": 80, "z": 80}}]},
        {"name": "Player", "transform": {"position": [0, 0, 8]}, "components": [{"component": "player"}]},)" +
                                         nodes + "]}");
    return scratch.path(".");
}

} // namespace wits
