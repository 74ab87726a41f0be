#include "ui/widgets/wrap-box.h"

#include "ui/widgets/util.h"

#define COLUMN_GAP 12
#define LINE_GAP 6

struct _PipWrapBox {
  GtkWidget parent_instance;
  int column_gap, line_gap;
  gboolean is_packed;
};

G_DEFINE_FINAL_TYPE(PipWrapBox, pip_wrap_box, GTK_TYPE_WIDGET)

static int measure_line_height(GtkWidget *widget) {
  int height = 0;

  PIP_FOR_EACH_CHILD (child, widget) {
    int natural;

    gtk_widget_measure(child, GTK_ORIENTATION_VERTICAL, -1, NULL, &natural, NULL, NULL);
    height = MAX(height, natural);
  }
  return height;
}

/* Returns the height that the children need in this width. */
static int flow(GtkWidget *widget, int width, gboolean allocate) {
  PipWrapBox *self = PIP_WRAP_BOX(widget);
  GtkAllocation place = {.height = measure_line_height(widget)};
  int x = 0;

  PIP_FOR_EACH_CHILD (child, widget) {
    int minimum;

    if (!gtk_widget_should_layout(child))
      continue;
    gtk_widget_measure(child, GTK_ORIENTATION_HORIZONTAL, -1, &minimum, &place.width, NULL, NULL);
    place.width = MAX(minimum, MIN(place.width, width));
    if (x > 0 && x + place.width > width) {
      x = 0;
      place.y += place.height + self->line_gap;
    }
    if (!self->is_packed && gtk_widget_get_next_sibling(child) == NULL)
      x = width - place.width;
    place.x = gtk_widget_get_direction(widget) == GTK_TEXT_DIR_RTL ? width - x - place.width : x;
    if (allocate)
      gtk_widget_size_allocate(child, &place, -1);
    x += place.width + self->column_gap;
  }
  return place.y + place.height;
}

static void pip_wrap_box_measure(GtkWidget *widget, GtkOrientation orientation, int for_size,
                                 int *minimum, int *natural, int *minimum_baseline,
                                 int *natural_baseline) {
  if (orientation == GTK_ORIENTATION_VERTICAL) {
    *minimum = *natural = flow(widget, for_size < 0 ? G_MAXINT / 2 : for_size, FALSE);
    return;
  }
  *minimum = *natural = 0;
  PIP_FOR_EACH_CHILD (child, widget) {
    int child_minimum, child_natural;

    gtk_widget_measure(child, orientation, -1, &child_minimum, &child_natural, NULL, NULL);
    *minimum = MAX(*minimum, child_minimum);
    *natural += child_natural + PIP_WRAP_BOX(widget)->column_gap;
  }
}

static void pip_wrap_box_size_allocate(GtkWidget *widget, int width, int height, int baseline) {
  flow(widget, width, TRUE);
}

static GtkSizeRequestMode pip_wrap_box_get_request_mode(GtkWidget *widget) {
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void pip_wrap_box_dispose(GObject *object) {
  GtkWidget *child;

  while ((child = gtk_widget_get_first_child(GTK_WIDGET(object))) != NULL)
    gtk_widget_unparent(child);
  G_OBJECT_CLASS(pip_wrap_box_parent_class)->dispose(object);
}

static void pip_wrap_box_class_init(PipWrapBoxClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  G_OBJECT_CLASS(klass)->dispose = pip_wrap_box_dispose;
  widget_class->measure = pip_wrap_box_measure;
  widget_class->size_allocate = pip_wrap_box_size_allocate;
  widget_class->get_request_mode = pip_wrap_box_get_request_mode;
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void pip_wrap_box_init(PipWrapBox *self) {
  self->column_gap = COLUMN_GAP;
  self->line_gap = LINE_GAP;
}

GtkWidget *pip_wrap_box_new_packed(int gap) {
  PipWrapBox *self = g_object_new(PIP_TYPE_WRAP_BOX, NULL);

  self->column_gap = self->line_gap = gap;
  self->is_packed = TRUE;
  return GTK_WIDGET(self);
}
