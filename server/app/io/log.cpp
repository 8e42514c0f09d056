#include "server/app/io/log.hpp"

#include <filesystem>
#include <mutex>
#include <utility>

#include <nlohmann/json.hpp>
#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/base_sink.h>
#include <spdlog/sinks/rotating_file_sink.h>
#include <spdlog/spdlog.h>

#include "common/os/descriptor.hpp"
#include "server/app/io/async_writer.hpp"

namespace patina {
namespace {

using Message = spdlog::details::log_msg;

class QuotedMessage final : public spdlog::custom_flag_formatter {
  void format(const Message& message, const std::tm& /*time*/,
              spdlog::memory_buf_t& line) override {
    const nlohmann::json text = std::string_view(message.payload.data(), message.payload.size());
    line.append(text.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
  }
  [[nodiscard]] std::unique_ptr<custom_flag_formatter> clone() const override {
    return std::make_unique<QuotedMessage>();
  }
};

std::unique_ptr<spdlog::formatter> formatter_for(const LogOptions& options) {
  if (options.format != "json") return std::make_unique<spdlog::pattern_formatter>();
  auto json = std::make_unique<spdlog::pattern_formatter>(spdlog::pattern_time_type::utc);
  json->add_flag<QuotedMessage>('*').set_pattern(
      R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l","message":%*})");
  return json;
}

std::string formatted(spdlog::formatter& formatter, const Message& message) {
  spdlog::memory_buf_t line;
  formatter.format(message, line);
  return {line.data(), line.size()};
}

// spdlog's own asynchronous logger joins its thread on exit, and so hangs on a blocked pipe.
class AsyncWriterSink final : public spdlog::sinks::base_sink<std::mutex> {
 public:
  template <class Destination>
  explicit AsyncWriterSink(Destination destination) : writer_(std::move(destination)) {}

 private:
  void sink_it_(const Message& message) override {
    if (writer_.full()) {
      ++dropped_;
      return;
    }
    if (dropped_ > 0) {
      const std::string notice = fmt::format("{} log lines were dropped while nothing read them",
                                             std::exchange(dropped_, 0));
      writer_.write(formatted(*formatter_, {message.logger_name, spdlog::level::warn, notice}));
    }
    writer_.write(formatted(*formatter_, message));
  }
  void flush_() override {}

  AsyncWriter writer_;
  std::size_t dropped_ = 0;
};

// Takes lines that are already formatted, on a writer's thread.
class LogFile {
 public:
  explicit LogFile(const LogOptions& options)
      : file_(options.file, options.file_megabytes << 20U, options.old_files),
        formatter_(formatter_for(options)) {
    file_.set_formatter(
        std::make_unique<spdlog::pattern_formatter>("%v", spdlog::pattern_time_type::utc, ""));
  }

  void write(std::string_view lines) {
    try {
      while (!lines.empty()) {
        const std::string_view line = lines.substr(0, lines.find('\n') + 1);
        file_.log({"", spdlog::level::info, line});
        lines.remove_prefix(line.size());
      }
      file_.flush();
      failing_ = false;
    } catch (const spdlog::spdlog_ex& error) {
      // Not through the logger, which may be gone by now.
      if (std::exchange(failing_, true)) return;
      const std::string notice = fmt::format("the log file is losing lines: {}", error.what());
      write_all(STDERR_FILENO, formatted(*formatter_, {"", spdlog::level::err, notice}));
    }
  }

 private:
  spdlog::sinks::rotating_file_sink_st file_;
  std::unique_ptr<spdlog::formatter> formatter_;
  bool failing_ = false;
};

Result<spdlog::sink_ptr> open_file(const LogOptions& options) {
  namespace fs = std::filesystem;
  // Rotation renames it, which must not befall /dev/stdout.
  std::error_code ignored;
  if (const auto found = fs::symlink_status(options.file, ignored);
      fs::exists(found) && !fs::is_regular_file(found)) {
    return fail("cannot log to {}: it is not a plain file", options.file);
  }
  try {
    return std::make_shared<AsyncWriterSink>(
        std::bind_front(&LogFile::write, std::make_shared<LogFile>(options)));
  } catch (const spdlog::spdlog_ex& error) {
    return fail("cannot log to {}: {}", options.file, error.what());
  }
}

}  // namespace

Result<> Log::open(const Invocation& invocation) {
  const LogOptions& options = invocation.settings.log;
  const auto logger =
      std::make_shared<spdlog::logger>("", std::make_shared<AsyncWriterSink>(STDERR_FILENO));
  Result<> opened;
  // The other commands may share a running server's config, and must leave its file alone.
  if (invocation.mode == Mode::run && !options.file.empty()) {
    opened = open_file(options).map([&](const auto& sink) { logger->sinks().push_back(sink); });
  }
  takes_last_error_ = options.format == "json" || logger->sinks().size() > 1;
  logger->set_formatter(formatter_for(options));
  logger->set_level(spdlog::level::from_str(options.level));
  spdlog::set_default_logger(logger);
  for (const std::string& warning : invocation.warnings) spdlog::warn(warning);
  return opened;
}

bool Log::take_last_error(const std::string& error) const {
  if (takes_last_error_) spdlog::error(error);
  return takes_last_error_;
}

Log::~Log() { spdlog::set_default_logger(std::make_shared<spdlog::logger>("")); }

void announce(const std::string& line) {
  const auto logger = spdlog::default_logger()->clone("");
  logger->set_level(spdlog::level::info);
  logger->info(line);
}

}  // namespace patina
