#include "ui/widgets/wrap-box.h"

#include "ui/widgets/util.h"

struct _PipWrapBox {
  GtkWidget parent_instance;
  int column_gap, line_gap;
  int natural_width; /* the most that it asks for */
  gboolean pushes_last;
};

G_DEFINE_FINAL_TYPE(PipWrapBox, pip_wrap_box, GTK_TYPE_WIDGET)

static GtkWidget *skip_hidden(GtkWidget *child) {
  while (child != NULL && !gtk_widget_should_layout(child))
    child = gtk_widget_get_next_sibling(child);
  return child;
}

static GtkWidget *get_next(GtkWidget *child) {
  return skip_hidden(gtk_widget_get_next_sibling(child));
}

static gboolean is_joined(GtkWidget *child) {
  return child != NULL && gtk_widget_has_css_class(child, "joined");
}

static GtkAllocation measure_child(GtkWidget *child, int width) {
  GtkAllocation size = {0};
  int minimum;

  gtk_widget_measure(child, GTK_ORIENTATION_HORIZONTAL, -1, &minimum, &size.width, NULL, NULL);
  size.width = MAX(minimum, MIN(size.width, width));
  gtk_widget_measure(child, GTK_ORIENTATION_VERTICAL, size.width, NULL, &size.height, NULL, NULL);
  return size;
}

/* Returns the first child of the next line. Joined children stay together where they can. */
static GtkWidget *break_line(PipWrapBox *self, GtkWidget *first, int width) {
  GtkWidget *last_break = NULL;
  int x = measure_child(first, width).width;

  for (GtkWidget *child = get_next(first); child != NULL; child = get_next(child)) {
    if (!is_joined(child)) {
      last_break = child;
      x += self->column_gap;
    }
    x += measure_child(child, width).width;
    if (x > width)
      return last_break != NULL ? last_break : child;
  }
  return NULL;
}

static void allocate_line(PipWrapBox *self, GtkWidget *first, GtkWidget *end, GtkAllocation line) {
  gboolean is_rtl = gtk_widget_get_direction(GTK_WIDGET(self)) == GTK_TEXT_DIR_RTL;
  int x = 0;

  for (GtkWidget *child = first; child != end; child = get_next(child)) {
    GtkAllocation place = {0, line.y, measure_child(child, line.width).width, line.height};

    if (self->pushes_last && gtk_widget_get_next_sibling(child) == NULL)
      x = line.width - place.width;
    place.x = is_rtl ? line.width - x - place.width : x;
    gtk_widget_size_allocate(child, &place, -1);
    x += place.width + (is_joined(get_next(child)) ? 0 : self->column_gap);
  }
}

/* Returns the height that the children need in this width. */
static int flow(GtkWidget *widget, int width, gboolean allocate) {
  PipWrapBox *self = PIP_WRAP_BOX(widget);
  GtkAllocation line = {.y = -self->line_gap, .width = width};

  for (GtkWidget *first = skip_hidden(gtk_widget_get_first_child(widget)); first != NULL;) {
    GtkWidget *end = break_line(self, first, width);

    line.y += line.height + self->line_gap;
    line.height = 0;
    for (GtkWidget *child = first; child != end; child = get_next(child))
      line.height = MAX(line.height, measure_child(child, width).height);
    if (allocate)
      allocate_line(self, first, end, line);
    first = end;
  }
  return MAX(0, line.y + line.height);
}

static void pip_wrap_box_measure(GtkWidget *widget, GtkOrientation orientation, int for_size,
                                 int *minimum, int *natural, int *minimum_baseline,
                                 int *natural_baseline) {
  PipWrapBox *self = PIP_WRAP_BOX(widget);

  if (orientation == GTK_ORIENTATION_VERTICAL) {
    *minimum = *natural = flow(widget, for_size < 0 ? self->natural_width : for_size, FALSE);
    return;
  }
  *minimum = *natural = 0;
  PIP_FOR_EACH_CHILD (child, widget) {
    int child_minimum, child_natural;

    gtk_widget_measure(child, orientation, -1, &child_minimum, &child_natural, NULL, NULL);
    *minimum = MAX(*minimum, child_minimum);
    *natural += child_natural + self->column_gap;
  }
  *natural = MAX(*minimum, MIN(*natural, self->natural_width));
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
  self->column_gap = 12;
  self->line_gap = 6;
  self->natural_width = G_MAXINT / 2;
  self->pushes_last = TRUE;
}

GtkWidget *pip_wrap_box_new_packed(int gap) {
  PipWrapBox *self = g_object_new(PIP_TYPE_WRAP_BOX, NULL);

  self->column_gap = self->line_gap = gap;
  self->pushes_last = FALSE;
  return GTK_WIDGET(self);
}

GtkWidget *pip_wrap_box_new_narrow(int gap, int natural_width) {
  GtkWidget *self = pip_wrap_box_new_packed(gap);

  PIP_WRAP_BOX(self)->natural_width = natural_width;
  return self;
}
