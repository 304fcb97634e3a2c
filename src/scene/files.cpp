#include "scene/files.hpp"

#include "core/catch_all.hpp"
#include "core/encoding.hpp"
#include "core/file_header.hpp"
#include "core/json_parse.hpp"
#include "core/random.hpp"
#include "core/sort.hpp"
#include "core/text.hpp"
#include "scene/file_error.hpp"
#include "scene/native_path.hpp"
#include "wits/scene.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

namespace wits::scene {
namespace {

namespace fs = std::filesystem;

thread_local const GameFiles* gameFiles = nullptr;
thread_local ReadLog* readLog = nullptr;
thread_local const UnsavedFiles* unsavedFiles = nullptr;
thread_local bool readsLevel = false;
/// The number of missing files since the last `ScopedFileSystem` was created. It limits the spelling suggestions.
thread_local std::size_t missingFiles = 0;

/// The npm package has no disk. Saying so here leaves the standard library's streams and locales out of its download.
bool usesGameFiles() {
#ifdef WITS_NO_DISK
    return true;
#else
    return gameFiles != nullptr;
#endif
}

/// Returns a hint to append to the error for a missing file, such as a similar name in the same folder.
std::string hintFor(const std::string& path) {
    if (path.find_first_of("\b\f\n\r\t") != std::string::npos) return R"(; in JSON, write \\ or / between folders)";
    if (++missingFiles > limits::suggestions) return {};
    const fs::path missing = toNativePath(path);
    std::error_code error;
    std::vector<std::string> names;
    fs::directory_iterator each(missing.has_parent_path() ? missing.parent_path() : ".", error);
    for (; !error && each != fs::directory_iterator() && names.size() < 10'000; each.increment(error)) {
        names.push_back(toUtf8(each->path().filename()));
    }
    sortBy(names);
    return didYouMean(toUtf8(missing.filename()), std::vector<std::string_view>(names.begin(), names.end()));
}

Diagnostics tooLarge(const std::string& path, std::size_t maxBytes) {
    const bool mebibytes = maxBytes >> 20U > 0;
    return fileError("read", path,
                     fmt::format("it is past the limit of {} {} for such a file", maxBytes >> (mebibytes ? 20U : 10U),
                                 mebibytes ? "MiB" : "KiB"));
}

Result<std::string> readFromGame(const std::string& path) {
    std::optional<std::string> bytes;
    if (const auto thrown = catchAll([&] { bytes = gameFiles->read(joinPath({}, path)); }))
        return fileError("read", path, "the game's reader threw: " + *thrown);
    if (!bytes) return fileError("read", path, "the game has no such file");
    return *std::move(bytes);
}

std::vector<std::string> listFromGame(const std::string& folder) {
    std::vector<std::string> files;
    if (gameFiles->list) catchAll([&] { files = gameFiles->list(folder == "." ? "" : joinPath({}, folder)); });
    sortBy(files);
    return files;
}

} // namespace

UnsavedFiles::UnsavedFiles(std::map<std::string, std::string> contents)
    : contents_(std::move(contents)), outer_(std::exchange(unsavedFiles, this)) {}

UnsavedFiles::~UnsavedFiles() {
    unsavedFiles = outer_;
}

const std::string* UnsavedFiles::find([[maybe_unused]] const std::string& path) {
#ifndef WITS_NO_DISK
    if (unsavedFiles == nullptr) return nullptr;
    const auto found = unsavedFiles->contents_.find(absolutePath(path));
    if (found != unsavedFiles->contents_.end()) return &found->second;
#endif
    return nullptr;
}

ScopedFileSystem::ScopedFileSystem(const std::shared_ptr<const GameFiles>& files)
    : outer_(std::exchange(gameFiles, files.get())) {
    missingFiles = 0;
}

ScopedFileSystem::~ScopedFileSystem() {
    gameFiles = outer_;
}

ReadLog::LevelScope::LevelScope() : outer_(std::exchange(readsLevel, true)) {}

ReadLog::LevelScope::~LevelScope() {
    readsLevel = outer_;
}

ReadLog::ReadLog() : outer_(std::exchange(readLog, this)) {}

ReadLog::~ReadLog() {
    readLog = outer_;
}

void ReadLog::add(const std::string& path) {
    if (readLog != nullptr) readLog->paths_.insert(path);
}

void ReadLog::addIfLevel(const std::string& path) {
    if (readLog != nullptr && readsLevel) readLog->levelFiles_.try_emplace(path, modificationStamp(path));
}

Result<std::string> readFile(const std::string& path, std::size_t maxBytes) {
    if (const std::string* unsaved = UnsavedFiles::find(path)) return *unsaved;
    if (usesGameFiles()) {
        Result<std::string> bytes = readFromGame(path);
        return bytes && bytes->size() > maxBytes ? tooLarge(path, maxBytes) : std::move(bytes);
    }
    if (isFolder(path)) return fileError("read", path, "it is a folder");
    ReadLog::addIfLevel(path);
    errno = 0;
    std::ifstream in(toNativePath(path), std::ios::binary);
    if (!in) { // Windows reports a name that no file could have as an invalid argument.
        const bool isMissing = errno == ENOENT || errno == EINVAL;
        return fileError("read", path, isMissing ? "there is no such file" + hintFor(path) : lastError());
    }
    ReadLog::add(path);

    std::error_code error;
    const std::uintmax_t size = fs::file_size(toNativePath(path), error);
    std::string bytes;
    // A pipe has no size, so read until the end, but never far past the limit.
    for (std::size_t chunk = error ? 65'536 : static_cast<std::size_t>(size) + 1;
         in && (error || size <= maxBytes) && bytes.size() <= maxBytes;) {
        bytes.resize(bytes.size() + chunk);
        in.read(bytes.data() + bytes.size() - chunk, static_cast<std::streamsize>(chunk));
        bytes.resize(bytes.size() - chunk + static_cast<std::size_t>(in.gcount()));
    }
    if (bytes.size() > maxBytes || (!error && size > maxBytes)) return tooLarge(path, maxBytes);
    if (in.bad()) return fileError("read", path, lastError());
    return bytes;
}

Result<std::string> readText(const std::string& path, std::size_t maxBytes) {
    const Result<std::string> bytes = readFile(path, maxBytes);
    return bytes ? decodeText(*bytes, path) : bytes;
}

bool fileStartsWith(const std::string& path, std::string_view start) {
    if (usesGameFiles()) {
        const Result<std::string> bytes = readFromGame(path);
        return bytes && bytes->starts_with(start);
    }
    if (!isFile(path)) return false;
    std::string first(start.size(), '\0');
    std::ifstream(toNativePath(path), std::ios::binary).read(first.data(), std::ssize(first));
    return first == start;
}

std::optional<Json> readJsonFile(const std::string& path, Diagnostics& diagnostics) {
    const Result<std::string> bytes = readFile(path);
    diagnostics.add(bytes.diagnostics());
    return bytes ? parseJson(*bytes, path, diagnostics) : std::nullopt;
}

bool isFolder(const std::string& path) {
    if (usesGameFiles()) return projectFileIn(path) || !listFromGame(path).empty();
    std::error_code error;
    return fs::is_directory(toNativePath(path), error);
}

bool isFile(const std::string& path) {
    if (UnsavedFiles::find(path) != nullptr) return true;
    if (usesGameFiles()) return static_cast<bool>(readFromGame(path));
    std::error_code error;
    return fs::is_regular_file(toNativePath(path), error);
}

bool isSymlink(const std::string& path) {
    std::error_code error;
    return !usesGameFiles() && fs::is_symlink(toNativePath(path), error);
}

std::uint64_t modificationStamp(const std::string& path) {
    if (usesGameFiles()) {
        const Result<std::string> bytes = readFromGame(path);
        return bytes ? hashBytes(std::as_bytes(std::span(*bytes))) : 0;
    }
    std::error_code error;
    const auto written =
        static_cast<std::uint64_t>(fs::last_write_time(toNativePath(path), error).time_since_epoch().count());
    return error ? 0 : hashCombine(written, fs::file_size(toNativePath(path), error));
}

std::optional<std::string> projectFileIn(const std::string& folder) {
    for (const char* name : {"wits.project.json", "awake.project.json"}) {
        std::string path = joinPath(folder, name);
        if (!isFile(path)) continue;
        ReadLog::add(path); // The file determines what a scene's paths are relative to, even if it is not read.
        return path;
    }
    return std::nullopt;
}

std::optional<std::string> projectFolderOf(const std::string& file) {
    std::error_code error;
    std::string folder = folderOf(file);
    // Climbing by ".." keeps the paths in messages as short as the one that was given.
    const fs::path full = usesGameFiles() ? "/" / toNativePath(file) : fs::absolute(toNativePath(file), error);
    for (fs::path at = full.lexically_normal(); at.has_relative_path(); at = at.parent_path()) {
        if (projectFileIn(folder)) return folder;
        if (usesGameFiles() && (folder.empty() || folder == ".")) break; // The game's files end at their root.
        folder = joinPath(folder, "..");
    }
    return std::nullopt;
}

std::vector<std::string> filesUnder(const std::string& folder) {
    if (usesGameFiles()) return listFromGame(folder);
    std::vector<std::string> files;
    std::error_code error;
    fs::recursive_directory_iterator each(toNativePath(folder), fs::directory_options::skip_permission_denied, error);
    for (; !error && each != fs::recursive_directory_iterator(); each.increment(error)) {
        if (toUtf8(each->path().filename()).starts_with('.')) {
            each.disable_recursion_pending();
        } else if (std::string path = toUtf8(each->path().lexically_normal()); isFile(path)) {
            files.push_back(std::move(path));
        }
    }
    sortBy(files);
    return files;
}

} // namespace wits::scene
