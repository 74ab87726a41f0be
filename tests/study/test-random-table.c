#include <math.h>

#include "study/history.h"
#include "study/tables/table-chart.h"
#include "support.h"

static PipDist *roll(const char *dice) {
  g_autoptr(PipStudy) study = pip_study_new_starter();
  return pip_chart_evaluate_dice(pip_study_get_chart(study, 0), dice, NULL);
}

/* "2..4=Wolves|5..5=Bandits|", with nothing for an open end. */
static char *list(const PipRandomTable *table) {
  GString *text = g_string_new(NULL);

  for (guint i = 0; i < table->entries->len; i++) {
    const PipTableEntry *entry = pip_random_table_get(table, i);
    if (entry->first != G_MININT64)
      g_string_append_printf(text, "%lld", (long long)entry->first);
    g_string_append(text, "..");
    if (entry->last != G_MAXINT64)
      g_string_append_printf(text, "%lld", (long long)entry->last);
    g_string_append_printf(text, "=%s|", entry->name);
  }
  return g_string_free(text, FALSE);
}

static void assert_listed(const PipRandomTable *table, const char *expected) {
  g_assert_nonnull(table);
  g_autofree char *text = list(table);
  g_assert_cmpstr(text, ==, expected);
}

static void test_one_table_from_many_sources(void) {
  static const char *const texts[] = {
      "2–4 Wolves\n5 Bandits\n6–12 Old dragon",
      "\uFEFF02-04\u00a0Wolves\r\n05 Bandits\r\n\r\n06—12 Old dragon\r\n",
      "2d6\tEncounter\n2 − 4\tWolves\t\n5\tBandits\n6‑12\t\"Old\ndragon\"",
      "| 2d6 | Who |\n|:--:|---|\n| 2-4 | **Wolves** |\n| 5 | *Bandits* |\n| 6-12 | [Old dragon](a) |",
      "2..4: Wolves\n5. Bandits\n6 to 12) Old dragon",
      "- 2, 3 or 4 – Wolves\n- 5 - Bandits\n- 6…12 ........ Old dragon",
      "2d6 Who\n2–4\nWolves\n5\nBandits\n2d6 Who\n6–12 Old\ndragon",
      "From\tTo\tWho\n2\t4\tWolves\n5\t5\tBandits\n6\t12\tOld dragon",
      "2-4,Wolves\n5;Bandits\n6-12,\"Old dragon\"",
      "Wolves\t2-4\nBandits\t5\nOld dragon\t6-12",
      "2d6 Who 2–4 Wolves, 5 Bandits; 6–12 Old dragon",
  };

  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
    g_autoptr(PipRandomTable) table = pip_random_table_read(texts[i], NULL);
    g_test_message("%s", texts[i]);
    assert_listed(table, "2..4=Wolves|5..5=Bandits|6..12=Old dragon|");
  }
}

