#include "models/jmm/jit/jit.h"

#include <algorithm>
#include <array>
#include <limits>
#include <set>
#include <utility>

#include "models/jmm/check/judgement.h"
#include "models/jmm/jit/ceiling.h"
#include "models/jmm/jit/rewriter.h"
#include "models/jmm/steps.h"

namespace fenceline::jmm {
namespace {

using Kind = Statement::Kind;

/// Statements of one thread, in all its versions together. A long thread gets fewer versions.
constexpr std::size_t kMaxStatements = 40000;

/// What tells versions apart: the order of all that another thread could notice, and where reads get their values.
using Shape = std::vector<std::pair<const Site*, int>>;

void add_shape(const Body& body, const jit::Races& races, Shape& shape) {
  for (const Statement& it : body) {
    if (it.kind == Kind::Compute || it.kind == Kind::Delay || (is_plain(it.mode) && !races.is_racy(it))) continue;
    shape.emplace_back(it.site.get(), 2 * static_cast<int>(it.kind) + (it.a.is_register() ? 1 : 0));
    if (it.body.empty() && it.otherwise.empty()) continue;
    for (const Body* part : {&it.body, &it.otherwise}) {
      add_shape(*part, races, shape);
      shape.emplace_back(nullptr, 0);
    }
  }
}

/// Applies rewrites breadth first. Returns whether none is left to apply.
bool add_versions(const jit::Analysis& analysis, const std::vector<Register>& observed, std::vector<Version>& found) {
  std::size_t length = 1;
  for_each_statement(found.front().thread.body, [&](const Statement&) { ++length; });
  const std::size_t most = std::clamp<std::size_t>(kMaxStatements / length, 4, Jit::kMaxVersions);
  std::vector<jit::Reuses> reuses(1);
  std::set<std::pair<Shape, jit::Reuses>> seen;
  const auto is_new = [&](const Body& body, const jit::Reuses& reused) {
    Shape shape;
    add_shape(body, analysis.races, shape);
    return seen.emplace(std::move(shape), reused).second;
  };
  is_new(found.front().thread.body, {});

  bool full = false;
  for (std::size_t next = 0; next < found.size() && !full; ++next) {
    jit::Rewriter rewriter(analysis, found[next].thread, [&](const Thread& thread, jit::Change change) {
      change.reuses.insert(reuses[next].begin(), reuses[next].end());
      if (!is_new(thread.body, change.reuses)) return true;
      full = found.size() == most;
      if (full) return false;
      Version version{thread, found[next].rewrites};
      version.rewrites.insert(version.rewrites.end(), change.rewrites.begin(), change.rewrites.end());
      drop_unused_computations(version.thread, observed);
      found.push_back(std::move(version));
      reuses.push_back(std::move(change.reuses));
      return true;
    });
    // Folding only takes constraints away, so whatever could follow without it can follow it. The thread as written
    // is spared that, so that no explanation names a fold that it can do without.
    if (rewriter.fold() && next > 0) continue;
    rewriter.hoist_reads();
    rewriter.move_accesses();
    rewriter.reuse_values(Kind::Write);
    rewriter.reuse_values(Kind::Read);
  }
  std::stable_sort(found.begin(), found.end(),
                   [](const Version& a, const Version& b) { return a.rewrites.size() < b.rewrites.size(); });
  return !full;
}

/// Then every outcome is an interleaving's, whatever the compiler does (JLS 17.4.5).
bool is_correctly_synchronized(const Program& program) {
  constexpr std::size_t kMostStates = 50'000;
  const check::Judgement judgement = check::judge(
      actions_of(program),
      {.id_of = [](const isa::Outcome&) { return std::string(); }, .races_only = true, .max_states = kMostStates});
  return judgement.race_free == check::Answer::Yes && !judgement.outside;
}

}  // namespace

std::string_view Rewrite::name() const {
  constexpr std::array kNames{"reordering",
                              "redundant read elimination",
                              "forwarding a write to a read",
                              "hoisting out of a loop",
                              "speculating a read",
                              "folding a branch",
                              "folding a value",
                              "moving into a monitor",
                              "early publication"};
  return kNames.at(static_cast<std::size_t>(kind));
}

Jit::Jit(const Program& program) : program_(program) {
  for (const Thread& thread : program.threads) versions_.push_back({{thread, {}}});
  const jit::Races races(program);
  if (!races.any()) return;
  const jit::Values values(program);
  for (std::size_t i = 0; i < versions_.size(); ++i) {
    const std::vector<Register> observed = observed_registers(program, i);
    drop_unused_computations(versions_[i].front().thread, observed);
    has_all_versions_ = add_versions({program, races, values}, observed, versions_[i]) && has_all_versions_;
  }
  // Asking costs more than trying a few compilations.
  constexpr std::size_t kFewVersions = 6;
  const auto has_many = [](const std::vector<Version>& all) { return all.size() > kFewVersions; };
  if (std::none_of(versions_.begin(), versions_.end(), has_many) || !is_correctly_synchronized(program)) return;
  for (std::vector<Version>& all : versions_) all.resize(1);
  has_all_versions_ = true;
}

double Jit::count() const {
  double count = has_all_versions_ ? 1 : std::numeric_limits<double>::infinity();
  for (const std::vector<Version>& all : versions_) count *= static_cast<double>(all.size());
  return count;
}

const std::optional<std::vector<isa::Outcome>>& Jit::ceiling() const {
  if (!std::exchange(has_sought_ceiling_, true)) ceiling_ = jit::ceiling_of(program_);
  return ceiling_;
}

bool Jit::for_each_compilation(const std::function<bool(const Compilation&)>& visit) const {
  std::vector<std::size_t> most(versions_.size() + 1);  // rewrites, in the threads from this one on
  for (std::size_t i = versions_.size(); i-- > 0;) most[i] = most[i + 1] + versions_[i].back().rewrites.size();
  Compilation chosen(versions_.size());
  const std::function<bool(std::size_t, std::size_t)> choose = [&](std::size_t thread, std::size_t rewrites) {
    if (rewrites > most[thread]) return true;
    if (thread == versions_.size()) return visit(chosen);
    for (std::size_t i = 0; i < versions_[thread].size(); ++i) {
      chosen[thread] = i;
      const std::size_t own = versions_[thread][i].rewrites.size();
      if (own <= rewrites && !choose(thread + 1, rewrites - own)) return false;
    }
    return true;
  };
  for (std::size_t rewrites = 1; rewrites <= most.front(); ++rewrites) {
    if (!choose(0, rewrites)) return false;
  }
  return has_all_versions_;
}

}  // namespace fenceline::jmm
