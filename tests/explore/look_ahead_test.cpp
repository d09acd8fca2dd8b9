// A load may run ahead of any number of passes of a loop; the search must follow it, or say that it did not.
#include "tests/catch.h"
#include "tests/outcomes.h"

namespace fenceline::test {
namespace {

/// `r0` is 0 only if `data` is read before the whole exchange of messages, which takes three passes.
cli::Exploration after_exchange(const std::string& answer) {
  return explored(*scenario(R"(variables: {ping: 0, pong: 0, data: 0}
threads:
  a: |
    while (true) { int t = pong; if (t == 3) break; )" +
                            answer + R"( }
    r0 = data;
  b: |
    data = 1;
    VarHandle.fullFence();
    pong = 1;
    while (ping != 1) {}
    pong = 2;
    while (ping != 2) {}
    pong = 3;
)"),
                  "armv8");
}

TEST_CASE("a load runs ahead of several passes of a loop that stores") {
  const cli::Exploration found = after_exchange("if (t != ping) ping = t;");
  CHECK(found.limit.empty());
  CHECK(ids_of(found) == Ids{"r0=0 ping=2 pong=3 data=1", "r0=1 ping=2 pong=3 data=1"});
}

TEST_CASE("a search whose look ahead falls short says so") {
  const cli::Exploration found = after_exchange("ping = t;");
  CHECK(found.limit.find("passes of a loop that stores") != std::string::npos);
  CHECK(ids_of(found).contains("r0=0 ping=2 pong=3 data=1"));
}

}  // namespace
}  // namespace fenceline::test
