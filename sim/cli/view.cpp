#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "sim/cli/batch.h"
#include "sim/cli/browser.h"
#include "sim/cli/program_page.h"
#include "sim/input/error.h"
#include "sim/input/trace/address_trace.h"
#include "sim/report/stream_reader.h"

namespace fenceline::cli {
namespace {

bool is_saved_run(const std::string& path) { return input::extension_of(path) == ".jsonl"; }

std::string read_saved_run(const std::string& path) try {
  std::ifstream in(path, std::ios::binary);
  if (!in || std::filesystem::is_directory(path))
    throw input::Error(path, 0, "there is no such file, or it cannot be read");
  return report::read_stream(in);
} catch (const report::StreamError& error) {
  throw input::Error(path, error.line, error.what());
}

report::Page page_of_saved_runs(const std::vector<std::string>& paths, const Arguments& arguments) {
  if (!std::ranges::all_of(paths, is_saved_run)) throw input::Error("", 0, "a saved run stands only beside another");
  for (const auto& [option, values] : arguments.given) {
    if (option == "output" || option == "beside") continue;
    throw input::Error(paths.front(), 0, fmt::format("a saved run is shown as it is, so --{} does not apply", option));
  }
  report::Page page{.shown = {}};
  for (const std::string& path : paths) {
    page.shown.push_back(page.runs.size());
    page.runs.push_back({paths.size() > 1 ? std::filesystem::path(path).stem().string() : "", read_saved_run(path)});
  }
  return page;
}

report::Page page_of_programs(const std::vector<std::string>& paths, const Arguments& arguments,
                              std::vector<std::string>& limits) {
  std::vector<std::unique_ptr<input::Source>> sources;
  for (const std::string& path : paths) {
    if (std::filesystem::is_regular_file(path) && input::is_address_trace(path)) {
      throw input::Error(path, 0, "`view` takes a .yaml, .litmus, .java or .jsonl file; `run` counts an address trace");
    }
    sources.push_back(load_program(path, read_options(arguments)));
  }
  Machines machines(arguments);
  std::vector<Subject> subjects;
  const bool names_differ = sources.front()->name != sources.back()->name;
  for (std::size_t at = 0; at < sources.size(); ++at) {
    const std::string label = sources.size() == 1 ? "" : names_differ ? sources[at]->name : paths[at];
    for (const input::Machine* machine : machines.all_for(*sources[at]))
      subjects.push_back({*sources[at], *machine, label});
  }
  return page_of(subjects, arguments, limits);
}

Exit view(const Arguments& arguments) {
  std::vector<std::string> paths = arguments.inputs;
  if (arguments.has("beside")) paths.push_back(arguments.text("beside"));
  const std::string path = arguments.text("output", temporary_page(paths.front()));
  const std::string extension = input::extension_of(path);
  if (extension != ".html" && extension != ".htm") throw input::Error(path, 0, "a page's name must end in .html");

  std::vector<std::string> limits;
  const report::Page page = std::ranges::any_of(paths, is_saved_run) ? page_of_saved_runs(paths, arguments)
                                                                     : page_of_programs(paths, arguments, limits);
  report::save_page(path, page);
  fmt::print("{}\n", path);
  if (!arguments.has("output") && !open_in_browser(path)) {
    fmt::print(stderr, "fenceline: found no browser to start; open that file in one\n");
  }
  for (const std::string& each : limits) fmt::print(stderr, "fenceline: {}\n", each);
  return limits.empty() ? Exit::Done : Exit::Limit;
}

}  // namespace

Command view_command() {
  return {"view",
          "INPUT",
          "Draw a program's runs and outcomes, or a saved .jsonl run, as a page in the browser.",
          {machines_option(),
           set_option(),
           {"beside", 0, "INPUT", "A second program or saved run, to show side by side."},
           {"output", 'o', "FILE", "Save the page here, and do not open it."},
           {"outcome", 0, "ID", "Open on this outcome: an id, a part of one, or a condition."},
           {"seed", 0, "N", "Open on the run that has this seed."},
           from_option(),
           to_option(),
           jit_option(),
           strategy_option(),
           thread_option(),
           class_option(),
           max_cycles_option(),
           {"max-states", 0, "N", "Stop a search after this many states. Default: 200000."}},
          {"view store-buffering", "view message-passing -m x86-tso,armv8",
           "view store-buffering --beside store-buffering-fixed -o lecture.html"},
          view};
}

}  // namespace fenceline::cli
