#include "chart/layout/sheet.h"

#include <glib/gi18n.h>
#include <math.h>

#include "chart/layout/markup.h"
#include "chart/text/view.h"

#define SCREEN_TEXT_SIZE 13
/* For rounding, where text stands at the very edge. */
#define SLACK 1e-6
#define ITEM_SEPARATOR " · "

static gboolean is_print(const PipSheet *self) {
  return self->canvas.medium == PIP_MEDIUM_PRINT;
}

void pip_sheet_init(PipSheet *self, const PipPlot *plot, const PipLook *look,
                    const PipCanvas *canvas) {
  *self = (PipSheet){.plot = pip_plot_ref(plot), .look = pip_look_copy(look), .canvas = *canvas};
  gboolean print = is_print(self);
  self->theme = print ? self->look->theme : canvas->dark ? PIP_THEME_DARK : PIP_THEME_COLOUR;
  self->canvas.high_contrast = canvas->high_contrast && !print;
  self->inks = pip_theme_get_inks(self->theme, self->canvas.high_contrast);
  const char *font = print ? self->look->font : canvas->font;
  self->canvas.font = self->font = g_strdup(pip_has_text(font) ? font : self->inks.font);
  self->pixel = canvas->scale > 0 ? 1 / canvas->scale : print ? 0 : 1;
}

void pip_sheet_clear(PipSheet *self) {
  pip_plot_unref(self->plot);
  pip_look_free(self->look);
  g_free(self->font);
  g_strfreev(self->annotation_warnings);
  g_clear_pointer(&self->labels, g_array_unref);
}

/* 7 pt on a small card, 8 in a column, 9 across a page, and from there in step with the size. */
static double suit_text_size(const PipCanvas *canvas) {
  double width = canvas->height > 0 ? fmin(canvas->width, 1.8 * canvas->height) : canvas->width;
  double mm = width / PIP_POINTS_PER_MM;
  double size = mm < 85 ? 8 - (85 - mm) / 30 : mm < 170 ? 7 + mm / 85 : 9 * mm / 170;
  return fmax(PIP_MIN_TEXT_SIZE, round(size * 2) / 2);
}

double pip_sheet_get_first_size(const PipSheet *self) {
  if (!is_print(self))
    return self->canvas.text_size > 0 ? self->canvas.text_size : SCREEN_TEXT_SIZE;
  if (self->look->text_size > 0)
    return fmax(PIP_MIN_TEXT_SIZE, self->look->text_size);
  return suit_text_size(&self->canvas);
}

double pip_sheet_get_next_size(const PipSheet *self, double size) {
  if (!is_print(self) || self->look->text_size > 0 || size <= PIP_MIN_TEXT_SIZE)
    return 0;
  return fmax(PIP_MIN_TEXT_SIZE, floor(size * 0.9 * 2) / 2);
}

static double get_margin(const PipSheet *self) {
  if (self->fit == PIP_FIT_BARE)
    return 3;
  if (!is_print(self))
    return self->em;
  if (self->look->has_margin)
    return self->look->margin * PIP_POINTS_PER_MM;
  /* On white, the figure should line up with the book's column. A tinted box needs padding. */
  gboolean tinted = self->theme == PIP_THEME_DARK || self->theme == PIP_THEME_PARCHMENT;
  gboolean stands_alone = self->canvas.height > 0 || (tinted && !self->look->transparent);
  return self->em * (!stands_alone ? 0.3 : self->fit == PIP_FIT_ROOMY ? 1 : 0.5);
}

void pip_sheet_begin(PipSheet *self, double height, double text_size, PipFit fit) {
  self->fit = fit;
  self->em = text_size;
  self->small = is_print(self) ? fmax(PIP_MIN_TEXT_SIZE, text_size * 0.9) : text_size * 0.92;
  self->hairline = is_print(self) ? text_size * 0.05 : 1;
  self->bounds = (PipBox){0, 0, self->canvas.width, height};
  double margin = self->margin = get_margin(self);
  self->room = (PipBox){margin, margin, self->canvas.width - 2 * margin, height - 2 * margin};
  self->warnings = 0;
  self->overflows = FALSE;
  g_clear_pointer(&self->labels, g_array_unref);
  self->labels = pip_labels_new();
}

