#pragma once

#include <string>

namespace wits::cluster {

struct NatsOptions {
    /// One URL, or several with commas between them. It may hold a user and a password, or a token.
    std::string url;
    /// The name that keeps this world's subjects and storage apart from those of others.
    std::string cluster = "wits";
    std::string credentialsFile;
    std::string caFile;
    std::string certificateFile;
    std::string keyFile;
};

} // namespace wits::cluster
