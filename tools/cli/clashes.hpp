// Seeing that a call writes over none of its own files.
#pragma once

#include "scene/files.hpp"

#include <initializer_list>
#include <string>

namespace wits::cli {

struct NamedFile {
    std::string_view flag;
    /// Empty if it was not given.
    const std::string& path;
};

/// What is wrong, if a file to write is one of the others to write or one to read; and otherwise nothing.
std::string clashIn(std::initializer_list<NamedFile> written, std::initializer_list<NamedFile> read);
/// Describes the first file to write that is also in the log of files read. Empty if there is none.
std::string clashIn(std::initializer_list<NamedFile> written, const scene::ReadLog& inputs);

} // namespace wits::cli
