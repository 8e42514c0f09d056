// What mods do once, or on a timer, through reloads, restarts and crashes.

#include <csignal>

#include "tests/process_kit/server_process.hpp"
#include "tests/saves/saved_game.hpp"

namespace patina {
namespace {

namespace fs = std::filesystem;

constexpr const char* maker_script = R"(
  when, update = patina.conditions, patina.schedule("Update")
  function make(type) patina.spawn(type or "plank", 5, 5) end
  function maker(label, condition, type)
    update:add(patina.system(label, function() make(type) end):exclusive():run_if(condition))
  end
  patina.command("call", "", function(name, ...) return _G[name](...) end)
)";

struct RunOnce : testing::Test, SavedGame {
  std::string write(const std::string& script, std::string_view content = "") {
    return mod = pack("own", content, maker_script + script);
  }
  int planks_after(int ticks) const { return run(fmt::format("step {}\ncount plank", ticks)); }

  std::string mod;
};

TEST_F(RunOnce, RunsOnceThroughReloadsRestartsAndTheModsAbsence) {
  for (const char* script : {"maker('m', when.run_once())",
                             "function on_script_loaded() maker('m', when.run_once()) end",
                             "maker('m', when.or_(when.and_(when.run_once()), when.on_timer(999)))",
                             "function on_script_loaded() maker('m', when.run_once()) maker('m', "
                             "when.run_once()) end",
                             "update:add(patina.system('m', function() make() update:remove('m') "
                             "end):exclusive():run_if(when.run_once()))",
                             "function on_world_created() make() end"}) {
    SCOPED_TRACE(script);
    crash();
    fs::remove(file());
    start({write(script)});
    EXPECT_EQ(planks_after(2), 1);
    run("reload");
    EXPECT_EQ(planks_after(2), 1);
    restart({mod});
    EXPECT_EQ(planks_after(2), 1);

    restart();
    run("step 2\nreload");
    restart({mod});
    EXPECT_EQ(planks_after(2), 1);

    write("");
    run("reload\nstep 2");
    restart({mod});
    write(script);
    run("reload");
    EXPECT_EQ(planks_after(2), 1);
  }
}

TEST_F(RunOnce, ACrashTakesBackTheRunWithWhatItMade) {
  start();
  restart({write("maker('m', when.run_once()) function on_world_created() make() end")});
  EXPECT_EQ(planks_after(1), 2);
  start({mod});
  EXPECT_EQ(planks_after(1), 2);
  run("save");
  start({mod});
  EXPECT_EQ(planks_after(1), 2);
}

TEST_F(RunOnce, NestedConditionsRestartedInEveryTickActAsThoseThatAreNot) {
  write(R"(
    Gate = patina.resource("Gate", { n = 0 }, { present = false })
    maker("a", when.or_(when.on_timer(0.2), when.on_timer(0.5)))
    maker("b", when.and_(when.on_timer(0.4), when.run_once()), "bat")
    maker("c", when.and_(when.not_(when.run_once()), when.not_(when.on_timer(0.1))), "banana")
    maker("d", when.and_(when.run_once(), when.resource_exists(Gate)), "magnum")
    maker("e", when.resource_added(Gate), "rifle")
    maker("f", when.resource_changed(Gate), "smg"))");
  SavedGame steady;
  steady.start({mod});
  start({mod});
  for (int tick = 0; tick < 40; ++tick) {
    const std::string commands = tick == 20 ? "set world Gate true\nstep 1\nhash" : "step 1\nhash";
    if (tick % 3 == 0) run("reload");
    restart({mod});
    ASSERT_EQ(run(commands), steady.run(commands)) << "tick " << tick;
  }
  for (const char* type : {"bat", "magnum", "rifle", "smg"})
    EXPECT_EQ(run(fmt::format("count {}", type)), 1) << type;
}

TEST_F(RunOnce, ATimerOfTenSecondsFiresOnAServerThatRestartsEverySeven) {
  start({write("maker('m', when.on_timer(10))")});
  for (const int planks : {0, 1, 2, 2, 3}) {
    EXPECT_EQ(planks_after(210), planks);
    restart({mod});
  }
}

TEST_F(RunOnce, TheTimeThatHasPassedCountsTowardAChangedInterval) {
  start({write("maker('m', when.on_timer(10))")});
  run("step 90");
  write("maker('m', when.on_timer(4))");
  run("reload");
  EXPECT_EQ(planks_after(29), 0);
  EXPECT_EQ(planks_after(1), 1);
  run("step 90");
  restart({write("maker('m', when.on_timer(1))")});
  EXPECT_EQ(planks_after(1), 2);
  EXPECT_EQ(planks_after(29), 2);
  EXPECT_EQ(planks_after(1), 3);
}

TEST_F(RunOnce, ASystemThatIsAddedInPlayStartsAfresh) {
  start({write("function arm() maker('m', when.run_once()) end")});
  for (int round = 1; round <= 4; ++round) {
    run("call arm");
    EXPECT_EQ(planks_after(2), round);
    if (round == 2) restart({mod});
  }
}

TEST_F(RunOnce, EachAttachedScriptHasItsOwnStateUntilItIsDetached) {
  files.write("own/gift.lua", "maker('m', when.run_once()) maker('t', when.on_timer(1), 'bat')");
  start({write(R"(function again(who)
                    patina.detach(patina.find(who), "gift") patina.attach(patina.find(who), "gift")
                  end)",
               "[object.box]\nscripts = ['gift']")});
  run("spawn box 20 20 as first\nstep 20\nspawn box 30 30\nstep 1\nreload");
  restart();
  restart({mod});
  EXPECT_EQ(planks_after(9), 2);
  EXPECT_EQ(run("count bat"), 1);
  run("call again first");
  restart({mod});
  EXPECT_EQ(planks_after(20), 3);
  EXPECT_EQ(run("count bat"), 2);
}

