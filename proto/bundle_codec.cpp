#include "proto/bundle_codec.hpp"

#include <cmath>
#include <limits>

#include <google/protobuf/stubs/logging.h>
#include <google/protobuf/wire_format_lite.h>

#include "common/text.hpp"

namespace patina {
namespace {

using Wire = google::protobuf::internal::WireFormatLite;

struct EntryPacker {
  pb::Bundle& message;
  Key key;

  void head(pb::Bundle::Kind kind) const {
    message.add_words(raw(key) * std::uint64_t{8} + static_cast<std::uint64_t>(kind));
  }
  void operator()(bool flag) const { head(flag ? pb::Bundle::TRUE : pb::Bundle::FALSE); }
  void operator()(std::int64_t whole) const {
    head(pb::Bundle::INTEGER);
    message.add_words(Wire::ZigZagEncode64(whole));
  }
  void operator()(double real) const {
    head(pb::Bundle::REAL);
    message.add_reals(real);
  }
  void operator()(const std::string& text) const {
    head(pb::Bundle::TEXT);
    message.add_texts(text);
  }
  void operator()(EntityId id) const {
    head(pb::Bundle::ENTITY);
    message.add_words(raw(id));
  }
  void operator()(const std::vector<Bundle>& list) const {
    head(pb::Bundle::LIST);
    message.add_words(list.size());
    for (const Bundle& child : list) pack(child, *message.add_children());
  }
};

class Unpacker {
 public:
  Unpacker(const pb::Bundle& message, Limits limits, int depth)
      : message_(message), limits_(limits), depth_(depth) {}

  Result<> into(Bundle& bundle) {
    if (depth_ > Bundle::max_depth)
      return fail("a Bundle is nested over {} deep", Bundle::max_depth);
    bundle.clear();
    std::uint64_t previous_key = 0;
    while (words_ < message_.words_size()) {
      const std::uint64_t head = message_.words(words_++);
      const std::uint64_t key = head / 8;
      if (key <= previous_key || key > std::numeric_limits<std::uint16_t>::max()) {
        return fail("Bundle key {} is out of range or out of order", key);
      }
      previous_key = key;
      auto value = next_value(head % 8);
      PATINA_TRY(value);
      bundle.set(static_cast<Key>(key), std::move(*value));
    }
    return {};
  }

 private:
  Result<Value> next_value(std::uint64_t kind) {
    if (kind == pb::Bundle::FALSE || kind == pb::Bundle::TRUE)
      return Value{kind == pb::Bundle::TRUE};
    if (kind == pb::Bundle::REAL) return next_real();
    if (kind == pb::Bundle::TEXT) return next_text();
    if (words_ == message_.words_size()) return fail("a Bundle is cut off");
    const std::uint64_t word = message_.words(words_++);
    if (kind == pb::Bundle::INTEGER) return Value{Wire::ZigZagDecode64(word)};
    if (kind == pb::Bundle::ENTITY) return Value{EntityId{word}};
    if (kind == pb::Bundle::LIST) return next_list(word);
    return fail("a Bundle has a value of unknown kind {}", kind);
  }

  Result<Value> next_real() {
    if (reals_ == message_.reals_size()) return fail("a Bundle is cut off");
    const double real = message_.reals(reals_++);
    if (std::isfinite(real)) return Value{real};
    if (limits_ == Limits::none) return Value{0.0};
    return fail("a Bundle holds a number that is not finite");
  }

  Result<Value> next_text() {
    if (texts_ == message_.texts_size()) return fail("a Bundle is cut off");
    const std::string& text = message_.texts(texts_++);
    if (limits_ == Limits::none) return Value{text};
    if (!is_utf8(text)) return fail("a Bundle holds a text that is not UTF-8");
    if (text.size() > Bundle::max_text_bytes) {
      return fail("a Bundle holds a text of over {} bytes", Bundle::max_text_bytes);
    }
    return Value{text};
  }

  Result<Value> next_list(std::uint64_t count) {
    if (limits_ == Limits::of_the_wire && count > Bundle::max_list_length) {
      return fail("a Bundle holds a list of over {}", Bundle::max_list_length);
    }
    if (count > static_cast<std::uint64_t>(message_.children_size() - children_))
      return fail("a Bundle is cut off");
    std::vector<Bundle> list(count);
    for (Bundle& child : list) {
      PATINA_TRY(Unpacker(message_.children(children_++), limits_, depth_ + 1).into(child));
    }
    return Value{std::move(list)};
  }

  const pb::Bundle& message_;
  Limits limits_;
  int depth_;
  int words_ = 0;
  int reals_ = 0;
  int texts_ = 0;
  int children_ = 0;
};

}  // namespace

void pack(const Bundle& bundle, pb::Bundle& message) {
  for (const auto& [key, value] : bundle.entries()) std::visit(EntryPacker{message, key}, value);
}

Result<> unpack(const pb::Bundle& message, Bundle& bundle, Limits limits) {
  return Unpacker(message, limits, 1).into(bundle);
}

Result<> parse(std::string_view bytes, google::protobuf::MessageLite& message) {
  [[maybe_unused]] static auto* const silenced = google::protobuf::SetLogHandler(nullptr);
  if (!message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) {
    return fail("the message is damaged or cut off");
  }
  return {};
}

}  // namespace patina
