#include "ui/dialogs/house-style-editor.h"

#include <glib/gi18n.h>

#include "study/house-style.h"
#include "ui/app/default-style.h"
#include "ui/dialogs/file-chooser.h"
#include "ui/dialogs/look-rows.h"
#include "ui/dialogs/message.h"
#include "ui/dialogs/rows.h"

/* As many as differ by themselves. The study file takes more. */
#define N_PLACES 8
#define EDITOR_KEY "pip-house-style-editor"

struct _PipHouseStyleEditor {
  GtkBox parent_instance;

  PipChart *chart;
  PipStudy *study;
  GFile *neighbour;

  GtkWidget *own_group;
  AdwActionRow *own_row;
  GtkWidget *from_chart_button;
  GtkWidget *default_button;
};

G_DEFINE_FINAL_TYPE(PipHouseStyleEditor, pip_house_style_editor, GTK_TYPE_BOX)

static void refresh_cb(PipHouseStyleEditor *self) {
  guint count = pip_study_count_own_styles(self->study);
  g_autofree char *title = g_strdup_printf(
      ngettext("%u chart has settings of its own", "%u charts have settings of their own", count),
      count);
  g_autoptr(PipLook) kept = pip_default_style_load();
  gboolean is_default = pip_look_equal(kept, pip_study_get_house_style(self->study));

  adw_preferences_row_set_title(ADW_PREFERENCES_ROW(self->own_row), title);
  gtk_widget_set_visible(self->own_group, count > 0);
  gtk_widget_set_sensitive(self->from_chart_button, pip_chart_has_own_key(self->chart, NULL));
  gtk_widget_set_sensitive(self->default_button, !is_default);
  gtk_button_set_label(GTK_BUTTON(self->default_button),
                       is_default ? _("New Studies Start With This Style")
                                  : _("Keep as Default for New Studies"));
}

/* These three buttons go or turn insensitive once they have done their work. */
static void pass_focus_on(PipHouseStyleEditor *self) {
  gtk_widget_child_focus(gtk_widget_get_parent(self->from_chart_button), GTK_DIR_TAB_BACKWARD);
}

static void impose_cb(PipHouseStyleEditor *self) {
  pass_focus_on(self);
  pip_study_impose_house_style(self->study);
}

static void take_from_chart_cb(PipHouseStyleEditor *self) {
  pass_focus_on(self);
  pip_chart_make_house_style(self->chart);
}

static void keep_cb(PipHouseStyleEditor *self) {
  pass_focus_on(self);
  pip_default_style_save(pip_study_get_house_style(self->study));
  refresh_cb(self);
}

void pip_house_style_editor_take(PipHouseStyleEditor *self, GFile *file) {
  g_autoptr(GError) error = NULL;
  g_autoptr(PipLook) style = pip_house_style_load(file, &error);

  if (style == NULL) {
    pip_message_show(GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self))),
                     _("Could Not Take the House Style"), error->message);
    return;
  }
  pip_study_begin_edit(self->study);
  pip_study_set_house_style(self->study, style);
  pip_study_end_edit(self->study);
}

static void file_chosen_cb(GtkWindow *window, GFile *file) {
  if (file != NULL)
    pip_house_style_editor_take(g_object_get_data(G_OBJECT(window), EDITOR_KEY), file);
}

static void choose_file_cb(PipHouseStyleEditor *self) {
  GtkWindow *window = GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self)));
  GtkFileChooser *chooser = pip_file_chooser_new(
      window, _("Take a House Style"), GTK_FILE_CHOOSER_ACTION_OPEN, _("_Open"), self->neighbour);

  g_object_set_data(G_OBJECT(window), EDITOR_KEY, self);
  pip_file_chooser_add_filter(chooser, _("Studies"), (const char *[]){"pipsmith", NULL});
  pip_file_chooser_run(chooser, file_chosen_cb);
}

static GtkWidget *make_button(PipHouseStyleEditor *self, const char *label, GCallback clicked) {
  GtkWidget *button = gtk_button_new_with_label(label);

  g_signal_connect_swapped(button, "clicked", clicked, self);
  return button;
}

static void add_own_row(PipHouseStyleEditor *self) {
  AdwPreferencesGroup *group = pip_look_add_group(GTK_BOX(self), NULL);
  GtkWidget *button = make_button(self, _("Drop Them"), G_CALLBACK(impose_cb));

  self->own_group = GTK_WIDGET(group);
  self->own_row = pip_row_add_control(group, "", button);
  adw_action_row_set_activatable_widget(self->own_row, NULL);
  gtk_widget_set_tooltip_text(button, _("Make every chart follow the house style"));
}

static void add_buttons(PipHouseStyleEditor *self) {
  GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 6));

  self->from_chart_button =
      make_button(self, _("Take From This Chart"), G_CALLBACK(take_from_chart_cb));
  self->default_button = make_button(self, "", G_CALLBACK(keep_cb));
  gtk_box_append(box, make_button(self, _("Take From Another Study…"), G_CALLBACK(choose_file_cb)));
  gtk_box_append(box, self->from_chart_button);
  gtk_box_append(box, self->default_button);
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(box));
}

static void pip_house_style_editor_finalize(GObject *object) {
  g_clear_object(&PIP_HOUSE_STYLE_EDITOR(object)->neighbour);
  G_OBJECT_CLASS(pip_house_style_editor_parent_class)->finalize(object);
}

static void pip_house_style_editor_class_init(PipHouseStyleEditorClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = pip_house_style_editor_finalize;
}

static void pip_house_style_editor_init(PipHouseStyleEditor *self) {
  g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 18, NULL);
}

void pip_house_style_editor_set_chart(PipHouseStyleEditor *self, PipChart *chart,
                                      GFile *neighbour) {
  self->chart = chart;
  self->study = pip_part_get_study(chart);
  g_set_object(&self->neighbour, neighbour);
  add_buttons(self);
  add_own_row(self);

  PipLookForm form = {.study = self->study,
                      .group = pip_look_add_group(GTK_BOX(self), _("Style of All Charts"))};
  pip_look_add_style_rows(&form);
  form.group = pip_look_add_group(GTK_BOX(self), _("Numbers"));
  pip_look_add_number_rows(&form);
  form.group = pip_look_add_group(GTK_BOX(self), C_("plural", "Series"));
  for (int place = 0; place < N_PLACES; place++)
    pip_look_add_place(&form, place);

  refresh_cb(self);
  g_signal_connect_object(self->study, "changed", G_CALLBACK(refresh_cb), self, G_CONNECT_SWAPPED);
}
