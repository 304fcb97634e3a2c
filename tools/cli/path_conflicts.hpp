// Checks that a subcommand does not overwrite its own inputs or outputs.
#pragma once

#include "scene/files.hpp"

#include <initializer_list>
#include <string>

namespace wits::cli {

struct FileArgument {
    std::string_view flag;
    /// Empty if the flag was not given.
    const std::string& path;
};

/// Returns an error message if an output is also another output or an input, or else an empty string.
std::string findPathConflict(std::initializer_list<FileArgument> outputs, std::initializer_list<FileArgument> inputs);
/// Returns an error message if an output is in the log of files that were read, or else an empty string.
std::string findPathConflict(std::initializer_list<FileArgument> outputs, const scene::ReadLog& inputs);

} // namespace wits::cli
