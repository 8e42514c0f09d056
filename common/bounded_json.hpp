// Parses JSON from a file that anyone may have made, with bounds on what it becomes in memory.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include <nlohmann/json.hpp>

#include "common/result.hpp"
#include "common/text.hpp"

namespace patina {

// Follows a parse without building anything.
class JsonBounds : public nlohmann::json::json_sax_t {
 public:
  static constexpr int max_depth = 64;
  static constexpr std::size_t max_containers = 500'000;

  explicit JsonBounds(std::size_t max_values) : max_values_(max_values) {}

  [[nodiscard]] const std::string& error() const { return error_; }

  bool null() override { return count(); }
  bool boolean(bool /*value*/) override { return count(); }
  bool number_integer(number_integer_t /*value*/) override { return count(); }
  bool number_unsigned(number_unsigned_t /*value*/) override { return count(); }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return count(); }
  bool string(string_t& /*value*/) override { return count(); }
  bool binary(binary_t& /*value*/) override { return count(); }
  bool key(string_t& /*name*/) override { return true; }
  bool start_object(std::size_t /*size*/) override { return enter(); }
  bool start_array(std::size_t /*size*/) override { return enter(); }
  bool end_object() override { return --depth_ >= 0; }
  bool end_array() override { return --depth_ >= 0; }
  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const nlohmann::json::exception& error) override {
    const std::string_view what = error.what();
    error_ =
        "is not JSON:" + std::string(truncated(printable(what.substr(what.find(']') + 1)), 160));
    return false;
  }

 private:
  bool count() {
    if (++values_ > max_values_) error_ = fmt::format("has over {} values", max_values_);
    return error_.empty();
  }

  bool enter() {
    if (++depth_ > max_depth) error_ = fmt::format("is nested over {} deep", max_depth);
    if (++containers_ > max_containers)
      error_ = fmt::format("has over {} lists and tables", max_containers);
    return count();
  }

  std::size_t max_values_;
  std::size_t values_ = 0;
  std::size_t containers_ = 0;
  int depth_ = 0;
  std::string error_;
};

// The error goes after "the file ".
inline Result<nlohmann::json> parse_bounded_json(std::string_view text, std::size_t max_values) {
  JsonBounds bounds(max_values);
  if (!nlohmann::json::sax_parse(text, &bounds)) return tl::unexpected(bounds.error());
  return nlohmann::json::parse(text);
}

}  // namespace patina
