#include "study/study.h"

#include "study/house-style.h"
#include "study/private.h"
#include "study/roster.h"

/* Knobs come first, since the others refer to them. */
enum {
  KNOBS,
  ROLLS,
  CHARTS,
  N_LISTS
};

struct _PipStudy {
  PipPart parent_instance;

  char *title;
  char *description;
  char *shared;
  PipFolio *folio;
  PipLook *house_style;
  GListStore *lists[N_LISTS];
  guint last_ids[N_LISTS];

  guint edit_depth;
  char *cause;
  const char *announced_cause;
  gboolean changed;
  gboolean rolls_changed;
  gboolean looks_changed;
};

G_DEFINE_FINAL_TYPE(PipStudy, pip_study, PIP_TYPE_PART)

static guint changed_signal;

static gpointer copy_folio(gpointer folio) {
  return g_memdup2(folio, sizeof(PipFolio));
}

static GType folio_get_type(void);
G_DEFINE_BOXED_TYPE(PipFolio, folio, copy_folio, g_free)

static const PipProperty properties[] = {
    {"title", PIP_PROPERTY_TEXT, G_STRUCT_OFFSET(PipStudy, title), PIP_PROPERTY_DISPLAYED},
    {"description", PIP_PROPERTY_TEXT, G_STRUCT_OFFSET(PipStudy, description),
     PIP_PROPERTY_DISPLAYED},
    {"shared", PIP_PROPERTY_TEXT, G_STRUCT_OFFSET(PipStudy, shared), PIP_PROPERTY_LINES},
    {"folio", PIP_PROPERTY_BOXED, G_STRUCT_OFFSET(PipStudy, folio),
     PIP_PROPERTY_FILED_APART | PIP_PROPERTY_ONE_CLICK, .get_boxed_type = folio_get_type,
     .boxed_equal = (GEqualFunc)pip_folio_equal},
    {"house-style", PIP_PROPERTY_BOXED, G_STRUCT_OFFSET(PipStudy, house_style),
     PIP_PROPERTY_FILED_APART | PIP_PROPERTY_ONE_CLICK, .get_boxed_type = pip_look_get_type,
     .boxed_equal = (GEqualFunc)pip_look_equal},
};

static int list_for(gpointer part) {
  if (PIP_IS_KNOB(part))
    return KNOBS;
  return PIP_IS_ROLL(part) ? ROLLS : CHARTS;
}

static guint count(PipStudy *self, int list) {
  return g_list_model_get_n_items(G_LIST_MODEL(self->lists[list]));
}

/* The list keeps the part alive. NULL past the end. */
static gpointer part_at(PipStudy *self, int list, guint index) {
  g_autoptr(GObject) part = g_list_model_get_item(G_LIST_MODEL(self->lists[list]), index);
  return part;
}

static gpointer find_part(PipStudy *self, int list, guint id) {
  for (guint i = 0; i < count(self, list); i++)
    if (pip_part_get_id(part_at(self, list, i)) == id)
      return part_at(self, list, i);
  return NULL;
}

static void finalize(GObject *object) {
  PipStudy *self = PIP_STUDY(object);

  for (int list = 0; list < N_LISTS; list++) {
    for (guint i = 0; i < count(self, list); i++)
      pip_part_set_study(part_at(self, list, i), NULL);
    g_object_unref(self->lists[list]);
  }
  g_free(self->cause);
  G_OBJECT_CLASS(pip_study_parent_class)->finalize(object);
}

static void pip_study_class_init(PipStudyClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = finalize;
  pip_part_class_install(PIP_PART_CLASS(klass), properties, G_N_ELEMENTS(properties));
  changed_signal = g_signal_new("changed", PIP_TYPE_STUDY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 0);
}

static void pip_study_init(PipStudy *self) {
  pip_part_init_members(self, properties, G_N_ELEMENTS(properties));
  self->folio = copy_folio(&PIP_FOLIO_DEFAULT);
  self->house_style = pip_look_new();
  pip_part_set_study(self, self);
  self->lists[KNOBS] = g_list_store_new(PIP_TYPE_KNOB);
  self->lists[ROLLS] = g_list_store_new(PIP_TYPE_ROLL);
  self->lists[CHARTS] = g_list_store_new(PIP_TYPE_CHART);
}

PipStudy *pip_study_new(void) {
  return g_object_new(PIP_TYPE_STUDY, NULL);
}

void pip_study_begin_edit_for(PipStudy *self, const char *cause) {
  if (self->edit_depth++ == 0)
    self->cause = g_strdup(cause);
}

void pip_study_begin_edit(PipStudy *self) {
  pip_study_begin_edit_for(self, NULL);
}

void pip_study_note_change(PipStudy *self, gpointer part) {
  self->changed = TRUE;
  self->rolls_changed |= PIP_IS_ROLL(part) || part == self;
  self->looks_changed |= PIP_IS_CHART(part) || part == self;
}

