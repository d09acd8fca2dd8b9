#include <boost/algorithm/string.hpp>
#include <set>
#include <string>

#include "sim/explore/search.h"
#include "sim/input/error.h"
#include "sim/input/source.h"
#include "tests/catch.h"

namespace fenceline::input {
namespace {

using Ids = std::set<std::string>;

Ids outcomes_of(const Source& source, bool only_asked_for = false) {
  static const Machine arm = load_machine({"armv8"}, {});
  static const Machine riscv = load_machine({"riscv"}, {});
  static const Machine x86 = load_machine({"x86-tso"}, {});
  const Machine& machine = source.machine.name == arm.name ? arm : source.machine.name == x86.name ? x86 : riscv;
  Ids ids;
  for (const explore::Found& each : explore::search(*source.compile(machine, {}), machine.model).outcomes) {
    const bool is_wanted = !only_asked_for || source.question->condition.holds(each.outcome);
    if (source.counts(each.outcome) && is_wanted) ids.insert(source.id_of(each.outcome));
  }
  return ids;
}

Ids outcomes_of(const std::string& text) { return outcomes_of(*read_litmus({"t.litmus", text})); }

/// A test of one thread, whose instructions are parted by `;`.
std::string alone(const std::string& architecture, const std::string& initial, const std::string& code,
                  const std::string& shown) {
  return architecture + " t\n{" + initial + "}\nP0;\n" + boost::replace_all_copy(code, "; ", ";\n") + ";\nlocations [" +
         shown + "]\n";
}

std::string refusal_of(const std::string& text) {
  try {
    read_litmus({"t.litmus", text});
  } catch (const Error& error) {
    return error.what();
  }
  return "accepted";
}

struct Row {
  std::string initial, code, shown, id;
};

void check_rows(const std::string& architecture, const std::vector<Row>& rows) {
  for (const auto& [initial, code, shown, id] : rows) {
    INFO(code);
    CHECK(outcomes_of(alone(architecture, initial, code, shown)) == Ids{id});
  }
}

const std::string kMessagePassing = R"(AArch64 MP
"Data, then a flag"
{ 0:X1=x; 0:X3=y; 1:X1=y; 1:X3=x; }
 P0           | P1          ;
 MOV W0,#0x2a | LDR W0,[X1] ;
 STR W0,[X1]  | DMB LD      ;
 DMB ST       | LDR W2,[X3] ;
 STR W0,[X3]  |             ;
exists (1:X0=42 /\ 1:X2=0)
)";

std::string message_passing_with(const std::string& from, const std::string& to) {
  REQUIRE(kMessagePassing.find(from) != std::string::npos);
  return boost::replace_all_copy(kMessagePassing, from, to);
}

TEST_CASE("litmus: a test has its name, description, machine and question") {
  const auto source = read_litmus({"t.litmus", kMessagePassing});
  CHECK(source->name == "MP");
  CHECK(source->description == "Data, then a flag");
  CHECK(source->machine.name == "armv8");
  CHECK(source->question->kind == Question::Kind::Exists);
  CHECK(source->question->condition.text == R"((1:X0=42 /\ 1:X2=0))");
  CHECK(outcomes_of(*source) == Ids{"1:X0=0; 1:X2=0;", "1:X0=0; 1:X2=42;", "1:X0=42; 1:X2=42;"});
  const isa::Origin barrier = source->compile({}, {})->threads[0].origins[2];
  CHECK(barrier.line == 7);
  CHECK(barrier.spelling == "DMB ST");
}

TEST_CASE("litmus: other spellings give the same outcomes") {
  const std::pair<std::string, std::string> spellings[] = {
      {" | ", "\t|\t"},
      {";\n", ";  \t\n\n"},
      {"=0)\n", "=0)"},
      {"0x2a", "0X2A"},
      {"=y; 1", "=y\xc2\xa0;\xc2\xa0 1"},
      {"LDR W", "ldr w"},
      {"DMB ST ", "dmb ishst"},
      {"1:X2", "1:W2"},
      {"1:X0", "P1:X0"},
      {"exists", "EXISTS"},
      {"exists", "~ exists"},
      {"exists (1:X0=42 /\\ 1:X2=0)", "final (1:X0=42 /\\ 1:X2=0);\nwith default: ~exists;\n<<\nshow 0\n>>"},
      {"AArch64 MP\n", "(* a (* nested *) title | ; *)\n\naarch64 MP\nCycle=Rfe Fre\n"},
      {"DMB LD ", "DMB LD /* ; */"},
      {"[X3] ;\n", "[X3] ; // it's last\n"},
      {"[X3] ;\n", "[X3] ; # last\n"},
      {"AArch64", "# a title\nAArch64"},
      {"=x", "=größe"},
      {"[X1]", "[ X1 , #0 ]"},
      {"{ ", "{ int x = 0; uint32_t y\n;"},
  };
  for (const auto& [from, to] : spellings) {
    INFO(to);
    CHECK(outcomes_of(message_passing_with(from, to)) == outcomes_of(kMessagePassing));
  }
}

TEST_CASE("litmus: conditions, filters and locations") {
  const auto meeting = [](const std::string& condition) {
    const std::string ending = "locations [1:X0; 1:X2]\nexists " + condition;
    return outcomes_of(*read_litmus({"", message_passing_with("exists (1:X0=42 /\\ 1:X2=0)", ending)}), true).size();
  };
  CHECK(meeting("true") == 3);
  CHECK(meeting("false \\/ ~(true /\\ 1:X2=42)") == 1);
  CHECK(meeting("1:X0=1:X2") == 2);
  CHECK(meeting("not 1:X0=0") == 1);
  CHECK(meeting("1:X0!=0 => 1:X2=0") == 2);
  CHECK(meeting("1:X0=42 \\/ 1:X0=0 /\\ 1:X2=0") == 2);
  CHECK(meeting("(1:X0=42 || 1:X0=0) && 1:X2=0") == 1);
  CHECK(outcomes_of(message_passing_with("exists (1:X0=42 /\\ 1:X2=0)",
                                         "locations [y; 0:X1;]\nfilter 1:X0=42\nforall [x]=42 /\\ 1:X2=42")) ==
        Ids{"0:X1=x; 1:X2=42; [x]=42; [y]=42;"});
}

TEST_CASE("litmus: a condition on the command line reads only what outcomes hold") {
  const auto source = read_litmus({"t.litmus", kMessagePassing});
  CHECK(source->parse_condition("1:w2=42").holds({isa::Ending::Finished, {0, 42}}));
  CHECK_FALSE(source->parse_condition("1:X0=42").holds({isa::Ending::Finished, {0, 42}}));
  CHECK_THROWS_WITH(source->parse_condition("x=1"), "no outcome holds `x`; add it to the test's `locations`");
}

TEST_CASE("litmus: AArch64 instructions") {
  check_rows(
      "AArch64",
      {{"int64_t 0:X0; int64_t 0:X1", "MOV X0,#-1; ADD W1,W0,#0", "0:X0; 0:X1", "0:X0=-1; 0:X1=4294967295;"},
       {"", "MOV W0,#3; ADD W1,W0,W0,LSL #2; MSUB W2,W0,W0,W1", "0:X1; 0:X2", "0:X1=15; 0:X2=6;"},
       {"", "MOVZ W0,#1,LSL #16; MOVK W0,#2; UBFX W1,W0,#1,#4", "0:X0; 0:X1", "0:X0=65538; 0:X1=1;"},
       {"", "MOV W0,#-1; CMP W0,#1; CSET W1,LT; CSET W2,LO; CSINC W3,W0,WZR,EQ", "0:X1; 0:X2; 0:X3",
        "0:X1=1; 0:X2=0; 0:X3=1;"},
       {"", "MOV W0,#3; again: ADD W1,W1,W0; SUBS W0,W0,#1; B.NE again", "0:X1", "0:X1=6;"},
       {"", "MOV W0,#4; TBNZ W0,#2,out; MOV W0,#0; out:", "0:X0", "0:X0=4;"},
       {"int t[2]={5,6}; 0:X1=t", "LDR W0,[X1],#4; LDR W2,[X1]; STR W0,[X1]", "0:X2; t", "0:X2=6; t={5,5};"},
       {"int t[2]={5,6}; 0:X1=t", "LDP W0,W2,[X1]; STP W2,W0,[X1]", "t[0]; t[1]", "t[0]=6; t[1]=5;"},
       {"int8_t x=-2; 0:X1=x", "LDRSB W0,[X1]; LDRB W2,[X1]", "0:X0; 0:X2", "0:X0=-2; 0:X2=254;"},
       {"int *p=&x; x=7; 0:X1=p", "LDR X2,[X1]; LDR W0,[X2]", "0:X0; 0:X2", "0:X0=7; 0:X2=x;"},
       {"x=6; 0:X1=x", "MOV W2,#3; LDADDAL W2,W0,[X1]; STCLR W2,[X1]", "0:X0; x", "0:X0=6; [x]=8;"},
       {"x=6; 0:X1=x", "MOV W2,#3; SWP W2,W0,[X1]; CAS W0,W2,[X1]; CAS W2,WZR,[X1]", "0:X0; x", "0:X0=3; [x]=0;"},
       {"0:X1=x", "MOV W2,#3; STXR W0,W2,[X1]", "0:X0; x", "0:X0=1; [x]=0;"},
       {"", "MOV WZR,#1; MOV W0,#2", "0:X0; 0:XZR", "0:XZR=0; 0:X0=2;"},
       {"%p=x", "MOV W0,#1; STR W0,[%p]", "x", "[x]=1;"}});
}

TEST_CASE("litmus: RISC-V instructions") {
  check_rows(
      "RISCV",
      {{"", "li a0,5; addi x10,x10,1; slli t0,a0,2; li zero,1; sub t1,zero,t0", "0:a0; 0:t1", "0:x6=-24; 0:x10=6;"},
       {"x=-1; 0:s0=x; int64_t 0:x5; int64_t 0:x6", "lw x5,0(s0); lwu x6,(fp)", "0:x5; 0:x6",
        "0:x5=-1; 0:x6=4294967295;"},
       {"x=-1; 0:x6=x", "li x7,2; amomaxu.w.aq.rl x5,x7,(x6); amomax.w.aqrl x0,x7,(x6)", "0:x5; x", "0:x5=-1; [x]=2;"},
       {"", "li x5,-1; bltu x5,x0,out; li x6,1; blt x5,x0,out; li x6,2; out:", "0:x6", "0:x6=1;"}});
}

TEST_CASE("litmus: x86 instructions, in both syntaxes") {
  check_rows("X86", {{"x=4", "MOV EAX,$1; XCHG [x],EAX; INC [x]", "0:EAX; x", "0:EAX=4; [x]=2;"},
                     {"x=4; 0:EAX=4", "MOV EBX,$9; LOCK CMPXCHG [x],EBX; JE out; MOV EBX,$0; out:", "0:EBX; x",
                      "0:EBX=9; [x]=9;"},
                     {"0:ESI=x", "MOV [ESI],$3; MOV EAX,[x]", "0:rax", "0:EAX=3;"}});
  check_rows("X86_64", {{"uint64_t 0:rax", "movq $-1,%rax; movl $1,%eax", "0:rax", "0:rax=1;"},
                        {"", "movl $0x1234,%eax; movb $0,%al", "0:eax", "0:rax=4608;"},
                        {"x=4", "movl $2,%ebx; lock xaddl %ebx,(x); cmpl $5,%ebx; setl %cl", "0:rbx; 0:rcx; x",
                         "0:rbx=4; 0:rcx=1; [x]=6;"},
                        {"0:rbx=2", "lock cmpxchgl (x),%ebx; lock cmpxchgl %ecx,(x)", "0:rax; x", "0:rax=2; [x]=2;"},
                        {"int t[2]={5,6}; 0:rsi=t", "movq $1,%rbx; movl (%rsi,%rbx,4),%eax", "0:rax", "0:rax=6;"}});
}

TEST_CASE("litmus: a false dependency still orders") {
  const std::string plain = message_passing_with("DMB LD ", "EOR W4,W0,W0");
  CHECK(outcomes_of(plain).size() == 4);
  CHECK(outcomes_of(boost::replace_all_copy(plain, "LDR W2,[X3]", "LDR W2,[X3,W4,SXTW]")).size() == 3);
}

TEST_CASE("litmus: DSB ST orders a store before a load, and DMB ST does not") {
  const std::string test = R"(AArch64 SB
{ 0:X1=x; 0:X2=y; 1:X1=y; 1:X2=x; 0:X0=1; 1:X0=1; }
P0 | P1; STR W0,[X1] | STR W0,[X1]; DSB ST | DSB ISHST; LDR W3,[X2] | LDR W3,[X2];
exists (0:X3=0 /\ 1:X3=0))";
  CHECK(outcomes_of(test).size() == 3);
  CHECK(outcomes_of(boost::replace_all_copy(test, "DSB", "DMB")).size() == 4);
}

