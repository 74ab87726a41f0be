#include "cli/csv.h"

#include <math.h>
#include <stdio.h>

#include "base/number-text.h"
#include "chart/text/csv.h"
#include "engine/numeric.h"

#define SHORT_DECIMALS 15
#define SHORT_SCALE 1e15

GString *pip_csv_start_line(guint index, const char *name) {
  GString *line = g_string_new(NULL);
  g_string_printf(line, "%u", index + 1);
  pip_csv_add_text(line, name);
  return line;
}

void pip_csv_add_text(GString *line, const char *text) {
  g_string_append_c(line, ',');
  pip_csv_append_text(line, text);
}

/* A table can have millions of rows, for which printf would take most of the time. */
static void append_digits(GString *line, guint64 number, int least_digits) {
  char digits[20];
  int start = sizeof digits;
  for (; number > 0 || least_digits > 0; number /= 10, least_digits--)
    digits[--start] = '0' + number % 10;
  g_string_append_len(line, digits + start, (int)sizeof digits - start);
}

void pip_csv_add_whole(GString *line, gint64 number) {
  g_string_append(line, number < 0 ? ",-" : ",");
  append_digits(line, pip_magnitude(number), 1);
}

void pip_csv_add_number(GString *line, double number) {
  g_autofree char *text = pip_format_exact(number);
  g_string_append_printf(line, ",%s", text);
}

void pip_csv_add_chance(GString *line, double chance) {
  g_string_append_c(line, ',');
  /* Both operands are exact, so the division rounds just as reading the decimals back does. */
  guint64 decimals = llround(chance * SHORT_SCALE);
  if (decimals / SHORT_SCALE != chance || chance == 0 || chance == 1) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append(line, g_ascii_dtostr(text, sizeof text, chance));
    return;
  }

  int n_decimals = SHORT_DECIMALS;
  for (; decimals % 10 == 0; decimals /= 10)
    n_decimals--;
  g_string_append(line, "0.");
  append_digits(line, decimals, n_decimals);
}

void pip_csv_add_fraction(GString *line, const PipDist *dist, gsize index) {
  g_string_append_c(line, ',');
  if (!dist->exact)
    return;
  guint64 weight = (guint64)dist->weights[index];
  guint64 total = (guint64)dist->total;
  guint64 common = pip_gcd(total, weight);
  append_digits(line, weight / common, 1);
  if (total != common) {
    g_string_append_c(line, '/');
    append_digits(line, total / common, 1);
  }
}

void pip_csv_print_line(const GString *line) {
  fwrite(line->str, 1, line->len, stdout);
  fputs("\r\n", stdout);
}
