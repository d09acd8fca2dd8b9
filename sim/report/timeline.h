#pragma once

#include <memory>
#include <string>

#include "models/hardware/event.h"
#include "sim/report/run_header.h"
#include "sim/report/terminal.h"

namespace fenceline::report {

/// Listens to one run and then tells it as text. Of a long run it keeps the start and the end, and of a very long one
/// the start.
class Timeline : public hardware::Listener {
 public:
  Timeline(const RunHeader& header, TextStyle style, CycleWindow window = {});
  ~Timeline() override;

  void on(const hardware::Event& event) override;
  bool has_heard_enough() const override;

  /// A column for each core and one for the bus or, where those do not fit, a line for each event.
  std::string table();
  /// Which accesses were reordered and how, and what each barrier cost, over the whole run.
  std::string story();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace fenceline::report
