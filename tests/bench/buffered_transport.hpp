// Stands between a server and a test's network, so that the network does none of its work, and
// allocates nothing, during the server's tick.
#pragma once

#include <string>
#include <vector>

#include "common/random.hpp"
#include "common/transport.hpp"

namespace patina {

class BufferedTransport final : public Transport {
 public:
  explicit BufferedTransport(Transport& network) : network_(network) {}

  // Before the tick.
  void collect() { network_.poll(std::bind_front(&Buffer::add, &in_)); }
  // After it. Gives the bytes that were sent.
  std::size_t dispatch() {
    return out_.empty_into([this](const TransportEvent& letter) {
      digest_ = mix(mix(digest_, raw(letter.peer)), letter.bytes);
      network_.send(letter.peer, letter.channel, letter.bytes);
    });
  }

  // Of all that has been dispatched, in its order.
  [[nodiscard]] std::uint64_t digest() const { return digest_; }

  void poll(const Listener& listener) override { in_.empty_into(listener); }
  void send(PeerId peer, Channel channel, std::string_view bytes) override {
    out_.add({TransportEvent::Kind::message, peer, channel, bytes});
  }
  void flush() override {}
  void close(PeerId peer) override {
    dispatch();
    network_.close(peer);
  }
  [[nodiscard]] std::size_t max_payload(PeerId peer) const override {
    return network_.max_payload(peer);
  }
  // All that is sent arrives before the next tick.
  [[nodiscard]] std::size_t queued_bytes(PeerId) const override { return 0; }
  [[nodiscard]] std::string address(PeerId peer) const override { return network_.address(peer); }

 private:
  // It keeps its memory from tick to tick.
  class Buffer {
   public:
    void add(const TransportEvent& letter) {
      letters_.push_back(letter);
      bytes_ += letter.bytes;
    }

    std::size_t empty_into(const Listener& listener) {
      std::size_t offset = 0;
      for (TransportEvent& letter : letters_) {
        letter.bytes = std::string_view(bytes_).substr(offset, letter.bytes.size());
        offset += letter.bytes.size();
        listener(letter);
      }
      letters_.clear();
      bytes_.clear();
      return offset;
    }

   private:
    std::vector<TransportEvent> letters_;  // Of each one's `bytes`, only the size holds.
    std::string bytes_;
  };

  Transport& network_;
  Buffer in_;
  Buffer out_;
  std::uint64_t digest_ = 0;
};

}  // namespace patina
