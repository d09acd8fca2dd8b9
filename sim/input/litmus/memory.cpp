#include "sim/input/litmus/memory.h"

#include <fmt/core.h>

#include "models/isa/evaluate.h"
#include "sim/input/litmus/architecture.h"

namespace fenceline::input::litmus {
namespace {

using isa::Type;

// Addresses fit a 32-bit register, and are no numbers that a test would use. The stride spreads them over the sets.
constexpr isa::Value kFirstAddress = 0x5a3c0000;
constexpr isa::Value kStride = 4096 + 256;
constexpr isa::Value kMaxElements = 256;
constexpr std::size_t kMaxLocations = 4096;

constexpr std::pair<std::string_view, DataType> kTypes[] = {
    {"int", {Type::I32}},      {"uint64_t", {Type::I64, true}},  {"int64_t", {Type::I64}},
    {"int32_t", {Type::I32}},  {"uint32_t", {Type::U32}},        {"int16_t", {Type::I16}},
    {"uint16_t", {Type::U16}}, {"int8_t", {Type::I8}},           {"uint8_t", {Type::U8}},
    {"long", {Type::I32}},     {"short", {Type::I16}},           {"char", {Type::I8}},
    {"intptr_t", {Type::I64}}, {"uintptr_t", {Type::I64, true}}, {"atomic_t", {Type::U32}},
};

}  // namespace

DataType type_of(const Declaration& declaration, const Listing& listing) {
  if (declaration.pointer) return {Type::I64, true};
  if (declaration.type.empty()) return {};
  if (const auto type = look_up(kTypes, declaration.type)) return *type;
  listing.fail(declaration.type, fmt::format("the type `{}` is not supported", declaration.type));
}

const Memory::Symbol* Memory::find(std::string_view name) const {
  for (const Symbol& each : symbols_) {
    if (each.name == name) return &each;
  }
  return nullptr;
}

Memory::Symbol& Memory::add(Symbol symbol, std::string_view at, const Listing& listing) {
  if (locations.size() + symbol.elements > kMaxLocations) {
    listing.fail(at, fmt::format("more locations than the limit of {}", kMaxLocations));
  }
  if (locations.empty()) locations.reserve(6);
  symbol.first = static_cast<isa::LocationId>(locations.size());
  Symbol& added = symbols_.emplace_back(std::move(symbol));
  for (int element = 0; element < added.elements; ++element) {
    locations.push_back(
        {added.is_array ? fmt::format("{}[{}]", added.name, element) : added.name, address_of(added, element)});
  }
  return added;
}

const Memory::Symbol& Memory::declare(const Declaration& declaration, const Listing& listing) {
  const auto& [name, thread, length] = declaration.place;
  const DataType type = type_of(declaration, listing);
  if (length && (declaration.type.empty() || *length < 1 || *length > kMaxElements)) {
    listing.fail(name,
                 fmt::format("an array needs a type and 1 to {} elements, as in `int t[2] = {{1, 2}}`", kMaxElements));
  }
  const Symbol* known = find(name);
  if (known == nullptr) {
    return add({std::string(name), 0, type, static_cast<int>(length.value_or(1)), length.has_value()}, name, listing);
  }
  if (length || known->is_array) listing.fail(name, fmt::format("`{}` is declared twice", name));
  if (declaration.pointer || !declaration.type.empty()) symbols_[known - symbols_.data()].type = type;
  return *known;
}

const Memory::Symbol& Memory::symbol(std::string_view name, const Listing& listing) {
  const Symbol* known = find(name);
  return known != nullptr ? *known : add({std::string(name)}, name, listing);
}

isa::Value Memory::address_of(const Symbol& symbol, isa::Value element) const {
  const isa::Value offset =
      isa::evaluate(isa::Function::Multiply, Type::I32, element, isa::bits_of(symbol.type.type) / 8);
  return kFirstAddress + (&symbol - symbols_.data()) * kStride + offset;
}

isa::Value Memory::value_of(const Datum& datum, const Listing& listing) {
  return datum.symbol.empty() ? datum.number : address_of(symbol(datum.symbol, listing), datum.number);
}

std::pair<const Memory::Symbol*, isa::Value> Memory::pointee(isa::Value value) const {
  if (value < kFirstAddress || value >= kFirstAddress + std::ssize(symbols_) * kStride) return {};
  return {&symbols_[(value - kFirstAddress) / kStride], (value - kFirstAddress) % kStride};
}

}  // namespace fenceline::input::litmus
