#include "playtest.hpp"

#include "scene/files.hpp"
#include "wits/scripts.hpp"
#include "wits/threads.hpp"

#include <algorithm>
#include <cctype>
#include <climits>

namespace wits::cli {

PlaytestOptions playtestOptions([[maybe_unused]] unsigned threadCount, ProgressBar& bar) {
    PlaytestOptions options{.progress = [&bar](double fraction) { bar.show(fraction); }};
#ifdef WITS_WITH_SCRIPTS
    static_cast<void>(addScripts(options.world.registry)); // It cannot fail with the default options.
#endif
#ifdef WITS_WITH_THREADS
    options.jobs = threads(threadCount == 0 ? UINT_MAX : threadCount);
#endif
    return options;
}

std::string safeFileName(std::string_view name) {
    std::string safe(name.substr(0, 80));
    std::ranges::replace_if(safe, [](unsigned char each) { return std::isalnum(each) == 0; }, '_');
    return safe;
}

Result<std::string> writeRecordingInto(const std::string& folder, const std::string& stem,
                                       std::span<const std::byte> recording) {
    const std::string path = scene::joinPath(folder, stem + ".recording");
    Result<> written = scene::makeFolders(folder);
    if (written) written = scene::writeFile(path, {reinterpret_cast<const char*>(recording.data()), recording.size()});
    return written ? Result(path) : written.diagnostics();
}

} // namespace wits::cli
