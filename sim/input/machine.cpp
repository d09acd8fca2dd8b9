#include "sim/input/machine.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "sim/input/error.h"
#include "sim/input/lowering.h"
#include "sim/input/named_file.h"
#include "sim/input/settings.h"
#include "sim/input/suggestion.h"

namespace fenceline::input {
namespace {

constexpr std::size_t kMaxExtends = 16;
constexpr std::uint64_t kMaxLines = std::uint64_t{1} << 20;
constexpr std::string_view kLowering = "lowering";

/// The keys that may stand under `prefix`, which is empty or ends in a dot.
std::vector<std::string_view> keys_under(std::string_view prefix) {
  std::vector<std::string_view> keys;
  if (prefix.empty()) keys = {"name", "description", "extends", kLowering};
  for (const Setting& setting : all_settings()) {
    if (!setting.key.starts_with(prefix)) continue;
    const std::string_view rest = std::string_view(setting.key).substr(prefix.size());
    const std::string_view key = rest.substr(0, rest.find('.'));
    if (keys.empty() || keys.back() != key) keys.push_back(key);
  }
  return keys;
}

bool is_setting(std::string_view key) {
  return std::any_of(all_settings().begin(), all_settings().end(),
                     [&](const Setting& each) { return each.key == key; });
}

/// Gathers the last value given for each setting, from the farthest ancestor to the last `--set`.
class Resolver {
 public:
  void add_named(const std::string& name, const std::string& file, int line) {
    const auto [text, bundled] = find_named("machine", name, file, line);
    // Not the canonical path, which a pipe lacks. A cycle through links still meets the limit below.
    const std::string identity = bundled ? text.file : std::filesystem::absolute(text.file).lexically_normal().string();
    chain_.push_back(text.file);
    if (!identities_.insert(identity).second) {
      throw Error(file, line, fmt::format("`extends` goes round in a cycle: {}", fmt::join(chain_, " -> ")));
    }
    if (chain_.size() > kMaxExtends) {
      throw Error(file, line, fmt::format("more than the limit of {} machines extend one another", kMaxExtends));
    }
    add_map(Yaml::parse(text), !bundled, std::filesystem::path(text.file).stem().string());
  }

  /// `name` serves if the map has none; without either, the machine goes by the name of the one that it extends.
  void add_map(const Yaml& map, bool by_user, const std::string& name) {
    for (const auto& [key, value] : map.entries()) {
      const std::string& word = key.text();
      if (const std::size_t dot = word.find('.'); dot != std::string::npos && is_setting(word))
        key.fail(fmt::format("in a file, `{}` goes under `{}:`", word.substr(dot + 1), word.substr(0, dot)));
    }
    map.allow_keys(keys_under(""));
    if (const auto parent = map.find("extends")) {
      add_named(parent->text(), parent->file(), parent->line());
    } else {
      base_ = map;
    }
    if (!name.empty()) {
      machine_.name = name;
      machine_.description.clear();
    }
    for (const auto& [key, value] : map.entries()) {
      if (key.text() == "name") {
        machine_.name = value.text();
      } else if (key.text() == "description") {
        machine_.description = value.text();
      } else if (key.text() == kLowering) {
        read_lowering(value, machine_.target);
      } else if (is_setting(key.text())) {
        give(key.text(), value, by_user);
      } else if (key.text() != "extends") {
        value.allow_keys(keys_under(key.text() + '.'));
        for (const YamlEntry& entry : value.entries()) give(key.text() + '.' + entry.key.text(), entry.value, by_user);
      }
    }
    if (const auto rules = map.find("rules"); rules && by_user)
      make_up_for(*rules, map.find(kLowering), machine_.target);
  }

