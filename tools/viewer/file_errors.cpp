#include "viewer/file_errors.hpp"

#include "scene/files.hpp"

namespace wits::viewer {

void FileErrors::add(const std::string& file, int line, std::string_view message) {
    const std::string path = scene::isFile(file) ? file : scene::joinPath(folder_, file);
    byFile_[file] = {line, std::string(message), path, scene::modificationStamp(path)};
}

void FileErrors::record(std::span<const Event> events) {
    for (const Event& event : events) {
        if ((event.type == EventType::rejected || event.type == EventType::scriptFailed) && !event.file().empty())
            add(std::string(event.file()), event.line(), event.message());
    }
}

bool FileErrors::dropStale() {
    return std::erase_if(byFile_, [](const auto& each) {
               return scene::modificationStamp(each.second.path) != each.second.stamp;
           }) > 0;
}

} // namespace wits::viewer
