// Ten times a load may take about ten times the instructions, and a pile that nobody touches none.
#include <fmt/core.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "tests/process_kit/process.hpp"

namespace patina {
namespace {

// Sorting grows a little faster than its list. Work for each pair would give 100.
constexpr double in_proportion = 13;
constexpr double no_more = 1.3;

struct Limit {
  const char* load;
  double ratio;
};

class Scale : public testing::TestWithParam<Limit> {};

TEST_P(Scale, TenTimesTheLoadStaysWithinItsLimit) {
  const auto [load, limit] = GetParam();
  const Outcome outcome =
      run({{program_path("patina-bench"), "--scale", "--load", load, "--instructions", "--json"}},
          {}, 4 * patience);
  ASSERT_EQ(outcome.status, 0) << outcome.errors;
  fmt::print("{}", outcome.output);
  const nlohmann::json figures = nlohmann::json::parse(outcome.output).at(load);
  if (figures.at("small_cost").is_null()) GTEST_SKIP() << "this build counts no instructions";
  EXPECT_GT(figures.at("small_cost").get<double>(), 100'000) << "the load does next to nothing";
  EXPECT_LE(figures.at("ratio").get<double>(), limit);
}

INSTANTIATE_TEST_SUITE_P(
    Counts, Scale,
    testing::Values(Limit{"fill_grid", in_proportion}, Limit{"empty_grid", in_proportion},
                    Limit{"restore_grids", in_proportion}, Limit{"remove_pile", in_proportion},
                    Limit{"guards", in_proportion}, Limit{"orcs_on_a_spot", in_proportion},
                    Limit{"grenades", in_proportion}, Limit{"planks", no_more},
                    Limit{"swords", no_more}, Limit{"share_pile", in_proportion},
                    Limit{"interact", in_proportion}, Limit{"shots", in_proportion},
                    Limit{"backlog", no_more}, Limit{"backlog_in_fog", no_more},
                    Limit{"walk_through_items", in_proportion}),
    [](const auto& limit) { return std::string(limit.param.load); });

}  // namespace
}  // namespace patina
