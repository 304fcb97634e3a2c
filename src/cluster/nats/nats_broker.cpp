#include "cluster/nats.hpp"
#include "cluster/nats/object_store.hpp"
#include "core/text.hpp"

#include <map>
#include <mutex>

namespace wits::cluster {
namespace {

/// Returns an empty subject in place of one of JetStream's or of Wits's own. The answer would be published there with
/// the server's permissions, which the sender may lack.
std::string replySubjectOf(const natsMsg* message) {
    const char* given = natsMsg_GetReply(message);
    const std::string subject = given != nullptr ? given : "";
    return subject.starts_with('$') || subject.starts_with("wits.") ? "" : subject;
}

/// The messages that the client's thread has received. A callback may outlive its subscription, so there is one inbox
/// for the process.
class Inbox {
public:
    static Inbox& instance() {
        static auto* const inbox = new Inbox;
        return *inbox;
    }

    static void onMessage(natsConnection* /*connection*/, natsSubscription* /*subscription*/, natsMsg* received,
                          void* /*closure*/) {
        const Owned<natsMsg> owned(received, natsMsg_Destroy);
        instance().add({natsMsg_GetSubject(received),
                        {natsMsg_GetData(received), static_cast<std::size_t>(natsMsg_GetDataLength(received))},
                        replySubjectOf(received)});
    }

    std::vector<Message> take() {
        const std::scoped_lock lock(mutex_);
        bytes_ = 0;
        return std::exchange(messages_, {});
    }

private:
    void add(Message message) {
        constexpr std::size_t maxBytes = std::size_t{256} << 20U;
        const std::scoped_lock lock(mutex_);
        bytes_ += sizeof message + message.data.size();
        if (bytes_ <= maxBytes) messages_.push_back(std::move(message));
    }

    std::mutex mutex_;
    std::vector<Message> messages_;
    std::size_t bytes_ = 0;
};

class Client final : public NatsBroker {
public:
    Client(Owned<natsConnection> connection, const std::string& cluster)
        : connection_(std::move(connection)), jetStream_(connection_.get()), prefix_("wits-" + cluster),
          objects_(jetStream_, prefix_ + "-checkpoints"),
          streams_{JetStream::streamOfBucket(prefix_ + "-zones"),
                   JetStream::streamOfBucket(prefix_ + "-servers"),
                   {prefix_ + "-transfers", "wits.transfers." + cluster + "."}} {}
    Client(const Client&) = delete;
    Client& operator=(const Client&) = delete;
    ~Client() override { natsConnection_FlushTimeout(connection_.get(), 200); }

    Result<> createStorage() override {
        Result<> result = objects_.create();
        if (result) result = jetStream_.createStream(nameOf(Stream::transfers));
        if (result) result = jetStream_.createBucket(prefix_ + "-servers", heartbeatLife);
        return result ? jetStream_.createBucket(prefix_ + "-zones", {}) : result;
    }
    bool hasStorage() override { return jetStream_.exists(nameOf(Stream::leases)); }
    std::string request(const std::string& subject, std::string_view data) override {
        return jetStream_.request(subject, data);
    }
    [[nodiscard]] bool isShared() const override { return true; }

    void publish(const Message& message) override {
        constexpr std::size_t maxSubjectBytes = 2'048; // The broker closes a connection that sends a line of 4 KiB.
        if (message.subject.size() > maxSubjectBytes) return;
        natsConnection_Publish(connection_.get(), message.subject.c_str(), message.data.data(),
                               static_cast<int>(message.data.size()));
    }
    void subscribe(const std::string& filter) override {
        natsSubscription* subscription = nullptr;
        const natsStatus status =
            natsConnection_Subscribe(&subscription, connection_.get(), filter.c_str(), Inbox::onMessage, nullptr);
        if (status != NATS_OK) throw std::runtime_error("cannot subscribe: " + describeFailure(status));
        subscriptions_.insert_or_assign(filter, Owned<natsSubscription>(subscription, natsSubscription_Destroy));
    }
    void unsubscribe(const std::string& filter) override { subscriptions_.erase(filter); }
    std::vector<Message> receive() override {
        if (!natsConnection_IsClosed(connection_.get())) return Inbox::instance().take();
        // The client gives up only if the broker refuses it, as it does when the credentials have been revoked.
        const char* reason = "";
        natsConnection_GetLastError(connection_.get(), &reason);
        throw std::runtime_error("the broker has closed the connection: " + printable(reason));
    }

