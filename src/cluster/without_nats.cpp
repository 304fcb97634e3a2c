#include "cluster/nats.hpp"
#include "core/text.hpp"

#if !WITS_NATS
namespace wits::cluster {

Result<std::unique_ptr<NatsBroker>> NatsBroker::connect(const NatsOptions& /*options*/) {
    return makeError("this build has no --nats: it was made without WITS_NATS");
}

} // namespace wits::cluster
#endif
