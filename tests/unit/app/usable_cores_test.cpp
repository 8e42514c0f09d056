#include "server/app/settings/usable_cores.hpp"

#include <gtest/gtest.h>

#include "tests/process_kit/temp_folder.hpp"

namespace patina {
namespace {

TEST(Cores, TheTightestQuotaOfAControlGroupAndThoseAboveItCounts) {
  TempFolder root;
  EXPECT_EQ(cpu_quota(root.path()), std::nullopt);
  root.write("proc/self/cgroup", "0::/pods/game\n");
  root.write("sys/fs/cgroup/pods/game/cpu.max", "max 100000\n");
  EXPECT_EQ(cpu_quota(root.path()), std::nullopt);
  root.write("sys/fs/cgroup/pods/cpu.max", "250000 100000\n");
  EXPECT_EQ(cpu_quota(root.path()), 2.5);
  root.write("sys/fs/cgroup/pods/game/cpu.max", "75000 50000\n");
  EXPECT_EQ(cpu_quota(root.path()), 1.5);
  EXPECT_EQ(usable_cores(root.path()), 1);
}

TEST(Cores, AContainerWithTheFirstVersionOfControlGroupsSeesItsOwnAtTheTop) {
  TempFolder root;
  root.write("proc/self/cgroup", "5:cpuset:/docker/abc\n4:cpu,cpuacct:/docker/abc\n");
  root.write("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
  root.write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
  EXPECT_EQ(cpu_quota(root.path()), std::nullopt);
  root.write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "25000\n");
  EXPECT_EQ(cpu_quota(root.path()), 0.25);
  EXPECT_EQ(usable_cores(root.path()), 1);
}

}  // namespace
}  // namespace patina
