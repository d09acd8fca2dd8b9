#include <algorithm>
#include <array>

#include "sim/input/java/classes.h"

namespace fenceline::input::java {
namespace {

struct Primitive {
  std::string_view name;
  std::string_view box;
  int bytes;
  isa::Type width;
};

constexpr std::array<Primitive, Type::Null> kPrimitives{{{"void", "Void", 0, isa::Type::I64},
                                                         {"boolean", "Boolean", 1, isa::Type::I32},
                                                         {"byte", "Byte", 1, isa::Type::I8},
                                                         {"short", "Short", 2, isa::Type::I16},
                                                         {"char", "Character", 2, isa::Type::U16},
                                                         {"int", "Integer", 4, isa::Type::I32},
                                                         {"long", "Long", 8, isa::Type::I64},
                                                         {"float", "Float", 4, isa::Type::I64},
                                                         {"double", "Double", 8, isa::Type::I64}}};

}  // namespace

bool Type::is(std::string_view library_class) const {
  return of != nullptr && of->library && of->name == library_class;
}

isa::Type Type::width() const { return is_reference() ? isa::Type::I64 : kPrimitives.at(kind).width; }

int Type::bytes() const { return is_reference() ? 4 : kPrimitives.at(kind).bytes; }

std::string Type::name() const {
  if (kind == Array) return arguments.front().name() + "[]";
  if (kind == Reference) return of == nullptr ? "lambda" : of->name;
  return kind == Null ? "null" : std::string(kPrimitives.at(kind).name);
}

std::optional<Type::Kind> primitive_named(std::string_view name) {
  for (std::size_t i = 0; i < kPrimitives.size(); ++i) {
    if (kPrimitives.at(i).name == name) return static_cast<Type::Kind>(i);
  }
  return std::nullopt;
}

std::optional<Type::Kind> primitive_of_box(const Type& type) {
  for (std::size_t i = Type::Boolean; i < kPrimitives.size(); ++i) {
    if (type.is(kPrimitives.at(i).box)) return static_cast<Type::Kind>(i);
  }
  return std::nullopt;
}

std::string_view box_name(Type::Kind kind) { return kPrimitives.at(kind).box; }

std::string Class::full_name() const {
  return (library ? "java.lang." : outer != nullptr ? outer->full_name() + "$" : "") + name;
}

bool Class::extends(const Class* other) const {
  return this == other ||
         std::any_of(parents.begin(), parents.end(), [other](const auto& each) { return each.first->extends(other); });
}

const Field* Class::field(std::string_view wanted) const {
  if (const auto own = fields_by_name.find(wanted); own != fields_by_name.end()) return own->second;
  for (const auto& [parent, type] : parents) {
    const Field* found = parent->field(wanted);
    // The library's private fields must not hide the user's names.
    if (found != nullptr && (library || !found->owner->library || !found->declaration->has_modifier("private"))) {
      return found;
    }
  }
  return nullptr;
}

std::vector<Method> Class::methods(std::string_view wanted) const {
  std::vector<Method> found;
  for (auto [each, last] = methods_by_name.equal_range(wanted); each != last; ++each)
    found.push_back({each->second, this});
  for (const auto& [parent, type] : parents) {
    const std::vector<Method> inherited = parent->methods(wanted);
    found.insert(found.end(), inherited.begin(), inherited.end());
  }
  return found;
}

}  // namespace fenceline::input::java
