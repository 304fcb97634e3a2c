#pragma once

#include <string>

namespace wits::cli {

/// Asks the desktop to show a page, and does not wait. Answers whether there was anything to ask.
bool openInBrowser(const std::string& address);

} // namespace wits::cli
