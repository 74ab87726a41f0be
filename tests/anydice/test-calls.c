#include "support.h"

#include <math.h>

static void test_parameter_types(void) {
  static const Case cases[] = {
      {"function: f X:n { result: X * X } output [f 3] output [f {1, 3}] output [f 2d2]",
       "9 | 16 | 4 9:2 16"},
      {"function: f X:s { result: 10 * 1@X + 2@X } output [f 37] output [f {1, 3}] output [f 2d2]",
       "370 | 13 | 11 21:2 22"},
      {"function: f X:d { result: #X * 100 + X } output [f 37] output [f {1, 3}] output [f 2d2]",
       "137 | 104 | 202 203:2 204"},
      {"function: f X Y:? { result: #X + #Y } output [f 37 {1, 2, 3}] output [f 4d6 (5d6)]",
       "5 | 9"},
      {"function: f X:s { result: 10 * 1@X + 2@X } set \"position order\" to \"lowest first\" output [f 2d2]",
       "11 12:2 22"},
  };
  ASSERT_CASES(cases);
}

static void test_mixing(void) {
  static const Case cases[] = {
      {"function: f X:n { if X = 1 { result: 2d2 } result: {X, 5} } output [f d2]", "2 3:2 4 7:4"},
      {"function: f X:n { result: {X, 5} } output [f 2]", "2 5"},
      {"function: f X:n { if X = 1 { result: d{} } if X < 4 { result: X } } output [f d{1, 2, 3, 3, 4}]",
       "2 3:2"},
      {"function: f X:n { } output [f 1] output [f d6]", "empty | empty"},
      {"function: f X:n { result: 1 } function: g X:d { result: 1 } output [f d{}] output [g d{}]",
       "empty | 1"},
      {"function: f S:s { loop X over S { if X < 3 { result: X } } result: 0 } output [f 2d3]",
       "0 1:3 2:5"},
  };
  ASSERT_CASES(cases);
}

static void test_mixing_past_exact_weights(void) {
  g_autoptr(PipScriptResult) result =
      run_program("function: f A:s B:n { result: (A = 1) + B } output [f 70d{0, 1} 70d{0, 1}]");
  const PipDist *dist = output_at(result, 0)->dist;
  g_assert_false(dist->exact);
  g_assert_cmpuint(dist->length, ==, 141);
  g_assert_cmpfloat_with_epsilon(pip_dist_probability(dist, 1) / ldexp(140, -140), 1, 1e-10);
}

static void test_keeping_only_unlikely_runs(void) {
#define AT_LEAST "function: N:n at least LEAST:n { if N >= LEAST { result: N } } output "
  assert_program(AT_LEAST "[500d{0, 1} at least 499]", "499:500 500");
  assert_program(AT_LEAST "[2000d{0, 1} at least 2000]", "2000");
  assert_fails(AT_LEAST "[2000d{0, 1} at least 1999]", PIP_ERROR_INVALID, "too unlikely", NULL);

  /* The chance of 2000 underflows, and must not pass for known once it is scaled up. */
  g_autoptr(PipScriptResult) result = run_program(AT_LEAST "[2000d{0, 1} at least 1500]");
  const PipDist *dist = output_at(result, 0)->dist;
  g_assert_false(pip_dist_is_faint(dist, 0));
  g_assert_true(pip_dist_is_faint(dist, dist->length - 1));
}

static void test_scope(void) {
  static const Case cases[] = {
      {"function: inner { result: X } function: outer { X: 2 result: [inner] } X: 1 output [outer] output [inner] output X",
       "2 | 1 | 1"},
      {"function: f N:n { T: T + N result: T } T: 10 output [f d3] output T", "11 13 16 | 10"},
      {"function: f A:n B:n { B: B + 10 result: B } output [f d2 5]", "15"},
      {"function: f A:n B:n { I: I + 1 result: 100 * I + 10 * A + B } I: 0 output [f d2 1d2]",
       "111 221 312 422"},
      {"function: f S:s { R: 10 * 1@LAST + 2@LAST LAST: S result: R } LAST: {} output [f 2d2]",
       "0 21 22:2"},
  };
  ASSERT_CASES(cases);
  assert_fails("function: f { Y: 1 result: Y } output [f] + Y", PIP_ERROR_INVALID, "no value", "Y");
}

