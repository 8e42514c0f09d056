#include "proto/bundle_codec.hpp"

#include <bit>
#include <cmath>
#include <limits>

#include <google/protobuf/stubs/common.h>
#if GOOGLE_PROTOBUF_VERSION >= 4022000
#include <absl/log/globals.h>
#else
#include <google/protobuf/stubs/logging.h>
#endif
#include <google/protobuf/wire_format_lite.h>

#include "common/text.hpp"

namespace patina {
namespace {

using Wire = google::protobuf::internal::WireFormatLite;

// Only among packed entries: a real that is a whole number, written as an integer is.
constexpr std::uint64_t whole_real_kind = 7;

struct MessageSink {
  static constexpr bool has_whole_reals = false;

  void word(std::uint64_t word) const { message.add_words(word); }
  void real(double real) const { message.add_reals(real); }
  void text(const std::string& text) const { message.add_texts(text); }
  void child(const Bundle& child) const { pack(child, *message.add_children()); }

  pb::Bundle& message;
};

struct PackedSink {
  static constexpr bool has_whole_reals = true;

  void word(std::uint64_t word) const { out.add_varint(word); }
  void real(double real) const { out.add_fixed(std::bit_cast<std::uint64_t>(real), sizeof real); }
  void text(const std::string& text) const {
    out.add_varint(text.size());
    out.add(text);
  }
  void child(const Bundle& child) const {
    out.add_varint(child.entries().size());
    pack_entries(child, out);
  }

  Packer& out;
};

bool is_small_whole(double real) {
  return std::abs(real) < 0x1p48 && real == std::trunc(real) && (real != 0 || !std::signbit(real));
}

template <class Sink>
struct EntryPacker {
  Sink sink;
  Key key;

  void head(std::uint64_t kind) const { sink.word(raw(key) * std::uint64_t{8} + kind); }
  void operator()(bool flag) const { head(flag ? pb::Bundle::TRUE : pb::Bundle::FALSE); }
  void operator()(std::int64_t whole) const {
    head(pb::Bundle::INTEGER);
    sink.word(Wire::ZigZagEncode64(whole));
  }
  void operator()(double real) const {
    if (Sink::has_whole_reals && is_small_whole(real)) {
      head(whole_real_kind);
      return sink.word(Wire::ZigZagEncode64(static_cast<std::int64_t>(real)));
    }
    head(pb::Bundle::REAL);
    sink.real(real);
  }
  void operator()(const std::string& text) const {
    head(pb::Bundle::TEXT);
    sink.text(text);
  }
  void operator()(EntityId id) const {
    head(pb::Bundle::ENTITY);
    sink.word(raw(id));
  }
  void operator()(const std::vector<Bundle>& list) const {
    head(pb::Bundle::LIST);
    sink.word(list.size());
    for (const Bundle& child : list) sink.child(child);
  }
};

template <class Sink>
void pack_into(const Sink& sink, const Bundle& bundle) {
  for (const auto& [key, value] : bundle.entries()) std::visit(EntryPacker<Sink>{sink, key}, value);
}

// A source gives nothing where its Bundle is cut off.
class MessageSource {
 public:
  static constexpr bool has_whole_reals = false;

  explicit MessageSource(const pb::Bundle& message) : message_(message) {}

  [[nodiscard]] bool begin_entry() const { return words_ < message_.words_size(); }
  std::optional<std::uint64_t> word() {
    return begin_entry() ? std::optional(message_.words(words_++)) : std::nullopt;
  }
  std::optional<double> real() {
    return reals_ < message_.reals_size() ? std::optional(message_.reals(reals_++)) : std::nullopt;
  }
  std::optional<std::string_view> text() {
    if (texts_ == message_.texts_size()) return std::nullopt;
    return message_.texts(texts_++);
  }
  [[nodiscard]] std::size_t most_children() const {
    return static_cast<std::size_t>(message_.children_size() - children_);
  }
  std::optional<MessageSource> child() { return MessageSource(message_.children(children_++)); }

 private:
  const pb::Bundle& message_;
  int words_ = 0;
  int reals_ = 0;
  int texts_ = 0;
  int children_ = 0;
};

class PackedSource {
 public:
  static constexpr bool has_whole_reals = true;

  PackedSource(Cursor& cursor, std::uint64_t count) : cursor_(cursor), entries_left_(count) {}

  bool begin_entry() { return entries_left_-- > 0; }
  std::optional<std::uint64_t> word() { return cursor_.varint(); }
  std::optional<double> real() {
    const auto bits = cursor_.fixed(sizeof(double));
    return bits ? std::optional(std::bit_cast<double>(*bits)) : std::nullopt;
  }
  std::optional<std::string_view> text() {
    const auto length = cursor_.varint();
    return length ? cursor_.take(*length) : std::nullopt;
  }
  [[nodiscard]] std::size_t most_children() const { return cursor_.left(); }
  std::optional<PackedSource> child() {
    const auto count = cursor_.varint();
    return count ? std::optional(PackedSource(cursor_, *count)) : std::nullopt;
  }

