#include "server/web/web_server.hpp"

#include <atomic>
#include <deque>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>

#include <boost/asio/ip/network_v4.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/read_until.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/basic_stream.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/write.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <sys/resource.h>

#include "common/net/enet_transport.hpp"
#include "common/net/stream_link.hpp"
#include "common/steady_now.hpp"
#include "common/text.hpp"
#include "server/web/connection_limits.hpp"
#include "server/web/http_messages.hpp"
#include "server/web/site.hpp"

namespace patina {
namespace {

using namespace std::chrono_literals;
namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
namespace websocket = beast::websocket;
using Error = beast::error_code;
using Event = WebServer::Event;
using Executor = asio::io_context::executor_type;
using Tcp = asio::ip::tcp;
using Stream = beast::basic_stream<Tcp, Executor, beast::simple_rate_policy>;

// For saves, logs and the other ports.
constexpr rlim_t spare_descriptors = 256;

class Connection;

// What the connections share. Only the last three members are for the tick's thread too.
struct Hub {
  void report(Event event) {
    const std::scoped_lock lock(mutex);
    inbox.push_back(std::move(event));
  }

  Site site;
  asio::ip::network_v4 proxy;
  ConnectionLimits requests;
  ConnectionLimits sockets;
  std::map<std::uint64_t, std::weak_ptr<Connection>> open{};
  std::uint64_t opened = 0;
  std::vector<std::string> trusted_pages{};
  std::mutex mutex{};
  std::vector<Event> inbox{};
  std::atomic<std::uint64_t> takings = 0;
};

// One request, which is either answered or becomes a WebSocket.
class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(Hub& hub, Stream::socket_type socket) : hub_(hub), socket_(std::move(socket)) {}
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection() {
    end();
    if (place_in_ != nullptr) place_in_->give_back(host_);
  }

  void start() {
    Error error;
    remote_ = stream().socket().remote_endpoint(error);
    if (error || !take_place(hub_.requests, remote_.address().to_string(), is_from_proxy())) return;
    std::ignore = stream().socket().set_option(Tcp::no_delay(true), error);
    stream().rate_policy().read_limit(WebServer::max_read_bytes_per_second);
    stream().expires_after(WebServer::request_timeout);
    // The parser's own limit does not count the lines that it has already read.
    asio::async_read_until(stream(), asio::dynamic_buffer(head_, WebServer::max_request_bytes),
                           "\r\n\r\n", then(&Connection::answer));
  }

  void write(std::string frame) {
    if (is_closing_) return;
    unwritten_bytes_ += frame.size();
    if (unwritten_bytes_ > WebServer::max_unwritten_bytes) return drop();
    unwritten_.push_back(std::move(frame));
    if (unwritten_.size() == 1) write_next();
  }

  void close() {
    if (std::exchange(is_closing_, true)) return;
    deadline_.expires_after(ListenOptions().handshake_timeout);
    deadline_.async_wait([weak = weak_from_this()](Error error) {
      if (const auto self = weak.lock(); self && !error) self->drop();
    });
    if (unwritten_.empty()) write_next();
  }

 private:
  // Goes on with that step, or ends the connection if the last has failed.
  struct Continuation {
    void operator()(Error error, std::size_t /*bytes*/ = 0) const {
      error ? self->drop() : ((*self).*step)();
    }

    std::shared_ptr<Connection> self;
    void (Connection::*step)();
  };

  Continuation then(void (Connection::*step)()) { return {shared_from_this(), step}; }
  Stream& stream() { return socket_.next_layer(); }

  [[nodiscard]] bool is_from_proxy() const {
    return asio::ip::network_v4(remote_.address().to_v4(), hub_.proxy.prefix_length()).network() ==
           hub_.proxy.network();
  }

  bool take_place(ConnectionLimits& limits, const std::string& host, bool is_proxy) {
    if (!limits.take(host, is_proxy)) return false;
    if (place_in_ != nullptr) place_in_->give_back(host_);
    place_in_ = &limits;
    host_ = host;
    return true;
  }