TEST_F(RunOnce, ARecordingThatStartsFromASaveCarriesTheState) {
  start({write(R"(maker("m", when.run_once()) maker("t", when.on_timer(1))
                  function on_world_created() make() end)")});
  run("step 20");
  records = true;
  restart({mod});
  EXPECT_EQ(run("step 5\nreload\nstep 5\ncount plank"), 3);
  finish_and_replay();
}

TEST_F(RunOnce, AReleasedRecordingOfAModKeepsItsHashes) {
  EXPECT_EQ(must(replay(fs::path(PATINA_FORMATS_DIR) / "mods-1.replay")), 70);
}

TEST_F(RunOnce, AKilledServerDoesNotRunItAgain) {
  write("maker('m', when.run_once()) function on_world_created() make() end");
  for (int starts = 0; starts < 3; ++starts) {
    ServerProcess server(
        Launch{{"--pack", "test", "--pack", mod, "--map", "empty", "--data", data.path()}});
    const auto tick = [&] {
      return nlohmann::json::parse(server.value("save"))["tick"].get<int>();
    };
    for (const int first = tick(); tick() == first;) {
    }
    EXPECT_EQ(server.value("count plank"), "2");
    server.signal(SIGKILL);
    server.wait();
  }
}

using WorldCreated = RunOnce;

TEST_F(WorldCreated, RunsBeforeOnScriptLoadedAndForAModThatComesLater) {
  start();
  run("step 5");
  const std::string script = R"(
    function on_world_created() make() fresh = true end
    function on_script_loaded() if fresh then make() end end)";
  restart({write(script)});
  EXPECT_EQ(planks_after(0), 2);
  const std::string other =
      pack("other", "", "function on_world_created() patina.spawn('plank', 6, 6) end");
  must(simulation->reload({"test", mod, other}));
  EXPECT_EQ(planks_after(0), 3);
  must(simulation->reload({"test"}));
  restart({mod, other});
  EXPECT_EQ(planks_after(0), 3);
}

TEST_F(WorldCreated, LeavesNothingIfItOrItsReloadFailsAndThenRunsWhole) {
  start({write("")});
  write("function on_world_created() make() end function on_script_loaded() error('oops') end");
  EXPECT_THAT(error("reload"), HasSubstr("oops"));
  write("function on_world_created() make() error('halfway') end");
  EXPECT_THAT(error("reload"), HasSubstr("halfway"));
  EXPECT_EQ(run("save\ncount plank"), 0);
  EXPECT_THAT(try_start({mod}).error(), testing::ContainsRegex("main.lua:[0-9]+: halfway"));
  start({write("function on_world_created() make() make() end")});
  EXPECT_EQ(planks_after(0), 2);
}

TEST_F(RunOnce, SimExitsWithOneAfterAModsErrorEvenIfAReloadHasClearedIt) {
  const auto sim = [&](const char* script, const char* commands) {
    return patina::run({{program_path("patina-server"), "sim", "--pack", "test", "--pack",
                         write(script), "--map", "empty"}},
                       commands);
  };
  const char* faulty = "update:add(patina.system('s', function() error('oops') end))";
  EXPECT_EQ(sim(faulty, "count plank\n").status, 0);
  const Outcome outcome = sim(faulty, "step 1\nreload\n");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors, testing::ContainsRegex("a mod had an error: .*oops"));
  EXPECT_EQ(sim("function on_script_loaded() error('oops') end", "").status, 1);
}

}  // namespace
}  // namespace patina
