#include <glib/gi18n.h>

#include "ui/play/hand-view.h"
#include "ui/play/sparkline.h"
#include "ui/play/watch-private.h"
#include "ui/widgets/shown-text.h"
#include "ui/widgets/util.h"
#include "ui/widgets/wrap-box.h"

#define PIECE_GAP 4

typedef enum {
  FIRST_PASS,
  PREVIOUS_PASS,
  NEXT_PASS,
  LAST_PASS,
  N_PASS_BUTTONS
} PassButton;

struct _PipStepAside {
  GtkWidget parent_instance;
  PipStepWatch *watch;
  int line;
  guint shown_serial; /* of the replay; 0 for none */

  GtkWidget *moment;
  GtkWidget *passes; /* NULL until a loop needs them */
  GtkWidget *pass_buttons[N_PASS_BUTTONS];
  GtkLabel *pass_label;

  GtkWidget *thumbnail;
  PipSparkline *sparkline;
  GtkLabel *caption;
};

G_DEFINE_FINAL_TYPE(PipStepAside, pip_step_aside, GTK_TYPE_WIDGET)

static const PipMoment *get_moment(PipStepAside *self) {
  const PipReplay *replay = pip_step_watch_get_replay(self->watch);

  return replay != NULL ? pip_replay_get_moment(replay, self->line) : NULL;
}

static guint get_pass(PipStepAside *self) {
  return pip_replay_get_pass(pip_step_watch_get_replay(self->watch), self->line);
}

static guint find_target(PipStepAside *self, int button) {
  guint pass = get_pass(self), last = get_moment(self)->passes->len - 1;
  const guint targets[N_PASS_BUTTONS] = {0, MAX(pass, 1) - 1, MIN(pass + 1, last), last};

  return targets[button];
}

static void pass_clicked_cb(PipStepAside *self, GtkWidget *button) {
  for (int i = 0; i < N_PASS_BUTTONS; i++)
    if (button == self->pass_buttons[i])
      pip_step_watch_set_pass(self->watch, self->line, find_target(self, i));
}

static void add_pass_controls(PipStepAside *self) {
  static const char *const icons[] = {"go-first-symbolic", "go-previous-symbolic",
                                      "go-next-symbolic", "go-last-symbolic"};
  const char *const names[] = {_("First Pass"), _("Previous Pass"), _("Next Pass"), _("Last Pass")};

  self->passes = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
  for (int i = 0; i < N_PASS_BUTTONS; i++) {
    self->pass_buttons[i] = pip_icon_button_new(icons[i], names[i]);
    g_signal_connect_swapped(self->pass_buttons[i], "clicked", G_CALLBACK(pass_clicked_cb), self);
    gtk_box_append(GTK_BOX(self->passes), self->pass_buttons[i]);
  }
  /* After the buttons, so that they stay in place as it grows. */
  self->pass_label =
      g_object_new(GTK_TYPE_LABEL, "margin-start", 6, "wrap", TRUE, "xalign", 0.0, NULL);
  gtk_widget_add_css_class(GTK_WIDGET(self->pass_label), "caption-heading");
  gtk_box_append(GTK_BOX(self->passes), GTK_WIDGET(self->pass_label));
  gtk_widget_insert_before(self->passes, GTK_WIDGET(self), self->moment);
}

static void show_passes(PipStepAside *self, const PipMoment *moment) {
  gboolean has_passes = moment != NULL && moment->n_passes > 0;
  g_autofree char *text = NULL;

  if (has_passes && self->passes == NULL)
    add_pass_controls(self);
  if (self->passes != NULL)
    gtk_widget_set_visible(self->passes, has_passes);
  if (!has_passes)
    return;
  text = pip_replay_describe_pass(pip_step_watch_get_replay(self->watch), self->line);
  pip_label_show(self->pass_label, text);
  /* A button with nowhere to go is only dimmed, so that it keeps the focus. */
  for (int i = 0; i < N_PASS_BUTTONS; i++) {
    pip_set_style_class(self->pass_buttons[i], "stale", find_target(self, i) == get_pass(self));
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->pass_buttons[i]),
                                   GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text, -1);
  }
}

static GtkWidget *make_verdict(const PipMoment *moment) {
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", PIP_SHOWN(moment->text), "wrap", TRUE,
                                  "wrap-mode", PANGO_WRAP_WORD_CHAR, "xalign", 0.0, NULL);

  gtk_widget_add_css_class(label, moment->is_idle ? "dim-label" : "verdict");
  return label;
}

static void show_moment(PipStepAside *self, const PipMoment *moment) {
  GtkWidget *row = NULL;

  pip_box_clear(GTK_BOX(self->moment));
  for (guint i = 0; moment != NULL && i < moment->hands->len; i++) {
    row = pip_wrap_box_new_packed(PIECE_GAP);
    pip_lay_out_hand(row, moment->hands->pdata[i]);
    gtk_box_append(GTK_BOX(self->moment), row);
  }
  if (moment != NULL && moment->text != NULL && row != NULL)
    gtk_widget_set_parent(make_verdict(moment), row);
  else if (moment != NULL && moment->text != NULL)
    gtk_box_append(GTK_BOX(self->moment), make_verdict(moment));
  gtk_widget_set_visible(self->moment, gtk_widget_get_first_child(self->moment) != NULL);
  show_passes(self, moment);
}

