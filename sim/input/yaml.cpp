#include "sim/input/yaml.h"

#include <fmt/format.h>
#include <yaml-cpp/emitter.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <charconv>
#include <map>
#include <sstream>
#include <utility>

#include "sim/input/error.h"
#include "sim/input/suggestion.h"

namespace fenceline::input {
namespace {

constexpr std::size_t kMaxDepth = 32;
constexpr std::size_t kMaxValues = 200'000;
constexpr std::size_t kMaxAliasedMebibytes = 4;
constexpr std::size_t kMaxQuoted = 60;

std::string lower(std::string_view text) { return boost::to_lower_copy(std::string(text)); }

/// The parser's own words do not name what typing or pasting has left in a file.
std::string_view likely_cause(std::string_view contents) {
  const auto has = [contents](std::string_view part) { return contents.find(part) != std::string_view::npos; };
  if (contents.starts_with("```") || has("\n```")) return "; remove Markdown's ``` lines";
  return has("\n\t") ? "; indent with spaces, not tabs" : "";
}

}  // namespace

struct Yaml::Node {
  enum class Kind : std::uint8_t { Null, Scalar, List, Map };
  Kind kind = Kind::Null;
  std::shared_ptr<const std::string> file;
  int line = 0;
  bool block = false;
  std::string path;
  std::string text;
  std::vector<Yaml> items;
  std::vector<YamlEntry> entries;
  std::size_t values = 1;  ///< here and below, with aliases written out
  std::size_t bytes = 0;   ///< of their text
};

/// Makes the tree from the parser's events, which lets it refuse a file before the file has cost much.
class Yaml::Builder : public YAML::EventHandler {
 public:
  explicit Builder(const Text& text) : contents_(text.contents), file_(std::make_shared<std::string>(text.file)) {}

  Yaml root() const { return root_ ? *root_ : Yaml(std::make_shared<Node>(Node{.file = file_, .line = 1})); }

  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto node = make(Node::Kind::Null, mark);
    // The mark of a missing value is that of whatever comes next.
    if (!open_.empty() && open_.back().key) node->line = open_.back().key->line();
    add(node, anchor);
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) throw Error(*file_, mark.line + 1, "an alias inside the value that it names");
    count(found->second->values, mark);
    aliased_bytes_ += found->second->bytes;
    if (aliased_bytes_ > kMaxAliasedMebibytes << 20) {
      throw Error(*file_, mark.line + 1,
                  fmt::format("aliases stand for more than the limit of {} MiB", kMaxAliasedMebibytes));
    }
    add(found->second, YAML::NullAnchor);
  }
  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    if (tag.size() > 1 && tag.front() == '!') {
      throw Error(*file_, mark.line + 1, "YAML takes a leading '!' for a tag; put the value in quotes");
    }
    const auto node = make(Node::Kind::Scalar, mark);
    node->text = value;
    node->bytes = value.size();
    auto start = static_cast<std::size_t>(mark.pos);
    if (anchor != YAML::NullAnchor) start = contents_.find_first_not_of(' ', contents_.find(' ', start));
    node->block = start < contents_.size() && (contents_[start] == '|' || contents_[start] == '>');
    add(node, anchor);
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open(Node::Kind::List, mark, anchor);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open(Node::Kind::Map, mark, anchor);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

 private:
  struct Open {
    std::shared_ptr<Node> node;
    YAML::anchor_t anchor = YAML::NullAnchor;
    std::optional<Yaml> key;  ///< whose value comes next
    std::map<std::string_view, int> key_lines;
  };

  void count(std::size_t values, const YAML::Mark& mark) {
    values_ += values;
    if (values_ <= kMaxValues) return;
    throw Error(*file_, mark.line + 1, fmt::format("more than the limit of {} values, aliases included", kMaxValues));
  }

  std::shared_ptr<Node> make(Node::Kind kind, const YAML::Mark& mark) {
    count(1, mark);
    auto node = std::make_shared<Node>(Node{.kind = kind, .file = file_, .line = mark.line + 1});
    if (open_.empty()) return node;
    const Open& parent = open_.back();
    node->path = parent.node->path;
    if (parent.key) node->path += (node->path.empty() ? "" : ".") + parent.key->text().substr(0, kMaxQuoted);
    return node;
  }

  void open(Node::Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor) {
    if (open_.size() == kMaxDepth) {
      throw Error(*file_, mark.line + 1, fmt::format("nested deeper than the limit of {} levels", kMaxDepth));
    }
    open_.push_back({make(kind, mark), anchor});
  }

  void close() {
    const Open done = std::move(open_.back());
    open_.pop_back();
    add(done.node, done.anchor);
  }

  void add(const std::shared_ptr<const Node>& node, YAML::anchor_t anchor) {
    const Yaml value(node);
    if (anchor != YAML::NullAnchor) anchors_[anchor] = node;
    if (open_.empty()) {
      if (root_ && !value.is_null()) value.fail("a second YAML document; a file holds one");
      if (!value.is_null()) root_ = value;
      return;
    }
    Open& parent = open_.back();
    parent.node->values += node->values;
    parent.node->bytes += node->bytes;
    if (parent.node->kind == Node::Kind::List) {
      parent.node->items.push_back(value);
    } else if (parent.key) {
      parent.node->entries.push_back({*std::exchange(parent.key, std::nullopt), value});
    } else {
      if (!value.is_scalar()) value.fail("a key must be a word");
      const auto [first, is_new] = parent.key_lines.emplace(value.text(), value.line());
      if (!is_new) value.fail(fmt::format("'{}' is given twice, first on line {}", value.text(), first->second));
      parent.key = value;
    }
  }

  std::string_view contents_;
  std::shared_ptr<const std::string> file_;
  std::vector<Open> open_;
  std::map<YAML::anchor_t, std::shared_ptr<const Node>> anchors_;
  std::optional<Yaml> root_;
  std::size_t values_ = 0;
  std::size_t aliased_bytes_ = 0;
};

