// File access, from disk or through the game's own `GameFiles`. Paths are UTF-8.
#pragma once

#include "core/limits.hpp"
#include "core/out_of_memory.hpp"
#include "scene/paths.hpp"
#include "wits/json.hpp"

#include <map>
#include <memory>
#include <set>

namespace wits {

struct GameFiles;

} // namespace wits

namespace wits::scene {

/// Redirects this thread's file reads to `files` for as long as it exists. If `files` is null, reads go to disk.
class ScopedFileSystem {
public:
    explicit ScopedFileSystem(const std::shared_ptr<const GameFiles>& files);
    ScopedFileSystem(const ScopedFileSystem&) = delete;
    ScopedFileSystem& operator=(const ScopedFileSystem&) = delete;
    ~ScopedFileSystem();

private:
    const GameFiles* outer_;
};

/// While it exists, this thread reads the unsaved versions of some files in place of the saved ones.
class UnsavedFiles {
public:
    /// `contents` has the bytes of each file, by `absolutePath`.
    explicit UnsavedFiles(std::map<std::string, std::string> contents);
    UnsavedFiles(const UnsavedFiles&) = delete;
    UnsavedFiles& operator=(const UnsavedFiles&) = delete;
    ~UnsavedFiles();

    /// Returns a file's unsaved bytes, or null.
    static const std::string* find(const std::string& path);

private:
    std::map<std::string, std::string> contents_;
    const UnsavedFiles* outer_;
};

/// Collects the path of every file that this thread reads from disk while the log exists, and of every project
/// file that it finds.
class ReadLog {
public:
    /// The `modificationStamp` of each of some files, by path.
    using Stamps = std::map<std::string, std::uint64_t>;

    /// Marks the files that are read while it exists as parts of a level, which cannot be hot-reloaded.
    class LevelScope {
    public:
        LevelScope();
        LevelScope(const LevelScope&) = delete;
        LevelScope& operator=(const LevelScope&) = delete;
        ~LevelScope();

    private:
        bool outer_;
    };

    ReadLog();
    ReadLog(const ReadLog&) = delete;
    ReadLog& operator=(const ReadLog&) = delete;
    ~ReadLog();

    [[nodiscard]] const std::set<std::string>& paths() const { return paths_; }
    /// Returns the files of levels as they were just before they were read, including those that were missing.
    [[nodiscard]] const Stamps& levelFiles() const { return levelFiles_; }

    /// Adds a file to this thread's log, if it has one.
    static void add(const std::string& path);
    /// Adds a file that is about to be opened to `levelFiles`, if a `LevelScope` exists.
    static void addIfLevel(const std::string& path);

private:
    std::set<std::string> paths_;
    Stamps levelFiles_;
    ReadLog* outer_;
};

/// Runs the body of a public loading function: it reads from `files`, and turns `std::bad_alloc` into an error.
template <class Read>
auto runReader(const std::string& path, const std::shared_ptr<const GameFiles>& files, Read read) -> decltype(read()) {
    const ScopedFileSystem fileSystem(files);
    return catchOutOfMemory(path, read);
}

/// The maximum size of a mesh or heightmap file.
inline constexpr std::size_t maxLevelFileBytes = std::size_t{1} << 30U;
/// The limit for a snapshot or a recording: 4 GiB, or 1 GiB on a 32-bit target.
inline constexpr std::size_t maxSavedFileBytes = maxLevelFileBytes * (sizeof(void*) >= 8 ? 4 : 1);

/// Returns a file's bytes. An error's message gives the path and the cause. Its location is empty, so that the caller
/// can point it at the place that named the file.
Result<std::string> readFile(const std::string& path, std::size_t maxBytes = limits::documentBytes);

/// Reads a file as `readFile` does, and converts it to UTF-8 without a byte-order mark.
Result<std::string> readText(const std::string& path, std::size_t maxBytes);

/// Returns whether a regular file starts with these bytes. It reads nothing else, so it never consumes a pipe's data.
bool fileStartsWith(const std::string& path, std::string_view start);

/// Writes a file atomically, through a temporary file and a rename, so that a failure leaves any old file intact.
Result<> writeFile(const std::string& path, std::string_view bytes);

/// Creates a folder and its missing parents. An empty path is the working directory.
Result<> makeFolders(const std::string& folder);

/// Reports why `writeFile` would fail to create this file. It changes no existing file and leaves no new one.
Result<> checkWritable(const std::string& path);

/// Reads and parses a JSON file, and adds any errors to `diagnostics`. A read error has no location, as in `readFile`.
std::optional<Json> readJsonFile(const std::string& path, Diagnostics& diagnostics);

bool isFolder(const std::string& path);
bool isFile(const std::string& path);
/// Returns whether a path is a symbolic link.
bool isSymlink(const std::string& path);
/// Returns a value that changes when a file is written or replaced, or 0 if the file does not exist.
std::uint64_t modificationStamp(const std::string& path);

/// Returns the path of the project file in a folder, if there is one.
std::optional<std::string> projectFileIn(const std::string& folder);
/// Returns the nearest folder above a file that holds a project file.
std::optional<std::string> projectFolderOf(const std::string& file);

/// Returns the sorted paths of all files under a folder. On disk, hidden files and folders are skipped.
std::vector<std::string> filesUnder(const std::string& folder);

} // namespace wits::scene
