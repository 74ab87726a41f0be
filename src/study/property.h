#pragma once

#include "mechanics/mechanic.h"
#include "study/part.h"

/* Each type of part lists its members in one table, which gives it its GObject properties, its
 * keys in the study file, copying, comparison and translation. Private to the study layer. */

typedef enum {
  PIP_PROPERTY_TEXT,  /* a GRefString, so that undo steps share it */
  PIP_PROPERTY_TEXTS, /* a GStrv */
  PIP_PROPERTY_SWITCH,
  PIP_PROPERTY_CHOICE, /* an enum */
  PIP_PROPERTY_COUNT,  /* a guint */
  PIP_PROPERTY_WHOLE,  /* a gint64 */
  PIP_PROPERTY_REAL,
  PIP_PROPERTY_BOXED,
} PipPropertyType;

typedef enum {
  PIP_PROPERTY_DISPLAYED = 1 << 0, /* text for people, which the examples translate */
  PIP_PROPERTY_READ_ONLY = 1 << 1,
  PIP_PROPERTY_DERIVED = 1 << 2,      /* follows from the rest, so setting it is no edit */
  PIP_PROPERTY_FILED_APART = 1 << 3,  /* the file has code of its own for it */
  PIP_PROPERTY_ALWAYS_FILED = 1 << 4, /* written even at its initial value */
  PIP_PROPERTY_ONE_CLICK = 1 << 5,    /* quick changes are still separate undo steps */
  PIP_PROPERTY_LINES = 1 << 6,        /* text that is filed line by line */
} PipPropertyFlags;

struct _PipProperty {
  const char *name;
  PipPropertyType type;
  int offset;
  PipPropertyFlags flags;
  double initial;
  double min;
  double max;
  const char *initial_text;
  const PipChoice *choices;
  GType (*get_boxed_type)(void);
  GEqualFunc boxed_equal;
  gint64 (*snap)(PipPart *part, gint64 value);
};

/* A member's value. Pointers are borrowed. */
typedef union {
  gconstpointer pointer;
  guint count; /* also switches and choices */
  gint64 whole;
  double real;
} PipMember;

/* The class's refresh function, if it has one, runs after each change of a member. Its source is
 * the part that the value was copied from, or NULL. */
void pip_part_class_install(PipPartClass *klass, const PipProperty *properties, guint n_properties);
/* For a type's init function. */
void pip_part_init_members(gpointer self, const PipProperty *properties, guint n_properties);

PipMember pip_part_load(gpointer self, const PipProperty *property);
gboolean pip_part_is_initial(gpointer self, const PipProperty *property);
void pip_part_store(gpointer self, const PipProperty *property, PipMember value);
/* By name, and also where the property is read-only. */
void pip_part_store_pointer(gpointer self, const char *name, gconstpointer value);

gpointer pip_part_copy(gpointer self);
void pip_part_assign(gpointer self, gpointer other);
gboolean pip_part_equal(gpointer a, gpointer b);
void pip_part_translate(gpointer self);
void pip_part_set_id(gpointer self, guint id);
void pip_part_set_study(gpointer self, PipStudy *study);

/* Like pip_study_begin_edit(), but also for a part that is in no study. Edits of a part with the
 * same topic may merge into one undo step; NULL is for those that never do. */
void pip_part_begin_edit(gpointer self, const char *topic);
void pip_part_end_edit(gpointer self);
