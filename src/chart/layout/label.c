#include <math.h>

#include "chart/layout/label-private.h"
#include "chart/layout/markup.h"

/* One em of shaped text, in Pango's units. */
#define EM ((double)PIP_SHAPING_SIZE * PANGO_SCALE)
/* In ems: the least that a box reaches above and below its baselines, and the line spacing. */
#define ASCENT 0.88
#define DESCENT 0.24
#define LEADING 1.25

/* Enough for the largest table. */
#define MOST_SHAPES 12000
/* More than any line holds, so that a pasted book is not shaped only to be cut. */
#define MOST_CHARACTERS_A_LINE 400

/* Lengths are in ems. */
struct _PipShape {
  char *text;
  PangoLayout *layout;
  PipBox box; /* within the layout */
  double baseline;
  int n_lines;
  gboolean shortened;
  gboolean right_to_left;
  gboolean lacks_glyphs;
  gboolean has_pictures; /* colour emoji, which have no outlines */
};

typedef struct {
  PangoContext *context;
  GHashTable *shapes;
} Cache;

static void shape_clear(gpointer data) {
  PipShape *self = data;
  g_free(self->text);
  g_object_unref(self->layout);
}

static void shape_release(gpointer shape) {
  g_rc_box_release_full(shape, shape_clear);
}

static void cache_free(gpointer data) {
  Cache *self = data;
  g_hash_table_unref(self->shapes);
  g_object_unref(self->context);
  g_free(self);
}

static Cache *get_cache(void) {
  static GPrivate key = G_PRIVATE_INIT(cache_free);
  Cache *self = g_private_get(&key);
  if (self)
    return self;

  self = g_new0(Cache, 1);
  self->shapes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, shape_release);
  self->context = pango_font_map_create_context(pango_cairo_font_map_get_default());
  pango_context_set_round_glyph_positions(self->context, FALSE);
  cairo_font_options_t *options = cairo_font_options_create();
  cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
  pango_cairo_context_set_font_options(self->context, options);
  cairo_font_options_destroy(options);
  g_private_set(&key, self);
  return self;
}

/* Latin, Greek, Cyrillic and symbols. Other scripts need the line spacing of their own fonts. */
static gboolean is_compact(const char *text) {
  for (const char *c = text; *c; c = g_utf8_next_char(c)) {
    gunichar letter = g_utf8_get_char(c);
    if (letter >= 0x530 && (letter < 0x2000 || letter >= 0x2c00))
      return FALSE;
  }
  return TRUE;
}

static char *clean_text(const char *text, int max_lines, gboolean *cut) {
  g_autofree char *valid = g_strstrip(g_utf8_make_valid(text, -1));
  GString *clean = g_string_new(NULL);
  int characters = 0;
  int lines = 1;
  for (const char *c = valid; *c; c = g_utf8_next_char(c)) {
    gunichar letter = g_utf8_get_char(c);
    if (++characters > MOST_CHARACTERS_A_LINE * max_lines) {
      *cut = TRUE;
      g_string_append(clean, "…");
      break;
    }
    gboolean breaks = g_unichar_iscntrl(letter) || letter == 0x2028 || letter == 0x2029;
    if (letter == '\n' && lines++ < max_lines)
      g_string_append_c(clean, '\n');
    else if (letter != '\r')
      g_string_append_unichar(clean, breaks ? ' ' : letter);
  }
  return g_string_free(clean, FALSE);
}

