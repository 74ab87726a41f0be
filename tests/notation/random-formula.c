#include "random-formula.h"

typedef struct {
  GRand *random;
  GString *text;
  const char *const *rules;
  int n_numbers, n_pools; /* names in scope: x0… and p0… */
} Writer;

static int pick(Writer *self, int bound) {
  return g_rand_int_range(self->random, 0, bound);
}

static void write_pattern(Writer *self, const char *pattern, int depth);

static void write_one_of(Writer *self, const char *patterns, int depth) {
  g_auto(GStrv) choices = g_strsplit(patterns, "|", -1);
  write_pattern(self, choices[pick(self, (int)g_strv_length(choices))], depth);
}

static void write_let(Writer *self, char letter, int *n_names, int depth) {
  g_string_append_printf(self->text, "(let %c%d = ", letter, *n_names);
  write_pattern(self, letter == 'p' ? "T in " : "E in ", depth);
  ++*n_names;
  write_one_of(self, letter == 'p' ? "R + 10 * R|R * P - E|if R > V then R else E" : "E + X|E",
               depth);
  --*n_names;
  g_string_append_c(self->text, ')');
}

/* Capitals stand for: an Expression, Term, Pool, Reading, Value, Condition, X a bound number, Z a
 * leaf, and the die, reroll, explosion, clamp and selection of a term. */
static void write_symbol(Writer *self, char symbol, int depth) {
  static const char *const grammar[128] = {
      ['T'] = "2dDAMS|3dDAMS|dDAMS|4d3AMS|(d3-1)dDAS|2d(d3)S|{d3,d4,d2+1}S|{d2!!,dD,d3}S",
      ['D'] = "2|3|4|F|{1,1,3}|{-2,0,1..2}|{1:2,2..3:2,5:0,4}",
      ['A'] = "B|B|B|B|B|roCB|ro1ro3B|rr1B|roV<=V|roV>=V|roV=V|roV<V|roV>V|roV=1..2|rr0..1B",
      ['B'] = "|||||||!|!!|!1|!!1|!o|!oC|!3..4",
      ['M'] = "||||minV|maxV|max3min2",
      ['S'] = "||khV|klV|dhV|dlV|dh1dl1|kh3kl2",
      ['C'] = "V|<=V|>=V|<V|>V|2..3|(X)..(X + 1)|=1..(V + 1)",
      ['V'] = "1|2|3|2|0|(X)",
      ['Z'] = "X|d3|d2|V",
      ['R'] = ("count(P >= V)|count(P == V)|count(P != V)|count(P < d3)|highest(P)|highest(P, V)|"
               "lowest(P, V)|lowest(P, d2)|matches(P)|run(P)"),
      ['E'] = ("T|TcsC|TcsCcs3dfC|R|R|L|Q|Q|(E + E)|(E - E)|(E * V)|(E / d2)|ceil(E / 2)|mod(E, 3)|"
               "min(E, E)|max(E, V)|abs(E - 3)|(E > E)|(E == V or E < V)|(not E)|"
               "(if E > V then E else -E)|repeat(d3 - 1, E)|kills(3, V, d3 - 1, E)|"
               "rounds_to_kill(4, d3, X)"),
  };
  const char *rule =
      self->rules && self->rules[(int)symbol] ? self->rules[(int)symbol] : grammar[(int)symbol];
  if (symbol == 'L')
    write_let(self, 'x', &self->n_numbers, depth);
  else if (symbol == 'Q')
    write_let(self, 'p', &self->n_pools, depth);
  else if (symbol == 'P' && self->n_pools)
    g_string_append_printf(self->text, "p%d", pick(self, self->n_pools));
  else if (symbol == 'X' && self->n_numbers)
    g_string_append_printf(self->text, "x%d", pick(self, self->n_numbers));
  else if (symbol == 'P' || symbol == 'X')
    write_pattern(self, symbol == 'P' ? "T" : "2", depth);
  else if (symbol == 'E' && depth == 0)
    write_pattern(self, "Z", 0);
  else if (rule)
    write_one_of(self, rule, depth - (symbol == 'E'));
  else
    g_string_append_c(self->text, symbol);
}

static void write_pattern(Writer *self, const char *pattern, int depth) {
  for (; *pattern; pattern++)
    write_symbol(self, *pattern, depth);
}

char *random_formula(GRand *random, const char *const *rules, int depth) {
  GString *text = g_string_new(NULL);
  write_pattern(&(Writer){random, text, rules}, "E", depth);
  return g_string_free(text, FALSE);
}
