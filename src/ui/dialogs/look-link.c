#include "ui/dialogs/look-link.h"

#include <glib/gi18n.h>

#include "study/house-style.h"
#include "ui/widgets/util.h"

static const PipLook *get_look(const PipLookForm *form) {
  return form->chart != NULL ? pip_chart_get_look(form->chart)
                             : pip_study_get_house_style(form->study);
}

static void link_free(gpointer data, GClosure *closure) {
  PipLookLink *link = data;

  g_free(link->text);
  g_free(link);
}

static void look_changed_cb(PipLookLink *link) {
  PIP_UNHEARD (link->control, link)
    link->show(link, get_look(&link->form));
}

static void edit(PipLookLink *link, void (*change)(const PipLookLink *link, PipLook *look)) {
  g_autoptr(PipLook) look = pip_look_copy(get_look(&link->form));

  change(link, look);
  if (link->form.chart != NULL)
    pip_chart_set_look(link->form.chart, look);
  else
    pip_study_set_house_style(link->form.study, look);
}

static void control_changed_cb(PipLookLink *link) {
  edit(link, link->store);
}

static void clear_key(const PipLookLink *link, PipLook *look) {
  pip_look_set(look, link->key, NULL, NULL);
}

static void reset_clicked_cb(PipLookLink *link) {
  gtk_widget_grab_focus(link->control);
  edit(link, link->clear != NULL ? link->clear : clear_key);
}

GtkWidget *pip_look_make_reset_button(void) {
  return pip_icon_button_new("edit-undo-symbolic", _("Back to Automatic"));
}

/* The link lasts as long as the control, and hears the source's signal until then. */
static PipLookLink *attach(PipLookLink prototype, const char *signal, GCallback changed,
                           gpointer source, const char *source_signal) {
  PipLookLink *link = g_memdup2(&prototype, sizeof prototype);
  GClosure *follow = g_cclosure_new_swap(G_CALLBACK(look_changed_cb), link, NULL);

  look_changed_cb(link);
  g_object_watch_closure(link->control, follow);
  g_signal_connect_closure(source, source_signal, follow, FALSE);
  g_signal_connect_data(link->control, signal, changed, link, link_free, G_CONNECT_SWAPPED);
  return link;
}

void pip_look_tie(const PipLookForm *form, PipLookLink prototype, const char *signal) {
  gboolean of_chart = form->chart != NULL;

  prototype.form = *form;
  PipLookLink *link = attach(prototype, signal, G_CALLBACK(control_changed_cb),
                             of_chart ? (gpointer)form->chart : form->study,
                             of_chart ? "notify::look" : "notify::house-style");
  if (link->reset != NULL)
    g_signal_connect_swapped(link->reset, "clicked", G_CALLBACK(reset_clicked_cb), link);
}

static void show_ownership(const PipLookLink *link, const PipLook *look) {
  gtk_widget_set_visible(link->control, pip_chart_has_own_key(link->form.chart, link->key));
}

static void follow_clicked_cb(PipLookLink *link) {
  GtkWidget *row = gtk_widget_get_ancestor(link->control, ADW_TYPE_ACTION_ROW);

  /* The button is about to go, and the keyboard must stay in its row. */
  if (!gtk_widget_grab_focus(row))
    gtk_widget_child_focus(row, GTK_DIR_TAB_BACKWARD);
  pip_chart_follow_house_style(link->form.chart, link->key);
}

GtkWidget *pip_look_offer_house_style(const PipLookForm *form, gpointer row, const char *key) {
  if (form->chart == NULL || !g_strv_contains(pip_look_style_keys(), key))
    return row;

  GtkWidget *button = pip_icon_button_new("edit-undo-symbolic", _("Back to the House Style"));
  adw_action_row_add_suffix(row, button);
  attach((PipLookLink){show_ownership, .key = key, .control = button, .form = *form}, "clicked",
         G_CALLBACK(follow_clicked_cb), form->chart, "notify::own-keys");
  return row;
}
