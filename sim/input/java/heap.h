#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "models/jmm/program.h"
#include "sim/input/java/classes.h"
#include "sim/input/java/outcome_text.h"

namespace fenceline::input::java {

using isa::Operand;
using isa::Register;
using isa::Value;

struct Object;

/// A local that a lambda or an inner class uses: a constant, or a hidden final field of its object.
struct Capture {
  Type type;
  std::optional<Value> constant;
  int offset = 0;
  bool operator==(const Capture&) const = default;
};

inline constexpr int kCaptureBytes = 8;

/// What one `new`, lambda, class or string of the program is at run time. Every object has its address before the
/// program runs, and a reference is that address.
struct Object {
  Value address = 0;
  Type type;
  int bytes = 0;
  std::string name;                ///< of the field or local that first held it
  const Object* holder = nullptr;  ///< the library object that it is part of
  bool named_by_field = false;
  bool bare = false;  ///< its fields go by their own names, as a test's and static ones do

  // An array.
  Value length = 0;
  int first = kArrayHeaderBytes;
  int stride = 0;
  jmm::Mode element_mode = jmm::Mode::Plain;

  // A lambda, a method reference, or an instance of an inner class.
  const Node* function = nullptr;
  const Class* context = nullptr;  ///< where `function` stands
  Bindings bindings;
  std::map<std::string_view, Capture> captures;
  bool is_thread_body = false;  ///< it was given straight to `new Thread`, so no variable holds it

  const Class* denotes = nullptr;  ///< of a Class object; of a method reference, the class before its `::`
  const Field* handles = nullptr;  ///< of a VarHandle; none for array elements
  std::vector<Piece> text;         ///< how it prints, if not by its name
  bool held = false;               ///< whether a field or a local has held it

  // A thread.
  bool started = false;
  bool at_once = false;  ///< it starts before anything has happened, so it need not wait
  bool joined = false;
  bool contested = false;  ///< only the run tells which call of `start` comes first

  /// Its text, if that is known before the program runs.
  std::optional<std::string> literal() const;
};

/// One variable in memory.
struct Cell {
  static constexpr int kNobody = -1;
  static constexpr int kMany = -2;

  const Object* object = nullptr;
  std::string name;   ///< `value`, or `[3]`
  std::string field;  ///< `Box.value`
  Type type;
  bool placed = false;

  // What holds of every pass so far. A pass that relied on one of these is repeated if it changes.
  int writer = kNobody;  ///< the thread that writes it after set-up
  int user = kNobody;    ///< the thread that accesses it

  // Of this pass.
  Value initial = 0;
  std::optional<Value> frozen;  ///< the constant that a constructor put in this final field
  bool relied_on = false;
  bool used = false;
};

/// The objects and variables of a program. Translation makes several passes, since what one thread may assume depends
/// on what later ones do; the heap lasts from pass to pass, and says when a pass assumed too much.
class Heap {
 public:
  /// Threads allocate side by side in regions of their own, as in HotSpot's buffers.
  static constexpr int kSystemRegion = 70;

  void begin_pass();
  bool needs_another_pass() const { return stale_; }
  /// Records that something about an object has changed.
  void object_changed() { stale_ = stale_ || searched_; }
  /// Sets a fact that an earlier thread may have gone by.
  void establish(bool& fact);

  /// The object that this run of `site` makes in this region: the same one in every pass.
  Object& allocate(int region, const void* site, const Type& type, int bytes);
  /// The string that has this text.
  Object& intern(const std::string& text, const Type& string);
  /// An object at an address of the caller's choice.
  Object& place(Value address, const Type& type);
  Object* at(Value address);
  /// Every object that `test` accepts.
  template <typename Test>
  std::vector<Object*> search(const Test& test) {
    searched_ = true;
    std::vector<Object*> found;
    for (auto& [address, object] : objects_) {
      if (test(object)) found.push_back(&object);
    }
    return found;
  }

  Cell& cell(Value address) { return cells_[address]; }
  /// Records an access after set-up. `thread` is kMany for a write that cannot be followed.
  void touch(Value address, int thread, bool writes);

  /// Puts the cells that are used, and the objects' names, into the program.
  void describe(jmm::Program& program, OutcomeText& text) const;

 private:
  using Key = std::tuple<int, const void*, int, int>;  // region, site, how often it has run, bytes

  std::map<Value, Object> objects_;
  std::map<Value, Cell> cells_;
  std::map<Key, Object*> allocated_;
  std::map<std::string, Object*> strings_;
  std::map<int, Value> tops_;
  std::map<std::pair<int, const void*>, int> runs_;
  bool searched_ = false;
  bool stale_ = false;
};

}  // namespace fenceline::input::java
