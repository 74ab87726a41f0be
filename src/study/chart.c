#include "study/chart.h"

#include "notation/sample.h"
#include "study/annotate.h"
#include "study/chart-query.h"
#include "study/edit.h"
#include "study/private.h"
#include "study/roster.h"

struct _PipChart {
  PipPart parent_instance;

  PipChartSpec spec;
  GStrv later_rolls;
  char *display_name;
};

G_DEFINE_FINAL_TYPE(PipChart, pip_chart, PIP_TYPE_PART)

static PipChoice measure_choices[PIP_N_MEASURES + 1];

const PipChoice pip_chart_style_choices[] = {
    [PIP_CHART_LINES] = {"lines", N_("Lines")},
    [PIP_CHART_BARS] = {"bars", N_("Bars")},
    [PIP_CHART_GRID] = {"grid", N_("Grid")},
    {NULL},
};

const PipChoice pip_compare_choices[] = {
    [PIP_COMPARE_NONE] = {"none", N_("None")},
    [PIP_COMPARE_DIFFERENCE] = {"difference", N_("Difference")},
    [PIP_COMPARE_RATIO] = {"ratio", N_("Ratio")},
    {NULL},
};

static gpointer copy_page(gpointer page) {
  return g_memdup2(page, sizeof(PipPage));
}

static GType page_get_type(void);
G_DEFINE_BOXED_TYPE(PipPage, page, copy_page, g_free)

#define AT(member) G_STRUCT_OFFSET(PipChart, spec.member)
#define APART_ONE_CLICK (PIP_PROPERTY_FILED_APART | PIP_PROPERTY_ONE_CLICK)

static const PipProperty properties[] = {
    {"name", PIP_PROPERTY_TEXT, AT(name), PIP_PROPERTY_DISPLAYED},
    {"measure", PIP_PROPERTY_CHOICE, AT(measure), PIP_PROPERTY_ALWAYS_FILED,
     .choices = measure_choices},
    {"style", PIP_PROPERTY_CHOICE, AT(style), PIP_PROPERTY_ALWAYS_FILED,
     .choices = pip_chart_style_choices},
    {"x-knob", PIP_PROPERTY_TEXT, AT(x_knob), PIP_PROPERTY_ONE_CLICK},
    {"series-knob", PIP_PROPERTY_TEXT, AT(series_knob), PIP_PROPERTY_ONE_CLICK},
    {"panel-knob", PIP_PROPERTY_TEXT, AT(panel_knob), PIP_PROPERTY_ONE_CLICK},
    {"results", PIP_PROPERTY_TEXTS, AT(results), PIP_PROPERTY_ONE_CLICK},
    {"against", PIP_PROPERTY_TEXT, AT(against), PIP_PROPERTY_ONE_CLICK},
    {"given", PIP_PROPERTY_TEXT, AT(given)},
    {"success", PIP_PROPERTY_TEXT, AT(success)},
    {"threshold", PIP_PROPERTY_TEXT, AT(threshold), .initial_text = "1"},
    {"compare", PIP_PROPERTY_CHOICE, AT(compare), .choices = pip_compare_choices},
    {"baseline", PIP_PROPERTY_COUNT, AT(baseline), PIP_PROPERTY_ONE_CLICK, .max = G_MAXUINT},
    {"design-range", PIP_PROPERTY_SWITCH, AT(design_range)},
    {"design-low", PIP_PROPERTY_REAL, AT(design_low), .initial = 0.1, .max = 1},
    {"design-high", PIP_PROPERTY_REAL, AT(design_high), .initial = 0.9, .max = 1},
    {"interval", PIP_PROPERTY_REAL, AT(interval), .max = 1},
    {"crossovers", PIP_PROPERTY_SWITCH, AT(crossovers)},
    {"playtest-rolls", PIP_PROPERTY_COUNT, AT(playtest_rolls), .max = PIP_MAX_SAMPLE_ROLLS},
    {"playtest-seed", PIP_PROPERTY_COUNT, AT(playtest_seed), .initial = 1, .max = G_MAXUINT},
    {"as-table", PIP_PROPERTY_SWITCH, AT(as_table)},
    {"on-sheet", PIP_PROPERTY_SWITCH, AT(on_sheet), .initial = TRUE},
    {"sheet-span", PIP_PROPERTY_COUNT, AT(sheet_span), .initial = 1, .min = 1,
     .max = PIP_MAX_FOLIO_COLUMNS},
    {"mean-order", PIP_PROPERTY_REAL, AT(mean_order), .initial = 2, .min = -1000, .max = 1000},
    {"trim-share", PIP_PROPERTY_REAL, AT(trim_share), .initial = 0.1, .max = 0.499},
    {"game-rolls", PIP_PROPERTY_COUNT, AT(game_rolls), .initial = 10, .min = 1, .max = G_MAXUINT},
    {"omitted-rolls", PIP_PROPERTY_TEXTS, AT(omitted_rolls), APART_ONE_CLICK},
    {"later-rolls", PIP_PROPERTY_TEXTS, G_STRUCT_OFFSET(PipChart, later_rolls), APART_ONE_CLICK},
    {"pins", PIP_PROPERTY_TEXTS, AT(pins), APART_ONE_CLICK},
    {"band-starts", PIP_PROPERTY_TEXTS, AT(band_starts), APART_ONE_CLICK},
    {"band-names", PIP_PROPERTY_TEXTS, AT(band_names), PIP_PROPERTY_DISPLAYED},
    {"own-keys", PIP_PROPERTY_TEXTS, AT(own_keys), APART_ONE_CLICK},
    {"look", PIP_PROPERTY_BOXED, AT(look), APART_ONE_CLICK, .get_boxed_type = pip_look_get_type,
     .boxed_equal = (GEqualFunc)pip_look_equal},
    {"page", PIP_PROPERTY_BOXED, AT(page), PIP_PROPERTY_FILED_APART,
     .get_boxed_type = page_get_type, .boxed_equal = (GEqualFunc)pip_page_equal},
    {"display-name", PIP_PROPERTY_TEXT, G_STRUCT_OFFSET(PipChart, display_name),
     PIP_PROPERTY_DERIVED | PIP_PROPERTY_FILED_APART},
};

