#pragma once

#include "mechanics/links.h"
#include "mechanics/rules.h"

/* What the files that make up PipSettings share. */

typedef struct {
  PipNumber *number; /* for numbers and formulas */
  char *text;        /* a GRefString, for the other types */
} PipFieldValue;

/* Shared by settings that differ only in their fields. */
typedef struct {
  const PipRollKind *kind;
  char *text;
  char *shared;
  gpointer parsed; /* or else the error */
  GError *error;
  GStrv declared;     /* for each field, the value that the text last gave it */
  GHashTable *former; /* what inputs that are gone held, by folded name, in case they come back */
} PipProgram;

struct _PipSettings {
  const PipMechanic *mechanic;
  int n_entries;
  int first_listed; /* the index of the first listed field */
  int n_listed;
  PipFieldValue *values; /* in the order of the slots */
  PipProgram *program;
  GArray *links; /* of PipLink; NULL without any */

  GPtrArray *knobs;    /* these are made when first asked for */
  GHashTable *serials; /* see supplies.c */
  gsize general_tried;
  PipFormula *general;
};

PipSettings *pip_settings_copy(const PipSettings *self);
/* Only for settings that are not shared yet. */
void pip_settings_put(PipSettings *self, PipSlot slot, const char *text);
gboolean pip_field_can_hold(const PipField *field, const char *text);

void pip_program_unref(PipProgram *self);
/* Whether two programs have the same text, and their fields differ from it alike. */
gboolean pip_programs_equal(const PipSettings *a, const PipSettings *b);