PipLabel pip_sheet_measure(PipSheet *self, PipTextRole role, const char *text,
                           PipLabelStyle style) {
  PipLabel label = pip_label_measure(self->font, text, style);
  gboolean lesser = role == PIP_TEXT_SUBTITLE || role == PIP_TEXT_NOTE || role == PIP_TEXT_X_TICK ||
                    role == PIP_TEXT_Y_TICK || role == PIP_TEXT_LEGEND_TITLE;
  label.info.role = role;
  label.grey = pip_theme_is_grey(self->theme);
  label.colour = lesser ? self->inks.muted : self->inks.ink;
  return label;
}

void pip_sheet_add(PipSheet *self, PipLabel label, double x, double y) {
  PipTextRole role = label.info.role;
  gboolean is_prose = role == PIP_TEXT_SUBTITLE || role == PIP_TEXT_CAPTION ||
                      role == PIP_TEXT_NOTE || role == PIP_TEXT_X_TICK;
  if (label.info.shortened)
    self->warnings |= PIP_WARN_SHORTENED;
  if (label.n_lines > 1 && !is_prose && !strchr(label.info.text, '\n'))
    self->warnings |= PIP_WARN_WRAPPED;
  if (label.lacks_glyphs)
    self->warnings |= PIP_WARN_GLYPHS;
  pip_labels_add(self->labels, label, x, y);
}

void pip_sheet_take_top(PipSheet *self, double height) {
  self->room.y += height;
  self->room.height -= height;
}

/* The narrowest measure with as few lines, so that a heading does not end in a lone word. */
static PipLabel balance(PipSheet *self, PipLabel label, PipLabelStyle style) {
  double width = style.max_width;
  style.flags |= PIP_LABEL_WHOLE_WORDS;
  for (int tenths = 9; tenths >= 5 && label.n_lines > 1 && !label.info.shortened; tenths--) {
    style.max_width = width * tenths / 10;
    PipLabel narrower = pip_sheet_measure(self, label.info.role, label.info.text, style);
    if (narrower.n_lines > label.n_lines || narrower.info.shortened ||
        narrower.info.box.width > width)
      break;
    label = narrower;
  }
  return label;
}

/* Takes the text's room, and a gap towards the middle. Returns whether there was any text. */
static gboolean add_block(PipSheet *self, PipTextRole role, const char *text, PipLabelStyle style,
                          double gap) {
  if (!pip_has_text(text) || style.max_lines == 0)
    return FALSE;
  style.max_width = fmax(self->room.width, 1);
  PipLabel label = pip_sheet_measure(self, role, text, style);
  gboolean on_top = role == PIP_TEXT_TITLE || role == PIP_TEXT_SUBTITLE;
  if (on_top && !strchr(text, '\n'))
    label = balance(self, label, style);
  PipBox box = label.info.box;
  double x = self->room.x + (label.right_to_left ? self->room.width - box.width : 0);
  pip_sheet_add(self, label, x,
                on_top ? self->room.y : self->room.y + self->room.height - box.height);
  self->room.y += on_top ? box.height + gap : 0;
  self->room.height -= box.height + gap;
  return TRUE;
}

static double get_gap(const PipSheet *self) {
  return self->em * (self->fit == PIP_FIT_ROOMY ? 0.55 : 0.2);
}

/* A subtitle is often a list, parted by dots. It breaks between items, not within one. */
static char *break_between_items(const PipSheet *self, const char *text, int most_lines) {
  g_auto(GStrv) items = g_strsplit(text ? text : "", ITEM_SEPARATOR, -1);
  g_autoptr(GString) lines = g_string_new(items[0]);
  gsize line_start = 0;
  for (guint i = 1; items[0] && items[i]; i++) {
    g_autofree char *longer = g_strconcat(lines->str + line_start, ITEM_SEPARATOR, items[i], NULL);
    gboolean fits =
        pip_label_measure(self->font, longer, (PipLabelStyle){self->em}).info.box.width <=
        self->room.width;
    if (!fits && --most_lines <= 0)
      return g_strdup(text);
    g_string_append(lines, fits ? ITEM_SEPARATOR : "\n");
    line_start = fits ? line_start : lines->len;
    g_string_append(lines, items[i]);
  }
  return g_string_free(g_steal_pointer(&lines), FALSE);
}

