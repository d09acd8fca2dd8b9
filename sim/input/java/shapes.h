#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "sim/input/java/java_source.h"

// The three shapes of Java program. Each function drives one pass of the translator.
namespace fenceline::input::java {

/// Its own methods that have this annotation.
std::vector<Method> annotated_methods(const Class& which, std::string_view annotation);

void translate_jcstress(Translator& translator, const Class& test);
/// Turns the test's FORBIDDEN outcomes into expectations.
void read_outcome_annotations(Unit& unit, const Class& test, JavaSource& source);

std::optional<Method> main_of(const Class& which);
void translate_main(Translator& translator, const Class& which);

/// The outcome is each thread's locals and return value, and the fields of the class that some thread writes.
void translate_calls(Translator& translator, const Class& which, const std::vector<std::unique_ptr<const Tree>>& calls);

}  // namespace fenceline::input::java
