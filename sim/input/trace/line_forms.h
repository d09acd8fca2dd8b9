#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

#include "sim/input/trace/words.h"

// One line of a trace file.
namespace fenceline::input::trace {

enum class Form : std::uint8_t { Unknown, CoreColumn, OneCore, Lackey };

struct Entry {
  std::uint64_t number = 0;  ///< an address, or cycles
  std::uint64_t core = 0;
  Operation operation = Operation::Read;
};

struct Parsed {
  Form form = Form::Unknown;  ///< also of a blank line or a comment
  Entry entry;
  std::string fault;
  bool may_be_title = false;  ///< it has a fault, and does not look like an access at all
};

/// Reads any line, without its newline.
Parsed parse_line(std::string_view line);

/// Nearly all of a run's time goes into reading, so lines that are spelt as courses' tools spell them take a short cut.
/// Each function here returns the end of what it took, or null to leave the line to `parse_line`; and looks up to 32
/// bytes ahead.
namespace quick {

/// Up to eight digits at once, with no branch on how many there are.
inline int eight_digits(const char* at, std::uint64_t& value) {
  constexpr std::uint64_t kEach = 0x0101010101010101;
  std::uint64_t text = 0;
  std::memcpy(&text, at, sizeof text);
  if constexpr (std::endian::native == std::endian::big) text = __builtin_bswap64(text);
  const auto within = [](std::uint64_t bytes, unsigned first, unsigned last) {
    return (bytes + (0x80 - first) * kEach) & ~(bytes + (0x7f - last) * kEach);
  };
  const std::uint64_t ascii = text & 0x7f * kEach;
  const std::uint64_t digits = (within(ascii, '0', '9') | within(ascii | 0x20 * kEach, 'a', 'f')) & ~text;
  const int count = std::countr_zero(~digits & 0x80 * kEach) / 8;
  std::uint64_t bits = __builtin_bswap64((text & 0x0f * kEach) + (text >> 6 & kEach) * 9) & 0x0f * kEach;
  bits = (bits | bits >> 4) & 0x00ff00ff00ff00ff;
  bits = (bits | bits >> 8) & 0x0000ffff0000ffff;
  bits = (bits | bits >> 16) & 0xffffffff;
  value = value << (4 * count) | bits >> (32 - 4 * count);
  return count;
}

inline const char* hex(const char* at, std::uint64_t& value) {
  value = 0;
  const int count = eight_digits(at, value);
  if (count == 0) return nullptr;
  at += count;
  return *at < '0' ? at : at + eight_digits(at, value);
}

inline const char* line_end(const char* at) {
  if (at == nullptr) return nullptr;
  if (*at == '\n') [[likely]]
    return at + 1;
  while (*at == ' ' || *at == '\t' || *at == '\r') ++at;
  return *at == '\n' ? at + 1 : nullptr;
}

inline const char* after_prefix(const char* at) {
  if ((at[1] | 0x20) != 'x' || *at != '0') return at;
  for (at += 2; *at == ' ';) ++at;
  return at;
}

inline constexpr auto kNoOperation = static_cast<Operation>(0xff);
using Letters = std::array<Operation, 256>;

/// From the letters for a read, a write and so on, in the order of Operation.
constexpr Letters letters(std::initializer_list<std::string_view> spellings) {
  Letters table{};
  table.fill(kNoOperation);
  for (std::uint8_t operation = 0; const std::string_view each : spellings) {
    for (const char letter : each) table.at(static_cast<unsigned char>(letter)) = static_cast<Operation>(operation);
    ++operation;
  }
  return table;
}

/// What stands between two columns.
inline const char* gap(const char* at) {
  if (*at == ' ' && at[1] > ',') [[likely]]
    return at + 1;
  const char* const start = at;
  while (*at == ' ' || *at == '\t' || *at == ',') ++at;
  return at == start ? nullptr : at;
}

/// A letter and a gap.
inline const char* operation(const char* at, const Letters& table, Entry& entry) {
  entry.operation = table[static_cast<unsigned char>(*at)];
  return entry.operation == kNoOperation ? nullptr : gap(at + 1);
}

inline bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

template <Form kForm>
const char* line(const char* at, Entry& entry) {
  if constexpr (kForm == Form::CoreColumn) {
    static constexpr Letters kLetters = letters({"rR", "wW", "", "", "c"});
    if (!is_digit(*at) && ((*at | 0x20) != 'p' || !is_digit(*++at))) return nullptr;
    entry.core = static_cast<std::uint64_t>(*at++ - '0');
    if (is_digit(*at)) entry.core = entry.core * 10 + static_cast<std::uint64_t>(*at++ - '0');
    if ((at = gap(at)) == nullptr || (at = operation(at, kLetters, entry)) == nullptr) return nullptr;
    return line_end(hex(after_prefix(at), entry.number));
  } else if constexpr (kForm == Form::OneCore) {
    static constexpr Letters kLetters = letters({"rR0lL", "wW1sS", "", "", "2c"});
    const char* const number = operation(at, kLetters, entry);
    if (number == nullptr) return nullptr;
    const char* const digits = after_prefix(number);
    return digits == number && *at == '2' ? nullptr : line_end(hex(digits, entry.number));
  } else if constexpr (kForm == Form::Lackey) {
    static constexpr Letters kLetters = letters({"L", "S", "M"});
    entry.operation = Operation::Fetch;
    if (std::memcmp(at, "I  ", 3) != 0 && !(*at == ' ' && operation(at + 1, kLetters, entry) == at + 3)) return nullptr;
    at = hex(at + 3, entry.number);
    if (at == nullptr || *at != ',' || !is_digit(at[1])) return nullptr;
    return line_end(at + (is_digit(at[2]) ? 3 : 2));
  } else {
    return nullptr;
  }
}

}  // namespace quick
}  // namespace fenceline::input::trace