void pip_sheet_add_headings(PipSheet *self, const char *subtitle) {
  static const int lines[] = {4, 4, 2, 1, 1, 0};
  double gap = 0.2 * self->em;
  double size =
      self->em * (self->fit == PIP_FIT_ROOMY || self->canvas.line_up.among_others ? 1.25 : 1.125);
  gboolean any = add_block(self, PIP_TEXT_TITLE, PIP_SHEET_TEXT(self, title),
                           (PipLabelStyle){size, 0, lines[self->fit], PIP_LABEL_BOLD}, gap);
  g_autofree char *broken = break_between_items(self, subtitle, self->fit == PIP_FIT_ROOMY ? 3 : 1);
  any |= add_block(self, PIP_TEXT_SUBTITLE, broken, (PipLabelStyle){self->em, 0, lines[self->fit]},
                   gap);
  if (any)
    pip_sheet_take_top(self, get_gap(self));
}

void pip_sheet_add_notes(PipSheet *self, const char *const *further) {
  static const int lines[] = {20, 20, 6, 3, 1, 0};
  g_autoptr(GString) notes = g_string_new(NULL);
  for (guint i = 0; i < self->plot->notes->len; i++)
    g_string_append_printf(notes, "%s ", (char *)g_ptr_array_index(self->plot->notes, i));
  for (; further && *further; further++)
    g_string_append_printf(notes, "%s ", *further);

  double gap = 0.25 * self->em;
  gboolean any = add_block(self, PIP_TEXT_CAPTION, PIP_SHEET_TEXT(self, caption),
                           (PipLabelStyle){self->small, 0, lines[self->fit]}, gap);
  any |= add_block(self, PIP_TEXT_NOTE, g_strchomp(notes->str),
                   (PipLabelStyle){self->small, 0, lines[self->fit]}, gap);
  if (any)
    self->room.height -= get_gap(self) * 0.7;
}

gboolean pip_sheet_holds_text(const PipSheet *self) {
  for (guint i = 0; i < self->labels->len; i++) {
    PipBox box = g_array_index(self->labels, PipLabel, i).info.box;
    if (box.x < -SLACK || box.y < -SLACK || box.x + box.width > self->bounds.width + SLACK ||
        box.y + box.height > self->bounds.height + SLACK)
      return FALSE;
  }
  return !self->overflows;
}

double pip_sheet_round_height(double height) {
  return ceil(height / PIP_POINTS_PER_MM + 0.01) * PIP_POINTS_PER_MM;
}

GStrv pip_sheet_list_warnings(const PipSheet *self) {
  static const char *const sentences[] = {
      N_("Some text was wrapped onto more lines to fit."),
      N_("Some text was shortened to fit."),
      N_("Some labels of the X axis were left out to fit."),
      N_("The bars would be too thin at this size, so only their outlines are drawn."),
      N_("Some value labels were left out to fit."),
      N_("The labels of some marks were left out to fit."),
      N_("The legend does not suit the chosen place, so it is above the chart."),
      N_("The legend was left out to fit."),
      N_("The log scale applies only to chances that are not stacked."),
      N_("The Y range that was set is empty, so it is not used."),
      N_("No installed font has some of the characters."),
      N_("The table is too wide for one block, so it is split evenly and continued below."),
      N_("The table is too long for one block, so it is split evenly and continued beside itself."),
      N_("To keep the grid in one block, its unit is in the heading and not in each cell."),
  };
  g_autoptr(GStrvBuilder) list = g_strv_builder_new();
  for (gsize i = 0; i < G_N_ELEMENTS(sentences); i++)
    if (self->warnings & 1 << i)
      g_strv_builder_add(list, _(sentences[i]));
  g_auto(PipView) view = {0};
  pip_view_init(&view, self->plot, self->look, FALSE);
  g_autofree char *emptiness = view.empty ? pip_view_describe_trimming(&view) : NULL;
  if (emptiness)
    g_strv_builder_add(list, emptiness);
  if (is_print(self) && pip_has_text(self->look->font) && !pip_font_is_installed(self->font)) {
    g_autofree char *sentence =
        g_strdup_printf(_("The font “%s” is not installed, so another is used."), self->font);
    g_strv_builder_add(list, sentence);
  }
  if (self->annotation_warnings)
    g_strv_builder_addv(list, (const char **)self->annotation_warnings);
  else if (self->look->annotations)
    g_strv_builder_add(list, _("Annotations are not drawn in a table or a grid."));
  return g_strv_builder_end(list);
}

