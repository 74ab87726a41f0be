#include "ui/play/sparkline.h"

#define WIDEST_BAR 12
#define GAUGE_HEIGHT 6
#define TRACK_ALPHA 0.22f

struct _PipSparkline {
  GtkWidget parent_instance;
  PipGlanceKind kind;
  double bars[PIP_MAX_GLANCE_BARS]; /* or first the chance */
  int n_bars;
};

G_DEFINE_FINAL_TYPE(PipSparkline, pip_sparkline, GTK_TYPE_WIDGET)

static void fill(GtkSnapshot *snapshot, GdkRGBA colour, float alpha, graphene_rect_t area) {
  colour.alpha *= alpha;
  gtk_snapshot_append_color(snapshot, &colour, &area);
}

/* Numbers rise to the right in every language, as on the charts. */
static void draw_bars(PipSparkline *self, GtkSnapshot *snapshot, GdkRGBA colour, int width,
                      int height) {
  int pitch = MIN(width / self->n_bars, WIDEST_BAR);
  int left = (width - pitch * self->n_bars) / 2;

  fill(snapshot, colour, TRACK_ALPHA, GRAPHENE_RECT_INIT(0, height - 1, width, 1));
  for (int i = 0; i < self->n_bars; i++) {
    float size = (float)self->bars[i] * (float)(height - 1);

    fill(snapshot, colour, 1,
         GRAPHENE_RECT_INIT(left + i * pitch, height - 1 - size, pitch - 1, size));
  }
}

static void draw_gauge(PipSparkline *self, GtkSnapshot *snapshot, GdkRGBA colour, int width,
                       int height) {
  float size = (float)self->bars[0] * (float)width;
  int top = (height - GAUGE_HEIGHT) / 2;
  gboolean is_rtl = gtk_widget_get_direction(GTK_WIDGET(self)) == GTK_TEXT_DIR_RTL;

  fill(snapshot, colour, TRACK_ALPHA, GRAPHENE_RECT_INIT(0, top, width, GAUGE_HEIGHT));
  fill(snapshot, colour, 1, GRAPHENE_RECT_INIT(is_rtl ? width - size : 0, top, size, GAUGE_HEIGHT));
}

static void pip_sparkline_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  PipSparkline *self = PIP_SPARKLINE(widget);
  GdkRGBA colour;

  if (self->kind == PIP_GLANCE_NONE)
    return;
  gtk_style_context_get_color(gtk_widget_get_style_context(widget), &colour);
  (self->kind == PIP_GLANCE_NUMBER ? draw_bars : draw_gauge)(
      self, snapshot, colour, gtk_widget_get_width(widget), gtk_widget_get_height(widget));
}

static void pip_sparkline_class_init(PipSparklineClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  widget_class->snapshot = pip_sparkline_snapshot;
  gtk_widget_class_set_css_name(widget_class, "sparkline");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void pip_sparkline_init(PipSparkline *self) {
  gtk_widget_set_valign(GTK_WIDGET(self), GTK_ALIGN_CENTER);
}

void pip_sparkline_show(PipSparkline *self, const PipGlance *glance) {
  self->kind = pip_glance_has_picture(glance) ? glance->kind : PIP_GLANCE_NONE;
  if (self->kind == PIP_GLANCE_NUMBER)
    self->n_bars = pip_glance_make_bars(glance, self->bars);
  else
    self->bars[0] = glance->chance.value;
  gtk_widget_queue_draw(GTK_WIDGET(self));
}
