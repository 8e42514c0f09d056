#include "client/platform/system.hpp"

#include "client/platform/hosted_server.hpp"
#include "client/platform/server_finder.hpp"
#include "client/platform/web/imports.hpp"
#include "common/steady_now.hpp"

namespace patina {

const Platform& platform() {
  static constexpr Platform facts{.is_page = true,
                                  .why_it_cannot_host = "A browser cannot host.",
                                  .without_opengl = "turn on WebGL 2, or use another browser"};
  return facts;
}

std::string login_name() { return ""; }

// The page has put it there.
Result<std::filesystem::path> usual_font() { return "/DejaVuSans.ttf"; }

// Nothing else runs on a page's thread during a frame.
Time cpu_time() { return steady_now(); }

void show_fatal_error(const std::string& sentence) { page_show_failure(sentence.c_str()); }

void export_key_file(const std::filesystem::path& file) { page_export_key(file.c_str()); }
void import_key_file(const std::filesystem::path& file) { page_import_key(file.c_str()); }

Result<std::unique_ptr<HostedServer>> HostedServer::start(const Options& /*options*/) {
  return fail("{}", platform().why_it_cannot_host);
}

std::unique_ptr<ServerFinder> ServerFinder::start(const std::vector<std::string>& /*recent*/,
                                                  bool /*searches_nearby*/) {
  return nullptr;
}

}  // namespace patina
