#include "sim/input/error.h"
#include "sim/input/litmus/tokens.h"

namespace fenceline::input::litmus {
namespace {

using namespace tokens;

struct Blanker {
  const Listing& listing;
  std::string& blanked;
  int depth = 0;
  std::string_view opening;

  void open(std::string_view text) {
    if (depth++ == 0) opening = text;
  }
  void close(std::string_view) { --depth; }
  void blank(std::string_view comment) {
    const auto first = blanked.begin() + static_cast<std::ptrdiff_t>(listing.offset_of(comment));
    std::replace_if(
        first, first + std::ssize(comment), [](char each) { return each != '\n'; }, ' ');
  }
};

// Comments nest. A counter stands in for recursion, so that no depth can overflow the stack.
struct Inside {
  using rule_t = Inside;
  using subs_t = empty_list;

  template <apply_mode, rewind_mode, template <class...> class, template <class...> class, class Input>
  static bool match(Input&, Blanker& blanker) {
    return blanker.depth > 0;
  }
};
struct Open : seq<On<string<'(', '*'>, &Blanker::open>> {};
struct Nested : seq<Open, star<Inside, sor<Open, On<string<'*', ')'>, &Blanker::close>, any>>> {};
struct Comment : sor<Nested, seq<string<'/', '*'>, until<string<'*', '/'>>>, seq<two<'/'>, star<not_one<'\n'>>>> {};
struct Quoted : seq<one<'"'>, star<not_one<'"', '\n'>>, one<'"'>> {};
// Text that is copied from a web page or a paper has these, and they must not end up in a name.
struct NoBreakSpace : string<'\xc2', '\xa0'> {};
struct Grammar
    : star<sor<plus<not_one<'(', '/', '"', '\xc2'>>, On<sor<Comment, NoBreakSpace>, &Blanker::blank>, Quoted, any>> {};

bool may_need_blanking(std::string_view text) {
  return text.find('*') != std::string_view::npos || text.find("//") != std::string_view::npos ||
         text.find('\xc2') != std::string_view::npos;
}

}  // namespace

std::string single_spaced(std::string_view text) {
  std::string line(text);
  std::replace_if(
      line.begin(), line.end(), [](char each) { return each == '\n' || each == '\t'; }, ' ');
  line.erase(std::unique(line.begin(), line.end(), [](char a, char b) { return a == ' ' && b == ' '; }), line.end());
  return line;
}

Listing::Listing(const Text& text) : text_(text), contents_(text.contents) {
  if (!may_need_blanking(contents_)) return;
  blanked_ = text.contents;
  Blanker blanker{*this, blanked_};
  parse<Grammar, Action>(input_of(contents_), blanker);
  // herd7 skips the heading unread, and some public tests leave a comment open there.
  if (const std::size_t brace = contents_.find('{');
      blanker.depth > 0 && brace != std::string_view::npos && offset_of(blanker.opening) < brace) {
    blanked_.replace(brace, std::string::npos, contents_.substr(brace));
    blanker.depth = 0;
    parse<Grammar, Action>(input_of(contents_.substr(brace)), blanker);
  }
  if (blanker.depth > 0) open_comment_ = offset_of(blanker.opening);
  contents_ = blanked_;
}

void Listing::check_comments() const {
  if (open_comment_) fail_at(*open_comment_, "this comment is never closed");
}

void Listing::fail(std::string_view part, const std::string& cause) const {
  fail_at(std::min(offset_of(part), contents_.find_last_not_of(" \t\n")), cause);
}

void Listing::fail_at(std::size_t offset, const std::string& cause) const {
  throw Error(text_.file, text_.file.empty() ? 0 : line_at(contents_, offset), cause);
}

}  // namespace fenceline::input::litmus