Yaml Yaml::parse(const Text& text) try {
  std::istringstream stream(text.contents);
  YAML::Parser parser(stream);
  Builder builder(text);
  while (parser.HandleNextDocument(builder)) {
  }
  return builder.root();
} catch (const YAML::Exception& error) {
  throw Error(text.file, error.mark.line + 1, fmt::format("not YAML: {}{}", error.msg, likely_cause(text.contents)));
}

Yaml Yaml::scalar(const std::string& origin, std::string path, std::string text) {
  return Yaml(std::make_shared<Node>(Node{.kind = Node::Kind::Scalar,
                                          .file = std::make_shared<std::string>(origin),
                                          .path = std::move(path),
                                          .text = std::move(text)}));
}

bool Yaml::is_null() const { return node_->kind == Node::Kind::Null; }
bool Yaml::is_scalar() const { return node_->kind == Node::Kind::Scalar; }
bool Yaml::is_list() const { return node_->kind == Node::Kind::List; }
bool Yaml::is_map() const { return node_->kind == Node::Kind::Map; }
const std::string& Yaml::file() const { return *node_->file; }
int Yaml::line() const { return node_->line; }
int Yaml::text_line() const { return node_->line + (node_->block ? 1 : 0); }
const std::string& Yaml::path() const { return node_->path; }

void Yaml::fail(const std::string& cause) const { throw Error(file(), line(), cause); }

void Yaml::expected(const std::string& what) const {
  const std::string found = is_scalar() ? fmt::format("'{:.{}}'", node_->text, kMaxQuoted)
                            : is_list() ? "a list"
                            : is_map()  ? "a map"
                                        : "empty";
  fail(fmt::format("{} must be {}, not {}", path().empty() ? "the file" : path(), what, found));
}

const std::string& Yaml::text() const {
  if (!is_scalar()) expected("text");
  return node_->text;
}

bool Yaml::boolean() const {
  const std::string word = lower(node_->text);
  if (word == "true" || word == "yes" || word == "on") return true;
  if (word == "false" || word == "no" || word == "off") return false;
  expected("true or false");
}

std::int64_t Yaml::integer(std::int64_t least, std::int64_t most) const {
  std::string_view digits = node_->text;
  if (digits.starts_with('+')) digits.remove_prefix(1);
  const bool hex = digits.starts_with("0x") || digits.starts_with("0X");
  if (hex) digits.remove_prefix(2);
  std::int64_t value = 0;
  const auto [stop, error] = std::from_chars(digits.begin(), digits.end(), value, hex ? 16 : 10);
  if (error == std::errc{} && stop == digits.end() && value >= least && value <= most) return value;
  expected(least == INT64_MIN ? "a whole number" : fmt::format("a whole number from {} to {}", least, most));
}

std::int64_t Yaml::bytes(std::int64_t least, std::int64_t most) const {
  const std::string_view text = node_->text;
  std::int64_t count = 0;
  const auto [stop, error] = std::from_chars(text.begin(), text.end(), count);
  std::string unit = lower({stop, text.end()});
  std::erase(unit, ' ');
  const std::size_t prefix = unit.empty() ? std::string_view::npos : std::string_view("kmg").find(unit.front());
  const int shift = prefix == std::string_view::npos ? 0 : 10 * (static_cast<int>(prefix) + 1);
  if (shift > 0) unit.erase(0, unit.ends_with("ib") && unit.size() == 3 ? 2 : 1);
  if (error == std::errc{} && (unit.empty() || unit == "b") && count >= 0 && count <= most >> shift &&
      count << shift >= least) {
    return count << shift;
  }
  expected(fmt::format("a size from {} to {} bytes, written like 64 or 32KiB", least, most));
}

std::size_t Yaml::choice(const std::vector<std::string_view>& words) const {
  const std::string word = lower(node_->text);
  const auto found = std::find_if(words.begin(), words.end(), [&](auto each) { return lower(each) == word; });
  if (found == words.end()) expected(fmt::format("one of {}", fmt::join(words, ", ")));
  return static_cast<std::size_t>(found - words.begin());
}

std::vector<Yaml> Yaml::items() const { return is_list() || is_null() ? node_->items : std::vector{*this}; }

const std::vector<YamlEntry>& Yaml::entries() const {
  if (!is_map() && !is_null()) expected("a map of `key: value` lines");
  return node_->entries;
}

std::optional<Yaml> Yaml::find(std::string_view key) const {
  for (const YamlEntry& entry : entries()) {
    if (entry.key.text() == key) return entry.value;
  }
  return std::nullopt;
}

Yaml Yaml::at(std::string_view key) const {
  const std::optional<Yaml> value = find(key);
  if (!value) fail(fmt::format("{} has no '{}'", path().empty() ? "the file" : path(), key));
  return *value;
}

void Yaml::allow_keys(const std::vector<std::string_view>& keys) const {
  for (const auto& [key, value] : entries()) {
    if (std::find(keys.begin(), keys.end(), key.text()) != keys.end()) continue;
    key.fail(fmt::format("unknown key '{:.{}}'{}; {}", key.text(), kMaxQuoted, path().empty() ? "" : " in " + path(),
                         suggestion(key.text(), keys)));
  }
}

std::string yaml_scalar(const std::string& text) {
  YAML::Emitter emitter;
  emitter << YAML::Flow << YAML::BeginSeq << text << YAML::EndSeq;
  return {emitter.c_str() + 1, emitter.size() - 2};
}

}  // namespace fenceline::input