void pip_study_end_edit(PipStudy *self) {
  g_return_if_fail(self->edit_depth > 0);

  while (self->edit_depth == 1 && self->rolls_changed) {
    self->rolls_changed = FALSE;
    pip_study_refresh_rolls(self);
  }
  if (self->edit_depth == 1 && self->looks_changed) {
    pip_study_refresh_looks(self);
    self->looks_changed = FALSE;
  }
  if (--self->edit_depth > 0)
    return;

  g_autofree char *cause = g_steal_pointer(&self->cause);
  if (!self->changed)
    return;
  /* A handler may make an edit of its own. */
  const char *outer_cause = self->announced_cause;
  self->changed = FALSE;
  self->announced_cause = cause;
  g_signal_emit(self, changed_signal, 0);
  self->announced_cause = outer_cause;
}

const char *pip_study_get_cause(PipStudy *self) {
  return self->announced_cause;
}

void pip_study_insert(PipStudy *self, gpointer part, guint index) {
  int list = list_for(part);

  if (pip_part_get_id(part) == 0)
    pip_part_set_id(part, self->last_ids[list] + 1);
  self->last_ids[list] = MAX(self->last_ids[list], pip_part_get_id(part));
  pip_part_set_study(part, self);

  pip_study_begin_edit(self);
  pip_study_note_change(self, PIP_IS_KNOB(part) ? self : part);
  g_list_store_insert(self->lists[list], MIN(index, count(self, list)), part);
  g_object_unref(part);
  pip_study_end_edit(self);
}

void pip_study_remove(PipStudy *self, gpointer part) {
  /* Whoever hears of the removal may still look at the part. */
  g_object_ref(part);

  pip_study_begin_edit(self);
  pip_study_note_change(self, PIP_IS_KNOB(part) ? self : part);
  g_list_store_remove(self->lists[list_for(part)], pip_study_get_index(self, part));
  pip_part_set_study(part, NULL);
  pip_study_end_edit(self);
  g_object_unref(part);
}

guint pip_study_find_free_colour(PipStudy *self) {
  guint n_rolls = count(self, ROLLS);
  g_autofree gboolean *used = g_new0(gboolean, n_rolls + 1);
  guint colour = 0;

  for (guint i = 0; i < n_rolls; i++) {
    guint taken = pip_roll_get_colour(part_at(self, ROLLS, i));
    if (taken < n_rolls)
      used[taken] = TRUE;
  }
  while (used[colour])
    colour++;
  return colour;
}

gpointer pip_study_append(PipStudy *self, gpointer part) {
  g_return_val_if_fail(!pip_part_get_study(part), NULL);

  if (PIP_IS_ROLL(part))
    g_object_set(part, "colour", pip_study_find_free_colour(self), NULL);
  pip_part_set_id(part, 0);
  pip_study_insert(self, part, G_MAXUINT);
  return part;
}

void pip_study_move(PipStudy *self, gpointer part, guint index) {
  g_return_if_fail(pip_part_get_study(part) == self);

  int list = list_for(part);
  guint from = pip_study_get_index(self, part);
  guint to = MIN(index, count(self, list) - 1);
  if (from == to)
    return;

  /* One splice, so that nobody sees the list without the part. */
  g_autoptr(GPtrArray) span = g_ptr_array_new_with_free_func(g_object_unref);
  for (guint i = MIN(from, to); i <= MAX(from, to); i++)
    if (i != from)
      g_ptr_array_add(span, g_object_ref(part_at(self, list, i)));
  g_ptr_array_insert(span, to < from ? 0 : -1, g_object_ref(part));

  pip_study_begin_edit(self);
  pip_study_note_change(self, part);
  g_list_store_splice(self->lists[list], MIN(from, to), span->len, span->pdata, span->len);
  pip_study_end_edit(self);
}

void pip_study_refresh_roll_names(PipStudy *self) {
  pip_rolls_refresh_names(G_LIST_MODEL(self->lists[ROLLS]));
}

PipStudy *pip_study_copy(PipStudy *self) {
  PipStudy *copy = pip_part_copy(self);

  for (int list = 0; list < N_LISTS; list++) {
    copy->last_ids[list] = self->last_ids[list];
    for (guint i = 0; i < count(self, list); i++) {
      g_autoptr(GObject) part = pip_part_copy(part_at(self, list, i));
      pip_part_set_study(part, copy);
      g_list_store_append(copy->lists[list], part);
    }
  }
  return copy;
}

gboolean pip_study_equal(PipStudy *a, PipStudy *b) {
  for (int list = 0; list < N_LISTS; list++) {
    if (count(a, list) != count(b, list))
      return FALSE;
    for (guint i = 0; i < count(a, list); i++) {
      gpointer ours = part_at(a, list, i);
      gpointer theirs = part_at(b, list, i);
      /* Only a roll's id is in the file. */
      if ((list == ROLLS && pip_part_get_id(ours) != pip_part_get_id(theirs)) ||
          !pip_part_equal(ours, theirs))
        return FALSE;
    }
  }
  return pip_part_equal(a, b);
}

static void thaw_and_unref(gpointer object) {
  g_object_thaw_notify(object);
  g_object_unref(object);
}

