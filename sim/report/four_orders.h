#pragma once

#include <string>
#include <vector>

#include "sim/report/compiled.h"
#include "sim/report/lifetimes.h"
#include "sim/report/run_names.h"

namespace fenceline::report {

/// Follows a run of a scenario or a Java program, to set each thread's source, compiled, executed and observed order
/// side by side.
class FourOrders : public hardware::Listener {
 public:
  /// `compiled` may be null. It and `program` must outlive this.
  FourOrders(const RunHeader& header, const jmm::Program& program, const Compiled* compiled);

  void on(const hardware::Event& event) override;
  bool has_heard_enough() const override;
  /// The paragraphs and tables for sim/viewer/panel_orders.js.
  std::string json(const std::string& outcome);

 private:
  struct Entry {
    std::string text;
    Moment executed, observed;
  };

  void add(const Lifetime& life);
  std::string in_order(std::size_t thread, Moment Entry::*moment) const;

  RunHeader header_;
  RunNames names_;
  const jmm::Program& program_;
  const Compiled* compiled_;
  Lifetimes lifetimes_;
  std::vector<std::vector<Entry>> entries_;  ///< each thread's first accesses, in program order
  std::size_t events_ = 0;
};

}  // namespace fenceline::report
