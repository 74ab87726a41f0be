/* Marks fly their labels like flags above the panel. Working from the right, a label that would
 * touch another goes one row higher. A line down that the user asked for is flagged the same way.
 */

#include <math.h>

#include "chart/layout/layout-private.h"

typedef struct {
  PipLabel label; /* its box is relative to the panel's top left corner; no shape if left out */
  double x;
  int series;
  const PipCaption *caption; /* of a line down */
} Flag;

typedef struct {
  PipMark mark;
  const PipCaption *caption;
} Order;

static gboolean is_clear(const GArray *flags, PipBox box, double em) {
  box.width += 0.6 * em;
  box.x -= 0.3 * em;
  for (guint i = 0; i < flags->len; i++) {
    const PipLabel *other = &g_array_index(flags, Flag, i).label;
    if (other->shape && pip_box_overlaps(box, other->info.box))
      return FALSE;
  }
  return TRUE;
}

static void raise_label(const PipSheet *sheet, const GArray *flags, Flag *flag,
                        double panel_width) {
  double em = sheet->em;
  PipBox *box = &flag->label.info.box;
  box->x = fmin(flag->x + 0.25 * em, panel_width - box->width);
  for (int row = 0; row < (sheet->fit >= PIP_FIT_SHORTENED ? 1 : 3) && box->x >= 0; row++) {
    box->y = -0.3 * em - box->height - row * 1.25 * sheet->small;
    if (is_clear(flags, *box, em))
      return;
  }
  flag->label.shape = NULL;
}

static int compare_leftwards(gconstpointer a, gconstpointer b) {
  gint64 left = ((const Order *)a)->mark.x;
  gint64 right = ((const Order *)b)->mark.x;
  return (left < right) - (left > right);
}

static GArray *list_orders(const PipLayout *self, int panel) {
  const GArray *given = pip_plot_get_panel(self->sheet.plot, panel)->marks;
  GArray *orders = g_array_new(FALSE, FALSE, sizeof(Order));
  for (guint i = 0; i < given->len; i++)
    g_array_append_vals(orders, &(Order){g_array_index(given, PipMark, i)}, 1);
  for (guint i = 0; i < self->captions->len; i++) {
    const PipCaption *caption = &g_array_index(self->captions, PipCaption, i);
    Order order = {{caption->anchor.point.x, -1, caption->words}, caption};
    if (pip_caption_is_in(caption, PIP_ANNOTATION_DOWN, panel))
      g_array_append_val(orders, order);
  }
  g_array_sort(orders, compare_leftwards);
  return orders;
}

static GArray *arrange_flags(PipLayout *self, int panel, double panel_width) {
  PipSheet *sheet = &self->sheet;
  g_autoptr(GArray) marks = list_orders(self, panel);
  GArray *flags = g_array_new(FALSE, FALSE, sizeof(Flag));
  for (guint i = 0; i < marks->len && sheet->fit != PIP_FIT_BARE; i++) {
    const Order *order = &g_array_index(marks, Order, i);
    const PipMark *mark = &order->mark;
    if (mark->x < self->view.first || mark->x > self->view.last ||
        (mark->series >= 0 && !self->view.shown[mark->series]))
      continue;
    Flag flag = {.x = pip_x_axis_map(&self->x_axis, mark->x),
                 .series = mark->series,
                 .caption = order->caption};
    /* Among bars the line stands before the group, not through it. */
    if (self->form == PIP_PLOT_FORM_BARS || self->form == PIP_PLOT_FORM_STACKED_BARS)
      flag.x -= (double)self->x_axis.step * self->x_axis.scale / 2;
    flag.label = pip_sheet_measure(sheet, PIP_TEXT_MARK, mark->label,
                                   (PipLabelStyle){sheet->small, panel_width});
    raise_label(sheet, flags, &flag, panel_width);
    g_array_append_val(flags, flag);
  }
  return flags;
}

double pip_layout_measure_marks(PipLayout *self, double panel_width) {
  double height = 0;
  for (guint panel = 0; panel < self->sheet.plot->panels->len; panel++) {
    g_autoptr(GArray) flags = arrange_flags(self, panel, panel_width);
    /* A stack fills its panel, so its callouts stand up here too. */
    for (guint i = 0; i < self->captions->len && self->sheet.plot->stacked; i++)
      if (pip_caption_is_in(&g_array_index(self->captions, PipCaption, i), PIP_ANNOTATION_CALLOUT,
                            panel))
        height = fmax(height, 1.8 * self->sheet.em);
    for (guint i = 0; i < flags->len; i++) {
      const PipLabel *label = &g_array_index(flags, Flag, i).label;
      height = fmax(height, label->shape ? -label->info.box.y : 0);
    }
  }
  return height;
}

/* A pole rises beside its own label, and stops under any label that is in its way. */
static double find_pole_top(const GArray *flags, const Flag *flag) {
  const PipBox *own = &flag->label.info.box;
  double top = flag->label.shape ? own->y + 0.15 * own->height : 0;
  for (guint i = 0; i < flags->len; i++) {
    const PipLabel *label = &g_array_index(flags, Flag, i).label;
    const PipBox *box = &label->info.box;
    if (label->shape && flag->x > box->x - 0.15 * box->height && flag->x <= box->x + box->width)
      top = fmax(top, box->y + box->height);
  }
  return top;
}

void pip_layout_place_marks(PipLayout *self, int panel) {
  PipSheet *sheet = &self->sheet;
  PipBox box = pip_layout_get_panel_box(self, panel);
  g_autoptr(GArray) flags = arrange_flags(self, panel, box.width);
  for (guint i = 0; i < flags->len; i++) {
    Flag flag = g_array_index(flags, Flag, i);
    PipColour colour = flag.series >= 0 ? self->pens[flag.series].line
                       : flag.caption   ? sheet->inks.ink
                                        : sheet->inks.axis;
    PipLeader pole = {box.x + flag.x, box.y + find_pole_top(flags, &flag),
                      box.x + flag.x, box.y + box.height,
                      colour,         TRUE};
    g_array_append_vals(flag.caption ? self->strokes : self->leaders, &pole, 1);
    PipCaptionTarget target = {flag.caption, flag.label.info.box};
    target.box.x += box.x;
    target.box.y += box.y;
    if (flag.caption && flag.label.shape)
      g_array_append_val(self->targets, target);
    flag.label.colour = pip_colour_mix(colour, sheet->inks.ink, 0.25);
    if (flag.label.shape)
      pip_sheet_add(sheet, flag.label, target.box.x, target.box.y);
    else
      sheet->warnings |= PIP_WARN_MARKS;
  }
}