  void answer() {
    Error error;
    parser_.header_limit(WebServer::max_request_bytes);
    parser_.put(asio::buffer(head_), error);
    if (error) return respond(text_response(http::status::bad_request, "that is not HTTP\n"));
    const WebRequest& request = parser_.get();
    if (view_of(request.target()) != WebServer::socket_path || !websocket::is_upgrade(request))
      return respond(file_response(hub_.site, request));
    if (!is_from_own_page(request, hub_.trusted_pages))
      return respond(text_response(http::status::forbidden, "that page is not this server's\n"));
    const auto forwarded = is_from_proxy() ? forwarded_host(request) : std::nullopt;
    if (!take_place(hub_.sockets, forwarded.value_or(host_), false))
      return respond(text_response(http::status::service_unavailable, "too many connections\n"));
    socket_.binary(true);
    socket_.auto_fragment(false);
    socket_.read_message_max(StreamLink::header_bytes + StreamLink::max_payload_bytes);
    socket_.control_callback([this](websocket::frame_type, beast::string_view) { count_frame(); });
    socket_.async_accept(request, then(&Connection::open));
  }

  void respond(WebResponse response) {
    response_ = std::move(response);
    response_.keep_alive(false);
    if (response_.result() != http::status::not_modified) response_.prepare_payload();
    if (parser_.get().method() == http::verb::head) response_.body() = {};
    stream().expires_after(WebServer::download_timeout);
    http::async_write(stream(), response_, then(&Connection::drop));
  }

  void open() {
    // From here on, the layers above have the deadlines.
    stream().expires_never();
    number_ = ++hub_.opened;
    hub_.open.emplace(*number_, weak_from_this());
    hub_.report({Event::Kind::opened, *number_, fmt::format("{}:{}", host_, remote_.port())});
    read_next();
  }

  void read_next() {
    buffer_.clear();
    socket_.async_read(buffer_, then(&Connection::pass_on));
  }

  void count_frame() {
    const Time now = steady_now();
    if (now - second_from_ >= 1s) {
      second_from_ = now;
      frames_this_second_ = 0;
    }
    if (++frames_this_second_ > WebServer::max_frames_per_second) drop();
  }

  void pass_on() {
    count_frame();
    if (const std::uint64_t takings = hub_.takings;
        std::exchange(takings_seen_, takings) != takings)
      untaken_frames_ = 0;
    if (!number_ || !socket_.got_binary() || ++untaken_frames_ > WebServer::max_untaken_frames)
      return drop();
    hub_.report({Event::Kind::frame,
                 *number_,
                 {static_cast<const char*>(buffer_.data().data()), buffer_.size()},
                 steady_now()});
    read_next();
  }

  void write_next() {
    if (!unwritten_.empty()) {
      socket_.async_write(asio::buffer(unwritten_.front()), then(&Connection::finish_writing));
    } else if (is_closing_) {
      socket_.async_close(websocket::close_code::normal, then(&Connection::drop));
    }
  }

  void finish_writing() {
    unwritten_bytes_ -= unwritten_.front().size();
    unwritten_.pop_front();
    write_next();
  }

  void drop() {
    is_closing_ = true;
    stream().close();
    end();
  }

  void end() {
    if (!number_) return;
    hub_.open.erase(*number_);
    hub_.report({Event::Kind::closed, *std::exchange(number_, std::nullopt)});
  }

