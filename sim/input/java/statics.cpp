#include "sim/input/java/translator.h"

// Class initialisation. Most initialisers only fill their own class, so they run as set-up and cost no step. One that
// prints, or shares a variable with the threads, runs where Java runs it: at the first use, under a lock (JLS 12.4.2).
namespace fenceline::input::java {

Object& Translator::mirror_of(const Class& which) {
  Object*& mirror = statics_[&which];
  if (mirror == nullptr) {
    mirror = &heap.allocate(which.library ? Heap::kSystemRegion : 0, &which, library("Class"), which.static_bytes);
    mirror->name = which.name;
    mirror->text = {{"class " + which.full_name()}};
    mirror->bare = true;
    mirror->denotes = &which;
  }
  return *mirror;
}

Object& Translator::statics_of(const Class& which) {
  Object& mirror = mirror_of(which);
  const bool is_first_use = used_classes_.insert(&which).second;
  if (!is_first_use && knowledge_.late_classes.empty()) return mirror;
  if (which.super != nullptr && !which.super->library) statics_of(*which.super);
  if (knowledge_.late_classes.contains(&which)) {
    initialize_on_first_use(which, mirror);
  } else if (is_first_use) {
    initialize_ahead(which);
  }
  return mirror;
}

void Translator::initialize_ahead(const Class& which) {
  if (running_ahead_ == nullptr) made_ahead_.clear();
  made_ahead_.insert(statics_.at(&which));
  const auto ahead = set_for_now(running_ahead_, out().settling ? running_ahead_ : &which);
  const auto initializing = set_for_now(initializing_, initializing_ + 1);
  settle([&] { run_static_initializers(which); });
}

void Translator::initialize_on_first_use(const Class& which, const Object& mirror) {
  if (initializing_late_.contains(&which)) return;
  cannot_run_ahead();
  const Value flag = field_place(Val::of(mirror), *mirror.type.of->field("initialized"), "").touches.front();
  if (out().settling || out().flow.knows(flag, 1)) return;

  initializing_late_.insert(&which);
  const AtExit done([&] { initializing_late_.erase(&which); });
  const auto subject = set_for_now(subject_, which.name + ".class");
  const auto runs_once = set_for_now(kept_loops_, std::vector<const Node*>{});
  const auto outside_constructors = set_for_now(out().site.constructs, false);
  // What an initialiser throws reaches its user as an ExceptionInInitializerError, which other handlers let pass.
  const bool is_handled = handler_of(library("ExceptionInInitializerError")) != nullptr;
  const auto outside_handlers = set_for_now(controls_, controls_);
  std::erase_if(controls_, [](const Control& it) { return it.kind == Control::Kind::Catch; });
  out().branch(out().test_of(call_on(Val::of(mirror), "$beginInitializing", {}, *which.node)), [&] {
    jmm::Body body = out().collect([&] { run_static_initializers(which); });
    jmm::for_each_statement(body, [&](const jmm::Statement& it) {
      if (is_handled && it.kind == jmm::Statement::Kind::Fail)
        refuse({}, "catching what a static initialiser throws is not in the Java that fenceline runs");
    });
    out().append(std::move(body));
    call_on(Val::of(mirror), "$endInitializing", {}, *which.node);
  });
  out().flow.cells[flag] = 1;
}

void Translator::run_static_initializers(const Class& which) {
  const auto inside = set_for_now(frame, Frame{&which});
  const auto depth = set_for_now(depth_, depth_ + 2);
  initialize_fields(which, {}, true);
}

void Translator::cannot_run_ahead() {
  if (running_ahead_ == nullptr) return;
  knowledge_.late_classes.insert(running_ahead_);
  throw Restart{};
}

}  // namespace fenceline::input::java
