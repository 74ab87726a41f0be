#include "ui/charts/result-picker.h"

#include <glib/gi18n.h>

#include "study/edit.h"
#include "ui/widgets/chooser.h"
#include "ui/widgets/util.h"

#define MOST_ROWS 100

struct _PipResultPicker {
  GtkBox parent_instance;
  PipWorkspace *workspace;
  GtkMenuButton *button;
  GtkLabel *summary;
  GtkBox *rows;
  GtkWidget *cross;
  GtkWidget *pair;
  PipChooser *first;
  PipChooser *second;
  GArray *offers; /* of PipResultOffer, as the widgets show them */
};

G_DEFINE_FINAL_TYPE(PipResultPicker, pip_result_picker, GTK_TYPE_BOX)

static const PipResultOffer *get_offer(PipResultPicker *self, guint index) {
  return &g_array_index(self->offers, PipResultOffer, index);
}

static GtkCheckButton *get_check(GtkWidget *row) {
  return GTK_CHECK_BUTTON(gtk_widget_get_first_child(row));
}

static guint find_row(GtkWidget *control) {
  guint index = 0;

  for (GtkWidget *row = gtk_widget_get_parent(control); (row = gtk_widget_get_prev_sibling(row));)
    index++;
  return index;
}

static void show_only(PipResultPicker *self, guint index) {
  pip_chart_switch_results(pip_workspace_get_chart(self->workspace),
                           (const char *[]){get_offer(self, index)->key, NULL});
}

static void name_clicked_cb(PipResultPicker *self, GtkWidget *button) {
  show_only(self, find_row(button));
  gtk_menu_button_popdown(self->button);
}

static void cross_cb(PipResultPicker *self) {
  gtk_menu_button_popdown(self->button);
  pip_chart_choose_measure(pip_workspace_get_chart(self->workspace), PIP_MEASURE_TWO_WAY);
}

/* The last one stays. */
static void toggled_cb(PipResultPicker *self, GtkCheckButton *check) {
  g_autoptr(GPtrArray) keys = g_ptr_array_new_null_terminated(1, NULL, TRUE);
  guint index = 0;

  PIP_FOR_EACH_CHILD (row, self->rows) {
    if (gtk_check_button_get_active(get_check(row)))
      g_ptr_array_add(keys, get_offer(self, index)->key);
    index++;
  }
  if (keys->len > 0)
    pip_chart_switch_results(pip_workspace_get_chart(self->workspace), (const char **)keys->pdata);
  else
    PIP_UNHEARD (check, self)
      gtk_check_button_set_active(check, TRUE);
}

/* Picking the other side's result swaps the two. */
static void pair_chosen_cb(PipResultPicker *self, guint index, PipChooser *chooser) {
  const char *sides[2] = {NULL, NULL};
  gboolean side = chooser == self->second;

  if (index >= self->offers->len)
    return;
  for (guint i = 0; i < self->offers->len; i++)
    if (get_offer(self, i)->shown || get_offer(self, i)->against)
      sides[get_offer(self, i)->against] = get_offer(self, i)->key;
  if (sides[!side] == get_offer(self, index)->key)
    sides[!side] = sides[side];
  sides[side] = get_offer(self, index)->key;
  g_object_set(pip_workspace_get_chart(self->workspace), "results",
               (const char *[]){sides[0], NULL}, "against", sides[1], NULL);
}

static GtkWidget *add_row(PipResultPicker *self) {
  GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
  GtkWidget *check = gtk_check_button_new();
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0F, "ellipsize", PANGO_ELLIPSIZE_END,
                                  "max-width-chars", 32, NULL);
  GtkWidget *name = g_object_new(GTK_TYPE_BUTTON, "child", label, "has-frame", FALSE, "hexpand",
                                 TRUE, "tooltip-text", _("Show Only This Result"), NULL);

  g_signal_connect_swapped(check, "toggled", G_CALLBACK(toggled_cb), self);
  g_signal_connect_swapped(name, "clicked", G_CALLBACK(name_clicked_cb), self);
  gtk_box_append(GTK_BOX(row), check);
  gtk_box_append(GTK_BOX(row), name);
  gtk_box_append(self->rows, row);
  return row;
}

static void show_row(PipResultPicker *self, GtkWidget *row, const PipResultOffer *offer) {
  GtkWidget *name = gtk_widget_get_last_child(row);
  /* Translators: %s is the name of a result. */
  g_autofree char *only = g_strdup_printf(_("Show only %s"), offer->title);

  pip_label_show(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(name))), offer->title);
  pip_set_accessible_name(name, only);
  pip_set_accessible_name(GTK_WIDGET(get_check(row)), offer->title);
  PIP_UNHEARD (get_check(row), self)
    gtk_check_button_set_active(get_check(row), offer->shown);
}

