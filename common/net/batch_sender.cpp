#include "common/net/batch_sender.hpp"

#include <array>
#include <utility>

#include "common/memory/prefetch.hpp"

namespace patina {

BatchSender::BatchSender(SendDatagrams send, bool has_own_thread)
    : send_(std::move(send)),
      batches_(has_own_thread ? max_datagrams / UdpSocket::max_per_send : 1) {
  if (has_own_thread) thread_.emplace();
}

BatchSender::~BatchSender() {
  if (thread_) thread_->catch_up();
}

void BatchSender::add(Flow flow, const UdpPath& path, std::string_view header,
                      std::string_view body) {
  auto& [entries, bytes, under_way] = batches_[filling_];
  bytes.append(header).append(body);
  entries.push_back({path, flow, static_cast<std::uint16_t>(header.size() + body.size())});
  // For the next ones, as stores that wait for memory hold up all that follows.
  prefetch(entries.data() + entries.size(), 2 * sizeof(Entry));
  prefetch(bytes.data() + bytes.size(), body.size() + cache_line_bytes);
  if (entries.size() >= max_datagrams / batches_.size()) dispatch();
}

void BatchSender::dispatch() {
  Batch& batch = batches_[filling_];
  if (batch.entries.empty() && !any_waiting_) return;
  if (!thread_) return send(batch);
  batch.under_way = true;
  thread_->post([this, &batch] {
    send(batch);
    batch.under_way = false;
  });
  filling_ = (filling_ + 1) % batches_.size();
  if (batches_[filling_].under_way) thread_->catch_up();
}

void BatchSender::send(Batch& batch) {
  if (!waiting_.empty()) failures_ += waiting_.drain(send_);

  std::array<Datagram, UdpSocket::max_per_send> datagrams;
  std::array<Flow, UdpSocket::max_per_send> flows;
  std::size_t count = 0;
  std::string_view rest = batch.bytes;
  for (const auto& [path, flow, size] : batch.entries) {
    const Datagram datagram{path, rest.substr(0, size)};
    rest.remove_prefix(size);
    if (waiting_.holds(flow)) {
      failures_ += waiting_.push(flow, datagram);
      continue;
    }
    datagrams[count] = datagram;
    flows[count] = flow;
    if (++count == datagrams.size())
      send_or_queue({datagrams.data(), std::exchange(count, 0)}, flows);
  }
  send_or_queue({datagrams.data(), count}, flows);

  batch.entries.clear();
  batch.bytes.clear();
  any_waiting_ = !waiting_.empty();
}

void BatchSender::send_or_queue(std::span<const Datagram> datagrams, std::span<const Flow> flows) {
  bool full = false;
  for (std::size_t next = 0; next < datagrams.size();) {
    // While there is no room, preparing all the rest for each call would be wasted.
    const auto tried = datagrams.subspan(next, full ? 1 : std::dynamic_extent);
    const SendResult result = send_(tried);
    next += result.sent;
    full = result.full;
    if (result.sent == tried.size()) continue;
    failures_ += full ? waiting_.push(flows[next], datagrams[next]) : 1;
    ++next;
  }
}

}  // namespace patina
