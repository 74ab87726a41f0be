#include "ui/charts/condition-popover.h"

#include <glib/gi18n.h>

#include "study/chart-query.h"
#include "ui/charts/clause-row.h"
#include "ui/widgets/util.h"

/* Longer conditions are edited as formulas. */
#define MOST_ROWS 6

struct _PipConditionPopover {
  GtkPopover parent_instance;
  PipWorkspace *workspace;
  const PipConditionRole *role;
  GtkLabel *title;
  GtkBox *rows;
  GtkWidget *add_button;
  GtkWidget *clear_button;
  GtkEditable *formula;
  GtkLabel *problem;
  char *shown; /* the chart's text, as last put into the entry */
};

G_DEFINE_FINAL_TYPE(PipConditionPopover, pip_condition_popover, GTK_TYPE_POPOVER)

static void set_text(PipConditionPopover *self, const char *text) {
  g_object_set(pip_workspace_get_chart(self->workspace), self->role->property, text, NULL);
}

static GArray *read_rows(PipConditionPopover *self, const GtkWidget *except) {
  GArray *clauses = pip_clauses_new();

  PIP_FOR_EACH_CHILD (row, self->rows) {
    if (row != except)
      pip_clause_row_read(PIP_CLAUSE_ROW(row), clauses);
  }
  return clauses;
}

static void take_clauses(PipConditionPopover *self, GArray *taken) {
  g_autoptr(GArray) clauses = taken;
  g_autofree char *text = pip_clauses_write(clauses);

  set_text(self, text);
}

static void row_edited_cb(PipConditionPopover *self) {
  take_clauses(self, read_rows(self, NULL));
}

static void row_removed_cb(PipConditionPopover *self, GtkWidget *row) {
  gtk_widget_set_sensitive(self->add_button, TRUE);
  gtk_widget_grab_focus(self->add_button);
  take_clauses(self, read_rows(self, row));
}

/* Each new row takes the next result. */
static void add_cb(PipConditionPopover *self) {
  g_autoptr(GArray) columns = pip_chart_list_columns(pip_workspace_get_chart(self->workspace));
  GArray *clauses = read_rows(self, NULL);
  PipClause clause =
      pip_clause_suggest(&g_array_index(columns, PipColumn, clauses->len % columns->len));

  take_clauses(self, g_array_append_val(clauses, clause));
}

static void clear_cb(PipConditionPopover *self) {
  gtk_editable_set_text(self->formula, "");
  set_text(self, "");
  gtk_popover_popdown(GTK_POPOVER(self));
}

/* Not at each key, which would make the rows come and go above the cursor. */
static void formula_done_cb(PipConditionPopover *self) {
  if (self->shown != NULL && !g_str_equal(self->shown, gtk_editable_get_text(self->formula)))
    set_text(self, gtk_editable_get_text(self->formula));
}

static void formula_changed_cb(PipConditionPopover *self) {
  g_autoptr(GError) error = NULL;

  pip_chart_check_condition(pip_workspace_get_chart(self->workspace),
                            gtk_editable_get_text(self->formula), &error);
  pip_label_show(self->problem, error != NULL ? error->message : NULL);
  pip_set_style_class(GTK_WIDGET(self->formula), "error", error != NULL);
}

static void show_rows(PipConditionPopover *self, const GArray *clauses) {
  g_autoptr(GArray) columns = pip_chart_list_columns(pip_workspace_get_chart(self->workspace));
  GtkWidget *row = gtk_widget_get_first_child(GTK_WIDGET(self->rows));

  for (guint i = 0; clauses != NULL && i < clauses->len; i++) {
    if (row == NULL) {
      row = pip_clause_row_new();
      g_signal_connect_swapped(row, "edited", G_CALLBACK(row_edited_cb), self);
      g_signal_connect_swapped(row, "removed", G_CALLBACK(row_removed_cb), self);
      gtk_box_append(self->rows, row);
    }
    pip_clause_row_show(PIP_CLAUSE_ROW(row), &g_array_index(clauses, PipClause, i), columns);
    row = gtk_widget_get_next_sibling(row);
  }
  while (row != NULL) {
    GtkWidget *next = gtk_widget_get_next_sibling(row);

    gtk_box_remove(self->rows, row);
    row = next;
  }
  gtk_widget_set_visible(GTK_WIDGET(self->rows), clauses != NULL && clauses->len > 0);
}

static void refresh(PipConditionPopover *self) {
  g_autofree char *text = NULL;

  g_object_get(pip_workspace_get_chart(self->workspace), self->role->property, &text, NULL);
  g_autoptr(PipCriterion) condition = pip_criterion_parse(text, NULL);
  g_autoptr(GArray) clauses = pip_criterion_is_blank(text) ? pip_clauses_new()
                              : condition != NULL          ? pip_criterion_list_clauses(condition)
                                                           : NULL;

  if (clauses != NULL && clauses->len > MOST_ROWS)
    g_clear_pointer(&clauses, g_array_unref);
  show_rows(self, clauses);
  gtk_widget_set_sensitive(self->add_button, clauses != NULL && clauses->len < MOST_ROWS);
  gtk_widget_set_visible(self->clear_button, *text != '\0');
  if (g_strcmp0(self->shown, text) != 0) {
    pip_editable_show(self->formula, self, text);
    g_free(self->shown);
    self->shown = g_steal_pointer(&text);
  }
  formula_changed_cb(self);
}

static void pip_condition_popover_finalize(GObject *object) {
  g_free(PIP_CONDITION_POPOVER(object)->shown);
  G_OBJECT_CLASS(pip_condition_popover_parent_class)->finalize(object);
}

static void pip_condition_popover_class_init(PipConditionPopoverClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  G_OBJECT_CLASS(klass)->finalize = pip_condition_popover_finalize;
  gtk_widget_class_set_template_from_resource(widget_class,
                                              PIP_UI_RESOURCE("charts/condition-popover.ui"));
  gtk_widget_class_bind_template_child(widget_class, PipConditionPopover, title);
  gtk_widget_class_bind_template_child(widget_class, PipConditionPopover, rows);
  gtk_widget_class_bind_template_child(widget_class, PipConditionPopover, add_button);
  gtk_widget_class_bind_template_child(widget_class, PipConditionPopover, clear_button);
  gtk_widget_class_bind_template_child(widget_class, PipConditionPopover, formula);
  gtk_widget_class_bind_template_child(widget_class, PipConditionPopover, problem);
  gtk_widget_class_bind_template_callback(widget_class, add_cb);
  gtk_widget_class_bind_template_callback(widget_class, clear_cb);
  gtk_widget_class_bind_template_callback(widget_class, formula_done_cb);
  gtk_widget_class_bind_template_callback(widget_class, formula_changed_cb);
}

static void pip_condition_popover_init(PipConditionPopover *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  pip_set_accessible_name(GTK_WIDGET(self->formula), _("The condition as a formula"));
}

GtkWidget *pip_condition_popover_new(PipWorkspace *workspace, const PipConditionRole *role) {
  PipConditionPopover *self = g_object_new(PIP_TYPE_CONDITION_POPOVER, NULL);

  self->role = role;
  self->workspace = pip_workspace_attach(workspace, self, G_CALLBACK(refresh));
  gtk_label_set_text(self->title, _(role->title));
  refresh(self);
  return GTK_WIDGET(self);
}
