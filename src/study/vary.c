#include "study/vary.h"

#include "mechanics/spelling.h"
#include "notation/name-from-words.h"
#include "study/edit.h"
#include "study/roster-private.h"

/* Up to this many values a table lists each one; beyond, only where it changes. */
#define MAX_FULL_TABLE 8

typedef struct {
  PipRoll *roll;
  PipSlot slot;
} Place;

static const PipNumber *number_at(PipRoll *roll, PipSlot slot) {
  return pip_settings_get_number(pip_roll_get_settings(roll), slot);
}

/* Two lists of steps have tables of their own, but may well have an input in common. */
static gboolean same_field(const PipField *a, const PipField *b) {
  return a == b || (a->role == PIP_ROLE_INPUT && b->role == PIP_ROLE_INPUT && a->type == b->type &&
                    pip_name_equal(a->key, b->key));
}

static gboolean same_value(const PipNumber *a, const PipNumber *b) {
  if (pip_number_get_kind(a) == PIP_NUMBER_CONSTANT &&
      pip_number_get_kind(b) == PIP_NUMBER_CONSTANT)
    return pip_number_get_constant(a) == pip_number_get_constant(b);
  return pip_name_equal(pip_number_get_text(a), pip_number_get_text(b));
}

/* The field itself, and those alike if asked, roll by roll. */
static GArray *list_places(PipStudy *self, PipRoll *roll, PipSlot slot, gboolean with_alike) {
  GArray *places = g_array_new(FALSE, FALSE, sizeof(Place));

  for (guint r = 0; r < pip_study_get_n_rolls(self); r++) {
    PipRoll *other = pip_study_get_roll(self, r);
    const PipSettings *settings = pip_roll_get_settings(other);
    for (int i = 0; i < pip_settings_get_n_slots(settings); i++) {
      Place place = {other, pip_settings_get_slot(settings, i)};
      if (!same_field(place.slot.field, slot.field))
        continue;
      gboolean same_entry = place.slot.entry == slot.entry;
      gboolean alike = (same_entry || (slot.field->flags & PIP_FIELD_COMMON)) &&
                       same_value(number_at(other, place.slot), number_at(roll, slot)) &&
                       !pip_settings_why_disabled(settings, place.slot);
      if ((other == roll && same_entry) || (with_alike && alike))
        g_array_append_val(places, place);
    }
  }
  return places;
}

guint pip_study_count_alike(PipStudy *self, PipRoll *roll, PipSlot slot) {
  g_autoptr(GArray) places = list_places(self, roll, slot, TRUE);
  guint n_others = 0;

  for (guint i = 1; i < places->len; i++)
    n_others += g_array_index(places, Place, i).roll != g_array_index(places, Place, i - 1).roll;
  return n_others;
}

static void set_places(PipStudy *self, PipChart *chart, const GArray *places, const char *text) {
  for (guint i = 0; i < places->len; i++) {
    Place place = g_array_index(places, Place, i);
    pip_study_set_field(self, chart, place.roll, place.slot, text);
  }
}

static PipKnob *new_knob_for(PipStudy *self, const PipField *field) {
  const char *label = field->knob_label ? _(field->knob_label) : pip_field_get_label(field);
  g_autofree char *wish = g_strdelimit(g_strdup(field->key), "-", '_');
  guint number = 0;

  if (!pip_formula_check_name(wish, NULL)) {
    g_free(wish);
    wish = g_strdelimit(g_ascii_strdown(field->knob_label ? field->knob_label : field->label, -1),
                        "- ", '_');
  }
  g_autofree char *name = pip_study_find_free_name(self, wish, &number);
  g_autofree char *title =
      number > 1 ? g_strdup_printf(C_("numbered", "%s %d"), label, (int)number) : g_strdup(label);
  PipKnob *knob = pip_knob_new(name);
  g_object_set(knob, "label", title, NULL);
  return knob;
}

/* A modifier that is varied over "d4, d6" would add 4 and 6, and not those dice. */
static gboolean check_spelling(const PipField *field, PipSpelling own, PipSpelling typed,
                               GError **error) {
  return typed != PIP_SPELLING_DICE || own == PIP_SPELLING_DICE ||
         pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE,
                       _("“%s” is not the size of a die, so it takes numbers."),
                       pip_field_get_label(field));
}

