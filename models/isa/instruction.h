#pragma once

#include <cstdint>

namespace fenceline::isa {

using Value = std::int64_t;
using Register = std::uint16_t;
using Pc = std::uint32_t;

inline constexpr Register kNoRegister = 0xffff;

/// A register or, when there is none, a constant.
struct Operand {
  Register reg = kNoRegister;
  Value constant = 0;

  static constexpr Operand of_register(Register reg) { return {reg, 0}; }
  static constexpr Operand of_constant(Value value) { return {kNoRegister, value}; }
  constexpr bool is_register() const { return reg != kNoRegister; }
  bool operator==(const Operand&) const = default;
};

/// `at` is the location whose address is `base + index`. Any `dst` may be kNoRegister.
enum class Op : std::uint8_t {
  Compute,             ///< dst = function(a, b)
  Select,              ///< dst = base != 0 ? a : b. The condition is guessed, not waited for (Arm's CSEL).
  Branch,              ///< go to target if function(a, b) != 0
  Load,                ///< dst = at
  Store,               ///< at = a
  LoadLinked,          ///< dst = at, and reserve it
  StoreConditional,    ///< if still reserved, at = a and dst = 0; else dst = 1
  Atomic,              ///< dst = at, and at = function(at, a); Function::Second swaps
  CompareAndSwap,      ///< dst = at, and at = a if it held b
  Fence,               ///< orders the `pairs` of accesses around it
  InstructionBarrier,  ///< later accesses wait for earlier branches and addresses (Arm's ISB)
  Delay,               ///< takes a.constant cycles and orders nothing; with 0 it is a no-op
  Fail,                ///< ends the thread in an error, which the origin's spelling describes
};

enum class Function : std::uint8_t {
  First,
  Second,
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  And,
  AndNot,
  Or,
  Xor,
  ShiftLeft,
  ShiftRight,
  ShiftRightUnsigned,
  Min,
  Max,
  MinUnsigned,
  MaxUnsigned,
  Equal,
  NotEqual,
  Less,
  LessEqual,
  Greater,
  GreaterEqual,
  LessUnsigned,
  GreaterEqualUnsigned,
  // The rest work on the bits of IEEE doubles.
  FloatAdd,
  FloatSubtract,
  FloatMultiply,
  FloatDivide,
  FloatRemainder,
  FloatEqual,
  FloatLess,
  FloatLessEqual,
  RoundToSingle,  ///< a, to the nearest `float`
  ToFloat,        ///< the integer a
  ToInteger,      ///< a, towards zero and held within the type's range; NaN gives 0
};

/// The width of an operation. Operands are cut to it, and the result is extended from it to 64 bits as named.
enum class Type : std::uint8_t { I8, U8, I16, U16, I32, U32, I64 };

/// The pairs of an earlier and a later access that a fence keeps in order, as bits.
using Pairs = std::uint8_t;
inline constexpr Pairs kLoadLoad = 1;
inline constexpr Pairs kLoadStore = 2;
inline constexpr Pairs kStoreLoad = 4;
inline constexpr Pairs kStoreStore = 8;
inline constexpr Pairs kAllPairs = 15;

/// A set of locations that may hold too many: location i is bit i % 64, unless Program::bit_of says otherwise.
using LocationSet = std::uint64_t;
inline constexpr LocationSet kAnyLocation = ~LocationSet{0};
constexpr LocationSet location_bit(std::uint32_t location) { return LocationSet{1} << (location % 64); }

struct Instruction {
  Op op = Op::Delay;
  Function function = Function::First;
  Type type = Type::I64;
  Pairs pairs = 0;
  bool acquire = false;    ///< later accesses wait for this one
  bool release = false;    ///< this access waits for earlier ones
  bool strong = false;     ///< RCsc: a strong acquire waits for an earlier strong release (LDAR, but not LDAPR)
  bool no_return = false;  ///< an Arm atomic into the zero register, whose read neither acquires nor counts as a load
  bool blocks = false;     ///< an access in a wait for a monitor or thread: waiting for ever is DEADLOCK, not STALE
  Register dst = kNoRegister;
  Pc target = 0;  ///< the code's length ends the thread
  Operand a, b;
  Operand base, index;
  LocationSet may_touch = kAnyLocation;  ///< what the front end knows of a computed address; it speeds up the search

  constexpr bool is_read_modify_write() const { return op == Op::Atomic || op == Op::CompareAndSwap; }
  constexpr bool reads() const { return op == Op::Load || op == Op::LoadLinked || is_read_modify_write(); }
  constexpr bool writes() const { return op == Op::Store || op == Op::StoreConditional || is_read_modify_write(); }
  bool operator==(const Instruction&) const = default;
};

}  // namespace fenceline::isa
