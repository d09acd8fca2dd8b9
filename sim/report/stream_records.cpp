#include "sim/report/stream_records.h"

namespace fenceline::report {
namespace {

using Json = OrderedJson;

/// Readers that hold numbers as doubles get the others as strings.
constexpr isa::Value kLargestExact = (isa::Value{1} << 53) - 1;

std::string_view role_of(const isa::Instruction& instruction) {
  if (instruction.reads()) return instruction.writes() ? "atomic" : "load";
  if (instruction.writes()) return "store";
  if (instruction.op == isa::Op::Fence || instruction.op == isa::Op::InstructionBarrier) return "fence";
  return instruction.op == isa::Op::Branch ? "branch" : "other";
}

Json protocol_json(const coherence::Protocol& protocol) {
  Json states = Json::array();
  Json edges = Json::array();
  for (const coherence::StateInfo& state : protocol.states) {
    const auto index = static_cast<coherence::State>(states.size());
    states.push_back({{"name", state.name}, {"meaning", state.meaning}, {"dirty", protocol.is_dirty(index)}});
    for (std::size_t trigger = 0; trigger < coherence::kTriggers; ++trigger) {
      const coherence::Transition& row = state.on.at(trigger);
      const auto add = [&](coherence::State next) {
        if (next != index)
          edges.push_back({state.name, coherence::kTriggerNames.at(trigger), protocol.states.at(next).name});
      };
      if (!row.defined) continue;
      add(row.next);
      if (row.bus != coherence::Trigger::None && row.next_shared != row.next) add(row.next_shared);
    }
  }
  return {{"name", protocol.name}, {"states", states}, {"edges", edges}};
}

Json threads_json(const isa::Program& program) {
  Json threads = Json::array();
  for (const isa::Thread& thread : program.threads) {
    Json code = Json::array();
    for (std::size_t pc = 0; pc < thread.code.size(); ++pc) {
      const isa::Origin& origin = thread.origins.at(pc);
      code.push_back({{"text", origin.spelling},
                      {"role", role_of(thread.code[pc])},
                      {"source", origin.source},
                      {"line", origin.line}});
      if (thread.code[pc].op == isa::Op::Branch) code[pc]["target"] = thread.code[pc].target;
    }
    threads.push_back({{"name", thread.name}, {"code", code}});
  }
  return threads;
}

Json config_json(const hardware::Config& config) {
  return {{"window", config.core.window},
          {"store_buffer", config.store_buffer.entries},
          {"invalidate_queue", config.invalidate_queue.entries},
          {"sets", config.cache.geometry.sets()},
          {"ways", config.cache.geometry.ways},
          {"line", config.cache.geometry.line},
          {"bus_latency", config.bus.latency}};
}

}  // namespace

Json value_json(isa::Value value, const RunNames& names) {
  std::string text = names.value(value);
  const bool plain = text.front() != '&' && -kLargestExact <= value && value <= kLargestExact;
  return plain ? Json(value) : Json(std::move(text));
}

Json header_json(const RunHeader& header, const RunNames& names) {
  const hardware::Config& config = header.config;
  Json json{{"format", kStreamFormat},           {"version", kStreamVersion}, {"name", header.name},
            {"description", header.description}, {"file", header.file},       {"machine", header.machine}};
  json["config"] = config_json(config);
  json["protocol"] = protocol_json(config.protocol);
  for (const ordering::RuleText& rule : ordering::kRuleTexts) {
    json["rules"][std::string(rule.key)] = {{"name", rule.name}, {"meaning", rule.meaning}};
  }
  json["locations"] = json["lines"] = Json::array();
  for (const isa::Location& location : header.program->locations) {
    json["locations"].push_back({{"name", location.name}, {"initial", value_json(location.initial, names)}});
  }
  for (const auto& [line, locations] : names.lines()) {
    json["lines"].push_back({{"line", line}, {"name", names.line(line)}, {"locations", locations}});
  }
  json["threads"] = threads_json(*header.program);
  return json;
}

Json header_json(const BusRun& run) {
  return {{"format", kBusStreamFormat},
          {"version", kStreamVersion},
          {"file", run.file},
          {"machine", run.machine},
          {"cores", run.cores},
          {"config", config_json(run.config)},
          {"protocol", protocol_json(run.config.protocol)}};
}

Json story_json(const Story& story) {
  Json json{{"summary", story.summary},
            {"reorderings", Json::array()},
            {"left_out", story.overtakings_left_out},
            {"barriers", Json::array()},
            {"idle_barriers", story.idle_barriers}};
  for (const Story::Overtaking& each : story.overtakings) {
    const Reordering& found = each.reordering;
    json["reorderings"].push_back({{"core", found.later.core},
                                   {"earlier", found.earlier.id},
                                   {"later", found.later.id},
                                   {"cycle", found.later.performed.cycle},
                                   {"mechanism", name_of(found.mechanism)},
                                   {"title", each.title},
                                   {"how", each.how},
                                   {"sighting", each.sighting},
                                   {"remedy", each.remedy},
                                   {"instances", found.instances}});
  }
  for (const auto& [cost, text] : story.barriers) {
    json["barriers"].push_back({{"core", cost.core}, {"pc", cost.pc}, {"cycles", cost.cycles}, {"text", text}});
  }
  return json;
}

}  // namespace fenceline::report
