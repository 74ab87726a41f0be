#include "ui/charts/clause-row.h"

#include <glib/gi18n.h>

#include "notation/comparisons.h"
#include "ui/widgets/chooser.h"
#include "ui/widgets/stepper.h"
#include "ui/widgets/util.h"

struct _PipClauseRow {
  GtkBox parent_instance;
  PipChooser *name;
  PipChooser *comparison;
  PipChooser *label;
  PipStepper *number;
  GArray *columns;
  const PipColumn *column; /* NULL where the name is none of them */
  PipClause clause;
};

G_DEFINE_FINAL_TYPE(PipClauseRow, pip_clause_row, GTK_TYPE_BOX)

static guint edited_signal;
static guint removed_signal;

PipClause pip_clause_suggest(const PipColumn *column) {
  if (column->labels == NULL)
    return (PipClause){g_strdup(column->name), PIP_OP_GREATER, g_strdup("0")};
  return (PipClause){g_strdup(column->name), PIP_OP_EQUAL,
                     pip_label_quote(column->labels[g_strv_length((GStrv)column->labels) - 1])};
}

static void take_clause(PipClauseRow *self, PipClause clause) {
  g_free(self->clause.name);
  g_free(self->clause.value);
  self->clause = clause;
}

static void take_value(PipClauseRow *self, char *value) {
  take_clause(self, (PipClause){g_strdup(self->clause.name), self->clause.op, value});
  g_signal_emit(self, edited_signal, 0);
}

static void name_chosen_cb(PipClauseRow *self, guint index) {
  if (index >= self->columns->len)
    return;
  take_clause(self, pip_clause_suggest(&g_array_index(self->columns, PipColumn, index)));
  g_signal_emit(self, edited_signal, 0);
}

static void comparison_chosen_cb(PipClauseRow *self, guint index) {
  self->clause.op = pip_comparisons[index].op;
  g_signal_emit(self, edited_signal, 0);
}

static void label_chosen_cb(PipClauseRow *self, guint index) {
  guint n_labels = g_strv_length((GStrv)self->column->labels);

  take_value(self, pip_label_quote(self->column->labels[n_labels - 1 - index]));
}

/* Half-typed text stays in the field, and leaves the condition as it is. */
static void number_edited_cb(PipClauseRow *self, const char *text) {
  g_autofree char *whole = g_strconcat(PIP_SHOWN_RESULT " = ", text, NULL);
  g_autoptr(PipCriterion) condition = pip_criterion_parse(whole, NULL);
  g_autoptr(GArray) clauses = condition != NULL ? pip_criterion_list_clauses(condition) : NULL;
  gboolean valid = clauses != NULL && clauses->len == 1;

  pip_stepper_set_invalid(self->number, !valid);
  if (valid)
    take_value(self, g_strdup(g_array_index(clauses, PipClause, 0).value));
}

static void remove_cb(PipClauseRow *self) {
  g_signal_emit(self, removed_signal, 0);
}

static void show_name(PipClauseRow *self) {
  guint selected = self->columns->len;

  self->column = NULL;
  for (guint i = 0; i < self->columns->len; i++) {
    const PipColumn *column = &g_array_index(self->columns, PipColumn, i);
    gboolean is_shown = g_str_equal(column->name, PIP_SHOWN_RESULT);

    pip_chooser_add(self->name, is_shown ? _("the result") : column->name, NULL);
    if (pip_name_equal(column->name, self->clause.name)) {
      self->column = column;
      selected = i;
    }
  }
  if (self->column == NULL)
    pip_chooser_add(self->name, self->clause.name, NULL);
  pip_chooser_commit(self->name, selected);
}

/* Best first, as rules list them. FALSE where the value is none of them. */
static gboolean show_labels(PipClauseRow *self) {
  const char *const *labels = self->column != NULL ? self->column->labels : NULL;
  guint n_labels = labels != NULL ? g_strv_length((GStrv)labels) : 0;
  guint selected = n_labels;

  for (guint i = 0; i < n_labels; i++) {
    g_autofree char *quoted = pip_label_quote(labels[n_labels - 1 - i]);

    selected = pip_name_equal(quoted, self->clause.value) ? i : selected;
  }
  if (selected == n_labels)
    return FALSE;
  for (guint i = n_labels; i-- > 0;)
    pip_chooser_add(self->label, labels[i], NULL);
  pip_chooser_commit(self->label, selected);
  return TRUE;
}

