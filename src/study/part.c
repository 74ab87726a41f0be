#include "study/private.h"

typedef struct {
  guint id;
  PipStudy *study; /* which owns the part */
} PipPartPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE(PipPart, pip_part, G_TYPE_OBJECT)

static const char *const no_texts[] = {NULL};

static PipPartPrivate *private_of(gpointer self) {
  return pip_part_get_instance_private(self);
}

static PipMember get_initial(const PipProperty *property) {
  switch (property->type) {
  case PIP_PROPERTY_TEXT:
    return (PipMember){.pointer = property->initial_text ? property->initial_text : ""};
  case PIP_PROPERTY_TEXTS:
    return (PipMember){.pointer = no_texts};
  case PIP_PROPERTY_BOXED:
    return (PipMember){.pointer = NULL};
  case PIP_PROPERTY_WHOLE:
    return (PipMember){.whole = (gint64)property->initial};
  case PIP_PROPERTY_REAL:
    return (PipMember){.real = property->initial};
  case PIP_PROPERTY_SWITCH:
  case PIP_PROPERTY_CHOICE:
  case PIP_PROPERTY_COUNT:
    return (PipMember){.count = (guint)property->initial};
  }
  g_assert_not_reached();
}

PipMember pip_part_load(gpointer self, const PipProperty *property) {
  switch (property->type) {
  case PIP_PROPERTY_TEXT:
  case PIP_PROPERTY_TEXTS:
  case PIP_PROPERTY_BOXED:
    return (PipMember){.pointer = G_STRUCT_MEMBER(gpointer, self, property->offset)};
  case PIP_PROPERTY_WHOLE:
    return (PipMember){.whole = G_STRUCT_MEMBER(gint64, self, property->offset)};
  case PIP_PROPERTY_REAL:
    return (PipMember){.real = G_STRUCT_MEMBER(double, self, property->offset)};
  case PIP_PROPERTY_SWITCH:
  case PIP_PROPERTY_CHOICE:
  case PIP_PROPERTY_COUNT:
    return (PipMember){.count = G_STRUCT_MEMBER(guint, self, property->offset)};
  }
  g_assert_not_reached();
}

static gboolean values_equal(const PipProperty *property, PipMember a, PipMember b) {
  switch (property->type) {
  case PIP_PROPERTY_TEXT:
    return a.pointer == b.pointer || g_str_equal(a.pointer, b.pointer);
  case PIP_PROPERTY_TEXTS:
    return g_strv_equal(a.pointer, b.pointer);
  case PIP_PROPERTY_BOXED:
    return a.pointer == b.pointer ||
           (a.pointer && b.pointer && property->boxed_equal(a.pointer, b.pointer));
  case PIP_PROPERTY_WHOLE:
    return a.whole == b.whole;
  case PIP_PROPERTY_REAL:
    return a.real == b.real;
  case PIP_PROPERTY_SWITCH:
  case PIP_PROPERTY_CHOICE:
  case PIP_PROPERTY_COUNT:
    return a.count == b.count;
  }
  g_assert_not_reached();
}

gboolean pip_part_is_initial(gpointer self, const PipProperty *property) {
  return values_equal(property, pip_part_load(self, property), get_initial(property));
}

static void free_pointer(const PipProperty *property, gpointer pointer) {
  if (!pointer)
    return;
  if (property->type == PIP_PROPERTY_TEXT)
    g_ref_string_release(pointer);
  else if (property->type == PIP_PROPERTY_TEXTS)
    g_strfreev(pointer);
  else
    g_boxed_free(property->get_boxed_type(), pointer);
}

static gpointer copy_pointer(const PipProperty *property, gconstpointer pointer, gboolean shared) {
  if (!pointer)
    return NULL;
  if (property->type == PIP_PROPERTY_TEXT)
    return shared ? g_ref_string_acquire((char *)pointer) : g_ref_string_new(pointer);
  if (property->type == PIP_PROPERTY_TEXTS)
    return g_strdupv((GStrv)pointer);
  return g_boxed_copy(property->get_boxed_type(), pointer);
}

/* A shared value is another part's member. */
static void replace_member(gpointer self, const PipProperty *property, PipMember value,
                           gboolean shared) {
  gpointer member = G_STRUCT_MEMBER_P(self, property->offset);

  switch (property->type) {
  case PIP_PROPERTY_TEXT:
  case PIP_PROPERTY_TEXTS:
  case PIP_PROPERTY_BOXED: {
    gpointer old = *(gpointer *)member;
    *(gpointer *)member = copy_pointer(property, value.pointer, shared);
    free_pointer(property, old);
    break;
  }
  case PIP_PROPERTY_WHOLE:
    *(gint64 *)member = value.whole;
    break;
  case PIP_PROPERTY_REAL:
    *(double *)member = value.real;
    break;
  case PIP_PROPERTY_SWITCH:
  case PIP_PROPERTY_CHOICE:
  case PIP_PROPERTY_COUNT:
    *(guint *)member = value.count;
  }
}

