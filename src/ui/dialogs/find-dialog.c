#include "ui/dialogs/find-dialog.h"

#include <glib/gi18n.h>

#include "ui/dialogs/message.h"
#include "ui/dialogs/progress-bar.h"
#include "ui/dialogs/rows.h"
#include "ui/dialogs/search-form.h"
#include "ui/widgets/shown-text.h"
#include "ui/widgets/util.h"

struct _PipFindDialog {
  AdwWindow parent_instance;

  PipSearchForm *form;
  GtkStack *stack;
  AdwBin *solution_bin;
  GtkLabel *notice;
  GtkWidget *restart_button;
  GtkLabel *progress_label;
  GtkProgressBar *progress_bar;

  PipChart *chart;
  PipCache *cache;
  GCancellable *cancellable; /* of the search under way, or NULL */
  guint64 n_combinations;
  GPtrArray *solutions;
};

G_DEFINE_FINAL_TYPE(PipFindDialog, pip_find_dialog, ADW_TYPE_WINDOW)

typedef struct {
  PipFindDialog *dialog;
  GCancellable *cancellable;
} Request;

static PipWindow *get_window(PipFindDialog *self) {
  return PIP_WINDOW(gtk_window_get_transient_for(GTK_WINDOW(self)));
}

static void stop(PipFindDialog *self) {
  g_cancellable_cancel(self->cancellable);
  g_clear_object(&self->cancellable);
  pip_progress_bar_follow(self->progress_bar, NULL);
}

static void show_notice(PipFindDialog *self, const char *text, gboolean can_restart) {
  gtk_label_set_text(self->notice, PIP_SHOWN(text));
  gtk_widget_set_visible(self->restart_button, can_restart);
  gtk_stack_set_visible_child_name(self->stack, "notice");
}

static void apply_action(GtkWidget *widget, const char *action, GVariant *index) {
  PipFindDialog *self = PIP_FIND_DIALOG(widget);
  PipRoll *roll = pip_search_form_get_roll(self->form);

  pip_solution_apply(self->solutions->pdata[g_variant_get_uint32(index)], roll, self->chart);
  pip_window_show_roll(get_window(self), roll);
  gtk_window_close(GTK_WINDOW(self));
}

static void add_action(GtkWidget *widget, const char *action, GVariant *index) {
  PipFindDialog *self = PIP_FIND_DIALOG(widget);
  PipRoll *roll =
      pip_solution_add_roll(self->solutions->pdata[g_variant_get_uint32(index)], self->chart);

  if (roll != NULL)
    pip_window_show_roll(get_window(self), roll);
  else
    pip_window_tell(get_window(self), _("This study cannot hold more rolls."));
  gtk_window_close(GTK_WINDOW(self));
}

static void add_solution_button(GtkBox *line, GtkWidget *button, const char *action, guint index,
                                const PipSolution *solution) {
  gtk_widget_set_valign(button, GTK_ALIGN_CENTER);
  gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "u", index);
  gtk_actionable_set_action_name(GTK_ACTIONABLE(button), action);
  g_autofree char *description =
      g_strjoin(" · ", solution->value_text, solution->description, NULL);
  gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                 description, -1);
  gtk_box_append(line, button);
}

static GtkWidget *make_first_line(guint index, const PipSolution *solution) {
  GtkBox *line = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 9));
  GtkWidget *value = gtk_label_new(solution->value_text);
  GtkWidget *miss =
      g_object_new(GTK_TYPE_LABEL, "label", PIP_SHOWN_NAME(solution->miss_text), "hexpand", TRUE,
                   "xalign", 0.0F, "ellipsize", PANGO_ELLIPSIZE_END, NULL);

  gtk_widget_add_css_class(value, "heading");
  gtk_widget_add_css_class(miss, "dim-label");
  gtk_box_append(line, value);
  gtk_box_append(line, miss);
  add_solution_button(line, gtk_button_new_with_label(_("Apply")), "find.apply", index, solution);
  if (pip_solution_can_add_roll(solution)) {
    add_solution_button(line, pip_icon_button_new("list-add-symbolic", _("Add as a New Roll")),
                        "find.add", index, solution);
  }
  return GTK_WIDGET(line);
}

/* The settings get a line of their own, since they can be many and the list narrow. */
static void add_solution(AdwPreferencesGroup *group, guint index, const PipSolution *solution) {
  GtkWidget *row = pip_row_add(group, ADW_TYPE_PREFERENCES_ROW, solution->description);
  GtkBox *lines =
      g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "margin-start", 12,
                   "margin-end", 6, "margin-top", 6, "margin-bottom", 9, NULL);

  gtk_box_append(lines, make_first_line(index, solution));
  gtk_box_append(lines,
                 g_object_new(GTK_TYPE_LABEL, "label", PIP_SHOWN(solution->description), "xalign",
                              0.0F, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL));
  g_object_set(row, "child", lines, "activatable", FALSE, "focusable", FALSE, NULL);
}

static void show_solutions(PipFindDialog *self) {
  unsigned long n_tried = self->n_combinations;
  g_autofree char *tried = g_strdup_printf(
      ngettext("Out of %lu combination", "Out of %lu combinations", n_tried), n_tried);
  AdwPreferencesGroup *group = g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title",
                                            _("Closest Settings"), "description", tried, NULL);

  for (guint i = 0; i < self->solutions->len; i++)
    add_solution(group, i, self->solutions->pdata[i]);
  adw_bin_set_child(self->solution_bin, GTK_WIDGET(group));
  gtk_widget_set_sensitive(GTK_WIDGET(self->solution_bin), TRUE);
  gtk_stack_set_visible_child_name(self->stack, "solutions");
}