void pip_sheet_draw_paper(const PipSheet *self, cairo_t *cr) {
  if (!is_print(self) || self->look->transparent)
    return;
  /* A little over, so that no reader's rounding leaves a pale edge. */
  if (pip_markup_is_collected(cr)) {
    /* Not by cairo, which on covering a page forgets all before, even the start of a group. */
    g_autofree char *colour = pip_colour_to_string(self->inks.paper);
    g_autofree char *xml = g_strdup_printf(
        "<rect id=\"background\" x=\"-1\" y=\"-1\" width=\"%.0f\" height=\"%.0f\" fill=\"%s\"/>",
        self->bounds.width + 2, self->bounds.height + 2, colour);
    pip_markup_put(cr, xml);
    return;
  }
  pip_set_colour(cr, self->inks.paper);
  cairo_rectangle(cr, -1, -1, self->bounds.width + 2, self->bounds.height + 2);
  cairo_fill(cr);
}

void pip_sheet_draw_roles(const PipSheet *self, cairo_t *cr, guint roles, gboolean outlines) {
  for (guint i = 0; i < self->labels->len; i++) {
    const PipLabel *label = &g_array_index(self->labels, PipLabel, i);
    if (roles & PIP_ROLE_BIT(label->info.role))
      pip_label_draw(label, cr, outlines, self->pixel, self->inks.paper);
  }
}

void pip_sheet_draw_other_labels(const PipSheet *self, cairo_t *cr, guint roles,
                                 gboolean outlines) {
  const guint headings = PIP_ROLE_BIT(PIP_TEXT_TITLE) | PIP_ROLE_BIT(PIP_TEXT_SUBTITLE);
  const guint notes = PIP_ROLE_BIT(PIP_TEXT_CAPTION) | PIP_ROLE_BIT(PIP_TEXT_NOTE);
  const struct {
    const char *id;
    guint roles;
  } groups[] = {{"labels", ~(headings | notes)}, {"headings", headings}, {"notes", notes}};

  for (gsize i = 0; i < G_N_ELEMENTS(groups); i++) {
    pip_markup_begin_group(cr, groups[i].id, NULL);
    pip_sheet_draw_roles(self, cr, groups[i].roles & ~roles, outlines);
    pip_markup_end_group(cr);
  }
}

void pip_sheet_draw_labels(const PipSheet *self, cairo_t *cr, gboolean outlines) {
  pip_sheet_draw_other_labels(self, cr, 0, outlines);
}

double pip_sheet_snap(const PipSheet *self, double position) {
  return self->pixel > 0 ? round(position / self->pixel) * self->pixel : position;
}

void pip_sheet_draw_rule(const PipSheet *self, cairo_t *cr, PipBox line, double thickness,
                         PipColour colour) {
  thickness = fmax(self->pixel, pip_sheet_snap(self, thickness));
  gboolean level = line.height == 0;
  cairo_rectangle(cr, pip_sheet_snap(self, line.x - (level ? 0 : thickness / 2)),
                  pip_sheet_snap(self, line.y - (level ? thickness / 2 : 0)),
                  level ? pip_sheet_snap(self, line.width) : thickness,
                  level ? thickness : pip_sheet_snap(self, line.height));
  pip_set_colour(cr, colour);
  cairo_fill(cr);
}