static void test_ranges_and_names(void) {
  static const char *const cases[][2] = {
      {"01-95 A\n96–00 B", "1..95=A|96..100=B|"},
      {"01-99 A\n00 B", "1..99=A|100..100=B|"},
      {"00-49 A\n50-99 B", "0..49=A|50..99=B|"},
      {"1-8 A\n9-0 B", "1..8=A|9..10=B|"},
      {"1-9 A\n0 B", "1..9=A|10..10=B|"},
      {"6 or less Miss\n7-11 Hit\n12+ Crit", "..6=Miss|7..11=Hit|12..=Crit|"},
      {"6− Miss\n7 or higher: Hit", "..6=Miss|7..=Hit|"},
      {"10+ Hit\n7-9 Weak\n6- Miss", "10..=Hit|7..9=Weak|..6=Miss|"},
      {"< 7 Miss\n≥7 Hit", "..6=Miss|7..=Hit|"},
      {"6 oder weniger Nein\n7 ou plus Oui", "..6=Nein|7..=Oui|"},
      {"Werte bis 6 Nein\nWerte ab 7 Ja", "..6=Nein|7..=Ja|"},
      {"1- A\n2- B", "1..1=A|2..2=B|"},
      {"−4 to −1 Bad\n0 Even\n+1–+4 Good", "-4..-1=Bad|0..0=Even|1..4=Good|"},
      {"-4--1 Bad\n0--4 Good", "-4..-1=Bad|0..4=Good|"},
      {"2 or 11-12: A\n3-10 B", "2..2=A|11..12=A|3..10=B|"},
      {"1, 3\tOdd\n2,4\tEven", "1..1=Odd|3..3=Odd|2..2=Even|4..4=Even|"},
      {"1,5 wolves\n2,7 bats", "1..1=5 wolves|2..2=7 bats|"},
      {"1 2d6 wolves\n2 - 2d4 bats\n3 +1 sword", "1..1=2d6 wolves|2..2=2d4 bats|3..3=+1 sword|"},
      {"5 – 3 wolves\n6 -1 to hit", "5..5=3 wolves|6..6=-1 to hit|"},
      {"1 A purse of\n50 gold pieces\n2 A half-\nelf with\n1d4 dogs",
       "1..1=A purse of 50 gold pieces|2..2=A half-elf with 1d4 dogs|"},
      {"1 wolves\n2 bats\n4 rats", "1..1=wolves|2..2=bats|4..4=rats|"},
      {"1\tA\t3\tC\n2\tB\t4\tD", "1..1=A|3..3=C|2..2=B|4..4=D|"},
      {"1\tA\t2\tcalm\n2\tB\t2\twild", "1..1=A, 2, calm|2..2=B, 2, wild|"},
      {"1 Room: 12\n2 Room: 14", "1..1=Room: 12|2..2=Room: 14|"},
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(PipRandomTable) table = pip_random_table_read(cases[i][0], NULL);
    assert_listed(table, cases[i][1]);
  }
}

static void test_headings(void) {
  static const char *const cases[][3] = {
      {"d100 Encounter", "d100", "Encounter"},
      {"## Forest (1D20)\nRoll\tWho", "d20", "Forest"},
      {"d%\tLoot\tValue", "d100", "Loot"},
      {"2W6 Begegnung", "2d6", "Begegnung"},
      {"d12 + d8 Weather", "d12 + d8", "Weather"},
      {"d66", "d6 * 10 + d6", NULL},
      {"Roll\tWeather", NULL, "Weather"},
      {"3d6kh2 Omen", "3d6kh2", "Omen"},
      {"4dF Omen", "4dF", "Omen"},
      {"d6! Omen", "d6!", "Omen"},
      {"2W6+1W4", "2d6+1d4", NULL},
      {"2d6 × 10 Gold", "2d6 * 10", "Gold"},
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text = g_strconcat(cases[i][0], "\n1 A\n2 B", NULL);
    g_autoptr(PipRandomTable) table = pip_random_table_read(text, NULL);
    assert_listed(table, "1..1=A|2..2=B|");
    g_assert_cmpstr(table->dice, ==, cases[i][1]);
    g_assert_cmpstr(table->title, ==, cases[i][2]);
  }
}

static void test_limits(void) {
  g_autoptr(GString) text = g_string_new(NULL);
  g_autoptr(GError) error = NULL;

  g_assert_null(pip_random_table_read("", NULL));
  g_assert_null(pip_random_table_read_shares("", NULL));
  g_assert_null(pip_random_table_read("Wolves\n\xff Bandits", NULL));
  for (int i = 1; i <= PIP_MAX_TABLE_ENTRIES; i++)
    g_string_append_printf(text, "%d Row\n", i);
  g_autoptr(PipRandomTable) full = pip_random_table_read(text->str, NULL);
  g_assert_cmpuint(full->entries->len, ==, PIP_MAX_TABLE_ENTRIES);
  g_assert_null(pip_random_table_read(g_string_append(text, "999 More")->str, &error));
  g_assert_error(error, PIP_ERROR, PIP_ERROR_SIZE_LIMIT);
}