static void refresh(PipPart *part, const PipProperty *property, PipPart *source) {
  const PipChartSpec *spec = &PIP_CHART(part)->spec;
  const char *name = spec->name;

  if (name[strspn(name, " \t")] == '\0')
    name = spec->compare == PIP_COMPARE_NONE || pip_measures[spec->measure].uses &
                                                    (PIP_CHART_USES_BANDS | PIP_CHART_USES_AGAINST)
               ? _(measure_choices[spec->measure].label)
               : _(pip_compare_choices[spec->compare].label);
  if (!source)
    pip_part_store_pointer(part, "display-name", name);
}

static void pip_chart_class_init(PipChartClass *klass) {
  for (PipMeasure measure = 0; measure < PIP_N_MEASURES; measure++)
    measure_choices[measure] = pip_measures[measure].choice;
  PIP_PART_CLASS(klass)->refresh = refresh;
  pip_part_class_install(PIP_PART_CLASS(klass), properties, G_N_ELEMENTS(properties));
}

static void pip_chart_init(PipChart *self) {
  pip_part_init_members(self, properties, G_N_ELEMENTS(properties));
  self->spec.look = pip_look_new();
  self->spec.page = copy_page(&PIP_PAGE_DEFAULT);
  refresh(PIP_PART(self), NULL, NULL);
}

PipChart *pip_chart_new(void) {
  return g_object_new(PIP_TYPE_CHART, NULL);
}

const PipChartSpec *pip_chart_get_spec(PipChart *self) {
  return &self->spec;
}

const char *pip_chart_get_display_name(PipChart *self) {
  return self->display_name;
}

const PipMeasureInfo *pip_chart_get_measure(PipChart *self) {
  return &pip_measures[self->spec.measure];
}

static const char *const spread_properties[] = {"x-knob", "series-knob", "panel-knob"};

static const char *get_spread_name(PipChart *self, PipSpread spread) {
  const char *const names[] = {self->spec.x_knob, self->spec.series_knob, self->spec.panel_knob,
                               ""};
  return names[spread];
}

PipKnob *pip_chart_get_spread(PipChart *self, PipSpread spread) {
  PipStudy *study = pip_part_get_study(self);

  if (!study ||
      (spread == PIP_SPREAD_X && !(pip_chart_get_measure(self)->uses & PIP_CHART_USES_X_KNOB)))
    return NULL;
  return pip_study_find_knob(study, get_spread_name(self, spread));
}

static PipMeasure choose_summary_measure(PipChart *self) {
  g_autoptr(GPtrArray) rolls = pip_chart_list_rolls(self);
  g_auto(PipSubject) subject = pip_chart_find_subject(self);

  if (subject.labels)
    return PIP_MEASURE_BANDS;
  for (guint i = 0; i < rolls->len; i++) {
    PipResultKind kind = pip_roll_get_result_kind(rolls->pdata[i]);
    if (kind != PIP_RESULT_SUCCESSES && kind != PIP_RESULT_PASS && kind != PIP_RESULT_CONTEST)
      return PIP_MEASURE_AVERAGE;
  }
  return PIP_MEASURE_CHANCE;
}

PipChartStyle pip_choose_style_for_x(PipKnob *knob) {
  return knob && !pip_knob_get_roster(knob) ? PIP_CHART_LINES : PIP_CHART_BARS;
}