  void add_override(const std::string& assignment) {
    const std::string origin = "--set " + assignment;
    const std::size_t equals = assignment.find('=');
    if (equals == std::string::npos) throw Error(origin, 0, "write KEY=VALUE, such as cache.ways=2");
    const std::string key = assignment.substr(0, equals);
    const std::string value = assignment.substr(equals + 1);
    if (key.starts_with("lowering.")) {
      read_lowering(Yaml::parse({origin, key.substr(kLowering.size() + 1) + ": " + value}), machine_.target);
    } else if (is_setting(key)) {
      give(key, Yaml::scalar(origin, key, value), true);
    } else {
      std::vector<std::string_view> keys;
      for (const Setting& setting : all_settings()) keys.emplace_back(setting.key);
      // A key without its section is nearer to its own setting than spelling alone would say.
      const auto whole = std::find_if(keys.begin(), keys.end(), [&](auto each) { return each.ends_with('.' + key); });
      throw Error(origin, 0,
                  fmt::format("unknown setting '{}'; {}", key, suggestion(whole == keys.end() ? key : *whole, keys)));
    }
  }

  Machine finish() && {
    for (const Setting& setting : all_settings()) {
      const auto found = given_.find(setting.key);
      if (found == given_.end()) {
        base_->fail(fmt::format("the machine has no '{}'; start from a preset, as in `extends: x86-tso`", setting.key));
      }
      setting.read(found->second.value, machine_);
    }
    check_geometry();
    const hardware::Config& config = machine_.config;
    machine_.model = {.rules = config.rules,
                      .window = bound("core.window", config.core.window),
                      .store_buffer = bound("store_buffer.entries", config.store_buffer.entries),
                      .invalidate_queue = config.protocol.invalidates()
                                              ? bound("invalidate_queue.entries", config.invalidate_queue.entries)
                                              : 0,
                      .line_bytes = config.cache.geometry.line};
    return std::move(machine_);
  }

 private:
  struct Given {
    Yaml value;
    bool by_user = false;
    int order = 0;
  };

  void give(const std::string& key, const Yaml& value, bool by_user) {
    given_.insert_or_assign(key, Given{value, by_user, ++count_});
  }

  int bound(const std::string& key, int size) const {
    return size == 0 || given_.at(key).by_user ? size : ordering::kUnlimited;
  }

  void check_geometry() const {
    const coherence::Geometry& geometry = machine_.config.cache.geometry;
    const Yaml latest =
        std::max({given_.at("cache.size"), given_.at("cache.ways"), given_.at("cache.line")}, [](const Given& a,
                                                                                                 const Given& b) {
          return a.order < b.order;
        }).value;
    const auto line = static_cast<std::uint64_t>(geometry.line);
    if (const std::uint64_t set = line * static_cast<std::uint64_t>(geometry.ways); geometry.size % set != 0) {
      latest.fail(fmt::format("cache.size ({}) must be a multiple of cache.ways times cache.line ({} x {} = {})",
                              geometry.size, geometry.ways, line, set));
    }
    if (geometry.size / line > kMaxLines) {
      latest.fail(fmt::format("a cache of {} lines is over the limit of {}", geometry.size / line, kMaxLines));
    }
  }

  Machine machine_{.name = "custom"};
  std::map<std::string, Given> given_;
  int count_ = 0;
  std::optional<Yaml> base_;  ///< the machine that extends no other
  std::vector<std::string> chain_;
  std::set<std::string> identities_;
};

}  // namespace

Machine load_machine(const MachineChoice& choice, const std::vector<std::string>& settings) {
  Resolver resolver;
  if (choice.yaml.empty()) {
    resolver.add_named(choice.name, choice.file, choice.line);
  } else {
    resolver.add_map(Yaml::parse({choice.file, choice.yaml}).at("machine"), true, "");
  }
  for (const std::string& assignment : settings) resolver.add_override(assignment);
  return std::move(resolver).finish();
}

std::vector<std::string> preset_names() { return {"sc", "x86-tso", "pso", "textbook", "armv8", "armv8-128", "riscv"}; }

}  // namespace fenceline::input