TEST_CASE("litmus: lr releases only if it acquires too") {
  const std::string test = R"(RISCV SB
{ 0:x1=x; 0:x2=y; 1:x1=y; 1:x2=x; 0:x5=1; 1:x5=1; }
P0 | P1; sw x5,0(x1) | sw x5,0(x1); lr.w.rl x6,(x2) | lr.w.rl x6,(x2);
exists (0:x6=0 /\ 1:x6=0))";
  CHECK(outcomes_of(test).size() == 4);
  CHECK(outcomes_of(boost::replace_all_copy(test, ".rl", ".aq.rl")).size() == 3);
}

TEST_CASE("litmus: bad input gets its line and cause") {
  const std::tuple<std::string, std::string, std::string> faults[] = {
      {"AArch64", "PPC", "t.litmus:1: the architecture `PPC` is not modelled"},
      {"MP\n", "MP\nVariant=vmsa\n", "t.litmus:2: the variant `vmsa` is not modelled"},
      {"0:X1=x;", "0:X1=PTE(x);", "t.litmus:3: page tables are not modelled"},
      {"0:X1=x;", "2:X1=x;", "t.litmus:3: there is no thread 2"},
      {"0:X1=x;", "", "t.litmus:6: `STR W0,[X1]` goes to address 0"},
      {"P1 ", "P2 ", "t.litmus:4: expected the thread name `P1`"},
      {"0x2a", "0x10000000000000000", "t.litmus:5: 0x10000000000000000 does not fit in 64 bits"},
      {"DMB LD", "WFE", "t.litmus:6: `WFE`: unsupported AArch64 instruction"},
      {"DMB LD", "B out", "t.litmus:6: P1 has no label `out`"},
      {"DMB LD", "(* open", "t.litmus:6: this comment is never closed"},
      {"| DMB LD", "", "t.litmus:6: this row has 1 column(s), but there are 2 thread(s)"},
      {"DMB LD      ;", "DMB LD", "t.litmus:6: expected `|` or `;` after `DMB LD`"},
      {"LDR W2", "LDR W32", "t.litmus:7: `W32` is not a supported AArch64 register"},
      {"LDR W2", "LDRH W2", "t.litmus:7: mixed-size accesses are not modelled"},
      {"LDR W2,[X3]", "LDR W2,[X3,#2]", "t.litmus:7: mixed-size accesses are not modelled"},
      {"=0)", "=0", "t.litmus:9: expected `/\\`, `\\/` or `)`"},
      {"exists ", "exists " + std::string(100000, '('), "t.litmus:9: nested deeper than the limit of 200"},
  };
  CHECK(refusal_of("C SB\n{}\nP0(int* x) { WRITE_ONCE(*x, 1); }").starts_with("t.litmus:1: the architecture `C`"));
  for (const auto& [from, to, message] : faults) {
    CHECK(refusal_of(message_passing_with(from, to)).substr(0, message.size()) == message);
  }
}

TEST_CASE("litmus: Intel's syntax is not read in AT&T's order") {
  CHECK(refusal_of("X86_64 T\n{ 0:rax=1; }\nP0;\nmov [x],rax;\nexists (x=1)")
            .starts_with("t.litmus:4: `mov [x],rax`: this is Intel's"));
}

TEST_CASE("litmus: a test that is cut short anywhere is read or refused") {
  std::size_t accepted = 0;
  for (std::size_t length = 0; length < kMessagePassing.size(); ++length) {
    const std::string refusal = refusal_of(kMessagePassing.substr(0, length));
    if (refusal == "accepted") ++accepted;
    CHECK((refusal == "accepted" || refusal.starts_with("t.litmus:")));
  }
  CHECK(accepted < kMessagePassing.size() / 10);
}

}  // namespace
}  // namespace fenceline::input
