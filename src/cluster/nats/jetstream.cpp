#include "cluster/nats/jetstream.hpp"

#include "core/base64.hpp"
#include "core/text.hpp"
#include "wits/json.hpp"

namespace wits::cluster {
namespace {

constexpr std::int64_t timeoutMilliseconds = 2'000;

void throwUnlessOk(natsStatus status) {
    if (status != NATS_OK) throw Unavailable(describeFailure(status));
}

/// Returns the broker's refusal of a new stream as an error, and throws if it has not answered.
Result<> creationResult(natsStatus status, const std::string& name) {
    if (status == NATS_ERR)
        return makeError("the broker does not create " + inQuotes(name) + ": " + describeFailure(status));
    throwUnlessOk(status);
    return Done{};
}

} // namespace

std::string describeFailure(natsStatus status) {
    natsStatus last = NATS_OK;
    const std::string_view detail = status != NATS_TIMEOUT ? nats_GetLastError(&last) : "";
    // The text starts with a place in the client's source, in parentheses.
    const std::size_t start = detail.find("): ");
    return last == status && start != std::string_view::npos ? std::string(detail.substr(start + 3))
                                                             : natsStatus_GetText(status);
}

JetStream::JetStream(natsConnection* connection) : connection_(connection) {
    jsOptions options;
    jsOptions_Init(&options);
    options.Wait = timeoutMilliseconds;
    jsCtx* context = nullptr;
    throwUnlessOk(natsConnection_JetStream(&context, connection, &options));
    context_.reset(context);
}

std::string JetStream::request(const std::string& subject, std::string_view data) const {
    natsMsg* reply = nullptr;
    throwUnlessOk(natsConnection_Request(&reply, connection_, subject.c_str(), data.data(),
                                         static_cast<int>(data.size()), timeoutMilliseconds));
    const Owned<natsMsg> owned(reply, natsMsg_Destroy);
    return {natsMsg_GetData(reply), static_cast<std::size_t>(natsMsg_GetDataLength(reply))};
}

bool JetStream::exists(const StreamName& stream) const {
    jsStreamInfo* info = nullptr;
    const natsStatus status = js_GetStreamInfo(&info, context_.get(), stream.name.c_str(), nullptr, nullptr);
    jsStreamInfo_Destroy(info);
    if (status == NATS_NO_RESPONDERS) throw Unavailable("the broker has no JetStream; start it with --jetstream");
    if (status != NATS_NOT_FOUND) throwUnlessOk(status);
    return status == NATS_OK;
}

Result<> JetStream::createStream(const StreamName& stream) const {
    if (exists(stream)) return Done{};
    const std::string filter = stream.prefix + ">";
    const char* subjects = filter.c_str();
    jsStreamConfig config;
    jsStreamConfig_Init(&config);
    config.Name = stream.name.c_str();
    config.Subjects = &subjects;
    config.SubjectsLen = 1;
    config.Discard = js_DiscardNew; // A limit that an operator sets must not drop what is stored.
    config.AllowRollup = true;
    return creationResult(js_AddStream(nullptr, context_.get(), &config, nullptr, nullptr), stream.name);
}

Result<> JetStream::createBucket(const std::string& bucket, Duration life) const {
    if (exists(streamOfBucket(bucket))) return Done{};
    kvConfig config;
    kvConfig_Init(&config);
    config.Bucket = bucket.c_str();
    config.TTL = std::llround(life.inSeconds() * 1e9);
    kvStore* store = nullptr;
    const natsStatus status = js_CreateKeyValue(&store, context_.get(), &config);
    kvStore_Destroy(store);
    return creationResult(status, bucket);
}

std::uint64_t JetStream::append(const StreamName& stream, const std::string& key, std::string_view data,
                                std::optional<std::uint64_t> expected) const {
    jsPubOptions options;
    jsPubOptions_Init(&options);
    options.ExpectLastSubjectSeq = expected.value_or(0);
    options.ExpectNoMessage = expected == 0U;
    jsPubAck* ack = nullptr;
    jsErrCode code = JSBadRequestErr; // Any code but the one that is tested for.
    const natsStatus status = js_Publish(&ack, context_.get(), (stream.prefix + key).c_str(), data.data(),
                                         static_cast<int>(data.size()), &options, &code);
    const Owned<jsPubAck> owned(ack, jsPubAck_Destroy);
    if (code == JSStreamWrongLastSequenceErr) return 0;
    throwUnlessOk(status);
    return ack->Sequence;
}

/// The client's own functions ask for the next record only with a direct get, which a stale replica may answer.
std::optional<Record> JetStream::get(const StreamName& stream, const std::string& query) const {
    const Result<Json> reply = Json::parse(request("$JS.API.STREAM.MSG.GET." + stream.name, query));
    if (!reply) throw Unavailable("the broker's answer is not JSON");
    if ((*reply)["error"]["err_code"].integer() == JSNoMessageFoundErr) return std::nullopt;
    const Json& message = (*reply)["message"];
    const std::string_view subject = message["subject"].text();
    std::optional<std::string> data = fromBase64(message["data"].text());
    if (!data || !subject.starts_with(stream.prefix))
        throw Unavailable(stream.name + ": " + std::string((*reply)["error"]["description"].text()));
    return Record{static_cast<std::uint64_t>(message["seq"].integer()),
                  std::string(subject.substr(stream.prefix.size())), *std::move(data)};
}

std::optional<Record> JetStream::last(const StreamName& stream, const std::string& key) const {
    return get(stream, Json::object({{"last_by_subj", stream.prefix + key}}).dump());
}

std::optional<Record> JetStream::next(const StreamName& stream, const std::string& filter, std::uint64_t after) const {
    return get(stream, Json::object({{"seq", after + 1}, {"next_by_subj", stream.prefix + filter}}).dump());
}

void JetStream::purge(const StreamName& stream, const std::string& key, std::uint64_t before) const {
    if (before == 1) return; // The broker would take it as a purge of everything.
    const std::string subject = stream.prefix + key;
    jsOptions options;
    jsOptions_Init(&options);
    options.Stream.Purge.Subject = subject.c_str();
    options.Stream.Purge.Sequence = before;
    throwUnlessOk(js_PurgeStream(context_.get(), stream.name.c_str(), &options, nullptr));
}

} // namespace wits::cluster
