#pragma once

#include "ui/dialogs/look-rows.h"

/* Ties a control to one part of a form's look. The control owns it. */
typedef struct _PipLookLink PipLookLink;
struct _PipLookLink {
  void (*show)(const PipLookLink *link, const PipLook *look);
  void (*store)(const PipLookLink *link, PipLook *look);
  const char *key;
  gpointer control;
  GtkWidget *reset;                                      /* a button that clears the key, or NULL */
  void (*clear)(const PipLookLink *link, PipLook *look); /* where it clears less */

  char *text;       /* the automatic text; owned */
  double scale;     /* the number in the row for a 1 in the look */
  const char *unit; /* after that number in the look */
  const char *const *nicks;
  const PipPlot *plot; /* NULL where the series is a place in any chart */
  int series;
  PipTrait trait;

  PipLookForm form;
};

/* The control's signal stores the setting. */
void pip_look_tie(const PipLookForm *form, PipLookLink prototype, const char *signal);
/* In a chart's form, gives a row a button that shows while the chart has its own value for a key of
 * the house style, and gives that up. Returns the row. */
GtkWidget *pip_look_offer_house_style(const PipLookForm *form, gpointer row, const char *key);
GtkWidget *pip_look_make_reset_button(void);
