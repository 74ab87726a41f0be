#pragma once

#include <glib.h>

/* A mechanic is a table of fields and a function that turns their values into a formula. The
 * window's widgets and the study file both walk the table. Every label and hint in it is
 * untranslated: pass it through _(). */

typedef enum {
  PIP_FIELD_NUMBER,  /* a PipNumber: a whole number, a formula of knobs or a table over a knob */
  PIP_FIELD_SWITCH,  /* "true" or "false" */
  PIP_FIELD_CHOICE,  /* the key of one of the choices */
  PIP_FIELD_FACES,   /* a list of whole numbers, or empty */
  PIP_FIELD_FORMULA, /* notation, typed */
  PIP_FIELD_NAME,    /* the user's name for a list entry; it has no effect on the result */
} PipFieldType;

typedef enum {
  PIP_FIELD_RARE = 1 << 0,     /* folded away, unless it differs from its initial value */
  PIP_FIELD_OPTIONAL = 1 << 1, /* a number that may be empty */
  PIP_FIELD_ROLLED = 1 << 2,   /* a number whose formula may hold dice */
  PIP_FIELD_LISTED = 1 << 3,   /* each entry of the mechanic's list has a value of its own */
  PIP_FIELD_COMMON = 1 << 4,   /* a listed number that the entries usually share */
} PipFieldFlags;

/* What a field means, where code that serves every mechanic needs to know. */
typedef enum {
  PIP_ROLE_NONE,
  PIP_ROLE_COUNT, /* of dice or shots */
  PIP_ROLE_SIDES,
  PIP_ROLE_MODIFIER,
  PIP_ROLE_TARGET,   /* for the die whose sides are in the same section and entry */
  PIP_ROLE_CRITICAL, /* the least face of a d20 that is special */
  PIP_ROLE_REROLL,
  PIP_ROLE_UNDER,  /* the switch that makes low faces good */
  PIP_ROLE_RESULT, /* chooses what is counted, not how the dice are rolled */
  PIP_ROLE_INPUT,  /* declared by a program, so its key and label are the user's own text */
} PipFieldRole;

typedef struct {
  const char *key;
  const char *label;
} PipChoice;

typedef struct _PipField {
  const char *key; /* unique in the mechanic, and fixed by the file format */
  const char *label;
  const char *hint; /* a sentence for a tooltip */
  PipFieldType type;
  PipFieldFlags flags;
  const char *initial; /* the value, as text, in a new roll and where a file leaves it out */
  gint64 min;          /* the range of a number */
  gint64 max;
  gint64 usual;             /* where an optional number starts when it is switched on */
  const char *empty_label;  /* what an empty optional number means: "None", "All" */
  const PipChoice *choices; /* ends with a NULL key */
  const char *section;    /* a heading over this field and its neighbours with the same; or NULL */
  const char *knob_label; /* names a knob for this field where the label alone is unclear */
  PipFieldRole role;
  const struct _PipField *under; /* NULL, or how it reads in a roll under: see under.h */
} PipField;

/* A mechanic's attacks or stages. The listed fields stand together in the table, at the place
 * where the list belongs. A list is never empty. */
typedef struct {
  const char *group;       /* "Attack", as in the file's [Roll 1 Attack 2] */
  const char *label;       /* "Attacks" */
  const char *add_label;   /* "Add Attack" */
  const char *entry_label; /* "Attack" */
  int max_entries;
} PipFieldList;

typedef struct _PipMechanicRules PipMechanicRules;
typedef struct _PipRollKind PipRollKind;

typedef struct {
  const char *key;
  const char *label;
  const char *hint; /* one line, for the menu that adds a roll */
  const PipField *fields;
  int n_fields;
  const PipFieldList *list;      /* or NULL */
  const PipMechanicRules *rules; /* private */
} PipMechanic;

extern const PipMechanic pip_mechanic_check;
extern const PipMechanic pip_mechanic_pool;
extern const PipMechanic pip_mechanic_total;
extern const PipMechanic pip_mechanic_attack;
extern const PipMechanic pip_mechanic_opposed;
extern const PipMechanic pip_mechanic_volley;
extern const PipMechanic pip_mechanic_formula; /* its one field has the key "formula" */
extern const PipMechanic pip_mechanic_script;  /* no fields, and an AnyDice program */
/* Settings of steps have a copy of this as their mechanic, with a field for each input. Those
 * copies are never freed, and are the same wherever the inputs are. */
extern const PipMechanic pip_mechanic_steps;

/* Those without a program, in the order of the menu. NULL-terminated. */
const PipMechanic *const *pip_mechanic_get_all(void);
/* Those with one. */
const PipMechanic *const *pip_mechanic_get_programs(void);
/* Of those, the one whose files have this name's suffix, or NULL. */
const PipMechanic *pip_mechanic_find_for_file(const char *name);
/* These give NULL, or -1, for an unknown key. */
const PipMechanic *pip_mechanic_find(const char *key);
const PipField *pip_mechanic_find_field(const PipMechanic *self, const char *key);
int pip_choices_find(const PipChoice *choices, const char *key);
int pip_choices_count(const PipChoice *choices);

/* Translated. */
const char *pip_field_get_label(const PipField *self);
/* Whether a number field can take the value. The error gives the range. */
gboolean pip_field_check_range(const PipField *self, gint64 value, GError **error);