/* Returns what it says to a screen reader. */
static char *show_glance(PipStepAside *self, const PipGlance *glance) {
  g_autofree char *caption = pip_glance_make_caption(glance);
  g_autofree char *explanation = pip_glance_explain(glance);
  g_autofree char *tooltip =
      g_strjoin("\n", caption, explanation, pip_step_watch_get_knob_values(self->watch), NULL);
  char *name = glance->name != NULL && glance->dist != NULL
                   ? g_strdup_printf(C_("setting", "%s: %s"), glance->name, caption)
                   : g_strdup(caption);

  pip_sparkline_show(self->sparkline, glance);
  if (!g_str_equal(gtk_label_get_text(self->caption), PIP_SHOWN(caption))) {
    /* It keeps the lines that it has needed, so that the steps do not jump under a slider. */
    gtk_widget_set_size_request(self->thumbnail, -1, gtk_widget_get_height(self->thumbnail));
    gtk_label_set_text(self->caption, PIP_SHOWN(caption));
  }
  pip_set_tooltip(self->thumbnail, glance->dist != NULL ? tooltip : NULL);
  pip_set_style_class(self->thumbnail, "stale", pip_step_watch_has_stale_glances(self->watch));
  gtk_accessible_update_property(GTK_ACCESSIBLE(self->sparkline), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 name, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, explanation, -1);
  return name;
}

static void refresh(PipStepAside *self) {
  GtkWidget *widget = GTK_WIDGET(self);
  const PipGlance *glance = pip_step_watch_get_glance(self->watch, self->line);
  const PipMoment *moment = get_moment(self);
  g_autofree char *odds = glance != NULL ? show_glance(self, glance) : g_strdup("");
  g_autofree char *played =
      moment != NULL ? pip_replay_describe(pip_step_watch_get_replay(self->watch), self->line)
                     : NULL;

  if (self->shown_serial != pip_step_watch_get_replay_serial(self->watch))
    show_moment(self, moment);
  self->shown_serial = pip_step_watch_get_replay_serial(self->watch);
  pip_set_style_class(self->moment, "stale", pip_step_watch_has_stale_replay(self->watch));
  gtk_accessible_update_property(
      GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, played != NULL ? played : odds,
      GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, played != NULL ? odds : "", -1);
  /* Tab leads through a roll. A loop has its buttons for that. */
  gtk_widget_set_focusable(widget, moment != NULL && moment->n_passes == 0);
  gtk_widget_set_visible(self->thumbnail, glance != NULL);
  gtk_widget_set_visible(widget, glance != NULL || moment != NULL);
}

static void pip_step_aside_dispose(GObject *object) {
  GtkWidget *child;

  while ((child = gtk_widget_get_first_child(GTK_WIDGET(object))) != NULL)
    gtk_widget_unparent(child);
  G_OBJECT_CLASS(pip_step_aside_parent_class)->dispose(object);
}

static void pip_step_aside_class_init(PipStepAsideClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  G_OBJECT_CLASS(klass)->dispose = pip_step_aside_dispose;
  gtk_widget_class_set_layout_manager_type(widget_class, GTK_TYPE_BOX_LAYOUT);
  gtk_widget_class_set_css_name(widget_class, "stepaside");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void pip_step_aside_init(PipStepAside *self) {
  GtkWidget *widget = GTK_WIDGET(self);

  self->line = -1;
  g_object_set(gtk_widget_get_layout_manager(widget), "orientation", GTK_ORIENTATION_VERTICAL,
               "spacing", 2, NULL);
  self->moment = gtk_box_new(GTK_ORIENTATION_VERTICAL, 3);
  self->thumbnail = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
  self->sparkline = g_object_new(PIP_TYPE_SPARKLINE, NULL);
  self->caption = g_object_new(GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                               "xalign", 0.0, "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
  gtk_widget_add_css_class(GTK_WIDGET(self->caption), "dim-label");
  gtk_box_append(GTK_BOX(self->thumbnail), GTK_WIDGET(self->sparkline));
  gtk_box_append(GTK_BOX(self->thumbnail), GTK_WIDGET(self->caption));
  gtk_widget_set_visible(self->moment, FALSE);
  gtk_widget_set_parent(self->moment, widget);
  gtk_widget_set_parent(self->thumbnail, widget);
}

GtkWidget *pip_step_aside_new(PipStepWatch *watch) {
  PipStepAside *self = g_object_new(PIP_TYPE_STEP_ASIDE, NULL);

  self->watch = watch;
  pip_step_watch_attach(watch, self, G_CALLBACK(refresh));
  pip_step_watch_serve(watch, GTK_WIDGET(self));
  refresh(self);
  return GTK_WIDGET(self);
}

void pip_step_aside_set_line(PipStepAside *self, int line) {
  if (line == self->line)
    return;
  self->line = line;
  self->shown_serial = 0;
  refresh(self);
  gtk_widget_set_size_request(self->thumbnail, -1, -1);
}