/* Each is held against a function that sorts every roll of the pools together. */
static void test_keeping_from_several_pools(void) {
  static const char *const pools[] = {"2d4 and 3d3", "d6 and 2d{1, 1, 7} and 2d-2", "3 and 2d4",
                                      "{1, 2} and 2 and 5"};
  for (gsize i = 0; i < 2 * G_N_ELEMENTS(pools); i++) {
    const char *end = i % 2 ? "highest" : "lowest";
    g_autofree char *outputs =
        g_strdup_printf("loop N over {-1..6} { output [%s N of %s] } output [%s d2 of %s]", end,
                        pools[i / 2], end, pools[i / 2]);
    g_autofree char *listed = g_strdup_printf(
        "set \"position order\" to \"%s first\" "
        "function: first N:n A:s and B:s and C:s { result: {1..N}@[sort {A, B, C}] } "
        "function: %s N:n of A:d and B:d { result: [first N A and B and {}] } "
        "function: %s N:n of A:d and B:d and C:d { result: [first N A and B and C] } %s",
        end, end, end, outputs);
    assert_same_outputs(outputs, listed);
  }
  assert_program("output [highest 1 of d2 and d{}] output [lowest 1 of d{} and d{}]", "1 2|empty");
}

static void test_order_of_rolls(void) {
#define NUMBERED "function: f S:s { I: I + 1 result: 100 * I + 10 * 1@S + 2@S } I: 0 output [f 2d3]"
  assert_program(NUMBERED, "133 232:2 331:2 422 521:2 611");
  assert_program("function: f S:s { I: I + 1 result: 10 * I + S } I: 0 output [f d3]", "11 22 33");
  assert_program("set \"position order\" to \"lowest first\" " NUMBERED,
                 "111 212:2 313:2 422 523:2 633");
}

static void test_signatures(void) {
  static const Case cases[] = {
      {"function: A plus B { result: A + B } function: plus A B { result: 0 } output [1 plus 2] output [plus 1 2]",
       "3 | 0"},
      {"output [absolute -2] function: absolute X { result: 7 } output [absolute -2]", "2 | 7"},
      {"function: if A then B else C { if A { result: B } result: C } output [if 0 then 1 else 2]",
       "2"},
      {"function: a { result: [b] } function: b { result: 4 } output [a]", "4"},
      {"function: f A:n and A:d { result: A } output [f 3 and d6]", "3"},
      {"loop N over {1, 2} { if N = 1 { function: f { result: 5 } } else { function: f { result: 6 } } output [f] }",
       "5 | 6"},
      {"function: A k B { result: A - B } output [9k2]", "7"},
  };
  ASSERT_CASES(cases);
}

static void test_depth_warns(void) {
  const char *program =
      "function: down N:n { if N = 0 { result: 0 } result: 1 + [down N - 1] } output [down 9]";
  g_autoptr(PipScriptResult) within = run_program(program);
  assert_outputs(within, "9");
  g_assert_cmpuint(within->warnings->len, ==, 0);

  g_autofree char *deeper = g_strconcat(program, " output [down 10] output [down 50]", NULL);
  g_autoptr(PipScriptResult) past = run_program(deeper);
  assert_outputs(past, "9 | 10 | 10");
  g_assert_cmpuint(past->warnings->len, ==, 1);
  const PipRemark *warning = g_ptr_array_index(past->warnings, 0);
  g_assert_nonnull(strstr(warning->message, "maximum function depth of 10"));
  g_assert_true(g_str_has_prefix(deeper + warning->place.start, "[down N - 1]"));
}

