// Registers the lich's brain, and plays a knight who runs at it and shoots. With `--test FILE` or `--audit SCENE`, it
// does what `wits test` and `wits audit` do, which cannot load a brain that is written in C++. With
// `SCENE --record FILE`, it writes a recording that `wits play --replay` shows.
#include "lich.hpp"

#include <algorithm>
#include <fstream>
#include <iostream>

namespace {

int test(const std::string& path, const wits::WorldOptions& options) {
    const wits::Result<std::vector<wits::TestResult>> results = wits::runTests({path}, {options});
    std::cerr << results.diagnostics().text();
    if (!results) return 1;
    for (const wits::TestResult& result : *results) {
        std::cout << (result.failed() ? "failed " : "passed ") << result.file << '\n' << result.diagnostics.text();
        for (const wits::TestFailure& failure : result.failures) std::cout << failure.message << '\n';
    }
    return std::ranges::any_of(*results, &wits::TestResult::failed) ? 1 : 0;
}

int audit(const std::string& path, const wits::WorldOptions& options) {
    const wits::Result<wits::Scene> scene = wits::readScene(path, options.registry);
    const wits::Result<wits::Audit> result = scene ? wits::audit(*scene, {}, {options}) : scene.diagnostics();
    std::cerr << result.diagnostics().text();
    if (!result) return 1;
    for (const wits::Finding& finding : result->findings)
        std::cout << finding.tactic << ": " << finding.blunder.text << '\n';
    return result->findings.empty() ? 0 : 1;
}

int play(const std::string& path, const wits::WorldOptions& options, const char* recordingPath) {
    const wits::Result<wits::Scene> scene = wits::readScene(path, options.registry);
    wits::Result<wits::World> world = scene ? wits::makeWorld(*scene, options) : scene.diagnostics();
    if (!world) {
        std::cerr << world.diagnostics().text() << '\n';
        return 1;
    }

    const wits::Recorder recorder(*world, scene->navigation, {.name = scene->name});
    const wits::Entity knight = world->find("Knight");
    const wits::Entity lich = world->find("Lich");
    while (!world->bearing(lich).dead && world->now() < wits::Duration::seconds(60)) {
        if (const std::optional<wits::Body> foe = world->body(lich); foe && world->steps() % 30 == 0) {
            world->send(wits::Walk{knight, foe->position, 3});
            world->send(wits::Shoot{knight, foe->position + wits::Vec3{0, 1, 0}});
        }
        world->step(wits::Duration::hz(30));
        for (const wits::Event& event : world->events()) {
            if (event.type == wits::EventType::said) std::cout << "The lich: " << event.text() << '\n';
            if (event.type == wits::EventType::died) std::cout << world->name(event.entity) << " falls\n";
        }
    }
    if (recordingPath == nullptr) return 0;
    const std::vector<std::byte> bytes = recorder.save();
    std::ofstream file(recordingPath, std::ios::binary);
    if (file.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes)).flush()) return 0;
    std::cerr << "cannot write " << recordingPath << '\n';
    return 1;
}

} // namespace

int main(int count, char** arguments) {
    wits::WorldOptions options;
    options.registry.addBrain<Lich>("lich");
    const std::string first = count > 1 ? arguments[1] : "lich.scene.json";
    if (first == "--test" && count > 2) return test(arguments[2], options);
    if (first == "--audit" && count > 2) return audit(arguments[2], options);
    return play(first, options, count > 3 && std::string_view(arguments[2]) == "--record" ? arguments[3] : nullptr);
}
