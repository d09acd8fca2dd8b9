#include "sim/report/timeline.h"

#include <algorithm>
#include <sstream>

#include "sim/report/terminal.h"
#include "tests/catch.h"
#include "tests/report/script.h"

namespace fenceline::report::test {

TEST_CASE("the timeline fits the terminal, whatever the number of cores") {
  const int width = GENERATE(60, 80, 132);
  Script run(std::vector<std::string>(GENERATE(2U, 4U, 64U), "sl"));
  const Script pair = store_buffering();
  run.events.insert(run.events.end(), pair.events.begin() + 4, pair.events.end());
  Timeline timeline(run.header, {width});
  run.play(timeline);
  const std::string text = timeline.table() + timeline.story();
  CHECK(text.find('\x1b') == std::string::npos);
  CHECK(text.find("I → M") != std::string::npos);
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) CHECK(columns_of(line) <= static_cast<std::size_t>(width));
}

TEST_CASE("a long timeline keeps its ends and counts the rest") {
  Script run({"l"});
  for (Cycle cycle = 1; cycle < 5000; ++cycle) run.event(cycle, 0, EventKind::Full);
  Timeline timeline(run.header, {100});
  run.play(timeline);
  const std::string text = timeline.table();
  CHECK(text.find("4860 events of cycles 99 to 4960 are left out") != std::string::npos);
  CHECK(text.find("4999 │") != std::string::npos);
  CHECK(std::count(text.begin(), text.end(), '\n') < 150);
}

TEST_CASE("wrapping keeps characters whole and control characters out") {
  CHECK(wrap("→→→→→ a\x1b[2Jb", 4, 1) == std::vector<std::string>{"→→→→", " → a", " [2J", " b"});
}

}  // namespace fenceline::report::test
