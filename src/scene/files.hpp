// The file system. Paths are UTF-8.
#pragma once

#include "core/limits.hpp"
#include "core/out_of_memory.hpp"
#include "scene/paths.hpp"
#include "wits/json.hpp"

#include <memory>
#include <set>

namespace wits {

struct GameFiles;

} // namespace wits

namespace wits::scene {

/// While this lasts, all that this thread reads comes from a game's own files, if it has any.
class ScopedFileSystem {
public:
    explicit ScopedFileSystem(const std::shared_ptr<const GameFiles>& files);
    ScopedFileSystem(const ScopedFileSystem&) = delete;
    ScopedFileSystem& operator=(const ScopedFileSystem&) = delete;
    ~ScopedFileSystem();

private:
    const GameFiles* outer_;
};

/// Collects the path of every file that this thread reads from disk while the log exists, and of every project
/// file that it finds.
class ReadLog {
public:
    ReadLog();
    ReadLog(const ReadLog&) = delete;
    ReadLog& operator=(const ReadLog&) = delete;
    ~ReadLog();

    [[nodiscard]] const std::set<std::string>& paths() const { return paths_; }

private:
    std::set<std::string> paths_;
    std::set<std::string>* outer_;
};

/// How each public reader runs: from the game's files, and with an error in place of `std::bad_alloc`.
template <class Read>
auto reading(const std::string& path, const std::shared_ptr<const GameFiles>& files, Read read) -> decltype(read()) {
    const ScopedFileSystem store(files);
    return catchOutOfMemory(path, read);
}

/// The most that a mesh or a heightmap may take up on disk.
inline constexpr std::size_t levelFileBytes = std::size_t{1} << 30U;

/// An error names the path and the cause, and has no file of its own, so that the caller can place it.
Result<std::string> readFile(const std::string& path, std::size_t mostBytes = limits::documentBytes);

/// The same, as UTF-8 with no byte-order mark.
Result<std::string> readText(const std::string& path, std::size_t mostBytes);

/// False of anything but a plain file, so that it takes nothing out of a pipe.
bool fileStartsWith(const std::string& path, std::string_view start);

/// Writes beside the target and renames, so that a failure leaves any old file whole.
Result<> writeFile(const std::string& path, std::string_view bytes);

/// Reports why `writeFile` would fail to create this file. It changes no existing file and leaves no new one.
Result<> checkWritable(const std::string& path);

/// Reads and parses, reporting what is wrong. A file that cannot be read is reported with no file of its own.
std::optional<Json> readJsonFile(const std::string& path, Diagnostics& diagnostics);

bool isFolder(const std::string& path);
bool isFile(const std::string& path);
bool isLink(const std::string& path);
/// Differs after a file has been written or replaced. Zero if there is none.
std::uint64_t modificationStamp(const std::string& path);

/// The project file in a folder, if it has one.
std::optional<std::string> projectFileIn(const std::string& folder);
/// The nearest folder at or above a file that has a project file.
std::optional<std::string> projectFolderOf(const std::string& file);

/// In order, leaving out hidden folders.
std::vector<std::string> filesUnder(const std::string& folder);

} // namespace wits::scene
