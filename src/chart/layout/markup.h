#pragma once

#include <cairo.h>
#include <glib.h>

/* What an SVG has and cairo cannot write: named groups and live text. While a context collects
 * markup, each piece of it is drawn as a placeholder, for the SVG's writer to replace. On any other
 * context, all this does nothing. */

/* The mark of a placeholder, which is a filled path. */
#define PIP_MARKUP_OPACITY 0.4321

typedef struct {
  GPtrArray *pieces; /* of XML, in the order of their placeholders */
  gboolean live_text;
} PipMarkup;

/* The markup must outlive the context. */
void pip_markup_collect(cairo_t *cr, PipMarkup *markup);
gboolean pip_markup_is_collected(cairo_t *cr);
gboolean pip_markup_wants_text(cairo_t *cr);

/* These clear the current path. */
void pip_markup_put(cairo_t *cr, const char *xml);
/* Groups nest, and those that stay empty are dropped. The ID is a word that is used once; the name,
 * which may be NULL, is any text. */
void pip_markup_begin_group(cairo_t *cr, const char *id, const char *name);
void pip_markup_end_group(cairo_t *cr);

/* Without what XML and PDF metadata cannot hold, but not escaped. The text may be NULL. */
char *pip_markup_clean(const char *text);
