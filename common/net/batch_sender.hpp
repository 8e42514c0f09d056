// Sends all of a server's datagrams, in a few system calls. With a thread of its own, it does so
// while the tick goes on.
#pragma once

#include <atomic>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/net/fair_queue.hpp"
#include "common/os/worker_thread.hpp"

namespace patina {

class BatchSender {
 public:
  BatchSender(SendDatagrams send, bool has_own_thread);
  BatchSender(const BatchSender&) = delete;
  BatchSender& operator=(const BatchSender&) = delete;
  // Waits for what has been dispatched.
  ~BatchSender();

  // Adds the datagram that is `header` and then `body`. It waits if the thread has fallen behind by
  // 4,096 datagrams.
  void add(Flow flow, const UdpPath& path, std::string_view header, std::string_view body);
  // Sends, or has the thread send, what is waiting for room and then all that was added.
  void dispatch();
  // Datagrams that were dropped for lack of room, or could not be sent at all.
  [[nodiscard]] std::uint64_t failures() const { return failures_; }

 private:
  static constexpr std::size_t max_datagrams = 4096;

  struct Entry {
    UdpPath path{};
    Flow flow{};
    std::uint16_t bytes = 0;
  };

  struct Batch {
    std::vector<Entry> entries;
    std::string bytes;  // Of all of them, end to end.
    std::atomic<bool> under_way = false;
  };

  void send(Batch& batch);
  void send_or_queue(std::span<const Datagram> datagrams, std::span<const Flow> flows);

  SendDatagrams send_;
  std::vector<Batch> batches_;  // A ring. Without the thread there is one.
  std::size_t filling_ = 0;
  FairQueue waiting_;  // Only the thread that sends touches it.
  std::atomic<bool> any_waiting_ = false;
  std::atomic<std::uint64_t> failures_ = 0;
  std::optional<WorkerThread> thread_;
};

}  // namespace patina
