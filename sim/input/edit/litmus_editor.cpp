#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <map>

#include "sim/input/edit/barriers.h"
#include "sim/input/edit/ordered_forms.h"
#include "sim/input/litmus/architecture.h"

namespace fenceline::input {
namespace {

using isa::kAllPairs;
using isa::kLoadLoad;
using isa::kLoadStore;
using isa::kStoreLoad;
using isa::kStoreStore;
using litmus::Statement;

// The full barrier comes first.
constexpr Barrier kArmFences[] = {{"dmb sy", kAllPairs}, {"dmb ld", kLoadLoad | kLoadStore}, {"dmb st", kStoreStore}};
constexpr Barrier kX86Fences[] = {{"mfence", kAllPairs}, {"lfence", kLoadLoad | kLoadStore}, {"sfence", kStoreStore}};
constexpr Barrier kRiscVFences[] = {
    {"fence rw,rw", kAllPairs},
    {"fence r,r", kLoadLoad},
    {"fence r,w", kLoadStore},
    {"fence w,r", kStoreLoad},
    {"fence w,w", kStoreStore},
    {"fence r,rw", kLoadLoad | kLoadStore},
    {"fence w,rw", kStoreLoad | kStoreStore},
    {"fence rw,r", kLoadLoad | kStoreLoad},
    {"fence rw,w", kLoadStore | kStoreStore},
    {"fence.tso", kLoadLoad | kLoadStore | kStoreStore},
};

std::span<const Barrier> fences_of(const litmus::Architecture& architecture) {
  if (&architecture == &litmus::kAArch64) return kArmFences;
  if (&architecture == &litmus::kRiscV) return kRiscVFences;
  return kX86Fences;
}

std::string in_case_of(std::string_view model, const std::string& text) {
  return model.front() >= 'a' ? text : boost::to_upper_copy(text);
}

/// A change's edit of no length, at a cell, holds lines that go above that cell. `edits_for` makes rows of them.
class LitmusEditor final : public Editor {
 public:
  LitmusEditor(const Source& source, isa::Pairs reordered)
      : reordered_(reordered),
        text_(source.text.contents),
        listing_(source.text),
        architecture_(litmus::architecture_of(listing_)),
        test_(litmus::parse_test(listing_)) {
    const auto program = source.compile({}, {});
    for (std::size_t column = 0; column < test_.threads; ++column) {
      const Paths paths(program->threads[column]);
      for (std::size_t cell = column + test_.threads; cell < test_.cells.size(); cell += test_.threads) {
        add_cell(test_.cells[cell], program->threads[column], paths);
      }
    }
  }

  std::vector<Edit> edits_for(const Changes& changes) const override {
    Change merged;
    // The new rows' cells, by the first cell of the row below, and then from the top.
    std::map<std::pair<std::size_t, int>, std::vector<std::string>> rows;
    for (Edit& edit : Editor::edits_for(changes)) {
      if (edit.length > 0) {
        merged.edits.push_back(std::move(edit));
        continue;
      }
      const auto is_before = [&](const litmus::Cell& each) { return listing_.offset_of(each.text) < edit.offset; };
      const std::size_t cell =
          std::partition_point(test_.cells.begin(), test_.cells.end(), is_before) - test_.cells.begin();
      const std::size_t column = cell % test_.threads;
      int depth = 0;
      for (std::size_t from = 0, to = 0; to != std::string::npos; from = to + 1) {
        to = edit.text.find('\n', from);
        rows.try_emplace({cell - column, depth++}, test_.threads).first->second[column] =
            edit.text.substr(from, to - from);
      }
    }
    for (const auto& [key, texts] : rows) merged.edits.push_back(new_row(key.first, texts));
    return Editor::edits_for({&merged});
  }

  std::unique_ptr<Source> read(Text text) const override { return read_litmus(std::move(text)); }

 private:
  void add_cell(const litmus::Cell& cell, const isa::Thread& thread, const Paths& paths) {
    const Statement statement = litmus::parse_statement(listing_, cell.text);
    if (statement.mnemonic.empty()) return;
    const std::string spelling = litmus::single_spaced(statement.text);
    const auto origin = std::find_if(thread.origins.begin(), thread.origins.end(), [&](const isa::Origin& each) {
      return each.line == cell.line && each.spelling == spelling;
    });
    const auto pc = static_cast<isa::Pc>(origin - thread.origins.begin());
    const isa::Instruction& instruction = thread.code.at(pc);
    if (instruction.op == isa::Op::Fence || instruction.op == isa::Op::InstructionBarrier) {
      removals.push_back({cell.line, fmt::format("{}: `{}`", thread.name, spelling), {blanking(statement.text)}});
    }
    if (!instruction.reads() && !instruction.writes()) return;
    add_fences(cell, statement, thread.name, paths.pairs_across(pc));
    add_ordered_forms(cell, statement, thread.name, instruction);
  }