  Hub& hub_;
  websocket::stream<Stream, false> socket_;
  asio::steady_timer deadline_{socket_.get_executor()};
  Tcp::endpoint remote_;
  std::string host_;
  ConnectionLimits* place_in_ = nullptr;
  std::string head_;
  beast::flat_buffer buffer_;
  http::request_parser<http::empty_body> parser_;
  WebResponse response_;
  std::optional<std::uint64_t> number_;  // While it is an open WebSocket.
  std::deque<std::string> unwritten_;    // The first is being written.
  std::size_t unwritten_bytes_ = 0;
  bool is_closing_ = false;
  Time second_from_{};
  int frames_this_second_ = 0;
  std::uint64_t takings_seen_ = 0;
  int untaken_frames_ = 0;
};

// So that connections cannot take the descriptors that a save needs.
Result<> make_room_for(std::size_t connections) {
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  const rlim_t needed = connections + spare_descriptors;
  files.rlim_cur = std::max(files.rlim_cur, needed);
  if (setrlimit(RLIMIT_NOFILE, &files) == 0) return {};
  return fail("it needs {} open files, and may have {}: raise that limit, or lower --max-players",
              needed, files.rlim_max);
}

class BeastServer final : public WebServer {
 public:
  BeastServer(const WebOptions& options, Site site, const asio::ip::network_v4& proxy)
      : hub_{std::move(site),
             proxy,
             {max_requests, max_requests_per_host},
             {options.peers + ListenOptions::spare_slots, options.max_per_address}} {}

  ~BeastServer() override {
    context_.stop();
    if (thread_.joinable()) thread_.join();
  }

  Result<> listen(Address address) {
    try {
      acceptor_ = {context_,
                   Tcp::endpoint(asio::ip::address_v4(ntohl(address.host)), address.port)};
    } catch (const boost::system::system_error& failure) {
      return fail("{}", failure.code().message());
    }
    address_ = {address.host, acceptor_.local_endpoint().port()};
    accept_next();
    thread_ = std::thread([this] { context_.run(); });
    return {};
  }

  std::vector<Event> take() override {
    const std::scoped_lock lock(hub_.mutex);
    ++hub_.takings;
    return std::exchange(hub_.inbox, {});
  }

  void post(std::vector<Event> events) override {
    asio::post(context_, [this, all = std::move(events)]() mutable {
      for (Event& event : all) {
        const auto found = hub_.open.find(event.connection);
        const auto to = found != hub_.open.end() ? found->second.lock() : nullptr;
        if (to) event.kind == Event::Kind::closed ? to->close() : to->write(std::move(event.bytes));
      }
    });
  }

  void trust_pages(std::vector<std::string> urls) override {
    asio::post(context_, [this, all = std::move(urls)] { hub_.trusted_pages = all; });
  }

  [[nodiscard]] Address address() const override { return address_; }

 private:
  void accept_next() {
    acceptor_.async_accept([this](Error error, Stream::socket_type socket) {
      if (!error) {
        std::make_shared<Connection>(hub_, std::move(socket))->start();
        return accept_next();
      }
      pause_.expires_after(100ms);
      pause_.async_wait([this](Error) { accept_next(); });
    });
  }

  Hub hub_;  // It outlives the connections, which the context holds.
  asio::io_context context_{1};
  asio::basic_socket_acceptor<Tcp, Executor> acceptor_{context_};
  asio::steady_timer pause_{context_};
  Address address_;
  std::thread thread_;
};

}  // namespace

Result<std::unique_ptr<WebServer>> WebServer::start(const WebOptions& options) {
  Error error;
  const bool is_network = options.proxy.find('/') != std::string::npos;
  const auto proxy = asio::ip::make_network_v4(options.proxy + (is_network ? "" : "/32"), error);
  if (error)
    return fail("the proxy '{}' is not an IPv4 address or network", printable(options.proxy));
  const auto address = resolve(options.bind, options.port);
  PATINA_TRY(address);
  auto site = Site::load(options.folder);
  PATINA_TRY(site);
  PATINA_TRY(make_room_for(max_requests + options.peers + ListenOptions::spare_slots));
  auto server = std::make_unique<BeastServer>(options, std::move(*site), proxy);
  PATINA_TRY(server->listen(*address));
  return server;
}

}  // namespace patina
