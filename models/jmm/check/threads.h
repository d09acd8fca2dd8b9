#pragma once

#include <deque>
#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "models/jmm/actions.h"
#include "models/jmm/check/action.h"
#include "models/jmm/check/guards.h"
#include "models/jmm/check/prospects.h"

namespace fenceline::jmm::check {

/// A thread that is about to take a step, or has ended.
struct Point {
  enum class Status : std::uint8_t { Running, Finished, Failed };

  Status status = Status::Running;
  Action next;                     ///< less the values
  std::vector<Value> registers;    ///< the dead ones are 0
  std::map<Value, PointId> after;  ///< the steps taken so far, by their result

  bool runs() const { return status == Status::Running; }
  Value value_of(const isa::Operand& operand) const {
    return operand.is_register() ? registers[operand.reg] : operand.constant;
  }
};

/// The intra-thread semantics: what each thread does next, given what its reads saw. Each step is worked out once.
class Threads {
 public:
  /// Without `guards`, any access may race.
  Threads(const Actions& actions, std::optional<Guards> guards);

  const Actions& actions() const { return actions_; }
  const isa::Program& program() const { return actions_.program; }
  int count() const { return static_cast<int>(prospects_.size()); }
  bool has_loops() const;
  bool cannot_race() const { return guards_ && guards_->rule_out_races(); }

  const Point& operator[](PointId id) const { return points_[id]; }
  const isa::Instruction& instruction(const Action& action) const {
    return program().threads[action.thread].code[action.pc];
  }

  /// Whether a thread that stands there may yet use the location so.
  bool may(PointId id, Use use, LocationId location) const {
    const Point& point = points_[id];
    return point.runs() && prospects_[point.next.thread].may(use, location, point.next.pc);
  }

  PointId start(int thread);
  /// Where a thread stands once its next step has put `result` in its destination register.
  PointId after(PointId id, Value result);

 private:
  PointId run(int thread, isa::Pc pc, std::vector<Value> registers);
  void describe_next(Point& point) const;

  const Actions& actions_;
  std::optional<Guards> guards_;
  std::vector<Prospects> prospects_;
  std::deque<Point> points_;
  std::map<std::tuple<int, isa::Pc, std::vector<Value>>, PointId> ids_;
};

}  // namespace fenceline::jmm::check
