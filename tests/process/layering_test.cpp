// The arrows between folders. Every folder can see every header, so the compiler does not check
// them.

#include <fstream>
#include <set>

#include <gmock/gmock.h>

#include "tests/process_kit/process.hpp"

namespace patina {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using Names = std::set<std::string>;

struct Include {
  std::string file;
  std::string header;
  bool ours = false;
};

std::vector<Include> product_includes() {
  std::vector<Include> includes;
  const fs::path root = PATINA_SOURCE_DIR;
  for (const char* top : {"common", "proto", "server", "client"}) {
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root / top)) {
      const fs::path& file = entry.path();
      if (file.extension() != ".cpp" && file.extension() != ".hpp") continue;
      std::ifstream stream(file);
      for (std::string line; std::getline(stream, line);) {
        if (!line.starts_with("#include")) continue;
        const std::size_t start = line.find_first_of("\"<") + 1;
        const std::string header = line.substr(start, line.find_first_of("\">", start) - start);
        includes.push_back({file.lexically_relative(root), header, fs::exists(root / header)});
        EXPECT_TRUE(includes.back().ours || line[start - 1] == '<' || header.ends_with(".pb.h"))
            << file << " must include " << header << " by its path from the top";
      }
    }
  }
  return includes;
}

// The first `depth` folders of a path, or as many as it has.
std::string folder_of(const fs::path& file, int depth) {
  fs::path folder;
  for (const fs::path& part : file.parent_path()) {
    if (depth-- > 0) folder /= part;
  }
  return folder;
}

// What each folder may use besides itself, and so all that those may use.
const std::map<std::string, Names> arrows = {
    {"common", {}},
    {"common/models", {"common"}},
    {"common/net", {"common"}},
    {"common/secure", {"common"}},
    {"proto", {"common"}},
    {"server/ecs", {"proto"}},
    {"server/content", {"server/ecs"}},
    {"server/game", {"server/content", "common/models"}},
    {"server/mechanics", {"server/game"}},
    {"server/script", {"server/game"}},
    {"server/sim", {"server/script"}},
    {"server/replication", {"server/game"}},
    {"server/session", {"server/sim", "server/replication", "common/secure"}},
    {"server/persist", {"server/sim"}},
    {"server/replay", {"server/sim"}},
    {"server/cluster", {"server/session", "server/persist"}},
    {"server/ops", {"server/cluster", "common/net"}},
    {"server/web", {"common/net"}},
    {"server/app", {"server/ops", "server/web", "server/replay"}},
    {"client/core", {"proto", "common/secure"}},
    {"client/view", {"client/core", "common/models"}},
    {"client/ui", {"client/view"}},
    {"client/platform", {"proto", "common/net"}},
    {"client/sdl", {"client/ui", "client/platform"}},
    {"client/bot", {"client/core", "common/net"}},
};

// Everything that can be reached by one arrow or more.
Names reachable(const std::map<std::string, Names>& graph, const std::string& start) {
  Names reached;
  for (std::vector<std::string> open{start}; !open.empty();) {
    const auto node = graph.find(open.back());
    open.pop_back();
    if (node == graph.end()) continue;
    for (const std::string& next : node->second) {
      if (reached.insert(next).second) open.push_back(next);
    }
  }
  return reached;
}

// The folders inside common/ and proto/ are no layers of their own, unless they are listed.
std::string layer_of(const std::string& file) {
  return arrows.contains(folder_of(file, 2)) ? folder_of(file, 2) : folder_of(file, 1);
}

bool may_include(const std::string& file, const std::string& header) {
  const std::string from = layer_of(file);
  const std::string to = layer_of(header);
  // The list of features is all that the engine knows of mechanics.
  if (file == "server/sim/features.cpp" && to == "server/mechanics") return true;
  return arrows.contains(from) && (from == to || reachable(arrows, from).contains(to));
}

// Each line of the product's C++ that has this in it, apart from in a "::", after its file's name.
std::vector<std::string> lines_with(std::string_view text, const std::vector<fs::path>& folders) {
  std::vector<std::string> lines;
  for (const fs::path& folder : folders) {
    for (const auto& entry : fs::recursive_directory_iterator(PATINA_SOURCE_DIR / folder)) {
      if (entry.path().extension() != ".cpp" && entry.path().extension() != ".hpp") continue;
      std::ifstream stream(entry.path());
      for (std::string line; std::getline(stream, line);) {
        for (auto at = line.find("::"); at != std::string::npos; at = line.find("::", at))
          line.replace(at, 2, " ");
        if (line.find(text) != std::string::npos) lines.push_back(entry.path().string() + line);
      }
    }
  }
  return lines;
}