  // Right before an access, and after its labels, a fence lies on every path to it.
  void add_fences(const litmus::Cell& cell, const Statement& statement, const std::string& thread, isa::Pairs pairs) {
    if (pairs == 0) return;
    const auto insert = [&](const Spellings& fences) {
      const auto joined = [&](std::string_view by) {
        return in_case_of(statement.text, fmt::to_string(fmt::join(fences, by)));
      };
      const std::string_view labels(cell.text.begin(), statement.text.begin());
      Change change{
          cell.line,
          fmt::format("{}: add `{}` before `{}`", thread, joined("; "), litmus::single_spaced(statement.text)),
          {{listing_.offset_of(cell.text), 0, std::string(labels) + joined("\n")}}};
      if (!labels.empty()) change.edits.push_back(blanking(labels));
      return change;
    };
    if ((pairs & reordered_) != 0)
      places.push_back(barrier_remedies(fences_of(architecture_), pairs & reordered_, insert));
    full_barriers.push_back(insert({fences_of(architecture_).front().spelling}));
  }

  void add_ordered_forms(const litmus::Cell& cell, const Statement& statement, const std::string& thread,
                         const isa::Instruction& access) {
    Remedies remedies(1);
    for (const OrderedForm& form : ordered_forms(architecture_, statement, access)) {
      const std::string mnemonic = in_case_of(statement.mnemonic, form.mnemonic);
      Change change{cell.line,
                    fmt::format("{}: use `{}` in `{}`", thread, mnemonic, litmus::single_spaced(statement.text)),
                    {{listing_.offset_of(statement.mnemonic), statement.mnemonic.size(), mnemonic}}};
      // The longer mnemonic takes its room from the blanks that end the cell, to keep the columns straight.
      const std::size_t end = listing_.offset_of(cell.text) + cell.text.size();
      const std::size_t spare = text_.find_first_not_of(' ', end) - end;
      const std::size_t taken = std::min(spare, mnemonic.size() - std::min(mnemonic.size(), statement.mnemonic.size()));
      if (taken > 0) change.edits.push_back({end, taken, ""});
      remedies.push_back({form.effects, form.weight, std::move(change)});
    }
    if (remedies.size() > 1) places.push_back(std::move(remedies));
  }

  Edit blanking(std::string_view part) const {
    return {listing_.offset_of(part), part.size(), std::string(part.size(), ' ')};
  }

  std::size_t delimiter_after(std::size_t cell) const {
    const std::string_view text = test_.cells[cell].text;
    return listing_.contents().find_first_of("|;", listing_.offset_of(text) + text.size());
  }

  /// A row that goes above the one that starts with `first_cell`, and is laid out as that one is.
  Edit new_row(std::size_t first_cell, const std::vector<std::string>& texts) const {
    const std::size_t first = listing_.offset_of(test_.cells[first_cell].text);
    const std::size_t indented = text_.find_last_not_of(" \t", first - 1) + 1;
    const bool starts_line = text_[indented - 1] == '\n';
    Edit row{starts_line ? indented : first, 0, ""};
    for (std::size_t column = 0, from = row.offset; column < test_.threads; ++column) {
      const std::size_t to = delimiter_after(first_cell + column);
      std::string cell = text_.substr(from, to - from);
      std::replace_if(
          cell.begin(), cell.end(), [](char each) { return each != '\t'; }, ' ');
      if (!texts[column].empty()) {
        cell.replace(listing_.offset_of(test_.cells[first_cell + column].text) - from, texts[column].size(),
                     texts[column]);
      }
      row.text += cell + text_[to];
      from = to + 1;
    }
    row.text += starts_line ? '\n' : ' ';
    return row;
  }

  isa::Pairs reordered_;
  const std::string& text_;
  litmus::Listing listing_;
  const litmus::Architecture& architecture_;
  litmus::Test test_;
};

}  // namespace

std::unique_ptr<Editor> litmus_editor(const Source& source, isa::Pairs reordered) {
  return std::make_unique<LitmusEditor>(source, reordered);
}

}  // namespace fenceline::input
