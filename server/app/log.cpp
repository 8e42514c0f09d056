#include "server/app/log.hpp"

#include <mutex>
#include <utility>

#include <spdlog/sinks/base_sink.h>
#include <spdlog/spdlog.h>
#include <unistd.h>

#include "server/app/outlet.hpp"

namespace patina {
namespace {

// spdlog's own asynchronous logger joins its thread on exit, and so hangs on a blocked pipe.
class OutletSink final : public spdlog::sinks::base_sink<std::mutex> {
  void sink_it_(const spdlog::details::log_msg& message) override {
    if (outlet_.full()) {
      ++dropped_;
      return;
    }
    if (dropped_ > 0) {
      const std::string notice = fmt::format("{} log lines were dropped while nothing read them",
                                             std::exchange(dropped_, 0));
      write({message.logger_name, spdlog::level::warn, notice});
    }
    write(message);
  }
  void flush_() override {}

  void write(const spdlog::details::log_msg& message) {
    spdlog::memory_buf_t line;
    formatter_->format(message, line);
    outlet_.write({line.data(), line.size()});
  }

  Outlet outlet_{STDERR_FILENO};
  std::size_t dropped_ = 0;
};

}  // namespace

Log::Log(const Invocation& invocation) {
  spdlog::set_default_logger(std::make_shared<spdlog::logger>("", std::make_shared<OutletSink>()));
  spdlog::set_level(spdlog::level::from_str(invocation.settings.log_level));
  for (const std::string& warning : invocation.warnings) spdlog::warn(warning);
}

Log::~Log() { spdlog::set_default_logger(std::make_shared<spdlog::logger>("")); }

void announce(const std::string& line) {
  const auto logger = spdlog::default_logger()->clone("");
  logger->set_level(spdlog::level::info);
  logger->info(line);
}

}  // namespace patina
