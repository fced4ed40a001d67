#ifndef INCLUDED_TD
#define INCLUDED_TD
include "included.td"
class Base<int n = 1, string tag = "t" # n> {
  int size = n;
  string label = tag;
  int twice = !mul(size, 2);
}
def op;
def other;
#endif // INCLUDED_TD