 private:
  Cursor& cursor_;
  std::uint64_t entries_left_;
};

template <class Source>
class Unpacker {
 public:
  Unpacker(const Source& source, Limits limits, int depth)
      : source_(source), limits_(limits), depth_(depth) {}

  Result<> into(Bundle& bundle) {
    if (depth_ > Bundle::max_depth)
      return fail("a Bundle is nested over {} deep", Bundle::max_depth);
    bundle.clear();
    std::uint64_t previous_key = 0;
    while (source_.begin_entry()) {
      const auto head = source_.word();
      if (!head) return cut_off();
      const std::uint64_t key = *head / 8;
      if (key <= previous_key || key > std::numeric_limits<std::uint16_t>::max()) {
        return fail("Bundle key {} is out of range or out of order", key);
      }
      previous_key = key;
      auto value = next_value(*head % 8);
      PATINA_TRY(value);
      bundle.set(static_cast<Key>(key), std::move(*value));
    }
    return {};
  }

 private:
  static auto cut_off() { return fail("a Bundle is cut off"); }

  Result<Value> next_value(std::uint64_t kind) {
    if (kind == pb::Bundle::FALSE || kind == pb::Bundle::TRUE)
      return Value{kind == pb::Bundle::TRUE};
    if (kind == pb::Bundle::REAL) return next_real();
    if (kind == pb::Bundle::TEXT) return next_text();
    const auto word = source_.word();
    if (!word) return cut_off();
    if (kind == pb::Bundle::INTEGER) return Value{Wire::ZigZagDecode64(*word)};
    if (kind == pb::Bundle::ENTITY) return Value{EntityId{*word}};
    if (kind == pb::Bundle::LIST) return next_list(*word);
    if (Source::has_whole_reals) return Value{static_cast<double>(Wire::ZigZagDecode64(*word))};
    return fail("a Bundle has a value of unknown kind {}", kind);
  }

  Result<Value> next_real() {
    const auto real = source_.real();
    if (!real) return cut_off();
    if (std::isfinite(*real)) return Value{*real};
    if (limits_ == Limits::none) return Value{0.0};
    return fail("a Bundle holds a number that is not finite");
  }

  Result<Value> next_text() {
    const auto text = source_.text();
    if (!text) return cut_off();
    if (limits_ == Limits::none) return Value{std::string(*text)};
    if (!is_utf8(*text)) return fail("a Bundle holds a text that is not UTF-8");
    if (text->size() > Bundle::max_text_bytes) {
      return fail("a Bundle holds a text of over {} bytes", Bundle::max_text_bytes);
    }
    return Value{std::string(*text)};
  }

  Result<Value> next_list(std::uint64_t count) {
    if (limits_ == Limits::of_the_wire && count > Bundle::max_list_length) {
      return fail("a Bundle holds a list of over {}", Bundle::max_list_length);
    }
    if (count > source_.most_children()) return cut_off();
    std::vector<Bundle> list(count);
    for (Bundle& child : list) {
      const auto source = source_.child();
      if (!source) return cut_off();
      PATINA_TRY(Unpacker(*source, limits_, depth_ + 1).into(child));
    }
    return Value{std::move(list)};
  }

  Source source_;
  Limits limits_;
  int depth_;
};

}  // namespace

void pack(const Bundle& bundle, pb::Bundle& message) { pack_into(MessageSink{message}, bundle); }

Result<> unpack(const pb::Bundle& message, Bundle& bundle, Limits limits) {
  return Unpacker(MessageSource(message), limits, 1).into(bundle);
}

void pack_entries(const Bundle& bundle, Packer& out) { pack_into(PackedSink{out}, bundle); }

Result<> unpack_entries(Cursor& cursor, std::uint64_t count, Bundle& bundle) {
  return Unpacker(PackedSource(cursor, count), Limits::of_the_wire, 1).into(bundle);
}

Result<> parse(std::string_view bytes, google::protobuf::MessageLite& message) {
  // Otherwise whoever sends a text that is not UTF-8 writes to standard error.
#if GOOGLE_PROTOBUF_VERSION >= 4022000
  [[maybe_unused]] static const bool silenced =
      (absl::SetMinLogLevel(absl::LogSeverityAtLeast::kFatal), true);
#else
  [[maybe_unused]] static auto* const silenced = google::protobuf::SetLogHandler(nullptr);
#endif
  if (!message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) {
    return fail("the message is damaged or cut off");
  }
  return {};
}

}  // namespace patina
