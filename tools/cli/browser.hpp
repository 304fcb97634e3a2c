#pragma once

#include <string>

namespace wits::cli {

/// Opens a URL in the default browser, without waiting. Returns whether the system's opener could be started.
bool openInBrowser(const std::string& address);

} // namespace wits::cli
