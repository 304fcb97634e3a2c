#include "viewer/file_errors.hpp"

#include "scene/files.hpp"

namespace wits::viewer {

FileErrors::Entry& FileErrors::add(const std::string& file, int line, std::string_view message) {
    const std::string path = scene::isFile(file) ? file : scene::joinPath(folder_, file);
    return byFile_[file] = {Cause::loading, line, std::string(message), path, scene::modificationStamp(path)};
}

void FileErrors::record(std::span<const Event> events, std::uint64_t step) {
    for (const Event& event : events) {
        // A script may fail because of a module that it requires, so any new script may mend it.
        if (event.type == EventType::reloaded && event.file().ends_with(".lua"))
            dropIf([&](const Entry& entry) { return entry.cause == Cause::script && entry.step < step; });
        if ((event.type != EventType::rejected && event.type != EventType::scriptFailed) || event.file().empty())
            continue;
        Entry& entry = add(std::string(event.file()), event.line(), event.message());
        entry.cause = event.type == EventType::rejected ? Cause::command : Cause::script;
        entry.step = step;
    }
}

bool FileErrors::dropStale() {
    return std::erase_if(byFile_, [](const auto& each) {
               return scene::modificationStamp(each.second.path) != each.second.stamp;
           }) > 0;
}

} // namespace wits::viewer