static void solved_cb(GObject *source, GAsyncResult *result, gpointer data) {
  g_autofree Request *request = data;
  g_autoptr(PipFindDialog) self = request->dialog;
  g_autoptr(GCancellable) cancellable = request->cancellable;
  g_autoptr(GError) error = NULL;
  g_autoptr(GPtrArray) solutions = pip_roll_solve_finish(result, &error);

  if (cancellable != self->cancellable)
    return;
  stop(self);
  if (solutions == NULL) {
    show_notice(self, error->message, FALSE);
    return;
  }
  g_clear_pointer(&self->solutions, g_ptr_array_unref);
  self->solutions = g_steal_pointer(&solutions);
  show_solutions(self);
}

/* The last answer stays in sight, dimmed, until the search proves slow. */
static void progress_shown_cb(PipFindDialog *self) {
  if (gtk_widget_get_visible(GTK_WIDGET(self->progress_bar)))
    gtk_stack_set_visible_child_name(self->stack, "progress");
}

static void search_cb(PipFindDialog *self) {
  PipRoll *roll = pip_search_form_get_roll(self->form);
  PipSearch search;
  const char *missing = pip_search_form_read(self->form, &search);

  stop(self);
  gtk_widget_set_sensitive(GTK_WIDGET(self->solution_bin), FALSE);
  if (missing != NULL) {
    show_notice(self, missing, FALSE);
    return;
  }

  self->n_combinations = pip_roll_count_combinations(roll, search.freedoms, search.n_freedoms);
  unsigned long count = MIN(self->n_combinations, G_MAXULONG);
  g_autofree char *label = g_strdup_printf(
      ngettext("Trying %lu combination…", "Trying %lu combinations…", count), count);
  gtk_label_set_text(self->progress_label, label);

  g_autoptr(PipProgress) progress = pip_progress_new();
  Request *request = g_new(Request, 1);
  self->cancellable = g_cancellable_new();
  *request = (Request){g_object_ref(self), g_object_ref(self->cancellable)};
  pip_progress_bar_follow(self->progress_bar, progress);
  /* Without a time limit, since there is a button to stop it. */
  pip_roll_solve_async(roll, self->chart, &search, &(PipEffort){self->cache, progress},
                       self->cancellable, solved_cb, request);
}

static void cancel_cb(PipFindDialog *self) {
  stop(self);
  show_notice(self, _("The search was cancelled. Narrower ranges make it faster."), TRUE);
  gtk_widget_grab_focus(self->restart_button);
}

static void pip_find_dialog_unrealize(GtkWidget *widget) {
  PipFindDialog *self = PIP_FIND_DIALOG(widget);

  g_signal_handlers_disconnect_by_data(self->form, self);
  stop(self);
  GTK_WIDGET_CLASS(pip_find_dialog_parent_class)->unrealize(widget);
}

static void pip_find_dialog_finalize(GObject *object) {
  PipFindDialog *self = PIP_FIND_DIALOG(object);

  g_clear_pointer(&self->solutions, g_ptr_array_unref);
  pip_cache_unref(self->cache);
  g_object_unref(self->chart);
  G_OBJECT_CLASS(pip_find_dialog_parent_class)->finalize(object);
}

static void pip_find_dialog_class_init(PipFindDialogClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  G_OBJECT_CLASS(klass)->finalize = pip_find_dialog_finalize;
  widget_class->unrealize = pip_find_dialog_unrealize;

  g_type_ensure(PIP_TYPE_SEARCH_FORM);
  gtk_widget_class_set_template_from_resource(
      widget_class, "/io/github/pipsmith/Pipsmith/dialogs/find-dialog.ui");
  gtk_widget_class_bind_template_child(widget_class, PipFindDialog, form);
  gtk_widget_class_bind_template_child(widget_class, PipFindDialog, stack);
  gtk_widget_class_bind_template_child(widget_class, PipFindDialog, solution_bin);
  gtk_widget_class_bind_template_child(widget_class, PipFindDialog, notice);
  gtk_widget_class_bind_template_child(widget_class, PipFindDialog, restart_button);
  gtk_widget_class_bind_template_child(widget_class, PipFindDialog, progress_label);
  gtk_widget_class_bind_template_child(widget_class, PipFindDialog, progress_bar);
  gtk_widget_class_bind_template_callback(widget_class, search_cb);
  gtk_widget_class_bind_template_callback(widget_class, cancel_cb);
  gtk_widget_class_bind_template_callback(widget_class, progress_shown_cb);
  gtk_widget_class_install_action(widget_class, "find.apply", "u", apply_action);
  gtk_widget_class_install_action(widget_class, "find.add", "u", add_action);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void pip_find_dialog_init(PipFindDialog *self) {
  self->cache = pip_cache_new();
  gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWindow *pip_find_dialog_new(PipWindow *window) {
  PipFindDialog *self = pip_dialog_attach(g_object_new(PIP_TYPE_FIND_DIALOG, NULL), window);

  self->chart = g_object_ref(pip_window_get_chart(window));
  pip_search_form_start(self->form, self->chart, pip_window_get_roll(window));
  gtk_widget_grab_focus(GTK_WIDGET(self->form));
  return GTK_WINDOW(self);
}
