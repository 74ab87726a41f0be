#include <glib/gi18n.h>

#include "ui/play/watch-private.h"
#include "ui/widgets/util.h"

static PipStepWatch *get_watch(GtkWidget *widget) {
  return g_object_get_data(G_OBJECT(widget), "pip-step-watch");
}

static const char *get_summary(PipStepWatch *watch) {
  const PipReplay *replay = pip_step_watch_get_replay(watch);

  if (!pip_step_watch_has_rolled(watch))
    return "";
  return replay == NULL || pip_step_watch_has_stale_replay(watch) ? _("Rolling…")
                                                                  : pip_replay_get_summary(replay);
}

static void refresh_buttons(GtkWidget *box) {
  GtkWidget *clear = gtk_widget_get_first_child(box), *roll = gtk_widget_get_last_child(box);
  const char *summary = get_summary(get_watch(box));
  gboolean has_rolled = pip_step_watch_has_rolled(get_watch(box));

  if (!has_rolled && gtk_widget_is_focus(clear))
    gtk_widget_grab_focus(roll);
  gtk_widget_set_visible(clear, has_rolled);
  /* A screen reader says this when it changes under the focus. */
  gtk_accessible_update_property(GTK_ACCESSIBLE(roll), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, summary,
                                 -1);
}

GtkWidget *pip_step_watch_make_button(PipStepWatch *self) {
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 2);
  GtkWidget *clear = pip_icon_button_new("edit-clear-symbolic", _("Clear the Roll"));
  GtkWidget *roll = gtk_button_new_with_label(_("Roll Once"));

  gtk_widget_set_tooltip_text(roll, _("Play the steps once, and see the dice after each"));
  gtk_widget_add_css_class(roll, "chip");
  gtk_widget_set_valign(box, GTK_ALIGN_CENTER);
  g_signal_connect_object(roll, "clicked", G_CALLBACK(pip_step_watch_roll), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(clear, "clicked", G_CALLBACK(pip_step_watch_clear), self,
                          G_CONNECT_SWAPPED);
  /* At the end of a line, Roll Once thus stays under the pointer. */
  gtk_box_append(GTK_BOX(box), clear);
  gtk_box_append(GTK_BOX(box), roll);
  pip_step_watch_attach(self, box, G_CALLBACK(refresh_buttons));
  refresh_buttons(box);
  return box;
}

static void refresh_summary(GtkWidget *box) {
  PipStepWatch *watch = get_watch(box);
  const PipReplay *replay = pip_step_watch_get_replay(watch);
  GtkWidget *results = gtk_widget_get_first_child(box);
  gboolean is_current = replay != NULL && !pip_step_watch_has_stale_replay(watch);

  pip_label_show(GTK_LABEL(results), get_summary(watch));
  pip_set_style_class(results, "heading",
                      is_current && pip_replay_get_end(replay) == PIP_REPLAY_DONE);
  pip_set_style_class(results, "error",
                      is_current && pip_replay_get_end(replay) == PIP_REPLAY_FAILED);
  pip_label_show(GTK_LABEL(gtk_widget_get_last_child(box)), pip_step_watch_get_knob_values(watch));
  gtk_widget_set_visible(box, pip_step_watch_has_rolled(watch));
}

static GtkWidget *make_paragraph(void) {
  return g_object_new(GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "xalign",
                      0.0, NULL);
}

GtkWidget *pip_step_watch_make_summary(PipStepWatch *self) {
  GtkWidget *box = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                "accessible-role", GTK_ACCESSIBLE_ROLE_STATUS, NULL);
  GtkWidget *knobs = make_paragraph();

  gtk_widget_add_css_class(box, "roll-summary");
  gtk_widget_add_css_class(knobs, "caption");
  gtk_box_append(GTK_BOX(box), make_paragraph());
  gtk_box_append(GTK_BOX(box), knobs);
  pip_step_watch_attach(self, box, G_CALLBACK(refresh_summary));
  pip_step_watch_serve(self, box);
  refresh_summary(box);
  return box;
}