PipKnob *pip_study_vary_field(PipStudy *self, PipChart *chart, PipRoll *roll, PipSlot slot,
                              PipSpread spread, const char *values, gboolean with_alike,
                              GError **error) {
  g_return_val_if_fail(slot.field->type == PIP_FIELD_NUMBER, NULL);

  PipKnob *knob = pip_study_find_bound_knob(self, roll, slot);
  PipSpelling spelling = PIP_SPELLING_PLAIN;
  g_autoptr(GArray) list = pip_knob_parse_values(values, &spelling, error);
  PipSpelling own = pip_settings_get_spelling(pip_roll_get_settings(roll), slot);
  if (!list || !check_spelling(slot.field, own, spelling, error) ||
      !pip_field_check_range(slot.field, g_array_index(list, gint64, 0), error) ||
      !pip_field_check_range(slot.field, g_array_index(list, gint64, list->len - 1), error) ||
      (!knob && !pip_study_has_room_for_knob(self, error)))
    return NULL;

  g_autoptr(GArray) places = list_places(self, roll, slot, with_alike);
  gint64 value = pip_study_get_field_value(self, roll, slot);
  gboolean is_new = knob == NULL;
  if (is_new && spelling == PIP_SPELLING_PLAIN &&
      (own != PIP_SPELLING_DICE || g_array_index(list, gint64, 0) > 0))
    spelling = own;

  pip_study_begin_edit(self);
  knob = is_new ? new_knob_for(self, slot.field) : knob;
  pip_knob_take_values(knob, g_steal_pointer(&list), spelling);
  pip_knob_set_value(knob, value);
  if (is_new)
    pip_study_append(self, knob);
  set_places(self, chart, places, pip_knob_get_name(knob));
  if (chart)
    pip_chart_set_spread(chart, spread, knob);
  pip_study_end_edit(self);
  return knob;
}

void pip_study_use_knob(PipStudy *self, PipChart *chart, PipRoll *roll, PipSlot slot,
                        PipKnob *knob) {
  gboolean rolled =
      slot.field->flags & PIP_FIELD_ROLLED && pip_knob_get_spelling(knob) == PIP_SPELLING_DICE;
  g_autofree char *text = g_strdup_printf(rolled ? "d(%s)" : "%s", pip_knob_get_name(knob));

  pip_study_begin_edit(self);
  pip_study_set_field(self, chart, roll, slot, text);
  pip_study_end_edit(self);
}

void pip_study_use_column(PipStudy *self, PipChart *chart, PipRoll *roll, PipSlot slot,
                          const char *column, gboolean with_alike) {
  g_autoptr(GArray) places = list_places(self, roll, slot, with_alike);

  pip_study_begin_edit(self);
  set_places(self, chart, places, column);
  pip_study_end_edit(self);
}

PipKnob *pip_study_make_column(PipStudy *self, PipChart *chart, PipRoll *roll, PipSlot slot,
                               PipKnob *roster, gboolean with_alike, GError **error) {
  const PipField *field = slot.field;
  g_autofree char *wish = pip_name_from_words(
      field->knob_label ? _(field->knob_label) : pip_field_get_label(field), NULL);
  gint64 value = pip_study_get_field_value(self, roll, slot);
  guint number = 0;

  pip_study_begin_edit(self);
  PipKnob *knob = roster ? roster : pip_study_add_roster(self, error);
  g_autofree char *name = pip_study_find_free_name(self, wish ? wish : "column", &number);
  gboolean added = knob && pip_roster_add_column(knob, name, value, error);
  if (added)
    pip_study_use_column(self, chart, roll, slot, name, with_alike);
  if (added && !roster && chart && !pip_chart_get_spread(chart, PIP_SPREAD_X))
    pip_chart_set_spread(chart, PIP_SPREAD_X, knob);
  pip_study_end_edit(self);
  return added ? knob : NULL;
}

/* The field's value for each of the knob's values, as it is now. */
static GArray *tabulate(PipStudy *self, PipRoll *roll, PipSlot slot, PipKnob *knob) {
  GArray *rows = g_array_new(FALSE, FALSE, sizeof(PipNumberRow));
  g_autoptr(PipBindings) knobs = pip_study_make_bindings(self);
  gint64 fallback = pip_study_get_field_value(self, roll, slot);

  for (guint i = 0; i < pip_knob_get_n_values(knob); i++) {
    PipNumberRow row = {pip_knob_get_nth_value(knob, i)};
    pip_knob_bind(knob, row.from, knobs);
    if (!pip_number_evaluate(number_at(roll, slot), knobs, &row.value, NULL))
      row.value = fallback;
    g_array_append_val(rows, row);
  }
  return rows;
}

