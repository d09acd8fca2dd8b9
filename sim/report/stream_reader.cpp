#include "sim/report/stream_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/trim.hpp>
#include <nlohmann/json.hpp>
#include <utility>

#include "sim/report/bus_run.h"
#include "sim/report/page.h"
#include "sim/report/stream_format.h"

namespace fenceline::report {
namespace {

using nlohmann::json;

/// A window closes only at the end of a cycle, and earlier events go ahead of it, so a page may hold a few more.
constexpr std::uint64_t kMostEventsRead = kMostEventsInPage + kMostEventsInPage / 10;

/// Takes a stream's records one by one, and checks what the page would stumble over.
class Checker {
 public:
  void take(const json& record, int line) {
    line_ = line;
    if (ended_) fail("the stream goes on after its end record");
    if (!has_header_) return take_header(record);
    const json& kind = member(record, "kind", json::value_t::string);
    if (kind == "end") return take_end(record);
    const auto& formats = kind_formats();
    const auto format = std::find_if(formats.begin(), formats.end(), [&kind](const KindFormat& each) {
      return each.name == kind.get_ref<const std::string&>();
    });
    if (format == formats.end()) fail("unknown kind of event " + kind.dump());
    take_event(record, *format);
  }

  bool has_header() const { return has_header_; }
  bool ended() const { return ended_; }

 private:
  [[noreturn]] void fail(const std::string& cause) const { throw StreamError(line_, cause); }

  const json& member(const json& record, std::string_view key, json::value_t type = json::value_t::discarded) const {
    const auto found = record.find(key);
    if (found == record.end()) fail(fmt::format("`{}` is missing", key));
    if (type != json::value_t::discarded && found->type() != type) {
      fail(fmt::format("`{}` has the wrong type", key));
    }
    return *found;
  }

  std::uint64_t number(const json& record, std::string_view key, std::uint64_t bound = UINT64_MAX) const {
    const auto value = member(record, key, json::value_t::number_unsigned).get<std::uint64_t>();
    if (value >= bound) fail(fmt::format("`{}` is {}, but the header has only {}", key, value, bound));
    return value;
  }

  void take_header(const json& record) {
    if (record.contains("format") && record["format"] == std::string(kBusStreamFormat)) {
      fail("this is an address trace's run, which has no page; a .vcd file of it opens in GTKWave");
    }
    if (!record.contains("format") || record["format"] != std::string(kStreamFormat)) {
      fail("not an event stream; `fenceline run --trace FILE.jsonl` saves one");
    }
    if (const std::uint64_t version = number(record, "version"); version != kStreamVersion) {
      fail(fmt::format("the stream has version {}, but this fenceline reads version {}; {}", version, kStreamVersion,
                       version > kStreamVersion ? "use a newer fenceline" : "save the run again"));
    }
    for (const char* key : {"name", "machine"}) member(record, key, json::value_t::string);
    for (const char* key : {"config", "protocol", "rules"}) member(record, key, json::value_t::object);
    member(record, "lines", json::value_t::array);
    locations_ = member(record, "locations", json::value_t::array).size();
    for (const json& thread : member(record, "threads", json::value_t::array)) {
      code_sizes_.push_back(member(thread, "code", json::value_t::array).size());
    }
    has_header_ = true;
  }

  void take_event(const json& record, const KindFormat& format) {
    if (++events_ > kMostEventsRead) {
      fail(fmt::format("too long for a page, which holds {} events; save fewer cycles, with --from and --to",
                       kMostEventsInPage));
    }
    const std::uint64_t cycle = number(record, "cycle");
    if (cycle < std::exchange(cycle_, cycle)) fail("the events are not in the order of their cycles");
    const std::size_t code_size = code_sizes_[number(record, "core", code_sizes_.size())];
    for (const Field field : format.fields) {
      member(record, name_of(field));
      if (field == Field::Pc) number(record, "pc", code_size);
      if (field == Field::Location) number(record, "location", locations_);
    }
  }

  void take_end(const json& record) {
    if (const std::uint64_t told = number(record, "events"); told != events_) {
      fail(fmt::format("the stream should have {} events, but has {}", told, events_));
    }
    for (const char* key : {"cycles", "from", "to"}) number(record, key);
    member(record, "story", json::value_t::object);
    ended_ = true;
  }

  int line_ = 0;
  bool has_header_ = false;
  bool ended_ = false;
  std::vector<std::size_t> code_sizes_;
  std::size_t locations_ = 0;
  std::uint64_t events_ = 0;
  std::uint64_t cycle_ = 0;
};

}  // namespace

std::string read_stream(std::istream& in) {
  Checker checker;
  std::string stream;
  int number = 0;
  for (std::string line; std::getline(in, line);) {
    ++number;
    if (line.starts_with("\xef\xbb\xbf")) line.erase(0, 3);
    boost::trim(line);
    if (line.empty()) continue;
    const json record = json::parse(line, nullptr, false);
    if (record.is_discarded() && checker.has_header()) {
      throw StreamError(number,
                        in.peek() == EOF ? "the stream is cut off in the middle of a record" : "this line is not JSON");
    }
    if (record.is_discarded() && line.find(kStreamFormat) != std::string::npos) {
      throw StreamError(number, "the stream's header is cut off or damaged");
    }
    checker.take(record, number);
    stream.append(without_markup(std::move(line))).push_back('\n');
  }
  if (!checker.has_header()) throw StreamError(0, "the file is empty");
  if (!checker.ended()) throw StreamError(number, "the stream is cut off: it has no end record");
  return stream;
}

}  // namespace fenceline::report