static void show_list(PipResultPicker *self) {
  g_autoptr(GString) shown = g_string_new(NULL);
  GtkWidget *row = gtk_widget_get_first_child(GTK_WIDGET(self->rows));
  guint n_shown = 0;

  for (guint i = 0; i < MIN(self->offers->len, MOST_ROWS); i++) {
    row = row != NULL ? row : add_row(self);
    show_row(self, row, get_offer(self, i));
    if (get_offer(self, i)->shown)
      g_string_append_printf(shown, "%s%s", n_shown++ ? ", " : "", get_offer(self, i)->title);
    row = gtk_widget_get_next_sibling(row);
  }
  while (row != NULL) {
    GtkWidget *next = gtk_widget_get_next_sibling(row);

    gtk_box_remove(self->rows, row);
    row = next;
  }
  pip_label_show(self->summary, n_shown == self->offers->len ? _("All results")
                                : n_shown == 0               ? _("No result")
                                                             : shown->str);
}

static void show_side(PipResultPicker *self, PipChooser *chooser) {
  guint selected = self->offers->len;

  for (guint i = 0; i < self->offers->len; i++) {
    const PipResultOffer *offer = get_offer(self, i);

    pip_chooser_add(chooser, offer->title, NULL);
    if (chooser == self->second ? offer->against : offer->shown)
      selected = MIN(selected, i);
  }
  if (selected == self->offers->len)
    pip_chooser_add(chooser, _("No result"), NULL);
  pip_chooser_commit(chooser, selected);
}

static gboolean has_joint_results(PipResultPicker *self) {
  for (guint i = 0; i < self->offers->len; i++)
    if (get_offer(self, i)->is_joint)
      return TRUE;
  return FALSE;
}

static void refresh(PipResultPicker *self) {
  PipChartResult *result = pip_chart_updater_get_result(pip_workspace_get_updater(self->workspace));
  gboolean two_way;

  if (result == NULL || self->offers == pip_chart_result_get_offers(result))
    return;
  two_way = pip_chart_result_get_plot(result)->has_totals;
  g_clear_pointer(&self->offers, g_array_unref);
  self->offers = g_array_ref(pip_chart_result_get_offers(result));
  gtk_widget_set_visible(GTK_WIDGET(self), self->offers->len > 0);
  gtk_widget_set_visible(GTK_WIDGET(self->button), !two_way);
  gtk_widget_set_visible(self->pair, two_way);
  gtk_widget_set_visible(self->cross, has_joint_results(self));
  show_list(self);
  if (two_way) {
    show_side(self, self->first);
    show_side(self, self->second);
  }
}

static void pip_result_picker_finalize(GObject *object) {
  g_clear_pointer(&PIP_RESULT_PICKER(object)->offers, g_array_unref);
  G_OBJECT_CLASS(pip_result_picker_parent_class)->finalize(object);
}

static void pip_result_picker_class_init(PipResultPickerClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  G_OBJECT_CLASS(klass)->finalize = pip_result_picker_finalize;
  g_type_ensure(PIP_TYPE_CHOOSER);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              PIP_UI_RESOURCE("charts/result-picker.ui"));
  gtk_widget_class_bind_template_child(widget_class, PipResultPicker, button);
  gtk_widget_class_bind_template_child(widget_class, PipResultPicker, summary);
  gtk_widget_class_bind_template_child(widget_class, PipResultPicker, rows);
  gtk_widget_class_bind_template_child(widget_class, PipResultPicker, pair);
  gtk_widget_class_bind_template_child(widget_class, PipResultPicker, first);
  gtk_widget_class_bind_template_child(widget_class, PipResultPicker, second);
  gtk_widget_class_bind_template_child(widget_class, PipResultPicker, cross);
  gtk_widget_class_bind_template_callback(widget_class, cross_cb);
  gtk_widget_class_bind_template_callback(widget_class, pair_chosen_cb);
}

static void pip_result_picker_init(PipResultPicker *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  pip_name_after_tooltips(GTK_WIDGET(self));
  pip_chooser_set_name(self->first, _("Result of the rows"));
  pip_chooser_set_name(self->second, _("Result of the columns"));
}

GtkWidget *pip_result_picker_new(PipWorkspace *workspace) {
  PipResultPicker *self = g_object_new(PIP_TYPE_RESULT_PICKER, NULL);

  self->workspace = pip_workspace_attach(workspace, self, NULL);
  g_signal_connect_object(pip_workspace_get_updater(workspace), "changed", G_CALLBACK(refresh),
                          self, G_CONNECT_SWAPPED);
  refresh(self);
  return GTK_WIDGET(self);
}