static void test_gaps_and_overlaps(void) {
  static const char *const remarks[] = {
      "Overlap: 4 goes to “Bats”, though “Wolves” has it too.",
      "Gap: no row has 7 (16.67% of rolls).",
      "Gap: no row has 12 (2.78% of rolls).",
      "“Wolves” has 1–6, but the roll gives only 2–12.",
      "“Dragon” never comes up: the roll cannot give 14+.",
  };
  g_autoptr(PipDist) dist = roll("2d6");
  g_autoptr(PipRandomTable) table =
      pip_random_table_read("8-11 Rats\n1-6 Wolves\n4 Bats\n14+ Dragon", NULL);

  pip_random_table_settle(table, dist);
  assert_listed(table, "1..3=Wolves|4..4=Bats|5..6=Wolves|7..7=|8..11=Rats|12..12=|14..=Dragon|");
  g_assert_cmpuint(table->remarks->len, ==, G_N_ELEMENTS(remarks));
  for (guint i = 0; i < table->remarks->len; i++)
    g_assert_cmpstr(table->remarks->pdata[i], ==, remarks[i]);

  g_autoptr(PipRandomTable) digits = pip_random_table_read("d66\n11-36 A\n41-66 B", NULL);
  g_autoptr(PipDist) d66 = roll(digits->dice);
  pip_random_table_settle(digits, d66);
  g_assert_cmpuint(digits->remarks->len, ==, 0);

  g_autoptr(PipRandomTable) capped = pip_random_table_read("1-5 A\n6-5000 B", NULL);
  g_autoptr(PipDist) endless = roll("d6!");
  pip_random_table_settle(capped, endless);
  assert_listed(capped, "1..5=A|6..5000=B|5001..=|");
}

static void test_shares_from_many_sources(void) {
  static const char *const texts[] = {
      "Wolves 25%\nRoom 12 62.5%\nDragon 12.5%",
      "Wolves\t1,000\nRoom 12\t2,500\nDragon\t500\nTotal\t4,000",
      "Name,Weight\nWolves,2\n\"Room 12\",5\nDragon,1",
      "Who\tShare\r\nWolves\t25\u202f%\r\nRoom 12\t62,5 %\r\nDragon\t12,5 %",
      "25% Wolves\n62.5%: Room 12\n12.5% Dragon",
      "d8 Who\nWolves: 2\nRoom 12 (5)\nDragon",
      "2x Wolves\n5 × Room 12\n1 Dragon",
      "Wolves 1/4\nRoom 12 5 in 8\nDragon",
      "Wolves,0.25\nRoom 12;0.625\nDragon = .125",
  };
  g_autoptr(PipDist) dist = roll("d8");

  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
    g_test_message("%s", texts[i]);
    g_autoptr(PipRandomTable) table = pip_random_table_read_shares(texts[i], NULL);
    g_assert_true(pip_random_table_fit(table, dist, NULL));
    assert_listed(table, "1..2=Wolves|3..7=Room 12|8..8=Dragon|");
    g_assert_cmpfloat_with_epsilon(pip_random_table_get(table, 1)->wanted, 0.625, 1e-15);
    g_assert_cmpuint(table->remarks->len, ==, 0);
  }
}

static void test_faulty_shares(void) {
  static const char *const texts[] = {"A 30%\nB 2", "A 0%\nB 100%", "A 100%\nB", "A 1/0\nB 1/2",
                                      "A 0/0\nB 1/2"};
  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
    g_assert_null(pip_random_table_read_shares(texts[i], NULL));

  g_autoptr(PipRandomTable) table = pip_random_table_read_shares("A 20%\nB 20%\nC 40%", NULL);
  g_autoptr(PipDist) coin = roll("d2");
  g_assert_nonnull(strstr(table->remarks->pdata[0], "80%"));
  g_assert_cmpfloat_with_epsilon(pip_random_table_get(table, 2)->wanted, 0.5, 1e-15);
  g_assert_false(pip_random_table_fit(table, coin, NULL));
}

/* Tries every way to give the results from the start on to the entries from the index on. */
static double try_all(const PipRandomTable *table, const PipDist *dist, guint index, gsize start) {
  if (index == table->entries->len)
    return start == dist->length ? 0 : INFINITY;
  double best = INFINITY, miss = -pip_random_table_get(table, index)->wanted;
  for (gsize end = start; end < dist->length; end++) {
    miss += dist->weights[end] / dist->total;
    best = fmin(best, miss * miss + try_all(table, dist, index + 1, end + 1));
  }
  return best;
}

