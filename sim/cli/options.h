#pragma once

#include <map>
#include <string>
#include <vector>

#include "sim/cli/command.h"
#include "sim/input/machine.h"
#include "sim/input/source.h"
#include "sim/report/terminal.h"

// The options that several commands take, and what they come to.
namespace fenceline::cli {

Option machine_option();
Option machines_option();  ///< `-m` for a command that takes a comma list or `all`
Option set_option();
Option strategy_option();
Option jit_option();
Option thread_option();
Option class_option();
Option jobs_option();
Option format_option(std::vector<std::string_view> formats);

input::ReadOptions read_options(const Arguments& arguments);
input::CompileOptions compile_options(const Arguments& arguments);

/// Colour if stdout is a terminal that wants it. In a pipe the width is fixed, so that saved output is the same
/// everywhere.
report::TextStyle text_style();

/// The machines that `-m` and `--set` ask for, each loaded once however many inputs use it.
class Machines {
 public:
  explicit Machines(const Arguments& arguments);

  /// Those that `-m` names, else the input's own.
  std::vector<const input::Machine*> all_for(const input::Source& source) { return all_for(source.machine); }
  std::vector<const input::Machine*> all_for(const input::MachineChoice& otherwise);
  /// The same for a command that takes one machine.
  const input::Machine& one_for(const input::Source& source) { return one_for(source.machine); }
  const input::Machine& one_for(const input::MachineChoice& otherwise);

 private:
  const input::Machine& load(const input::MachineChoice& choice);

  std::vector<std::string> settings_;
  std::vector<const input::Machine*> named_;
  std::map<std::string, input::Machine> loaded_;
};

}  // namespace fenceline::cli