static void set_table(PipStudy *self, PipChart *chart, Place place, PipKnob *knob, GArray *table) {
  PipNumberRow *rows = &g_array_index(table, PipNumberRow, 0);
  guint n_rows = 1;

  for (guint i = 1; i < table->len; i++)
    if (table->len <= MAX_FULL_TABLE || rows[i].value != rows[n_rows - 1].value)
      rows[n_rows++] = rows[i];

  g_autoptr(PipNumber) number = pip_number_new_table(pip_knob_get_name(knob), rows, n_rows);
  pip_study_set_field(self, chart, place.roll, place.slot, pip_number_get_text(number));
}

void pip_study_make_table(PipStudy *self, PipChart *chart, PipRoll *roll, PipSlot slot,
                          PipKnob *knob) {
  g_autoptr(GArray) rows = tabulate(self, roll, slot, knob);

  pip_study_begin_edit(self);
  set_table(self, chart, (Place){roll, slot}, knob, rows);
  pip_study_end_edit(self);
}

void pip_study_rearrange_tables(PipStudy *self, PipKnob *knob, const gint64 *origins,
                                guint n_rows) {
  for (guint r = 0; r < pip_study_get_n_rolls(self); r++) {
    PipRoll *roll = pip_study_get_roll(self, r);
    for (int i = 0; i < pip_settings_get_n_slots(pip_roll_get_settings(roll)); i++) {
      PipSlot slot = pip_settings_get_slot(pip_roll_get_settings(roll), i);
      const PipNumber *table = number_at(roll, slot);
      if (!table || pip_number_get_kind(table) != PIP_NUMBER_TABLE ||
          !pip_name_equal(pip_number_get_knob(table), pip_knob_get_name(knob)))
        continue;
      g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(PipNumberRow));
      for (guint row = 0; row < n_rows; row++)
        g_array_append_vals(rows, &(PipNumberRow){row + 1, pip_number_look_up(table, origins[row])},
                            1);
      set_table(self, NULL, (Place){roll, slot}, knob, rows);
    }
  }
}

void pip_study_set_table_entry(PipStudy *self, PipRoll *roll, PipSlot slot, gint64 knob_value,
                               gint64 value) {
  const PipNumber *table = number_at(roll, slot);
  g_return_if_fail(pip_number_get_kind(table) == PIP_NUMBER_TABLE);

  PipKnob *knob = pip_study_find_knob(self, pip_number_get_knob(table));
  if (!knob || pip_number_look_up(table, knob_value) == value)
    return;

  g_autoptr(GArray) rows = tabulate(self, roll, slot, knob);
  g_autofree char *topic =
      g_strdup_printf("%s %d at %lld", slot.field->key, slot.entry, (long long)knob_value);
  g_array_index(rows, PipNumberRow, pip_knob_find_value(knob, knob_value)).value = value;
  pip_part_begin_edit(roll, topic);
  set_table(self, NULL, (Place){roll, slot}, knob, rows);
  pip_part_end_edit(roll);
}

gboolean pip_roll_field_varies(PipRoll *self, PipSlot slot) {
  return slot.field->type == PIP_FIELD_NUMBER && pip_number_get_knobs(number_at(self, slot))[0];
}

/* Dice in the field stay as they are. */
static char *fix_at_sliders(PipStudy *self, PipRoll *roll, PipSlot slot) {
  const PipNumber *number = number_at(roll, slot);
  if (!pip_number_has_dice(number))
    return g_strdup_printf("%lld", (long long)pip_study_get_field_value(self, roll, slot));

  g_autoptr(PipBindings) knobs = pip_study_make_bindings(self);
  char *text = g_strdup(pip_number_get_text(number));
  for (const char *const *name = pip_number_get_knobs(number); *name; name++) {
    g_autoptr(PipNumber) before = pip_number_new(text);
    gint64 value = 0;
    pip_bindings_lookup(knobs, *name, &value);
    g_free(text);
    text = pip_number_fix_knob(before, *name, value);
  }
  return text;
}

void pip_study_stop_varying(PipStudy *self, PipRoll *roll, PipSlot slot, gboolean with_alike) {
  if (!pip_roll_field_varies(roll, slot))
    return;

  g_autoptr(PipNumber) before = pip_number_ref(number_at(roll, slot));
  g_autoptr(GArray) places = list_places(self, roll, slot, with_alike);
  g_autofree char *text = fix_at_sliders(self, roll, slot);

  pip_study_begin_edit(self);
  set_places(self, NULL, places, text);
  for (const char *const *name = pip_number_get_knobs(before); *name; name++) {
    PipKnob *knob = pip_study_find_knob(self, *name);
    if (knob && !pip_knob_get_roster(knob) && !pip_study_mentions_knob(self, *name))
      pip_study_remove_knob(self, knob);
  }
  pip_study_end_edit(self);
}
