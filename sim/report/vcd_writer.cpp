#include "sim/report/vcd_writer.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "sim/report/lifetimes.h"
#include "sim/report/run_names.h"
#include "sim/report/vcd_dump.h"

namespace fenceline::report {
namespace {

using coherence::Line;
using hardware::Cycle;
using hardware::Event;
using hardware::EventKind;

/// The request that holds the bus.
class BusSignals {
 public:
  BusSignals(VcdDump& dump, const hardware::Config& config)
      : dump_(dump), latency_(static_cast<Cycle>(config.bus.latency)) {}

  void declare() {
    dump_.enter("bus");
    signals_ = {dump_.text("owner"), dump_.text("transaction"), dump_.text("line")};
    dump_.leave();
  }
  void take(const Event& request, std::string_view owner, std::string_view line) {
    dump_.set_text(signals_[0], owner);
    dump_.set_text(signals_[1], coherence::name_of(request.trigger));
    dump_.set_text(signals_[2], line);
    free_at_ = request.cycle + latency_;
  }
  void free_by(Cycle cycle) {
    if (!free_at_ || *free_at_ > cycle) return;
    dump_.advance(*free_at_);
    for (const VcdDump::Signal signal : signals_) dump_.set_text(signal, "");
    free_at_.reset();
  }

 private:
  VcdDump& dump_;
  Cycle latency_;
  std::array<VcdDump::Signal, 3> signals_{};
  std::optional<Cycle> free_at_;
};

class VcdWriter : public Trace {
 public:
  VcdWriter(std::ostream& out, const RunHeader& header, CycleWindow window)
      : header_(header), window_(window), names_(header), lifetimes_(header), dump_(out, window) {
    dump_.enter("machine");
    for (const isa::Thread& thread : header.program->threads) declare_core(thread.name);
    bus_.declare();
    dump_.enter("memory");
    for (const isa::Location& each : header.program->locations)
      memory_.push_back(dump_.number(each.name, 64, each.initial));
    dump_.leave();
    dump_.leave();
    dump_.end_declarations();
  }

  void on(const Event& event) override {
    is_past_window_ = event.cycle > window_.to;
    if (is_past_window_) return;
    bus_.free_by(event.cycle);
    dump_.advance(event.cycle);
    lifetimes_.on(event);
    Core& core = cores_.at(static_cast<std::size_t>(event.core));
    if (event.kind < EventKind::Miss) {
      on_core(core, event);
    } else {
      on_line(core, event);
    }
  }

  bool has_heard_enough() const override { return is_past_window_; }

  void finish(const std::string& /*outcome*/, Cycle cycles) override {
    bus_.free_by(std::min(cycles, window_.to));
    dump_.finish(cycles);
  }

 private:
  using Signal = VcdDump::Signal;
  struct Core {
    Signal fetched, window, stall, store_buffer, invalidate_queue, done;
    std::map<Line, std::pair<Signal, Signal>> lines;  ///< the state, and whether a stale copy is queued
    std::vector<Signal> values;
    std::set<Line> queued;
  };

  void declare_core(const std::string& name) {
    dump_.enter(name);
    Core core{dump_.text("fetched"),
              dump_.number("window", 16, 0),
              dump_.text("stall"),
              dump_.number("store_buffer", 16, 0),
              dump_.number("invalidate_queue", 16, 0),
              dump_.number("done", 1, 0)};
    dump_.enter("cache");
    for (const auto& [line, locations] : names_.lines()) {
      const Signal state = dump_.text(names_.line(line) + "_state", header_.config.protocol.states.front().name);
      core.lines[line] = {state, dump_.number(names_.line(line) + "_stale", 1, 0)};
      for (const isa::LocationId each : locations)
        core.values.push_back(dump_.number(names_.location(each), 64, std::nullopt));
    }
    dump_.leave();
    dump_.leave();
    cores_.push_back(std::move(core));
  }

