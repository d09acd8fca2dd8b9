#include "sim/cli/options.h"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <set>
#include <sstream>

#include "models/coherence/protocol_check.h"
#include "sim/input/error.h"

namespace fenceline::cli {
namespace {

/// A student may want to see what a broken table does, but must not take that for what a machine does.
void warn_if_incoherent(const input::Machine& machine) {
  static std::set<std::string> checked;
  const bool is_bundled = machine.protocol == machine.config.protocol.name;
  if (is_bundled || !checked.insert(machine.protocol).second) return;
  if (!check_protocol(machine.config.protocol).counterexample) return;
  fmt::print(stderr, "fenceline: warning: {} is not coherent; `fenceline protocols` on it shows why\n",
             machine.protocol);
}

bool use_colour() {
  const char* const refused = std::getenv("NO_COLOR");
  return isatty(STDOUT_FILENO) != 0 && (refused == nullptr || *refused == '\0');
}

int output_width() {
  winsize size{};
  return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 120;
}

}  // namespace

Option machine_option() { return {"machine", 'm', "M", "A preset or a machine file. Default: the input's own."}; }

Option machines_option() {
  return {"machine", 'm', "M,...", "Presets or machine files, or `all`. Default: the input's own."};
}

Option set_option() { return {"set", 0, "KEY=VALUE", "Change one setting, such as cache.ways=2.", {}, true}; }

Option strategy_option() {
  return {"strategy", 0, "", "How volatile accesses are lowered.", {"cookbook", "acquire-release"}};
}

Option jit_option() {
  return {"jit",
          0,
          "",
          "Whether a compiler's rewrites count. They do by default when a .java file is explored.",
          {"off", "on"}};
}

Option thread_option() {
  return {"thread", 0, "CALL", "For a plain Java class: one thread, such as 'publish(42)'.", {}, true};
}

Option class_option() { return {"class", 0, "NAME", "Which test or program of a Java file that has several."}; }

Option jobs_option() { return {"jobs", 'j', "N", "Cores to use. Default: all that this process may use."}; }

Option format_option(std::vector<std::string_view> formats) {
  return {"format", 0, "", "The form of the results.", std::move(formats)};
}

input::ReadOptions read_options(const Arguments& arguments) {
  return {arguments.all("thread"), arguments.text("class")};
}

input::CompileOptions compile_options(const Arguments& arguments) {
  using Strategy = input::CompileOptions::Strategy;
  input::CompileOptions options;
  options.strategy = arguments.text("strategy") == "acquire-release" ? Strategy::AcquireRelease : Strategy::Cookbook;
  return options;
}

report::TextStyle text_style() {
  static const report::TextStyle style{output_width(), use_colour()};
  return style;
}

Machines::Machines(const Arguments& arguments) : settings_(arguments.all("set")) {
  std::istringstream list(arguments.text("machine"));
  for (std::string name; std::getline(list, name, ',');) {
    for (const std::string& each : name == "all" ? input::preset_names() : std::vector{name}) {
      named_.push_back(&load({.name = each}));
    }
  }
}

std::vector<const input::Machine*> Machines::all_for(const input::MachineChoice& otherwise) {
  return named_.empty() ? std::vector{&load(otherwise)} : named_;
}

const input::Machine& Machines::one_for(const input::MachineChoice& otherwise) {
  if (named_.size() > 1) throw input::Error("", 0, "this command takes one machine");
  return *all_for(otherwise).front();
}

const input::Machine& Machines::load(const input::MachineChoice& choice) {
  // A preset is the same wherever it is named; a path is relative to the file that names it.
  static const std::vector<std::string> presets = input::preset_names();
  const bool is_preset = std::count(presets.begin(), presets.end(), choice.name) > 0;
  const std::string key = is_preset ? choice.name : choice.file + '\n' + choice.name;
  const auto found = loaded_.find(key);
  if (found != loaded_.end()) return found->second;
  const input::Machine& machine = loaded_.emplace(key, input::load_machine(choice, settings_)).first->second;
  warn_if_incoherent(machine);
  return machine;
}

}  // namespace fenceline::cli