    std::uint64_t append(Stream stream, const std::string& key, std::string_view data,
                         std::optional<std::uint64_t> expected) override {
        return jetStream_.append(nameOf(stream), key, data, expected);
    }
    std::optional<Record> last(Stream stream, const std::string& key) override {
        return jetStream_.last(nameOf(stream), key);
    }
    std::optional<Record> next(Stream stream, const std::string& filter, std::uint64_t after) override {
        return jetStream_.next(nameOf(stream), filter, after);
    }
    void purge(Stream stream, const std::string& key, std::uint64_t before) override {
        jetStream_.purge(nameOf(stream), key, before);
    }

    void putObject(const std::string& name, std::span<const Bytes> parts) override { objects_.put(name, parts); }
    std::optional<Bytes> getObject(const std::string& name) override { return objects_.get(name); }
    void removeObject(const std::string& name) override { objects_.remove(name); }

private:
    [[nodiscard]] const StreamName& nameOf(Stream stream) const {
        return streams_.at(static_cast<std::size_t>(stream));
    }

    Owned<natsConnection> connection_;
    JetStream jetStream_;
    std::string prefix_;
    ObjectStore objects_;
    std::array<StreamName, 3> streams_;
    std::map<std::string, Owned<natsSubscription>> subscriptions_;
};

void setConnectionOptions(natsOptions* options) {
    natsOptions_SetName(options, "wits");
    natsOptions_SetMaxReconnect(options, -1);
    natsOptions_SetReconnectWait(options, 200);
    natsOptions_SetReconnectJitter(options, 50, 50);
    natsOptions_SetReconnectBufSize(options, 1); // What was published during an outage is stale after it.
    natsOptions_SetPingInterval(options, 2'000);
    natsOptions_SetWriteDeadline(options, 1'000);
    natsOptions_SetSendAsap(options, true);
    natsOptions_SetNoEcho(options, true);
    natsOptions_UseGlobalMessageDelivery(options, true); // Otherwise each subscription has a thread.
    // By default the client prints these, and the server logs the failures that they cause.
    natsOptions_SetErrorHandler(options, [](natsConnection*, natsSubscription*, natsStatus, void*) {}, nullptr);
}

natsStatus setAddressAndSecurity(natsOptions* options, const NatsOptions& given) {
    std::string list = given.url;
    std::ranges::replace(list, ',', '\0');
    std::vector<const char*> urls;
    for (std::size_t start = 0; start < list.size(); start += std::string_view(urls.back()).size() + 1)
        urls.push_back(&list[start]);
    natsStatus status = natsOptions_SetServers(options, urls.data(), static_cast<int>(urls.size()));
    const bool namesTls = lowerCase(given.url).find("tls://") != std::string::npos;
    if (status == NATS_OK && (namesTls || !given.caFile.empty() || !given.certificateFile.empty()))
        status = natsOptions_SetSecure(options, true);
    if (status == NATS_OK && !given.caFile.empty())
        status = natsOptions_LoadCATrustedCertificates(options, given.caFile.c_str());
    if (status == NATS_OK && !given.certificateFile.empty())
        status = natsOptions_LoadCertificatesChain(options, given.certificateFile.c_str(), given.keyFile.c_str());
    if (status == NATS_OK && !given.credentialsFile.empty())
        status = natsOptions_SetUserCredentialsFromFiles(options, given.credentialsFile.c_str(), nullptr);
    return status;
}

} // namespace

Result<std::unique_ptr<NatsBroker>> NatsBroker::connect(const NatsOptions& options) {
    natsOptions* created = nullptr;
    if (natsOptions_Create(&created) != NATS_OK) throw std::bad_alloc();
    const Owned<natsOptions> settings(created, natsOptions_Destroy);
    setConnectionOptions(created);
    natsStatus status = setAddressAndSecurity(created, options);
    natsConnection* connection = nullptr;
    if (status == NATS_OK) status = natsConnection_Connect(&connection, created);
    Owned<natsConnection> owned(connection, natsConnection_Destroy);
    if (status == NATS_NO_SERVER || status == NATS_TIMEOUT || status == NATS_IO_ERROR ||
        status == NATS_CONNECTION_CLOSED)
        throw Unavailable("no broker answers at that address");
    // The description of a bad URL repeats it, with any password.
    if (status == NATS_INVALID_ARG) return makeError("--nats must be a URL such as nats://127.0.0.1:4222");
    if (status != NATS_OK) return makeError("cannot connect to the broker: " + describeFailure(status));
    if (std::cmp_less(natsConnection_GetMaxPayload(connection), maxMessageBytes))
        return makeError("the broker's max_payload must be at least 1 MiB, which is its default");
    return std::unique_ptr<NatsBroker>(std::make_unique<Client>(std::move(owned), options.cluster));
}

} // namespace wits::cluster