static void test_builtins(void) {
  static const Case cases[] = {
      {"output [absolute d{-2, 2, 3}] output [maximum of 3d{-1, 4}] output [maximum of d{}]",
       "2:2 3 | 12 | 0"},
      {"output [{4, 5} contains 5] output [{4, 5} contains 9] output [2d3 contains 3]",
       "1 | 0 | 0:4 1:5"},
      {"output [count {1, 1, 2} in {1, 2, 3}] output [count 1 in 2d2]", "3 | 0 1:2 2"},
      {"output [explode d2] output [explode 2] output [explode d{-1, 0}]",
       "1:4 3:2 5 6 | 6 | -1:7 0"},
      {"set \"explode depth\" to 1 output [explode 2d2]", "2:4 3:8 6 7:2 8"},
      {"output [highest 2 of 3d2] output [lowest 2 of 3d2] output [middle 1 of 4d2]",
       "2 3:3 4:4 | 2:4 3:3 4 | 1:5 2:11"},
      {"output [highest 9 of 2d2] output [lowest -1 of 2d2] output [highest d2 of 2d2]",
       "2 3:2 4 | 0 | 1 2:4 3:2 4"},
      {"output [highest of 2 and 3] output [lowest of 2 and d3]", "3 | 1 2:2"},
      {"output 1@[reverse {1, 3, 2}] output [sort {1, 3, 2}] = {3, 2, 1}", "2 | 1"},
      {"output [sort {1..100, 50:3}] = [reverse {1..50, 50:3, 51..100}]", "1"},
      {"set \"position order\" to \"lowest first\" output [sort {2, 3, 1}] = {1..3} output [sort {51..100, 1..50}] = {1..100}",
       "1 | 1"},
  };
  ASSERT_CASES(cases);
}

/* A wrapper with typed parameters makes the built-in see every roll, one at a time. */
static void test_shortcuts_match_every_roll(void) {
  static const char *const calls[][3] = {
      {"count A in B", "s", "s"},      {"A contains B", "s", "n"}, {"highest of A and B", "n", "n"},
      {"lowest of A and B", "n", "n"}, {"sort A", "s", "?"},       {"reverse A", "s", "?"},
  };
  static const char *const values[] = {"2",    "{1, 3, 3}", "{}", "d4", "3d{1, 3, 3, 4}",
                                       "-2d2", "d{}"};
  for (gsize c = 0; c < G_N_ELEMENTS(calls); c++) {
    for (gsize i = 0; i < G_N_ELEMENTS(values) * G_N_ELEMENTS(values); i++) {
      g_autofree char *start = g_strdup_printf("A: %s B: %s", values[i / G_N_ELEMENTS(values)],
                                               values[i % G_N_ELEMENTS(values)]);
      g_autofree char *direct = g_strdup_printf("%s output [%s]", start, calls[c][0]);
      g_autofree char *wrapped =
          g_strdup_printf("%s function: f A:%s B:%s { result: [%s] } output [f A B]", start,
                          calls[c][1], calls[c][2], calls[c][0]);
      assert_same_outputs(direct, wrapped);
    }
  }
}

static void test_deep_explosion_matches_recursion(void) {
  assert_same_outputs(
      "set \"explode depth\" to 30 output [explode d6]",
      "function: f N:n left L:n { if N = 6 & L > 0 { result: 6 + [f d6 left L - 1] } result: N }"
      "set \"maximum function depth\" to 40 output [f d6 left 30]");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/anydice/calls/parameter-types", test_parameter_types);
  g_test_add_func("/anydice/calls/mixing", test_mixing);
  g_test_add_func("/anydice/calls/mixing-past-exact-weights", test_mixing_past_exact_weights);
  g_test_add_func("/anydice/calls/keeping-only-unlikely-runs", test_keeping_only_unlikely_runs);
  g_test_add_func("/anydice/calls/scope", test_scope);
  g_test_add_func("/anydice/calls/order-of-rolls", test_order_of_rolls);
  g_test_add_func("/anydice/calls/several-pools", test_keeping_from_several_pools);
  g_test_add_func("/anydice/calls/signatures", test_signatures);
  g_test_add_func("/anydice/calls/depth-warns", test_depth_warns);
  g_test_add_func("/anydice/calls/builtins", test_builtins);
  g_test_add_func("/anydice/calls/shortcuts-match-every-roll", test_shortcuts_match_every_roll);
  g_test_add_func("/anydice/calls/deep-explosion-matches-recursion",
                  test_deep_explosion_matches_recursion);
  return g_test_run();
}