static gboolean merges(const PipProperty *property) {
  return property->type != PIP_PROPERTY_SWITCH && property->type != PIP_PROPERTY_CHOICE &&
         !(property->flags & PIP_PROPERTY_ONE_CLICK);
}

static void store_from(PipPart *self, const PipProperty *property, PipMember value,
                       PipPart *source) {
  if (values_equal(property, pip_part_load(self, property), value))
    return;

  PipPartClass *klass = PIP_PART_GET_CLASS(self);
  PipStudy *study = property->flags & PIP_PROPERTY_DERIVED ? NULL : private_of(self)->study;
  if (study) {
    pip_part_begin_edit(self, merges(property) ? property->name : NULL);
    pip_study_note_change(study, self);
  }
  replace_member(self, property, value, source != NULL);
  if (klass->refresh)
    klass->refresh(self, property, source);
  g_object_notify_by_pspec(G_OBJECT(self), klass->specs[property - klass->properties]);
  if (study)
    pip_study_end_edit(study);
}

void pip_part_store(gpointer self, const PipProperty *property, PipMember value) {
  if (property->type == PIP_PROPERTY_TEXT && !value.pointer)
    value.pointer = "";
  if (property->type == PIP_PROPERTY_TEXTS && !value.pointer)
    value.pointer = no_texts;
  if (property->snap)
    value.whole = property->snap(self, value.whole);
  store_from(self, property, value, NULL);
}

void pip_part_store_pointer(gpointer self, const char *name, gconstpointer value) {
  const PipProperty *property = PIP_PART_GET_CLASS(self)->properties;

  while (!g_str_equal(property->name, name))
    property++;
  pip_part_store(self, property, (PipMember){.pointer = value});
}

static void get_property(GObject *object, guint id, GValue *out, GParamSpec *spec) {
  const PipProperty *property = &PIP_PART_GET_CLASS(object)->properties[id - 1];
  PipMember value = pip_part_load(object, property);

  if (G_VALUE_HOLDS_STRING(out))
    g_value_set_string(out, value.pointer);
  else if (G_VALUE_HOLDS_BOXED(out))
    g_value_set_boxed(out, value.pointer);
  else if (G_VALUE_HOLDS_BOOLEAN(out))
    g_value_set_boolean(out, value.count != 0);
  else if (G_VALUE_HOLDS_INT64(out))
    g_value_set_int64(out, value.whole);
  else if (G_VALUE_HOLDS_DOUBLE(out))
    g_value_set_double(out, value.real);
  else
    g_value_set_uint(out, value.count);
}

static void set_property(GObject *object, guint id, const GValue *in, GParamSpec *spec) {
  PipMember value;

  if (G_VALUE_HOLDS_STRING(in))
    value.pointer = g_value_get_string(in);
  else if (G_VALUE_HOLDS_BOXED(in))
    value.pointer = g_value_get_boxed(in);
  else if (G_VALUE_HOLDS_BOOLEAN(in))
    value.count = g_value_get_boolean(in) != FALSE;
  else if (G_VALUE_HOLDS_INT64(in))
    value.whole = g_value_get_int64(in);
  else if (G_VALUE_HOLDS_DOUBLE(in))
    value.real = g_value_get_double(in);
  else
    value.count = g_value_get_uint(in);
  pip_part_store(object, &PIP_PART_GET_CLASS(object)->properties[id - 1], value);
}

static GParamSpec *make_spec(const PipProperty *property) {
  gboolean read_only = property->flags & (PIP_PROPERTY_READ_ONLY | PIP_PROPERTY_DERIVED);
  GParamFlags flags = (read_only ? G_PARAM_READABLE : G_PARAM_READWRITE) | G_PARAM_STATIC_STRINGS |
                      G_PARAM_EXPLICIT_NOTIFY;
  const char *name = property->name;
  PipMember initial = get_initial(property);

  switch (property->type) {
  case PIP_PROPERTY_TEXT:
    return g_param_spec_string(name, NULL, NULL, initial.pointer, flags);
  case PIP_PROPERTY_TEXTS:
    return g_param_spec_boxed(name, NULL, NULL, G_TYPE_STRV, flags);
  case PIP_PROPERTY_BOXED:
    return g_param_spec_boxed(name, NULL, NULL, property->get_boxed_type(), flags);
  case PIP_PROPERTY_SWITCH:
    return g_param_spec_boolean(name, NULL, NULL, initial.count != 0, flags);
  case PIP_PROPERTY_CHOICE:
    return g_param_spec_uint(name, NULL, NULL, 0, pip_choices_count(property->choices) - 1,
                             initial.count, flags);
  case PIP_PROPERTY_WHOLE:
    return g_param_spec_int64(name, NULL, NULL, G_MININT64, G_MAXINT64, initial.whole, flags);
  case PIP_PROPERTY_REAL:
    return g_param_spec_double(name, NULL, NULL, property->min, property->max, initial.real, flags);
  case PIP_PROPERTY_COUNT:
    return g_param_spec_uint(name, NULL, NULL, (guint)property->min, (guint)property->max,
                             initial.count, flags);
  }
  g_assert_not_reached();
}

