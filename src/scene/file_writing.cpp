// The functions of `files.hpp` that write. A file is replaced whole, or not at all.
#include "scene/file_error.hpp"
#include "scene/files.hpp"
#include "scene/native_path.hpp"
#include "scene/paths.hpp"

#include <filesystem>
#include <fstream>

namespace wits::scene {
namespace {

namespace fs = std::filesystem;

bool writeTo(const fs::path& path, std::string_view bytes) {
    std::ofstream out(path, std::ios::binary);
    out.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    out.close();
    return !out.fail();
}

/// Follows symbolic links, so that a write replaces the file and not the link.
fs::path writeTarget(const std::string& path) {
    std::error_code error;
    const fs::path target = fs::weakly_canonical(toNativePath(path), error);
    return error ? toNativePath(path) : target;
}

/// A device or a pipe cannot be replaced, and has no old contents to lose.
bool isWrittenInPlace(const fs::path& target) {
    std::error_code error;
    return fs::exists(target, error) && !fs::is_regular_file(target, error);
}

fs::path temporaryFor(fs::path target) {
    return target += ".part";
}

} // namespace

Result<> writeFile(const std::string& path, std::string_view bytes) {
    const fs::path target = writeTarget(path);
    errno = 0;
    if (isWrittenInPlace(target))
        return writeTo(target, bytes) ? Result(Done{}) : fileError("write", path, lastError());
    const fs::path temporary = temporaryFor(target);
    std::error_code error;
    std::string why;
    if (!writeTo(temporary, bytes)) why = lastError();
    if (why.empty()) fs::rename(temporary, target, error);
    if (why.empty() && error) why = error.message();
    if (why.empty()) return Done{};
    fs::remove(temporary, error);
    return fileError("write", path, why);
}

Result<> makeFolders(const std::string& folder) {
    std::error_code error;
    if (!folder.empty()) std::filesystem::create_directories(toNativePath(folder), error);
    if (error) return makeError(fmt::format("cannot make the folder {}: {}", inQuotes(folder), error.message()));
    return Done{};
}

Result<> checkWritable(const std::string& path) {
    if (isFolder(path)) return fileError("write", path, "it is a folder");
    if (!folderOf(path).empty() && !isFolder(folderOf(path)))
        return fileError("write", path, "there is no such folder");
    const fs::path target = writeTarget(path);
    if (isWrittenInPlace(target)) return Done{};
    errno = 0;
    if (!writeTo(temporaryFor(target), "")) return fileError("write", path, lastError());
    std::error_code ignored;
    fs::remove(temporaryFor(target), ignored);
    return Done{};
}

} // namespace wits::scene