void pip_chart_suggest_style(PipChart *self, PipChartStyle style) {
  if (self->spec.style != PIP_CHART_GRID)
    g_object_set(self, "style", style, NULL);
}

static void suit_to_x(PipChart *self, PipKnob *before, PipKnob *knob) {
  if (knob && !(pip_chart_get_measure(self)->uses & PIP_CHART_USES_X_KNOB))
    pip_chart_switch_measure(self, choose_summary_measure(self));
  gboolean changes =
      (!before != !knob) || pip_choose_style_for_x(before) != pip_choose_style_for_x(knob);
  if (changes && !(pip_chart_get_measure(self)->uses & PIP_CHART_USES_BANDS))
    pip_chart_suggest_style(self, pip_choose_style_for_x(knob));
}

void pip_chart_set_spread(PipChart *self, PipSpread spread, PipKnob *knob) {
  const char *name = knob ? pip_knob_get_name(knob) : "";
  PipKnob *had_x = pip_chart_get_spread(self, PIP_SPREAD_X);

  pip_part_begin_edit(self, NULL);
  g_object_freeze_notify(G_OBJECT(self));
  for (PipSpread other = 0; other < PIP_SPREAD_NONE; other++) {
    if (other == spread)
      g_object_set(self, spread_properties[other], name, NULL);
    else if (pip_name_equal(get_spread_name(self, other), name))
      g_object_set(self, spread_properties[other], "", NULL);
  }
  pip_chart_unpin(self, name);
  suit_to_x(self, had_x, spread == PIP_SPREAD_X ? knob : pip_chart_get_spread(self, PIP_SPREAD_X));
  g_object_thaw_notify(G_OBJECT(self));
  pip_part_end_edit(self);
}

gboolean pip_chart_overrides_knob(PipChart *self, PipKnob *knob) {
  for (PipSpread spread = 0; spread < PIP_SPREAD_NONE; spread++)
    if (pip_chart_get_spread(self, spread) == knob)
      return TRUE;
  return pip_chart_get_pin(self, pip_knob_get_name(knob), NULL);
}

/* Stores a list with one text replaced, or taken out for NULL. An index of -1 appends. */
static void store_changed(PipChart *self, const char *property, GStrv texts, int index,
                          const char *text) {
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();

  for (int i = 0; texts[i]; i++)
    if (i != index || text)
      g_strv_builder_add(builder, i == index ? text : texts[i]);
  if (index < 0 && text)
    g_strv_builder_add(builder, text);

  g_auto(GStrv) changed = g_strv_builder_end(builder);
  pip_part_store_pointer(self, property, changed);
}

/* A pin is "name=value". */
static int find_pin(PipChart *self, const char *knob_name) {
  for (int i = 0; self->spec.pins[i]; i++) {
    g_autofree char *name = g_strndup(self->spec.pins[i], strcspn(self->spec.pins[i], "="));
    if (pip_name_equal(name, knob_name))
      return i;
  }
  return -1;
}

gboolean pip_chart_get_pin(PipChart *self, const char *knob_name, gint64 *value) {
  int index = find_pin(self, knob_name);

  if (index >= 0 && value)
    *value = g_ascii_strtoll(strrchr(self->spec.pins[index], '=') + 1, NULL, 10);
  return index >= 0;
}

void pip_chart_pin(PipChart *self, const char *knob_name, gint64 value) {
  g_autofree char *pin = g_strdup_printf("%s=%lld", knob_name, (long long)value);
  g_autofree char *topic = g_strconcat("pin ", knob_name, NULL);

  pip_part_begin_edit(self, topic);
  store_changed(self, "pins", self->spec.pins, find_pin(self, knob_name), pin);
  pip_part_end_edit(self);
}

void pip_chart_unpin(PipChart *self, const char *knob_name) {
  store_changed(self, "pins", self->spec.pins, find_pin(self, knob_name), NULL);
}

void pip_chart_rename_knob(PipChart *self, const char *name, const char *new_name) {
  gint64 value = 0;

  for (PipSpread spread = 0; spread < PIP_SPREAD_NONE; spread++)
    if (pip_name_equal(get_spread_name(self, spread), name))
      g_object_set(self, spread_properties[spread], new_name, NULL);
  pip_annotations_follow_knob(self, name, new_name);
  if (!pip_chart_get_pin(self, name, &value))
    return;
  pip_chart_unpin(self, name);
  pip_chart_pin(self, new_name, value);
}

PipBindings *pip_chart_make_bindings(PipChart *self) {
  PipStudy *study = pip_part_get_study(self);
  PipBindings *bindings = pip_bindings_new();

  for (guint i = 0; study && i < pip_study_get_n_knobs(study); i++) {
    PipKnob *knob = pip_study_get_knob(study, i);
    gint64 value = pip_knob_get_value(knob);
    pip_chart_get_pin(self, pip_knob_get_name(knob), &value);
    pip_knob_bind(knob, value, bindings);
  }
  return bindings;
}

