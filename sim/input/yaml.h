#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/input/text.h"

namespace fenceline::input {

struct YamlEntry;

/// A YAML value that knows where it was written. Copies are cheap. Whatever finds a fault throws an Error that names
/// the file, the line and the value's dotted path.
class Yaml {
 public:
  /// Reads a file's one document. Duplicate keys, deep nesting and aliases that multiply are refused.
  static Yaml parse(const Text& text);
  /// A value from elsewhere, such as the command line; messages name `origin` in place of a file and line.
  static Yaml scalar(const std::string& origin, std::string path, std::string text);

  bool is_null() const;
  bool is_scalar() const;
  bool is_list() const;
  bool is_map() const;

  const std::string& file() const;
  int line() const;
  /// The line on which a scalar's text starts: for a `|` block, the one after the bar.
  int text_line() const;
  /// `cache.ways`
  const std::string& path() const;

  const std::string& text() const;
  bool boolean() const;
  /// Decimal, or hexadecimal after `0x`.
  std::int64_t integer(std::int64_t least = INT64_MIN, std::int64_t most = INT64_MAX) const;
  /// A count of bytes: `64`, `32KiB`, `1 MB`. K, M and G are powers of 1024 however they are spelt.
  std::int64_t bytes(std::int64_t least, std::int64_t most) const;
  /// Which of the words this is, in any letter case.
  std::size_t choice(const std::vector<std::string_view>& words) const;

  /// A list's items. Nothing counts as an empty list, and any other value as a list of one.
  std::vector<Yaml> items() const;
  /// A map's entries, in the file's order. Nothing counts as an empty map.
  const std::vector<YamlEntry>& entries() const;
  std::optional<Yaml> find(std::string_view key) const;
  /// The value of a key that must be there.
  Yaml at(std::string_view key) const;
  /// Refuses any other key of this map, and names the nearest of these.
  void allow_keys(const std::vector<std::string_view>& keys) const;

  /// Throws `file:line: cause`.
  [[noreturn]] void fail(const std::string& cause) const;

 private:
  struct Node;
  class Builder;

  explicit Yaml(std::shared_ptr<const Node> node) : node_(std::move(node)) {}
  [[noreturn]] void expected(const std::string& what) const;

  std::shared_ptr<const Node> node_;
};

struct YamlEntry {
  Yaml key;  ///< always a scalar
  Yaml value;
};

/// Text as a YAML scalar, quoted if it has to be.
std::string yaml_scalar(const std::string& text);

}  // namespace fenceline::input