static PangoFontDescription *describe_font(const char *family, gboolean bold) {
  PangoFontDescription *font = pango_font_description_new();
  pango_font_description_set_family(font, family);
  pango_font_description_set_weight(font, bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  pango_font_description_set_absolute_size(font, EM);
  return font;
}

static PangoLayout *create_layout(const char *family, const char *text, PipLabelStyle style,
                                  int width) {
  PangoLayout *layout = pango_layout_new(get_cache()->context);
  g_autoptr(PangoFontDescription) font = describe_font(family, style.flags & PIP_LABEL_BOLD);
  pango_layout_set_font_description(layout, font);
  pango_layout_set_text(layout, text, -1);

  g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
  /* Ligatures would spoil searching in some PDF readers. */
  pango_attr_list_insert(attributes, pango_attr_font_features_new(style.flags & PIP_LABEL_FIGURES
                                                                      ? "liga=0, lnum=1, tnum=1"
                                                                      : "liga=0"));
  if (is_compact(text))
    pango_attr_list_insert(attributes, pango_attr_line_height_new_absolute((int)(LEADING * EM)));
  pango_layout_set_attributes(layout, attributes);

  if (style.flags & PIP_LABEL_CENTRED)
    pango_layout_set_alignment(layout, PANGO_ALIGN_CENTER);
  if (style.flags & PIP_LABEL_RIGHT)
    pango_layout_set_alignment(layout, PANGO_ALIGN_RIGHT);
  if (width > 0) {
    gboolean in_middle = style.max_lines == 1 && (style.flags & PIP_LABEL_KEEP_END);
    pango_layout_set_width(layout, width);
    pango_layout_set_height(layout, -style.max_lines);
    pango_layout_set_wrap(layout, style.flags & PIP_LABEL_WHOLE_WORDS ? PANGO_WRAP_WORD
                                                                      : PANGO_WRAP_WORD_CHAR);
    pango_layout_set_ellipsize(layout, in_middle ? PANGO_ELLIPSIZE_MIDDLE : PANGO_ELLIPSIZE_END);
  }
  return layout;
}

static gboolean has_pictures(const PangoLayoutLine *line) {
  for (const GSList *run = line->runs; run; run = run->next) {
    const PangoGlyphString *glyphs = ((const PangoGlyphItem *)run->data)->glyphs;
    for (int i = 0; i < glyphs->num_glyphs; i++)
      if (glyphs->glyphs[i].attr.is_color)
        return TRUE;
  }
  return FALSE;
}

static void measure_shape(PipShape *self) {
  double left = G_MAXINT, right = G_MININT, top = G_MAXINT, bottom = G_MININT;
  g_autoptr(PangoLayoutIter) iter = pango_layout_get_iter(self->layout);
  double first_baseline = pango_layout_iter_get_baseline(iter);
  self->right_to_left =
      pango_layout_iter_get_line_readonly(iter)->resolved_dir == PANGO_DIRECTION_RTL;
  do {
    PangoRectangle ink, logical;
    pango_layout_iter_get_line_extents(iter, &ink, &logical);
    double baseline = pango_layout_iter_get_baseline(iter);
    if (ink.width == 0)
      ink = (PangoRectangle){logical.x, (int)baseline, 0, 0};
    left = fmin(left, MIN(ink.x, logical.x));
    right = fmax(right, MAX(ink.x + ink.width, logical.x + logical.width));
    top = fmin(top, fmin(ink.y, baseline - ASCENT * EM));
    bottom = fmax(bottom, fmax(ink.y + ink.height, baseline + DESCENT * EM));
    self->has_pictures |= has_pictures(pango_layout_iter_get_line_readonly(iter));
    self->n_lines++;
  } while (pango_layout_iter_next_line(iter));

  self->box = (PipBox){left / EM, top / EM, (right - left) / EM, (bottom - top) / EM};
  self->baseline = (first_baseline - top) / EM;
  self->shortened |= pango_layout_is_ellipsized(self->layout);
  self->lacks_glyphs = pango_layout_get_unknown_glyphs_count(self->layout) > 0;
}

/* The width is in Pango's units, or 0. */
static PipShape *get_shape(const char *font, const char *text, PipLabelStyle style, int width) {
  GHashTable *shapes = get_cache()->shapes;
  g_autofree char *key =
      g_strdup_printf("%d %d %d %s\n%s", width, style.max_lines, (int)style.flags, font, text);
  PipShape *shape = g_hash_table_lookup(shapes, key);
  if (shape)
    return shape;

  shape = g_rc_box_new0(PipShape);
  shape->text = g_strdup(text);
  g_autofree char *clean = clean_text(text, style.max_lines, &shape->shortened);
  shape->layout = create_layout(font, clean, style, width);
  measure_shape(shape);
  g_hash_table_insert(shapes, g_steal_pointer(&key), shape);
  return shape;
}

static PipShape *fit_shape(const char *font, const char *text, PipLabelStyle style) {
  PipShape *shape = get_shape(font, text, style, 0);
  double room = style.max_width / style.size;
  if (style.max_width == 0 || shape->box.width <= room)
    return shape;
  /* Ink and ellipses can stick out past the width that Pango was given. Widths go in eighths of an
   * em, so that a window being resized finds most shapes in the cache. */
  for (int eighths = 1; eighths <= 16 && shape->box.width > room; eighths *= 2)
    shape = get_shape(font, text, style, (int)(fmax(1, floor(room * 8) + 1 - eighths) * EM / 8));
  return shape;
}

PipLabel pip_label_measure(const char *font, const char *text, PipLabelStyle style) {
  style.max_lines = MAX(style.max_lines, 1);
  PipShape *shape = fit_shape(font, text ? text : "", style);
  return (PipLabel){
      .info = {.text = shape->text,
               .box = {0, 0, shape->box.width * style.size, shape->box.height * style.size},
               .size = style.size,
               .shortened = shape->shortened,
               .series = -1},
      .shape = shape,
      .baseline = shape->baseline * style.size,
      .n_lines = shape->n_lines,
      .right_to_left = shape->right_to_left,
      .lacks_glyphs = shape->lacks_glyphs,
  };
}

void pip_label_turn(PipLabel *self) {
  self->turned = TRUE;
  self->info.box = (PipBox){0, 0, self->info.box.height, self->info.box.width};
}

static void label_clear(gpointer data) {
  shape_release(((PipLabel *)data)->shape);
}

GArray *pip_labels_new(void) {
  GHashTable *shapes = get_cache()->shapes;
  if (g_hash_table_size(shapes) > MOST_SHAPES)
    g_hash_table_remove_all(shapes);
  GArray *labels = g_array_new(FALSE, FALSE, sizeof(PipLabel));
  g_array_set_clear_func(labels, label_clear);
  return labels;
}

void pip_labels_add(GArray *labels, PipLabel label, double x, double y) {
  label.shape = g_rc_box_acquire(label.shape);
  label.info.box.x = x;
  label.info.box.y = y;
  g_array_append_val(labels, label);
}

static double snap(double position, double pixel) {
  return pixel > 0 ? round(position / pixel) * pixel : position;
}

void pip_label_draw(const PipLabel *self, cairo_t *cr, gboolean outlines, double pixel,
                    PipColour paper) {
  const PipBox *box = &self->info.box;
  double scale = self->info.size / PIP_SHAPING_SIZE;
  cairo_save(cr);
  if (self->turned) {
    cairo_translate(cr, snap(box->x + self->baseline, pixel), box->y + box->height);
    cairo_rotate(cr, -G_PI / 2);
  } else {
    cairo_translate(cr, box->x, snap(box->y + self->baseline, pixel));
  }
  cairo_scale(cr, scale, scale);
  cairo_translate(cr, -self->shape->box.x * PIP_SHAPING_SIZE,
                  -(self->shape->box.y + self->shape->baseline) * PIP_SHAPING_SIZE);
  cairo_new_path(cr);

  if (self->plate) {
    const PipBox *ink = &self->shape->box;
    cairo_rectangle(cr, (ink->x - 0.15) * PIP_SHAPING_SIZE, (ink->y + 0.05) * PIP_SHAPING_SIZE,
                    (ink->width + 0.3) * PIP_SHAPING_SIZE, (ink->height - 0.1) * PIP_SHAPING_SIZE);
    pip_set_colour(cr, paper);
    cairo_fill(cr);
  } else if (self->halo) {
    pango_cairo_layout_path(cr, self->shape->layout);
    pip_set_colour(cr, paper);
    cairo_set_line_width(cr, 0.25 * PIP_SHAPING_SIZE);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    cairo_stroke(cr);
  }
  pip_set_colour(cr, self->colour);
  /* Before 1.17.4, cairo rounds each letter's place to a pixel, which spaces them unevenly. */
  outlines |= pixel > 0 && cairo_version() < CAIRO_VERSION_ENCODE(1, 17, 4);
  if (pip_markup_wants_text(cr)) {
    pip_label_put_live(self, self->shape->layout, cr);
  } else if (self->grey && self->shape->has_pictures) {
    pip_label_show_grey(self->shape->layout, cr, outlines);
  } else if (outlines && !self->shape->has_pictures) {
    pango_cairo_layout_path(cr, self->shape->layout);
    cairo_fill(cr);
  } else {
    pango_cairo_show_layout(cr, self->shape->layout);
  }
  cairo_restore(cr);
  cairo_new_path(cr);
}

gboolean pip_font_is_installed(const char *family) {
  PangoFontFamily **families = NULL;
  int count = 0;
  pango_context_list_families(get_cache()->context, &families, &count);
  gboolean found = g_ascii_strcasecmp(family, "sans-serif") == 0;
  for (int i = 0; i < count && !found; i++)
    found = g_ascii_strcasecmp(family, pango_font_family_get_name(families[i])) == 0;
  g_free(families);
  return found;
}
