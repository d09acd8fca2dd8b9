#include <fmt/core.h>

#include <bit>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/locale/encoding_utf.hpp>
#include <charconv>

#include "sim/input/java/translator.h"

namespace fenceline::input::java {
namespace {

/// The value of a numeric literal, if it is one that its type can hold.
std::optional<Val> number(std::string digits) {
  std::erase(digits, '_');
  boost::to_lower(digits);
  const int base = digits.starts_with("0x") ? 16 : digits.starts_with("0b") ? 2 : digits.starts_with('0') ? 8 : 10;
  if (base != 16 && digits.find_first_of(".efd") != std::string::npos) {
    const bool single = digits.ends_with('f');
    if (single || digits.ends_with('d')) digits.pop_back();
    double value = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (error != std::errc() || *end != 0) return std::nullopt;
    return Val::constant({single ? Type::Float : Type::Double},
                         std::bit_cast<Value>(single ? static_cast<float>(value) : value));
  }
  const bool wide = digits.ends_with('l');
  if (wide) digits.pop_back();
  std::uint64_t value = 0;
  const auto [end, error] =
      std::from_chars(&digits[base == 16 || base == 2 ? 2 : 0], digits.data() + digits.size(), value, base);
  const std::uint64_t all = wide ? UINT64_MAX : UINT32_MAX;
  if (error != std::errc() || *end != 0 || value > (base == 10 ? all / 2 + 1 : all)) return std::nullopt;
  return Val::constant({wide ? Type::Long : Type::Int},
                       wide ? static_cast<Value>(value) : static_cast<std::int32_t>(value));
}

}  // namespace

Val Translator::literal(const Node& node) {
  switch (node.kind) {
    case Syntax::Keyword:
      return Val::constant({node.text == "null" ? Type::Null : Type::Boolean}, node.text == "true" ? 1 : 0);
    case Syntax::String: return string(unquote(node.text));
    case Syntax::Character:
      if (const auto units = boost::locale::conv::utf_to_utf<char16_t>(unquote(node.text)); units.size() == 1) {
        return Val::constant({Type::Char}, units.front());
      }
      refuse(node, fmt::format("{} is not one character", node.text));
    case Syntax::Number:
      if (const auto value = number(std::string(node.text))) return *value;
      refuse(node, fmt::format("`{}` is no number, or too large for its type", node.text));
    default: refuse(node, fmt::format("`{}` has no value here", one_line(node.text)));
  }
}

}  // namespace fenceline::input::java
