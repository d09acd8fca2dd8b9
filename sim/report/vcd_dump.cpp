#include "sim/report/vcd_dump.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <utility>

namespace fenceline::report {
namespace {

std::string code_of(VcdDump::Signal signal) {
  std::string code;
  for (++signal; signal > 0; signal /= 26) code += static_cast<char>('a' + signal % 26);
  return code;
}

}  // namespace

VcdDump::VcdDump(std::ostream& out, CycleWindow window) : out_(out), window_(window), now_(window.from) {
  out_ << "$version fenceline $end\n$comment 1 ns stands for 1 cycle $end\n$timescale 1 ns $end\n";
}

void VcdDump::enter(std::string_view scope) {
  out_ << "$scope module " << identifier(scope) << " $end\n";
  taken_.emplace_back();
}

void VcdDump::leave() {
  out_ << "$upscope $end\n";
  taken_.pop_back();
}

VcdDump::Signal VcdDump::number(std::string_view name, int bits, std::optional<isa::Value> first) {
  const Signal signal = declare(fmt::format("{} {}", bits == 1 ? "wire" : "integer", bits), name);
  set(signal, first);
  return signal;
}

VcdDump::Signal VcdDump::text(std::string_view name, std::string_view first) {
  const Signal signal = declare("string 1", name);
  set_text(signal, first);
  return signal;
}

void VcdDump::set(Signal signal, std::optional<isa::Value> value) {
  changes_[signal] = value ? fmt::format("b{:b}", static_cast<std::uint64_t>(*value)) : "bx";
}

void VcdDump::set_text(Signal signal, std::string_view text) {
  std::string word(text.empty() ? "-" : text);
  std::replace_if(
      word.begin(), word.end(), [](unsigned char byte) { return byte <= ' ' || byte == '\\'; }, '_');
  changes_[signal] = 's' + word;
}

void VcdDump::advance(hardware::Cycle cycle) {
  if (cycle <= now_) return;
  write_changes();
  now_ = cycle;
}

void VcdDump::finish(hardware::Cycle cycles) {
  const hardware::Cycle end = std::max(now_, std::min(window_.to, cycles)) + 1;
  write_changes();
  out_ << '#' << end << '\n';
}

std::string VcdDump::identifier(std::string_view name) {
  std::string word;
  for (const char byte : name) {
    if (byte != ']') word += std::isalnum(static_cast<unsigned char>(byte)) != 0 ? byte : '_';
  }
  while (word.empty() || !taken_.back().insert(word).second) word += '_';
  return word;
}

VcdDump::Signal VcdDump::declare(std::string_view type, std::string_view name) {
  out_ << fmt::format("$var {} {} {} $end\n", type, code_of(written_.size()), identifier(name));
  written_.emplace_back();
  return written_.size() - 1;
}

void VcdDump::write_changes() {
  bool stamped = false;
  for (auto& [signal, value] : changes_) {
    if (value == written_[signal]) continue;
    if (!std::exchange(stamped, true)) out_ << '#' << now_ << '\n';
    out_ << value << ' ' << code_of(signal) << '\n';
    written_[signal] = std::move(value);
  }
  changes_.clear();
}

}  // namespace fenceline::report
