#pragma once

#include <glib-object.h>

#include "mechanics/mechanic.h"
#include "mechanics/number.h"

/* A roll of any kind: a mechanic with values for its fields, and perhaps a program. Immutable, so
 * threads and undo steps share it: every "with" function returns new settings, which the caller
 * owns. */
typedef struct _PipSettings PipSettings;

/* The place of one value. */
typedef struct {
  const PipField *field; /* NULL in PIP_NO_SLOT */
  int entry;             /* the index in the list for a listed field; otherwise 0 */
} PipSlot;

#define PIP_NO_SLOT ((PipSlot){NULL, 0})

#define PIP_TYPE_SETTINGS (pip_settings_get_type())
GType pip_settings_get_type(void);

/* As a new roll has them. */
PipSettings *pip_settings_new(const PipMechanic *mechanic);
/* Every field at its initial value, in a list of so many entries. */
PipSettings *pip_settings_new_blank(const PipMechanic *mechanic, int n_entries);
PipSettings *pip_settings_new_formula(const char *text);
/* For a mechanic whose kind has a language. Any text will do. */
PipSettings *pip_settings_new_program(const PipMechanic *mechanic, const char *text);
PipSettings *pip_settings_ref(const PipSettings *self);
void pip_settings_unref(PipSettings *self);
gboolean pip_settings_equal(const PipSettings *a, const PipSettings *b);

const PipMechanic *pip_settings_get_mechanic(const PipSettings *self);
const PipRollKind *pip_settings_get_kind(const PipSettings *self);
/* NULL for a kind without a language. */
const char *pip_settings_get_program(const PipSettings *self);
/* Fails where there is a program that cannot be read. */
gboolean pip_settings_check_program(const PipSettings *self, GError **error);
/* The text that holds the place of an error with this culprit. NULL where there is none. */
const char *pip_settings_get_faulty_text(const PipSettings *self, PipSlot culprit);
/* 0 for a mechanic without a list. */
int pip_settings_get_n_entries(const PipSettings *self);
/* The entry's own name, or else "Attack 2". */
char *pip_settings_name_entry(const PipSettings *self, int entry);

/* All slots: in the order of the table, with the list entry by entry. */
int pip_settings_get_n_slots(const PipSettings *self);
PipSlot pip_settings_get_slot(const PipSettings *self, int index);
/* PIP_NO_SLOT where there is no such field or entry. */
PipSlot pip_settings_find_slot(const PipSettings *self, const char *key, int entry);
/* The first slot with the role in the section and entry of another, or in none for PIP_NO_SLOT. */
PipSlot pip_settings_find_role(const PipSettings *self, PipFieldRole role, PipSlot beside);
/* FALSE for a slot of another mechanic, or of an entry that is gone. */
gboolean pip_settings_has_slot(const PipSettings *self, PipSlot slot);

/* A value of any type as text, as the study file has it. Never NULL. */
const char *pip_settings_get_text(const PipSettings *self, PipSlot slot);
/* For number and formula fields. */
const PipNumber *pip_settings_get_number(const PipSettings *self, PipSlot slot);
/* The index of the choice; 0 or 1 for a switch. */
int pip_settings_get_choice(const PipSettings *self, PipSlot slot);
/* For an input, whether it has the value that the program gives it. */
gboolean pip_settings_is_initial(const PipSettings *self, PipSlot slot);

/* A switch or a choice needs one of its keys. The other types take any text, and
 * pip_settings_check_slot() says what is wrong with it. */
PipSettings *pip_settings_with(const PipSettings *self, PipSlot slot, const char *text);
PipSettings *pip_settings_with_constant(const PipSettings *self, PipSlot slot, gint64 value);
/* Inputs of the same name keep what they hold, unless that is the text's own value. While the text
 * cannot be read, the fields stay as they were. */
PipSettings *pip_settings_with_program(const PipSettings *self, const char *text);
/* With the dice and decks of a study, which are no part of pip_settings_equal(). Any kind will do.
 */
PipSettings *pip_settings_with_shared(const PipSettings *self, const char *shared);
/* For reading a file: sets an input, even of a program that cannot be read. NULL where there is no
 * such input, or it cannot hold the text. */
PipSettings *pip_settings_with_input(const PipSettings *self, const char *name, const char *text);
/* With the plain numbers and switches in its fields written into its program. Any kind will do. */
PipSettings *pip_settings_settle(const PipSettings *self);
/* A new list: entry i is the old entry sources[i], or a blank one for -1. */
PipSettings *pip_settings_with_entries(const PipSettings *self, const int *sources, int n_entries);
/* Keeps the values that mean the same in the other mechanic, such as dice and sides. */
PipSettings *pip_settings_with_mechanic(const PipSettings *self, const PipMechanic *mechanic);

/* The names that can change the result, each once: those of the rolls that it uses too, but not
 * those in fields that do not apply just now. NULL-terminated. */
const char *const *pip_settings_get_knobs(const PipSettings *self);
gboolean pip_settings_use_knob(const PipSettings *self, const char *name);
/* Their address and the values of those names: the same only for the same result, for as long as
 * the settings live. */
GBytes *pip_settings_make_key(const PipSettings *self, const PipBindings *knobs);
/* Whether the program has a value of its own for the name, as a script has for a constant. Such a
 * name is neither renamed nor fixed. */
gboolean pip_settings_get_default(const PipSettings *self, const char *name, gint64 *value);
/* These look at every field. */
gboolean pip_settings_mention_knob(const PipSettings *self, const char *name);
/* FALSE where the new name would mean something else, as inside a let of that name. */
gboolean pip_settings_can_rename_knob(const PipSettings *self, const char *name,
                                      const char *new_name);
PipSettings *pip_settings_with_knob_renamed(const PipSettings *self, const char *name,
                                            const char *new_name);
PipSettings *pip_settings_with_knob_fixed(const PipSettings *self, const char *name, gint64 value);

/* Why a field has no bearing on the roll as it is set, as a translated sentence, or NULL. */
const char *pip_settings_why_disabled(const PipSettings *self, PipSlot slot);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PipSettings, pip_settings_unref)
