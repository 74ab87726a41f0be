#pragma once

#include "mechanics/kind.h"
#include "study/part.h"

/* A roll of any kind, as a part of a study.
 *
 * Properties:
 *   name          text: what the user typed; empty for an automatic name
 *   display-name  text, read-only: the name, or one that follows the fields of the study's rolls
 *   csv-name      text, read-only: the same for scripts, which rely on it: "(n)d6, 5+"
 *   hidden        boolean: left out of every chart
 *   colour        guint: its place in the palette, from 0; it stays when rolls move or go
 *   settings      PipSettings. See also pip_study_set_field(). */
#define PIP_TYPE_ROLL (pip_roll_get_type())
G_DECLARE_FINAL_TYPE(PipRoll, pip_roll, PIP, ROLL, PipPart)

PipRoll *pip_roll_new(const PipSettings *settings);
PipRoll *pip_roll_new_program(const PipMechanic *mechanic, const char *text);

const char *pip_roll_get_name(PipRoll *self);
/* Never empty. */
const char *pip_roll_get_display_name(PipRoll *self);
const char *pip_roll_get_csv_name(PipRoll *self);
/* "roll-2": the key of its series, or how those of several start. */
char *pip_roll_make_series_key(PipRoll *self);
gboolean pip_roll_get_hidden(PipRoll *self);
guint pip_roll_get_colour(PipRoll *self);

/* Valid until the roll changes. */
const PipSettings *pip_roll_get_settings(PipRoll *self);
/* They are settled first: see pip_settings_settle(). */
void pip_roll_set_settings(PipRoll *self, const PipSettings *settings);
/* For a kind with a language. Changes in quick succession are one undo step. */
void pip_roll_set_program(PipRoll *self, const char *text);

/* These ask its settings. */
const PipRollKind *pip_roll_get_kind(PipRoll *self);
PipResultKind pip_roll_get_result_kind(PipRoll *self);
gboolean pip_roll_uses_knob(PipRoll *self, const char *name);