void pip_part_class_install(PipPartClass *klass, const PipProperty *properties,
                            guint n_properties) {
  GObjectClass *object_class = G_OBJECT_CLASS(klass);

  object_class->get_property = get_property;
  object_class->set_property = set_property;
  klass->properties = properties;
  klass->n_properties = n_properties;
  klass->specs = g_new(GParamSpec *, n_properties);
  for (guint i = 0; i < n_properties; i++) {
    klass->specs[i] = make_spec(&properties[i]);
    g_object_class_install_property(object_class, i + 1, klass->specs[i]);
  }
}

void pip_part_init_members(gpointer self, const PipProperty *properties, guint n_properties) {
  for (guint i = 0; i < n_properties; i++)
    replace_member(self, &properties[i], get_initial(&properties[i]), FALSE);
}

static void finalize(GObject *object) {
  PipPartClass *klass = PIP_PART_GET_CLASS(object);

  for (guint i = 0; i < klass->n_properties; i++)
    replace_member(object, &klass->properties[i], (PipMember){.whole = 0}, FALSE);
  G_OBJECT_CLASS(pip_part_parent_class)->finalize(object);
}

static void pip_part_class_init(PipPartClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = finalize;
}

static void pip_part_init(PipPart *self) {
}

void pip_part_assign(gpointer self, gpointer other) {
  PipPartClass *klass = PIP_PART_GET_CLASS(self);

  for (guint i = 0; i < klass->n_properties; i++)
    store_from(self, &klass->properties[i], pip_part_load(other, &klass->properties[i]), other);
}

gpointer pip_part_copy(gpointer self) {
  PipPart *copy = g_object_new(G_OBJECT_TYPE(self), NULL);

  private_of(copy)->id = private_of(self)->id;
  pip_part_assign(copy, self);
  return copy;
}

gboolean pip_part_equal(gpointer a, gpointer b) {
  PipPartClass *klass = PIP_PART_GET_CLASS(a);

  for (guint i = 0; i < klass->n_properties; i++) {
    const PipProperty *property = &klass->properties[i];
    if (!values_equal(property, pip_part_load(a, property), pip_part_load(b, property)))
      return FALSE;
  }
  return TRUE;
}

static const char *translate(const char *text) {
  return *text ? _(text) : text;
}

void pip_part_translate(gpointer self) {
  PipPartClass *klass = PIP_PART_GET_CLASS(self);

  for (guint i = 0; i < klass->n_properties; i++) {
    const PipProperty *property = &klass->properties[i];
    if (!(property->flags & PIP_PROPERTY_DISPLAYED))
      continue;
    gconstpointer value = pip_part_load(self, property).pointer;
    if (property->type == PIP_PROPERTY_TEXT) {
      pip_part_store(self, property, (PipMember){.pointer = translate(value)});
      continue;
    }
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (const char *const *text = value; *text; text++)
      g_strv_builder_add(builder, translate(*text));
    g_auto(GStrv) texts = g_strv_builder_end(builder);
    pip_part_store(self, property, (PipMember){.pointer = texts});
  }
}

guint pip_part_get_id(gpointer self) {
  return private_of(self)->id;
}

void pip_part_set_id(gpointer self, guint id) {
  private_of(self)->id = id;
}

PipStudy *pip_part_get_study(gpointer self) {
  return private_of(self)->study;
}

void pip_part_set_study(gpointer self, PipStudy *study) {
  private_of(self)->study = study;
}

void pip_part_begin_edit(gpointer self, const char *topic) {
  PipPartPrivate *part = private_of(self);
  if (!part->study)
    return;

  g_autofree char *cause =
      topic ? g_strdup_printf("%s %u %s", G_OBJECT_TYPE_NAME(self), part->id, topic) : NULL;
  pip_study_begin_edit_for(part->study, cause);
}

void pip_part_end_edit(gpointer self) {
  if (private_of(self)->study)
    pip_study_end_edit(private_of(self)->study);
}
