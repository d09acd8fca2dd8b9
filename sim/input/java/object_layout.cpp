#include <algorithm>

#include "sim/input/java/classes.h"

// HotSpot's layout since JDK 15, on a 64-bit machine with compressed references.
namespace fenceline::input::java {
namespace {

constexpr int kContendedPadding = 128;
/// Static fields follow the fields of their java.lang.Class object.
constexpr int kMirrorBytes = 112;

using Ranges = std::vector<std::pair<int, int>>;

int align(int offset, int bytes) { return (offset + bytes - 1) / bytes * bytes; }

Type storage_of(const Field& field) {
  if (field.declaration->kind == Syntax::Constant) return {Type::Reference};
  const Node& type = *field.declaration->find(Syntax::Type);
  const bool array = type.find(Syntax::Dimension) != nullptr || field.declarator->find(Syntax::Dimension) != nullptr;
  return {array ? Type::Reference : primitive_named(type.name()).value_or(Type::Reference)};
}

/// Puts primitives, largest first, and then references, each in the first gap that it fits.
void place(std::vector<Field*> fields, Ranges& occupied) {
  const auto rank = [](const Field* field) {
    return storage_of(*field).is_reference() ? 0 : storage_of(*field).bytes();
  };
  std::stable_sort(fields.begin(), fields.end(), [&](const Field* a, const Field* b) { return rank(a) > rank(b); });
  for (Field* field : fields) {
    const int bytes = std::max(1, storage_of(*field).bytes());
    auto next = occupied.begin();
    do {
      field->offset = align((next++)->second, bytes);
    } while (next != occupied.end() && field->offset + bytes > next->first);
    if (std::prev(next)->second == field->offset) {
      std::prev(next)->second += bytes;
    } else {
      occupied.insert(next, {field->offset, field->offset + bytes});
    }
  }
}

void pad(Ranges& occupied) { occupied = {{0, occupied.back().second + kContendedPadding}}; }

}  // namespace

void lay_out(Class& which) {
  std::vector<Field*> statics;
  std::vector<Field*> plain;
  std::vector<std::pair<std::string_view, std::vector<Field*>>> groups;
  for (Field& field : which.fields) {
    const std::vector<const Node*> contended = field.declaration->annotations("Contended");
    if (field.is_static || contended.empty()) {
      (field.is_static ? statics : plain).push_back(&field);  // HotSpot ignores @Contended on a static field
      continue;
    }
    const Node* element = contended.front()->find(Syntax::Element);
    const std::string_view tag = element == nullptr ? "" : element->back().text;
    auto group =
        std::find_if(groups.begin(), groups.end(), [&](const auto& it) { return !tag.empty() && it.first == tag; });
    if (group == groups.end()) group = groups.insert(group, {tag, {}});
    group->second.push_back(&field);
  }

  Ranges& occupied = which.occupied;
  occupied = which.super == nullptr ? Ranges{{0, 0}} : which.super->occupied;  // Object's fields are the header
  const bool whole_class = !which.node->annotations("Contended").empty();
  if (whole_class) pad(occupied);
  place(plain, occupied);
  for (const auto& [tag, fields] : groups) {
    pad(occupied);
    place(fields, occupied);
  }
  if (whole_class || !groups.empty()) pad(occupied);
  which.instance_bytes = align(occupied.back().second, 8);

  Ranges mirror{{0, kMirrorBytes}};
  const auto primitives = std::stable_partition(statics.begin(), statics.end(),
                                                [](const Field* it) { return storage_of(*it).is_reference(); });
  place({statics.begin(), primitives}, mirror);
  place({primitives, statics.end()}, mirror);
  which.static_bytes = align(mirror.back().second, 8);
}

}  // namespace fenceline::input::java
