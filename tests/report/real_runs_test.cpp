// The story, held against runs of the timed machine.
#include <fmt/core.h>

#include <random>

#include "sim/cli/playback.h"
#include "sim/report/story.h"
#include "sim/report/timeline.h"
#include "tests/catch.h"

namespace fenceline::report {
namespace {

std::string random_scenario(std::mt19937& random) {
  const std::vector<std::string> barriers{"LoadLoad", "LoadStore", "StoreStore", "StoreLoad"};
  std::string text = "variables: {x: 0, y: 0}\nthreads:\n";
  for (int thread = 0, serial = 0; thread < 2; ++thread) {
    text += fmt::format("  t{}: ", thread);
    for (int step = 0; step < 3; ++step) {
      const char variable = "xy"[step == 1 ? random() % 2 : (thread + step / 2) % 2];
      ++serial;
      text +=
          random() % 2 == 0 ? fmt::format("{} = {}; ", variable, serial) : fmt::format("r{} = {}; ", serial, variable);
      if (random() % 4 == 0) text += barriers[random() % barriers.size()] + "; ";
    }
    text += '\n';
  }
  return text;
}

Story story_of(const cli::Playback& playback) {
  Storyteller teller(playback.header);
  playback.play(&teller);
  return teller.tell();
}

/// Whether the code has, between the two, the barrier that the story says would have kept them in order.
bool has_its_remedy(const Reordering& reordering, const isa::Program& program) {
  const auto& [earlier, later] = std::tie(reordering.earlier, reordering.later);
  const isa::Pairs pair = earlier.is_store ? (later.is_store ? isa::kStoreStore : isa::kStoreLoad)
                                           : (later.is_store ? isa::kLoadStore : isa::kLoadLoad);
  const auto code = program.threads[later.core].code.begin();
  return std::any_of(code + earlier.pc, code + later.pc, [pair](const auto& each) { return (each.pairs & pair) != 0; });
}

}  // namespace

TEST_CASE("the story explains every outcome that no interleaving gives, and blames nothing that the machine forbids") {
  const std::string name = GENERATE("sc", "x86-tso", "pso", "textbook", "armv8", "riscv");
  const input::Machine machine = input::load_machine({.name = name}, {});
  std::mt19937 random(4);
  int explained = 0;
  for (int round = 0; round < 60; ++round) {
    const std::string text = random_scenario(random);
    CAPTURE(name, text);
    const auto source = input::read_scenario({"random.yaml", text});
    const cli::Exploration found =
        cli::explore_source(*source, machine, {.search = {.witnesses = true}, .causes = true});
    std::uint64_t seed = 0;
    for (const cli::Reached& each : found.outcomes) {
      const Story steered = story_of(cli::steered_playback(*source, machine, each));
      if (each.cause == Cause::Hardware) {
        CAPTURE(each.id);
        REQUIRE_FALSE(steered.overtakings.empty());
        CHECK_FALSE(steered.overtakings.front().sighting.empty());
        ++explained;
      }
      for (const Story& story :
           {steered, story_of(cli::playback_of_seed(*source, machine, each.program, ++seed, 100'000))}) {
        for (const Story::Overtaking& told : story.overtakings) {
          const Reordering& pair = told.reordering;
          CAPTURE(told.title, told.how);
          CHECK(name != "sc");
          if (name == "x86-tso") CHECK((pair.earlier.is_store && !pair.later.is_store));
          if (name == "pso") CHECK(pair.earlier.is_store);
          CHECK_FALSE(has_its_remedy(pair, *each.program));
        }
      }
    }
  }
  CHECK((explained > 0) == (name != "sc"));
}

TEST_CASE("a barrier's cost runs until the last store before it has drained") {
  const input::Machine machine = input::load_machine({.name = "x86-tso"}, {"noise.cycles=0"});
  const auto source = input::read_scenario(
      {"drain.yaml", "variables: {x: 0, y: 0, z: 0}\nthreads:\n  t: x = 1; y = 1; StoreLoad; r = z;\n"});
  const Story story = story_of(cli::playback_of_seed(*source, machine, source->compile(machine, {}), 1, 100'000));
  CHECK(story.barriers.at(0).cost.cycles > 2 * static_cast<hardware::Cycle>(machine.config.memory.latency));
}

TEST_CASE("a seed gives the same timeline after a run that was stopped") {
  const input::Machine machine = input::load_machine({.name = "armv8"}, {"noise.cycles=3"});
  const auto source = input::load_source("spin-lock-fixed");
  const auto program = source->compile(machine, {});
  const auto table = [&](hardware::Cycle limit) {
    const cli::Playback playback = cli::playback_of_seed(*source, machine, program, 1, limit);
    Timeline timeline(playback.header, {});
    playback.play(&timeline);
    return timeline.table();
  };
  const std::string first = table(100'000);
  for (hardware::Cycle limit = 1; limit < 100; limit += 3) {
    table(limit);
    REQUIRE(table(100'000) == first);
  }
}

}  // namespace fenceline::report
