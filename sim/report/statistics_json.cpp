#include "sim/report/statistics_json.h"

namespace fenceline::report {
namespace {

using coherence::ContendedLine;
using coherence::CoreSet;
using coherence::Counters;

std::vector<int> list_of(CoreSet cores) {
  std::vector<int> list;
  coherence::for_each_core(cores, [&](int core) { list.push_back(core); });
  return list;
}

OrderedJson figures_json(const Counters& counters, std::optional<std::uint64_t> cycles) {
  OrderedJson json;
  for (const Figure& figure : figures_of(counters, cycles)) {
    if (figure.value.empty()) continue;
    json[std::string(figure.name)] =
        figure.is_ratio ? OrderedJson(std::stod(figure.value)) : OrderedJson(std::stoull(figure.value));
  }
  return json;
}

}  // namespace

void add_statistics(OrderedJson& json, const Statistics& statistics) {
  const coherence::Summary& summary = statistics.summary;
  OrderedJson cores = OrderedJson::array();
  for (const Counters& core : summary.cores) cores.push_back(figures_json(core, summary.cycles));
  OrderedJson lines = OrderedJson::array();
  for (const ContendedLine& line : summary.contended) {
    OrderedJson uses = OrderedJson::array();
    for (const ContendedLine::Use& use : line.uses) {
      uses.push_back({{"name", name_of(statistics, line, use.spot)},
                      {"written_by", list_of(use.writers)},
                      {"read_by", list_of(use.readers)}});
    }
    lines.push_back({{"address", address_of(statistics, line)},
                     {"sharing", sharing_of(line)},
                     {"invalidations", line.invalidations},
                     {"updates", line.updates},
                     {"true_sharing_misses", line.true_sharing_misses},
                     {"false_sharing_misses", line.false_sharing_misses},
                     {"uses", std::move(uses)}});
  }
  json["cores"] = std::move(cores);
  json["total"] = figures_json(summary.total(), summary.cycles);
  json["contended_lines"] = std::move(lines);
}

std::string trace_json(const std::string& file, const std::string& machine, const std::string& protocol,
                       const Statistics& statistics) {
  OrderedJson json{{"file", file}, {"machine", machine}, {"protocol", protocol}};
  if (statistics.summary.cycles) json["cycles"] = *statistics.summary.cycles;
  add_statistics(json, statistics);
  return json_line(json) + '\n';
}

}  // namespace fenceline::report