static void test_fit_is_the_best(void) {
  static const char *const dice[] = {
      "d8", "2d6", "3d6", "d20", "2d20kh1", "d4 * d4", "d{1,1,1,1,2,3,3,9,9,9,9,9,10,12}"};
  g_autoptr(GRand) rand = g_rand_new_with_seed(7);

  for (guint i = 0; i < 700; i++) {
    g_autoptr(PipDist) dist = roll(dice[i % G_N_ELEMENTS(dice)]);
    g_autoptr(GString) text = g_string_new(NULL);
    for (int n = g_rand_int_range(rand, 2, 7); n > 0; n--)
      g_string_append_printf(text, "Row %d\n", g_rand_int_range(rand, 1, i % 2 ? 4 : 200));
    g_autoptr(PipRandomTable) table = pip_random_table_read_shares(text->str, NULL);
    g_assert_true(pip_random_table_fit(table, dist, NULL));

    double cost = 0;
    for (guint row = 0; row < table->entries->len; row++) {
      const PipTableEntry *entry = pip_random_table_get(table, row);
      cost += pow(pip_dist_chance(dist, entry->first, entry->last).value - entry->wanted, 2);
    }
    g_assert_cmpfloat_with_epsilon(cost, try_all(table, dist, 0, 0), 1e-14);
    pip_random_table_settle(table, dist);
    g_assert_cmpuint(table->remarks->len, ==, 0);
  }
}

static void test_written_text_reads_back(void) {
  g_autoptr(PipDist) dist = roll("d100");
  g_autoptr(PipRandomTable) table =
      pip_random_table_read_shares("Wolves 5%\n=1+1 94%\nDragon 1%", NULL);

  g_assert_true(pip_random_table_fit(table, dist, NULL));
  g_autofree char *text = pip_random_table_write(table, "d100");
  g_assert_cmpstr(text, ==, "d100\tResult\n01–05\tWolves\n06–99\t'=1+1\n00\tDragon\n");
  g_autoptr(PipRandomTable) again = pip_random_table_read(text, NULL);
  assert_listed(again, "1..5=Wolves|6..99==1+1|100..100=Dragon|");

  g_autoptr(PipDist) endless = roll("d6!");
  g_autoptr(PipRandomTable) open = pip_random_table_read_shares("A 1\nB 1", NULL);
  g_assert_true(pip_random_table_fit(open, endless, NULL));
  assert_listed(open, "1..3=A|4..=B|");
}

static void test_a_table_becomes_a_chart(void) {
  g_autoptr(PipStudy) study = pip_study_new_starter();
  g_autoptr(PipHistory) history = pip_history_new(study);
  PipChart *first = pip_study_get_chart(study, 0);
  g_autoptr(PipRandomTable) table = pip_random_table_read("2d6 Road\n2-4 Wolves\n5-12 Rain", NULL);

  PipChart *chart = pip_chart_show_random_table(first, table, table->dice);
  g_autoptr(GPtrArray) rolls = pip_chart_list_rolls(chart);
  g_assert_cmpstr(pip_chart_get_display_name(chart), ==, "Road");
  g_assert_cmpuint(rolls->len, ==, 1);
  assert_mean(rolls->pdata[0], 0, 7);
  g_assert_false(pip_chart_includes_roll(first, rolls->pdata[0]));
  g_autofree char *text = pip_chart_write_random_table(chart);
  g_assert_cmpstr(text, ==, "2–4\tWolves\n5–12\tRain\n");
  assert_survives_saving(study);

  g_assert_true(pip_chart_show_random_table(chart, table, "d6 + d6") == chart);
  g_assert_cmpuint(pip_study_get_n_rolls(study), ==, 2);
  pip_history_undo(history);
  g_assert_false(pip_history_is_modified(history));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/random-table/one-table-from-many-sources", test_one_table_from_many_sources);
  g_test_add_func("/random-table/ranges-and-names", test_ranges_and_names);
  g_test_add_func("/random-table/headings", test_headings);
  g_test_add_func("/random-table/limits", test_limits);
  g_test_add_func("/random-table/gaps-and-overlaps", test_gaps_and_overlaps);
  g_test_add_func("/random-table/shares-from-many-sources", test_shares_from_many_sources);
  g_test_add_func("/random-table/faulty-shares", test_faulty_shares);
  g_test_add_func("/random-table/fit-is-the-best", test_fit_is_the_best);
  g_test_add_func("/random-table/written-text-reads-back", test_written_text_reads_back);
  g_test_add_func("/random-table/a-table-becomes-a-chart", test_a_table_becomes_a_chart);
  return g_test_run();
}