void pip_clause_row_show(PipClauseRow *self, const PipClause *clause, GArray *columns) {
  gboolean same_value = g_strcmp0(clause->value, self->clause.value) == 0;
  guint selected = 0;
  gboolean labelled;

  take_clause(self, (PipClause){g_strdup(clause->name), clause->op, g_strdup(clause->value)});
  g_array_ref(columns);
  g_clear_pointer(&self->columns, g_array_unref);
  self->columns = columns;
  show_name(self);
  for (guint i = 0; pip_comparisons[i].label != NULL; i++) {
    pip_chooser_add(self->comparison, _(pip_comparisons[i].label), NULL);
    selected = pip_comparisons[i].op == clause->op ? i : selected;
  }
  pip_chooser_commit(self->comparison, selected);

  labelled = show_labels(self);
  gtk_widget_set_visible(GTK_WIDGET(self->label), labelled);
  gtk_widget_set_visible(GTK_WIDGET(self->number), !labelled);
  if (!same_value || !pip_has_focus_within(GTK_WIDGET(self->number))) {
    pip_stepper_show_text(self->number, clause->value);
    pip_stepper_set_invalid(self->number, FALSE);
  }
}

void pip_clause_row_read(PipClauseRow *self, GArray *clauses) {
  PipClause copy = {g_strdup(self->clause.name), self->clause.op, g_strdup(self->clause.value)};

  g_array_append_val(clauses, copy);
}

static void pip_clause_row_finalize(GObject *object) {
  PipClauseRow *self = PIP_CLAUSE_ROW(object);

  take_clause(self, (PipClause){0});
  g_clear_pointer(&self->columns, g_array_unref);
  G_OBJECT_CLASS(pip_clause_row_parent_class)->finalize(object);
}

static void pip_clause_row_class_init(PipClauseRowClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = pip_clause_row_finalize;
  edited_signal = g_signal_new("edited", G_TYPE_FROM_CLASS(klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                               NULL, G_TYPE_NONE, 0);
  removed_signal = g_signal_new("removed", G_TYPE_FROM_CLASS(klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                NULL, NULL, G_TYPE_NONE, 0);
}

static PipChooser *add_chooser(PipClauseRow *self, const char *name, GCallback chosen_cb) {
  GtkWidget *chooser = pip_chooser_new();

  pip_chooser_set_name(PIP_CHOOSER(chooser), name);
  g_signal_connect_swapped(chooser, "chosen", chosen_cb, self);
  gtk_box_append(GTK_BOX(self), chooser);
  return PIP_CHOOSER(chooser);
}

static void pip_clause_row_init(PipClauseRow *self) {
  GtkWidget *remove = pip_icon_button_new("window-close-symbolic", _("Remove Comparison"));

  gtk_box_set_spacing(GTK_BOX(self), 6);
  self->name = add_chooser(self, _("Result"), G_CALLBACK(name_chosen_cb));
  self->comparison = add_chooser(self, _("Comparison"), G_CALLBACK(comparison_chosen_cb));
  self->label = add_chooser(self, _("Outcome"), G_CALLBACK(label_chosen_cb));
  self->number = PIP_STEPPER(pip_stepper_new(_("Number or knob"), G_MININT32, G_MAXINT32));
  g_signal_connect_swapped(self->number, "edited", G_CALLBACK(number_edited_cb), self);
  g_signal_connect_swapped(remove, "clicked", G_CALLBACK(remove_cb), self);
  g_object_set(remove, "hexpand", TRUE, "halign", GTK_ALIGN_END, NULL);
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->number));
  gtk_box_append(GTK_BOX(self), remove);
}

GtkWidget *pip_clause_row_new(void) {
  return g_object_new(PIP_TYPE_CLAUSE_ROW, NULL);
}