static int find_listed(GStrv ids, PipRoll *roll) {
  for (int i = 0; ids[i]; i++)
    if (g_ascii_strtoull(ids[i], NULL, 10) == pip_part_get_id(roll))
      return i;
  return -1;
}

static int compare_texts(const void *a, const void *b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

static void set_listed(PipChart *self, const char *property, GStrv old, PipRoll *roll,
                       gboolean listed) {
  int index = find_listed(old, roll);

  if (!listed || index >= 0) {
    store_changed(self, property, old, listed ? -1 : index, NULL);
    return;
  }

  /* Sorted, so that charts of the same rolls are equal however they came about. */
  guint length = g_strv_length(old);
  g_autofree char *id = g_strdup_printf("%u", pip_part_get_id(roll));
  g_autofree char **ids = g_new0(char *, length + 2);
  memcpy(ids, old, length * sizeof(char *));
  ids[length] = id;
  qsort(ids, length + 1, sizeof(char *), compare_texts);
  pip_part_store_pointer(self, property, ids);
}

gboolean pip_chart_includes_roll(PipChart *self, PipRoll *roll) {
  return find_listed(self->spec.omitted_rolls, roll) < 0;
}

void pip_chart_set_includes_roll(PipChart *self, PipRoll *roll, gboolean included) {
  set_listed(self, "omitted-rolls", self->spec.omitted_rolls, roll, !included);
}

gboolean pip_chart_is_later_roll(PipChart *self, PipRoll *roll) {
  return find_listed(self->later_rolls, roll) >= 0;
}

void pip_chart_note_later_roll(PipChart *self, PipRoll *roll) {
  set_listed(self, "later-rolls", self->later_rolls, roll, TRUE);
}

void pip_chart_keep_out_roll(PipChart *self, PipRoll *roll) {
  pip_chart_set_includes_roll(self, roll, FALSE);
  pip_chart_note_later_roll(self, roll);
}

void pip_chart_forget_roll(PipChart *self, PipRoll *roll) {
  pip_annotations_follow_roll_removal(self, roll);
  pip_chart_set_includes_roll(self, roll, TRUE);
  set_listed(self, "later-rolls", self->later_rolls, roll, FALSE);
  if (self->spec.baseline == pip_part_get_id(roll))
    g_object_set(self, "baseline", 0, NULL);
}

GPtrArray *pip_chart_list_rolls(PipChart *self) {
  PipStudy *study = pip_part_get_study(self);
  GPtrArray *rolls = g_ptr_array_new();

  for (guint i = 0; study && i < pip_study_get_n_rolls(study); i++) {
    PipRoll *roll = pip_study_get_roll(study, i);
    if (!pip_roll_get_hidden(roll) && pip_chart_includes_roll(self, roll))
      g_ptr_array_add(rolls, roll);
  }
  return rolls;
}

PipRoll *pip_chart_get_baseline(PipChart *self) {
  g_autoptr(GPtrArray) rolls = pip_chart_list_rolls(self);
  if (self->spec.compare == PIP_COMPARE_NONE || rolls->len == 0 ||
      pip_chart_get_measure(self)->uses & PIP_CHART_USES_AGAINST)
    return NULL;

  PipRoll *chosen = pip_study_find_roll(pip_part_get_study(self), self->spec.baseline);
  return chosen ? chosen : rolls->pdata[0];
}

GPtrArray *pip_chart_list_measured_rolls(PipChart *self) {
  GPtrArray *rolls = pip_chart_list_rolls(self);
  PipRoll *baseline = pip_chart_get_baseline(self);

  if (baseline && !g_ptr_array_find(rolls, baseline, NULL))
    g_ptr_array_add(rolls, baseline);
  return rolls;
}

PipResultKind pip_chart_get_result_kind(PipChart *self) {
  g_autoptr(GPtrArray) rolls = pip_chart_list_measured_rolls(self);
  PipResultKind kind = rolls->len ? pip_roll_get_result_kind(rolls->pdata[0]) : PIP_RESULT_NUMBER;

  for (guint i = 1; i < rolls->len; i++)
    if (pip_roll_get_result_kind(rolls->pdata[i]) != kind)
      return PIP_RESULT_NUMBER;
  return kind;
}

const PipLook *pip_chart_get_look(PipChart *self) {
  return self->spec.look;
}

PipPage pip_chart_get_page(PipChart *self) {
  return *self->spec.page;
}

void pip_chart_set_page(PipChart *self, const PipPage *page) {
  pip_part_store_pointer(self, "page", page);
}
