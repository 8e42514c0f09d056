#include "server/ops/request_server.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <deque>
#include <mutex>
#include <thread>
#include <vector>

#include <poll.h>
#include <sys/eventfd.h>
#include <sys/socket.h>

#include "common/steady_now.hpp"

namespace patina {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t max_surplus_bytes = std::size_t{64} * 1024;

struct Caller {
  // Closing a socket with bytes unread would destroy the answer, so `draining` reads them.
  enum class Stage : std::uint8_t { reading, waiting, writing, draining, gone };

  void enter(Stage next, std::string next_text = {}) {
    stage = next;
    since = steady_now();
    text = std::move(next_text);
    sent_bytes = 0;
  }

  // False once the caller has no more to say.
  bool read_more() {
    std::array<char, 4096> block{};
    const ssize_t count = read(socket.number(), block.data(), block.size());
    if (count > 0) text.append(block.data(), static_cast<std::size_t>(count));
    return count > 0 || (count < 0 && errno == EAGAIN);
  }

  void send_more() {
    const ssize_t count =
        send(socket.number(), text.data() + sent_bytes, text.size() - sent_bytes, MSG_NOSIGNAL);
    if (count < 0 && errno != EAGAIN) return enter(Stage::gone);
    if (count > 0) sent_bytes += static_cast<std::size_t>(count);
    if (sent_bytes < text.size()) return;
    shutdown(socket.number(), SHUT_WR);
    enter(Stage::draining);
  }

  // With none, `poll` still reports a hang-up.
  [[nodiscard]] short awaited_events() const {
    if (stage == Stage::waiting) return 0;
    return stage == Stage::writing ? POLLOUT : POLLIN;
  }

  Descriptor socket;
  std::uint64_t number = 0;
  Time since{};
  Stage stage = Stage::reading;
  std::string text{};
  std::size_t sent_bytes = 0;
};

using Stage = Caller::Stage;

}  // namespace

class RequestServer::Impl {
 public:
  Impl(Descriptor listener, Rules rules)
      : listener_(std::move(listener)), rules_(std::move(rules)) {}
  Impl(const Impl&) = delete;
  Impl& operator=(const Impl&) = delete;
  ~Impl() {
    closed_ = true;
    eventfd_write(wakeup_.number(), 1);
    thread_.join();
    pass_on_answers();
  }

  std::optional<Call> take() {
    const std::scoped_lock lock(mutex_);
    if (requests_.empty()) return std::nullopt;
    Call oldest = std::move(requests_.front());
    requests_.pop_front();
    return oldest;
  }

  void answer(Call given) {
    const std::scoped_lock lock(mutex_);
    answers_.push_back(std::move(given));
    eventfd_write(wakeup_.number(), 1);
  }

 private:
  [[nodiscard]] bool full() const { return callers_.size() == max_callers; }

  void work() {
    while (!closed_) {
      std::vector<pollfd> watched;
      watched.reserve(callers_.size() + 2);
      for (const Caller& caller : callers_)
        watched.push_back({caller.socket.number(), caller.awaited_events(), 0});
      watched.push_back({wakeup_.number(), POLLIN, 0});
      watched.push_back({full() ? -1 : listener_.number(), POLLIN, 0});
      poll(watched.data(), watched.size(), callers_.empty() ? -1 : 100);

      const Time overdue = steady_now() - (full() ? caller_time_when_full : caller_time);
      for (std::size_t index = 0; index < callers_.size(); ++index) {
        Caller& caller = callers_[index];
        if (watched[index].revents != 0) attend(caller);
        if (caller.stage != Stage::waiting && caller.since < overdue) caller.enter(Stage::gone);
      }
      pass_on_answers();
      std::erase_if(callers_, [](const Caller& caller) { return caller.stage == Stage::gone; });
      if (watched.back().revents != 0) accept_caller();
    }
  }

  void accept_caller() {
    Descriptor socket(accept4(listener_.number(), nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC));
    if (socket) {
      callers_.push_back({std::move(socket), ++calls_, steady_now()});
    } else if (errno != EAGAIN) {
      // Out of descriptors, the call stays in the queue, and `poll` would report it without pause.
      std::this_thread::sleep_for(50ms);
    }
  }

  void attend(Caller& caller) {
    if (caller.stage == Stage::reading) return read_request(caller);
    if (caller.stage == Stage::writing) return caller.send_more();
    if (caller.stage == Stage::waiting) {
      const std::scoped_lock lock(mutex_);
      std::erase_if(requests_, [&](const Call& call) { return call.number == caller.number; });
    } else if (caller.read_more() && caller.text.size() <= max_surplus_bytes) {
      return;
    }
    caller.enter(Stage::gone);
  }

  void read_request(Caller& caller) {
    const bool goes_on = caller.read_more();
    const std::size_t end = caller.text.find(rules_.request_end);
    if (goes_on && end == std::string::npos && caller.text.size() <= rules_.max_request_bytes)
      return;
    if (caller.text.empty()) return caller.enter(Stage::gone);
    std::string request = caller.text.substr(0, std::min(end, rules_.max_request_bytes + 1));
    if (auto given = rules_.answer_at_once(request))
      return caller.enter(Stage::writing, std::move(*given));
    caller.enter(Stage::waiting);
    const std::scoped_lock lock(mutex_);
    requests_.push_back({caller.number, std::move(request)});
  }

  void pass_on_answers() {
    eventfd_t wakeups = 0;
    eventfd_read(wakeup_.number(), &wakeups);
    std::unique_lock lock(mutex_);
    std::vector<Call> given = std::exchange(answers_, {});
    lock.unlock();
    for (Call& call : given) {
      const auto caller = std::ranges::find(callers_, call.number, &Caller::number);
      if (caller == callers_.end() || caller->stage != Stage::waiting) continue;
      caller->enter(Stage::writing, std::move(call.text));
      caller->send_more();
    }
  }

  Descriptor listener_;
  Rules rules_;
  Descriptor wakeup_{eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC)};
  std::vector<Caller> callers_;
  std::uint64_t calls_ = 0;

  std::mutex mutex_;  // For the next two.
  std::deque<Call> requests_;
  std::vector<Call> answers_;
  std::atomic<bool> closed_ = false;
  std::thread thread_{&Impl::work, this};
};

RequestServer::RequestServer(Descriptor listener, Rules rules)
    : impl_(std::make_unique<Impl>(std::move(listener), std::move(rules))) {}

RequestServer::~RequestServer() = default;

std::optional<RequestServer::Call> RequestServer::take() { return impl_->take(); }

void RequestServer::answer(Call answer) { impl_->answer(std::move(answer)); }

}  // namespace patina
