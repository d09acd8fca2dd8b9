#pragma once

#include <optional>
#include <string>

#include "models/jmm/target.h"
#include "sim/input/yaml.h"

namespace fenceline::input {

/// Applies one file's `lowering` section to what the machine that it extends has. A key given replaces the old whole.
void read_lowering(const Yaml& section, jmm::Target& target);

/// Where a file's `rules` take away an order that made a barrier free, gives that barrier an instruction, unless the
/// file's own `lowering` section speaks of it.
void make_up_for(const Yaml& rules, const std::optional<Yaml>& section, jmm::Target& target);

/// The section's lines, indented to stand under `lowering:`.
std::string lowering_yaml(const jmm::Target& target);

}  // namespace fenceline::input