static void assign_common_parts(PipStudy *self, PipStudy *other, int list, GPtrArray *frozen) {
  for (guint i = 0; i < count(self, list); i++) {
    gpointer part = part_at(self, list, i);
    gpointer model = find_part(other, list, pip_part_get_id(part));
    if (!model)
      continue;
    g_object_freeze_notify(part);
    g_ptr_array_add(frozen, g_object_ref(part));
    pip_part_assign(part, model);
  }
}

static void assign_order(PipStudy *self, PipStudy *other, int list) {
  guint position = 0;

  /* Parts that are to go stay until the others are in, so that a list is never empty in between. */
  for (guint i = 0; i < count(other, list); i++, position++) {
    while (position < count(self, list) &&
           !find_part(other, list, pip_part_get_id(part_at(self, list, position))))
      position++;
    gpointer model = part_at(other, list, i);
    gpointer part = find_part(self, list, pip_part_get_id(model));
    if (part)
      pip_study_move(self, part, position);
    else
      pip_study_insert(self, pip_part_copy(model), position);
  }
  for (guint i = count(self, list); i-- > 0;)
    if (!find_part(other, list, pip_part_get_id(part_at(self, list, i))))
      pip_study_remove(self, part_at(self, list, i));
}

void pip_study_assign(PipStudy *self, PipStudy *other) {
  GPtrArray *frozen = g_ptr_array_new_with_free_func(thaw_and_unref);

  pip_study_begin_edit(self);
  for (int list = 0; list < N_LISTS; list++)
    assign_common_parts(self, other, list, frozen);
  for (int list = 0; list < N_LISTS; list++)
    assign_order(self, other, list);
  pip_part_assign(self, other);
  g_ptr_array_unref(frozen);
  pip_study_end_edit(self);
}

const char *pip_study_get_title(PipStudy *self) {
  return self->title;
}

const char *pip_study_get_description(PipStudy *self) {
  return self->description;
}

const char *pip_study_get_shared(PipStudy *self) {
  return self->shared;
}

const PipLook *pip_study_get_house_style(PipStudy *self) {
  return self->house_style;
}

PipFolio pip_study_get_folio(PipStudy *self) {
  return *self->folio;
}

/* The key whose number changes, so that typing it is one undo step. NULL for a click. */
static const char *find_typed_key(const PipFolio *old, const PipFolio *folio) {
  if (old->paper != folio->paper || old->landscape != folio->landscape ||
      old->heading != folio->heading)
    return NULL;
  for (const char *const *key = pip_folio_keys(); *key; key++) {
    g_autofree char *before = pip_folio_get(old, *key);
    g_autofree char *after = pip_folio_get(folio, *key);
    if (g_strcmp0(before, after) != 0)
      return *key;
  }
  return NULL;
}

void pip_study_set_folio(PipStudy *self, const PipFolio *folio) {
  pip_part_begin_edit(self, find_typed_key(self->folio, folio));
  pip_part_store_pointer(self, "folio", folio);
  pip_part_end_edit(self);
}

GListModel *pip_study_get_knobs(PipStudy *self) {
  return G_LIST_MODEL(self->lists[KNOBS]);
}

GListModel *pip_study_get_rolls(PipStudy *self) {
  return G_LIST_MODEL(self->lists[ROLLS]);
}

GListModel *pip_study_get_charts(PipStudy *self) {
  return G_LIST_MODEL(self->lists[CHARTS]);
}

guint pip_study_get_n_knobs(PipStudy *self) {
  return count(self, KNOBS);
}

guint pip_study_get_n_rolls(PipStudy *self) {
  return count(self, ROLLS);
}

guint pip_study_get_n_charts(PipStudy *self) {
  return count(self, CHARTS);
}

PipKnob *pip_study_get_knob(PipStudy *self, guint index) {
  return part_at(self, KNOBS, index);
}

PipRoll *pip_study_get_roll(PipStudy *self, guint index) {
  return part_at(self, ROLLS, index);
}

PipChart *pip_study_get_chart(PipStudy *self, guint index) {
  return part_at(self, CHARTS, index);
}

PipKnob *pip_study_find_knob(PipStudy *self, const char *name) {
  for (guint i = 0; name && *name && i < count(self, KNOBS); i++)
    if (pip_name_equal(pip_knob_get_name(part_at(self, KNOBS, i)), name))
      return part_at(self, KNOBS, i);
  return NULL;
}

PipRoll *pip_study_find_roll(PipStudy *self, guint id) {
  return find_part(self, ROLLS, id);
}

PipChart *pip_study_find_chart(PipStudy *self, guint id) {
  return find_part(self, CHARTS, id);
}

guint pip_study_get_index(PipStudy *self, gpointer part) {
  guint index = G_MAXUINT;

  g_list_store_find(self->lists[list_for(part)], part, &index);
  return index;
}

PipBindings *pip_study_make_bindings(PipStudy *self) {
  PipBindings *bindings = pip_bindings_new();

  for (guint i = 0; i < count(self, KNOBS); i++) {
    PipKnob *knob = part_at(self, KNOBS, i);
    pip_knob_bind(knob, pip_knob_get_value(knob), bindings);
  }
  return bindings;
}
