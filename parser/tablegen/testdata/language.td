// Each construct and operator of TableGen. The test holds every field against llvm-tblgen.
include "included.td"
include "included.td"

#ifdef UNDEFINED
def Skipped : Missing;
#else
def Kept : Base<2> {
#ifndef INCLUDED_TD
  let size = 9;
#endif
}
#endif
/* A comment /* in a comment */ goes on. */

// Fields are bound late, and a field hides a template argument.
class Late<int size> : Base<5> { int seen = size; string own = NAME; }
def Overridden : Late<7> { let size = 3; }
def Named : Base<tag = "x">;
def 2D : Base;
class Forward;
class Holder<list<Forward> all = []> { list<Forward> items = all; }
class Forward { int n = 4; }
def Held : Holder<[Forward<>]>;
class Left { int shared = 1; }
class Right { int shared = 2; }
def Both : Left, Right;
class Factorial<int n> { int value = !if(!le(n, 1), 1, !mul(n, Factorial<!sub(n, 1)>.value)); }

let size = 8, label = "outer" in {
  def Outer : Base;
  let size = 6 in def Inner : Base { let label = "body"; }
  class WithLet : Base;
}
def FromLet : WithLet;

defvar suffix = "Global";
deftype Count = int;
foreach i = 0...2 in {
  defvar square = !mul(i, i);
  def Loop # i : Base<square>;
  if !eq(i, 1) then def One # i; else { def Not # i # suffix; }
}
foreach i = {5-3, 9} in def Down#i;
foreach word = ["a", "b"] in def word # "_" # !toupper(word) { string text = word; }

class Mark { bit marked = true; }
multiclass Pair<int n, string tag = "p" # n> {
  def _a : Base<n, tag>;
  def b_ # NAME : Base<!add(n, 1)> { string from = NAME; }
}
multiclass Nest<int n> : Pair<n> {
  let label = "nested" in defm _in : Pair<!mul(n, 10)>, Mark;
  def "" : Base;
}
defset list<Base> Made = {
  let size = 99 in defm M : Nest<2>;
}

def Values {
  defvar local = [10, 20, 30, 40];
  Count count = Factorial<5>.value;
  list<Base> made = Made;
  string texts = "a\t\"b\"" "c" # 1 # op # suffix;
  code block = [{ x = "\n"; }];
  list<int> slices = local[1...2] # local[3, 0] # local[1,] # local[2-1];
  int element = local[1];
  list<int> empty = []<int>;
  list<bit> flags = [true, 0,];
  int unset = ?;
  int hex = 0xFF;
  int binary = 0b101;
  bits<4> nibble = 5;
  bits<6> joined = {1, nibble, 0};
  bits<2> middle = nibble{2-1};
  bits<4> parts;
  let parts{3-2} = 2;
  let parts{0} = 1;
  dag tree = (op:$root 1:$a, $b, (other "c"), [1]);
  assert !eq(hex, 255), "unchecked";
}

def Operators {
  defvar d = (op 1:$a, 2:$b);
  list<int> numbers = [!add(1, 2, 3), !sub(1, 2), !mul(2, 3), !div(-7, 2), !and(6, 3), !or(6, 3), !xor(6, 3),
                       !shl(1, 4), !sra(-8, 1), !srl(-8, 60), !logtwo(9), !size("abc"), !size(d), !find("abab", "b", 2),
                       !find("a", "z"), !head([4, 5]), !foldl(0, [1, 2, 3], sum, n, !add(sum, n)), !getdagarg<int>(d, "b"),
                       !cond(!lt(2, 1): 1, !ge("b", "a"): 2, true: 3)];
  list<bit> truths = [!not(2), !eq(op, op), !ne("a", "b"), !gt(1, 1), !le(1, 1), !empty(""), !empty([1]), !isa<Base>(Kept),
                      !isa<Mark>(Kept), !isa<string>("s"), !exists<Base>("Kept"), !exists<Base>("Later"), !initialized(?),
                      !match("abc", "^a.c$"), !eq(Base<1>, Base<1>), !eq(Base<1>, Base<2>)];
  list<string> strings = [!strconcat("a", "b", "c"), !interleave([1, 2], ", "), !subst("a", "xy", "banana"), !substr("abcd", 1, 2),
                          !substr("abcd", 1), !tolower("Ab"), !cast<string>(12), !cast<string>(op), !repr(d), !repr([1, 2]),
                          !getdagname(d, 1), !cast<Base>("Loop" # 2).label];
  list<list<int>> lists = [!listconcat([1], [2], [3]), !listsplat(7, 2), !listremove([1, 2, 1, 3], [1]), !tail([1, 2]),
                           !listflatten([[1], [2, 3]]), !range(3), !range(5, 0, -2), !range(["a", "b"]),
                           !foreach(n, [1, 2], !mul(n, n)), !filter(n, [1, 2, 3], !ne(n, 2))];
  list<dag> dags = [!con(d, (op 3:$c)), !dag(op, [1, 2], ["x", "y"]), !setdagop(d, other), !setdagarg(d, 0, "z"),
                    !setdagname(d, "a", "q"), !foreach(x, (op op, (op other)), !subst(op, other, x))];
  list<Base> loops = !instances<Base>("Loop.*");
}
def Later : Base;
