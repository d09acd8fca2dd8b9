#pragma once

#include <map>
#include <optional>
#include <ostream>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "sim/report/run_header.h"

namespace fenceline::report {

/// The VCD format: declares signals, then writes their changes. Changes before the window only set what it starts with.
class VcdDump {
 public:
  using Signal = std::size_t;

  VcdDump(std::ostream& out, CycleWindow window);

  void enter(std::string_view scope);
  void leave();
  Signal number(std::string_view name, int bits, std::optional<isa::Value> first);
  Signal text(std::string_view name, std::string_view first = "");
  void end_declarations() { out_ << "$enddefinitions $end\n"; }

  /// With no value, the signal is unknown.
  void set(Signal signal, std::optional<isa::Value> value);
  void set_text(Signal signal, std::string_view text);
  void advance(hardware::Cycle cycle);
  void finish(hardware::Cycle cycles);

 private:
  std::string identifier(std::string_view name);
  Signal declare(std::string_view type, std::string_view name);
  void write_changes();

  std::ostream& out_;
  CycleWindow window_;
  hardware::Cycle now_;
  std::vector<std::set<std::string>> taken_{1};  ///< the names in each open scope
  std::vector<std::string> written_;
  std::map<Signal, std::string> changes_;
};

}  // namespace fenceline::report