  void on_core(const Core& core, const Event& event) {
    if (event.kind == EventKind::Fetch) dump_.set_text(core.fetched, names_.origin(event.core, event.pc).spelling);
    if (event.kind == EventKind::Store) dump_.set(core.values.at(event.location), event.value);
    if (event.kind == EventKind::Finish) dump_.set(core.done, 1);
    isa::Value in_window = 0;
    isa::Value in_buffer = 0;
    std::string_view stall;
    for (const Lifetime& life : lifetimes_.in_flight(event.core)) {
      if (!life.retired) ++in_window;
      if (life.buffered && !life.stored) ++in_buffer;
      if (life.wait && stall.empty()) stall = ordering::text_of(life.wait->rule).key;
    }
    dump_.set(core.window, in_window);
    dump_.set(core.store_buffer, in_buffer);
    dump_.set_text(core.stall, stall);
  }

  void on_line(Core& core, const Event& event) {
    if (event.kind == EventKind::Request) bus_.take(event, names_.core(event.core), names_.line(event.line));
    if (!core.lines.contains(event.line)) return;
    const auto [state, stale] = core.lines.at(event.line);
    if (event.kind == EventKind::WriteBack) set_values(memory_, event, true);
    if (event.kind == EventKind::State) {
      dump_.set_text(state, header_.config.protocol.states.at(event.to).name);
      if (!core.queued.contains(event.line)) set_values(core.values, event, event.to != coherence::kInvalid);
    }
    if (event.kind == EventKind::Queue) core.queued.insert(event.line);
    if (event.kind == EventKind::Apply) {
      core.queued.erase(event.line);
      set_values(core.values, event, false);
    }
    dump_.set(stale, core.queued.contains(event.line) ? 1 : 0);
    dump_.set(core.invalidate_queue, static_cast<isa::Value>(core.queued.size()));
  }

  void set_values(const std::vector<Signal>& signals, const Event& event, bool known) {
    std::size_t slot = 0;
    for (const isa::LocationId location : names_.lines().at(event.line)) {
      dump_.set(signals.at(location), known ? std::optional(event.values.at(slot++)) : std::nullopt);
    }
  }

  RunHeader header_;
  CycleWindow window_;
  RunNames names_;
  Lifetimes lifetimes_;
  VcdDump dump_;
  std::vector<Core> cores_;
  BusSignals bus_{dump_, header_.config};
  std::vector<Signal> memory_;
  bool is_past_window_ = false;
};

class BusVcdWriter : public Trace {
 public:
  BusVcdWriter(std::ostream& out, const BusRun& run, CycleWindow window)
      : config_(run.config), window_(window), dump_(out, window), states_(run.cores) {
    dump_.enter("machine");
    for (std::size_t core = 0; core < run.cores; ++core) {
      dump_.enter(fmt::format("core{}", core));
      dump_.enter("cache");
      for (const Line line : run.lines) {
        states_[core][line] =
            dump_.text(fmt::format("line_{}_state", address_of(line)), config_.protocol.states.front().name);
      }
      dump_.leave();
      dump_.leave();
    }
    bus_.declare();
    dump_.leave();
    dump_.end_declarations();
  }

  void on(const Event& event) override {
    if (event.cycle > window_.to) return;
    bus_.free_by(event.cycle);
    dump_.advance(event.cycle);
    if (event.kind == EventKind::Request) bus_.take(event, fmt::format("core{}", event.core), address_of(event.line));
    const auto& states = states_.at(static_cast<std::size_t>(event.core));
    if (event.kind == EventKind::State && states.contains(event.line)) {
      dump_.set_text(states.at(event.line), config_.protocol.states.at(event.to).name);
    }
  }

  void finish(const std::string& /*outcome*/, Cycle cycles) override {
    bus_.free_by(std::min(cycles, window_.to));
    dump_.finish(cycles);
  }

 private:
  std::string address_of(Line line) const {
    return fmt::format("{:#x}", static_cast<std::uint64_t>(line) * static_cast<unsigned>(config_.cache.geometry.line));
  }

  hardware::Config config_;
  CycleWindow window_;
  VcdDump dump_;
  BusSignals bus_{dump_, config_};
  std::vector<std::map<Line, VcdDump::Signal>> states_;  ///< by core
};

}  // namespace

std::unique_ptr<Trace> vcd_writer(std::ostream& out, const BusRun& run, CycleWindow window) {
  return std::make_unique<BusVcdWriter>(out, run, window);
}

std::unique_ptr<Trace> vcd_writer(std::ostream& out, const RunHeader& header, CycleWindow window) {
  return std::make_unique<VcdWriter>(out, header, window);
}

}  // namespace fenceline::report