TEST(Layering, TheEngineUsesNoMechanicAndNamesNoContentOfTheShippedGame) {
  for (const char* engine : {"server/game/items/moves.cpp", "server/script/world.cpp",
                             "server/sim/simulation.cpp", "server/session/sessions.cpp"}) {
    EXPECT_FALSE(may_include(engine, "server/mechanics/rust/rust.hpp")) << engine;
  }
  EXPECT_THAT(lines_with("base:", {"common", "proto", "server", "client"}), IsEmpty());
  EXPECT_THAT(lines_with("base:", {"tests/scenario"}), Not(IsEmpty()));
}

TEST(Layering, TheClientLooksUpNoFieldByName) {
  EXPECT_THAT(lines_with(".key(\"", {"client/core", "client/view", "client/ui", "client/sdl"}),
              IsEmpty());
  EXPECT_THAT(lines_with(".key(\"", {"client/bot"}), Not(IsEmpty()));
}

TEST(Layering, TheArrowsKeepTheClientFromTheServerAndTheSimulationFromSockets) {
  for (const auto& [folder, uses] : arrows) {
    for (const std::string& used : reachable(arrows, folder)) {
      EXPECT_NE(used, folder);
      EXPECT_FALSE(folder.starts_with("client") && used.starts_with("server")) << folder;
      EXPECT_FALSE(folder.starts_with("server") && used.starts_with("client")) << folder;
    }
  }
  EXPECT_FALSE(may_include("server/sim/simulation.cpp", "common/net/address.hpp"));
  EXPECT_TRUE(may_include("server/mechanics/rust/rust.cpp", "common/tick.hpp"));
}

TEST(Layering, EveryIncludeFollowsAnArrow) {
  const std::vector<Include> includes = product_includes();
  ASSERT_THAT(includes, Not(IsEmpty()));
  for (const auto& [file, header, ours] : includes) {
    EXPECT_TRUE(!ours || may_include(file, header)) << file << " includes " << header;
  }
}

// g++ 12 lets the linker merge `field<&Name::member>` from two files, though each has a Name of its
// own in an unnamed namespace. One would then read the other's offset.
TEST(Layering, NoTwoFilesDeclareAFieldOfTheSameMember) {
  std::map<std::string, fs::path> declared_in;
  for (const auto& entry : fs::recursive_directory_iterator(PATINA_SOURCE_DIR "/server")) {
    if (entry.path().extension() != ".cpp") continue;
    std::ifstream stream(entry.path());
    for (std::string word; std::getline(stream, word, '>');) {
      const std::size_t start = word.rfind("field<&");
      if (start == std::string::npos) continue;
      const auto first = declared_in.emplace(word.substr(start), entry.path()).first;
      EXPECT_EQ(first->second, entry.path()) << first->first;
    }
  }
  EXPECT_THAT(declared_in, Not(IsEmpty()));
}

TEST(Layering, NoFeatureDependsOnOneThatDependsOnIt) {
  std::map<std::string, Names> features;
  for (const auto& [file, header, ours] : product_includes()) {
    const std::string from = folder_of(file, 3);
    const std::string to = folder_of(header, 3);
    const auto is_feature = [](const std::string& folder) {
      return folder.starts_with("server/game/") || folder.starts_with("server/mechanics/");
    };
    if (is_feature(from) && is_feature(to) && from != to) features[from].insert(to);
  }
  ASSERT_THAT(features, Not(IsEmpty()));
  for (const auto& [feature, uses] : features) {
    EXPECT_FALSE(reachable(features, feature).contains(feature)) << feature;
  }
}

TEST(Layering, LibrariesStayInTheFoldersThatOwnThem) {
  const std::map<std::string, Names> owners = {{"SDL", {"client/sdl", "client/platform"}},
                                               {"epoxy/", {"client/platform"}},
                                               {"enet/", {"common/net", "client/platform"}},
                                               {"lua", {"server/script"}},
                                               {"tiny_gltf", {"common/models"}},
                                               {"stb_image.h", {"common/models"}},
                                               {"pugixml", {"server/content"}},
                                               {"libpq", {"server/cluster"}},
                                               {"google/protobuf/", {"proto"}},
                                               {"boost/", {"server/ops", "server/web"}},
                                               {"prometheus/", {"server/ops"}}};
  for (const auto& [file, header, ours] : product_includes()) {
    for (const auto& [prefix, owner] : owners) {
      EXPECT_TRUE(!header.starts_with(prefix) || owner.contains(layer_of(file)))
          << file << " includes " << header;
    }
    if (header.starts_with("unicode/")) {
      EXPECT_THAT(layer_of(file), testing::AnyOf("server/content", "server/game")) << file;
    }
  }
}

TEST(Layering, TheServerAndTheBotsLinkNoGraphics) {
  for (const char* program : {"patina-server", "patina-bots"}) {
    const std::string libraries = run({{"ldd", program_path(program)}}).output;
    EXPECT_THAT(libraries, HasSubstr("libenet"));
    for (const char* graphics : {"libSDL", "libGL", "libEGL", "libOpenGL", "libepoxy", "libX11"}) {
      EXPECT_THAT(libraries, Not(HasSubstr(graphics))) << program;
    }
  }
}

}  // namespace
}  // namespace patina
