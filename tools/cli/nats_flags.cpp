#include "nats_flags.hpp"

#include "core/text.hpp"
#include "scene/files.hpp"
#include "scene/zone_settings.hpp"

namespace wits::cli {

Result<std::unique_ptr<cluster::NatsBroker>> connectToNats(const cluster::NatsOptions& options) {
    if (!scene::isPlainName(options.cluster)) return makeError("--cluster " + std::string(scene::plainNameRule));
    for (const std::string& file :
         {options.credentialsFile, options.caFile, options.certificateFile, options.keyFile}) {
        if (!file.empty() && !scene::isFile(file)) return scene::readFile(file).diagnostics();
    }
    return cluster::NatsBroker::connect(options);
}

} // namespace wits::cli
